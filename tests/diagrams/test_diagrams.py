"""What the page is told to draw: whole graphs, whose marked parts add up to the score."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import exactsmatch
from exactsmatch.diagrams.drawing import draw
from exactsmatch.errors import SeveralGraphsError
from exactsmatch.formats.reading import source_of
from exactsmatch.metrics import METRICS
from exactsmatch.metrics.metric import DependentMetric
from exactsmatch.options import Options
from exactsmatch.scoring.pairs import load_pairs
from exactsmatch.validation import complete
from graphs import as_penman, graphs, random_graph
from support import CORPORA, EXAMPLES, SHARED, example, needs_shared

ALL_CAMR = [
    *("smatch", "align-smatch", "align-smatch-camrp", "concept-smatch", "align-smatch-loose"),
    "concept-smatch-loose",
]
DATA = SHARED / "frameworks" / "data"
MORE_DATA = SHARED / "more-frameworks" / "data"
# Some of their facts are about words that are no nodes.
NOT_BY_PARTS = ("jumatch-token-sets", "sdp-predications", "sdp-frames")
FOR_UMR = {"metrics": ["jumatch", "smatch", "ancast"], "details": True, "fine_grained": True}
FOR_SDP = {"metrics": ["sdp-predications", "sdp-frames"]}


def labels_of(side):
    return [label for part in (*side.nodes, *side.arcs) for label in part.labels]


def marks(side, status):
    return [label.text for label in labels_of(side) if label.status == status]


def assert_adds_up(drawn):
    for metric, score in drawn.scores.items():
        assert (metric in drawn.diagrams) != (metric in drawn.undrawn)
        if metric in drawn.undrawn:
            assert isinstance(METRICS[metric], DependentMetric) or metric in NOT_BY_PARTS
            continue
        diagrams, exact = drawn.diagrams[metric], score.exact
        for method in "exact", "hill_climbing":
            diagram, found = getattr(diagrams, method), getattr(score, method)
            if not found:
                continue
            is_graded = METRICS[metric].is_graded
            matched = len(getattr(score.details, method).matched) if is_graded else found.matched
            for side, differing, total in (
                (diagram.pred, "extra", exact.pred_total),
                (diagram.gold, "missing", exact.gold_total),
            ):
                statuses = Counter(label.status for label in labels_of(side))
                marked = statuses["matched"], statuses[differing]
                assert marked == (matched, total - matched), metric
                names = {node.name for node in side.nodes}
                assert all({arc.source, arc.target} <= names for arc in side.arcs)


def draw_each(pred, gold, lengths=None, most=60, **options):
    for pair in load_pairs(pred, gold, lengths, complete(Options, {})).items[:most]:
        sources = source_of(pair.pred) if pair.pred else "", source_of(pair.gold)
        yield draw(*sources, lengths=pair.gold.length, **options)


@given(
    graphs(),
    graphs(),
    st.sampled_from([{}, {"convention": "smatchpp-1.8"}, {"top": "concept"}, {"dereify": True}]),
)
def test_the_marks_add_up_to_every_metrics_counts(pred, gold, options):
    assert_adds_up(draw(pred, gold, metrics=["smatch", "mrp"], fine_grained=True, **options))


@pytest.mark.parametrize(
    ("pred", "gold", "options"),
    [
        ("pred.eds", "gold.eds", {"metrics": ["edm", "smatch", "mrp"]}),
        ("pred.sdp", "gold.sdp", {}),
        ("pred.tsv", "gold.camr", {"metrics": ALL_CAMR, "fine_grained": True}),
        ("pred.amr", "gold.amr", {"only": "relations"}),
        ("pred.umr", "gold.umr", FOR_UMR),
        ("pred.umr", "gold.umr", {"top_triple": True, "except_roles": "concept,ARG0"}),
        ("pred.docamr", "gold.docamr", {"metrics": ["docsmatch"]}),
        ("pred.sbn", "gold.sbn", {}),
        ("pred.clf", "gold.clf", {"metrics": ["counter", "smatch"], "include_ref": True}),
        ("pred.mrp", "gold.mrp", {}),
        ("pred.sdp", "gold.sdp", FOR_SDP),
    ],
)
def test_the_marks_add_up_in_each_framework(pred, gold, options):
    for drawn in draw_each(
        EXAMPLES / pred, EXAMPLES / gold, most=2 if ".sbn" in pred else 9, **options
    ):
        assert_adds_up(drawn)


@needs_shared
@pytest.mark.parametrize(
    ("pred", "gold"),
    [
        ("eds/lpps.peking.eds", "eds/lpps.gold.eds"),
        ("eds/wsj.pet.mrp", "eds/wsj.gold.mrp"),
        ("dmrs/small.system.json", "dmrs/small.gold.dmrs"),
        ("sdp/wsj.dm-edited.sdp", "sdp/wsj.dm.sdp"),
        ("mrp/dm-wsj20.system.mrp", "mrp/dm-wsj20.gold.mrp"),
        ("mrp/ucca.gold.mrp", "mrp/ucca.gold.mrp"),
        ("mrp/amr-lp.system.mrp", "mrp/amr-lp.gold.mrp"),
        ("amr/lp.bart.amr", "amr/lp.gold.amr"),
    ],
)
def test_the_marks_add_up_on_real_graphs(pred, gold):
    for drawn in draw_each(DATA / pred, DATA / gold, fine_grained=True):
        assert_adds_up(drawn)


@needs_shared
@pytest.mark.parametrize(
    ("pred", "gold", "options"),
    [
        ("umr/corners.system.umr", "umr/corners.gold.umr", FOR_UMR),
        ("umr/en-two-versions.system.umr", "umr/en-two-versions.gold.umr", {}),
        ("docamr/example.system.amr", "docamr/example.gold.amr", {"metrics": ["docsmatch"]}),
        ("drs/dev.boxer.clf", "drs/dev.gold.clf", {}),
        ("sbn/long.edited.sbn", "sbn/long.gold.sbn", {"most": 2}),
        ("mrp/psd.edited.mrp", "mrp/psd.gold.mrp", {}),
        ("mrp/corners-dm.system.mrp", "mrp/corners-dm.gold.mrp", {}),
        ("mrp/corners-ptg.system.mrp", "mrp/corners-ptg.gold.mrp", {}),
        ("mrp/ucca-de.system.mrp", "mrp/ucca-de.gold.mrp", {}),
        ("mrp/drg.boxer.mrp", "mrp/drg.gold.mrp", {}),
        ("sdp/psd.edited.sdp", "sdp/psd.gold.sdp", FOR_SDP),
    ],
)
def test_the_marks_add_up_on_real_documents_and_boxes(pred, gold, options):
    for drawn in draw_each(MORE_DATA / pred, MORE_DATA / gold, **{"most": 8} | options):
        assert_adds_up(drawn)


def test_a_relation_between_sentences_is_written_into_its_later_node():
    drawn = draw(example("pred.umr"), example("gold.umr"), metrics=["jumatch", "ancast"])
    gold = drawn.diagrams["jumatch"].exact.gold
    links = {
        (node.name, one.text) for node in gold.nodes for one in node.labels if one.kind == "link"
    }
    assert {("s2p3", "s1p/person :same-entity this"), ("root", "this :modal author")} < links
    assert [node.words for node in gold.nodes[:4]] == ["sold", "Bo", "", "plums"]
    assert "under the alignment of ancast" in drawn.undrawn["ancast-coref"]


def test_a_clause_is_drawn_with_its_box():
    drawn = draw(*(example(f"{side}.clf").split("\n\n")[0] for side in ("pred", "gold")))
    diagram = drawn.diagrams["counter"].exact
    assert marks(diagram.pred, "extra") == ["Agent in b1"]
    assert marks(diagram.gold, "missing") == ["Agent in b2"]


def test_a_predication_is_drawn_on_its_verb():
    graph = example("gold.sdp").split("\n\n")[0]
    gold = draw(graph, graph, **FOR_SDP).diagrams["sdp-frames"].exact.gold
    marked = [node.words for node in gold.nodes for one in node.labels if one.status == "matched"]
    assert marked == ["chased"]


@needs_shared
def test_the_marks_add_up_on_real_chinese_amr():
    (pred,), (gold,) = (CORPORA.glob(f"camr-synthetic/{side}.*") for side in ("pred", "gold"))
    (lengths,) = CORPORA.glob("camr-synthetic/*len*")
    for drawn in draw_each(pred, gold, lengths, metrics=ALL_CAMR, fine_grained=True):
        assert_adds_up(drawn)


def test_nodes_that_share_a_span_stay_apart():
    graph = '{x3: _1:proper_q<0:3>[BV x3] x3:named<0:3>("Rex")[]}'
    drawn = draw(graph.replace("Rex", "REX"), graph)
    gold = drawn.diagrams["edm"].exact.gold
    assert [(arc.source, arc.target) for arc in gold.arcs] == [("_1", "x3")]
    assert marks(gold, "missing") == [':carg "Rex"']
    assert marks(gold, None) == ["0:3", "0:3"]
    arguments = drawn.diagrams["edm-arguments"].exact.gold
    assert marks(arguments, "matched") == [":bv"]
    assert marks(arguments, "uncounted") == ["proper_q", "named", "top", ':carg "Rex"']


def test_a_dependency_graph_has_every_word_of_its_sentence():
    drawn = draw(*(example(f"{side}.sdp").split("\n\n")[0] for side in ("pred", "gold")))
    nodes = drawn.diagrams["sdp"].exact.gold.nodes
    assert drawn.over_sentence
    assert [node.words for node in nodes] == ["The", "otter", "chased", "Rex", "."]
    assert [node.partner for node in nodes] == ["1", "2", "3", "4", None]


@pytest.mark.parametrize(
    "arcs", [":arg0(x2/被) (x1 / 他) :arg1() x1", ":arg1() (x1 / 他) :arg0(x2/被) x1"]
)
def test_a_function_word_is_on_its_own_arc(arcs):
    graph = f"# ::snt 他 被 打\n(x3 / 打-01 {arcs})"
    for diagrams in draw(graph, graph, fine_grained=True).diagrams.values():
        worded = [arc.labels for arc in diagrams.exact.gold.arcs if len(arc.labels) > 1]
        assert [(role.text in (":arg0", ":role"), word.text) for role, word in worded] == [
            (True, "x2/被")
        ]


def test_a_node_without_a_word_comes_after_the_sentence():
    nodes = [
        {"id": 0, "label": "#and"},
        {"id": 1, "label": "ice", "anchors": [{"from": 4, "to": 7}]},
    ]
    graph = {"id": "1", "framework": "psd", "input": "The ice melts", "nodes": nodes}
    drawn = draw(graph, graph).diagrams["sdp"].exact.gold.nodes
    assert [(node.name, node.words) for node in drawn] == [
        (None, "The"),
        ("1", "ice"),
        (None, "melts"),
        ("0", ""),
    ]


@pytest.mark.parametrize("blank", ["", " \n", "# ::id a\n# ::snt A bee."])
def test_a_blank_prediction_misses_everything(blank):
    drawn = draw(blank, "(b / bee :quant 1)")
    assert not drawn.has_prediction
    assert marks(drawn.diagrams["smatch"].exact.gold, "missing") == ["bee", "top", ':quant "1"']


@pytest.mark.parametrize(
    "name", ["gold.eds", "gold.sdp", "gold.camr", "gold.tsv", "gold.umr", "gold.sbn", "gold.mrp"]
)
def test_a_prediction_can_be_blank_in_any_format(name):
    (pair, *_) = load_pairs(EXAMPLES / name, EXAMPLES / name, None, complete(Options, {})).items
    drawn = draw("", source_of(pair.gold), lengths=9 if name == "gold.tsv" else None)
    assert not drawn.has_prediction
    assert_adds_up(drawn)


def test_an_eds_on_the_line_of_its_id_is_no_comment():
    graph = "#1 {e2: e2:_rain_v_1<3:9>[]}"
    assert draw(graph, graph).scores["edm"].exact.f1 == 1
    with pytest.raises(exactsmatch.GraphError):
        draw(graph[:-1], graph)


def test_a_very_large_graph_is_scored_and_not_drawn():
    graph = as_penman(random_graph(1, 1001, 50, 900))
    drawn = draw(graph, "(a / b)")
    assert (drawn.diagrams, drawn.scores["smatch"].exact.gold_total) == ({}, 2)
    assert "1,000 nodes" in drawn.undrawn["smatch"]


@pytest.mark.parametrize("kind", ["amr", "eds", "sdp"])
def test_a_corpus_in_place_of_a_graph_is_told_from_a_broken_graph(kind):
    with pytest.raises(SeveralGraphsError, match=r"gold, line \d+, column 1: there are \d graphs"):
        exactsmatch.score(example(f"pred.{kind}"), example(f"gold.{kind}"))
    with pytest.raises(exactsmatch.GraphError, match="after the end"):
        exactsmatch.score("(a / b)\n\n:mod (c / d))", "(a / b)")
