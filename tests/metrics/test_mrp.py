"""`mrp` under its constraints, UCCA's F1s, and SDP's predications and frames."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import exactsmatch
from exactsmatch.limits import MAX_YIELD_SPANS
from exactsmatch.scoring.signatures import Signature
from support import SHARED, counts, example, needs_shared

SAMPLES = SHARED / "more-frameworks"
UCCA_PARTS = {
    "ucca": "labeled_primary",
    "ucca-remote": "labeled_remote",
    "ucca-unlabeled": "unlabeled_primary",
    "ucca-unlabeled-remote": "unlabeled_remote",
}
PREDICATIONS = {"sdp-predications": "complete_predications", "sdp-frames": "semantic_frames"}


def node(name, label=None, span=None, **properties):
    anchors = [{"from": span[0], "to": span[1]}] if span else []
    listed = {"properties": list(properties), "values": list(properties.values())}
    return {"id": name, "label": label, "anchors": anchors} | listed


def edge(source, label, target, **attributes):
    listed = {"attributes": list(attributes), "values": list(attributes.values())}
    return {"source": source, "label": label, "target": target} | listed


def graph(framework, nodes, edges=(), **fields):
    return json.dumps({"id": 1, "framework": framework, "nodes": nodes, "edges": edges} | fields)


def scored(pred, gold, metric="mrp", **options):
    score = exactsmatch.score(pred, gold, metrics=[metric], **options).scores[metric]
    assert score.exact.optimal
    return counts(score)


def sample(section, name, **options):
    case = json.loads((SAMPLES / "expected.json").read_text())[section][name]
    files = (SAMPLES / "data" / case[side] for side in ("system", "gold"))
    result = exactsmatch.score_corpus(*files, **options)
    assert (result.optimal, result.invalid) == (True, [])
    return case, result.scores


def wanted(figures):
    return [figures["c"], figures["s"], figures["g"]]


@pytest.mark.parametrize(
    ("framework", "metrics"),
    [
        ("ucca", ["mrp", *UCCA_PARTS, "smatch"]),
        ("ptg", ["mrp", "smatch"]),
        ("drg", ["mrp", "smatch"]),
        ("ud", ["smatch", "mrp"]),
    ],
)
def test_default_metrics(framework, metrics):
    text = graph(framework, [node(0, "ant")])
    assert list(exactsmatch.score(text, text).scores) == metrics


@pytest.mark.parametrize(
    ("framework", "flavor", "matched"),
    [("dm", None, 1), ("psd", 0, 1), ("ud", 0, 1), ("ud", 1, 2), ("ptg", 1, 2), ("drg", 2, 2)],
)
def test_order_is_that_of_the_list_and_gold_has_the_say(framework, flavor, matched):
    nodes = [node(0, "ant"), node(1, "bee")]
    pred, gold = graph(framework, nodes[::-1], flavor=2), graph(framework, nodes, flavor=flavor)
    assert scored(pred, gold) == [matched, 2, 2]
    assert scored(pred, gold, "smatch") == [2, 2, 2]


def test_a_word_that_is_only_punctuation_has_an_anchor():
    anchored, bare = (graph("dm", [node(0, ",", span)], input="a, b") for span in ((1, 2), None))
    assert scored(bare, anchored) == [1, 1, 2]


def test_a_table_has_the_tuples_of_the_same_graph_in_mrp():
    # Seven words with a lemma, a part of speech, a frame and an anchor; two tops; five arcs.
    tables = example("pred.sdp"), example("gold.sdp").replace("n:x", "_")
    score = exactsmatch.score_corpus(*tables, metrics=["mrp"]).scores["mrp"]
    assert counts(score) == [32, 35, 33]


def test_a_leaf_pairs_only_with_a_leaf_if_both_graphs_have_input():
    nodes = [node(0, span=(0, 3)), node(1)]

    def ucca(text, *edges):
        return graph("ucca", nodes, edges, input=text)

    assert scored(ucca("ant", edge(0, "C", 1)), ucca("ant"))[0] == 0
    assert scored(ucca("ant", edge(0, "C", 1, remote=True)), ucca("ant"))[0] == 1
    assert scored(ucca(None, edge(0, "C", 1)), ucca("ant"))[0] == 1
    assert scored(ucca("ant", edge(0, "C", 1)), ucca(None))[0] == 1


def test_gold_descendants_must_stay_descendants_but_not_the_reverse():
    nodes = [node(name, name) for name in "abc"]
    deep = graph("ucca", nodes, [edge("a", "A", "b"), edge("a", "A", "c")], input="x")
    flat = graph("ucca", nodes, [edge("a", "A", "b")], input="x")
    assert scored(flat, deep) == [3, 4, 5]
    assert scored(deep, flat) == [4, 5, 4]


def test_an_attribute_counts_only_with_its_edge_and_turns_round_with_it():
    def ptg(*edges):
        return graph("ptg", [node(0, "ant"), node(1, "bee")], edges)

    gold = ptg(edge(0, "ACT", 1, member=True, effective=False))
    assert scored(ptg(edge(0, "act", 1, member="true")), gold) == [4, 4, 4]
    assert scored(ptg(edge(0, "PAT", 1, member=True)), gold) == [2, 4, 4]
    assert scored(ptg(edge(1, "ACT-of", 0, member=True)), gold) == [4, 4, 4]


def test_unlabelled_nodes_earn_nothing_and_unlabelled_edges_match_each_other():
    bare, labelled = (
        graph("drg", [node(0), node(1)], [edge(0, label, 1)]) for label in (None, "in")
    )
    assert (scored(bare, bare), scored(bare, labelled)) == ([1, 1, 1], [0, 1, 1])
    assert scored(bare, labelled, "smatch") == [2, 3, 3]


def test_uccas_four_scores():
    scores = exactsmatch.score(example("pred.mrp"), example("gold.mrp"), details=True).scores
    assert [counts(scores[name]) for name in UCCA_PARTS] == [[6, 7, 7], [0, 1, 1], [7] * 3, [1] * 3]
    assert scores["ucca"].details.exact.missing == [("0:11", ":p", "7:11")]


def test_a_yield_is_its_characters_however_they_are_split():
    def ucca(*spans):
        nodes = [node("top"), node("unit"), *(node(str(span), span=span) for span in spans)]
        edges = [edge("top", "A", "unit"), *(edge("unit", "C", str(span)) for span in spans)]
        return graph("ucca", nodes, edges, input="sea  otter, old")

    assert scored(ucca((0, 3), (5, 11)), ucca((0, 10)), "ucca") == [1, 3, 2]
    # The comma between two leaves is in neither.
    assert scored(ucca((5, 11), (12, 15)), ucca((5, 15)), "ucca") == [0, 3, 2]


def test_an_edge_can_be_both_primary_and_remote():
    edges = [edge(0, "A", 1), edge(0, "A", 1, remote=True)]
    text = graph("ucca", [node(0), node(1, span=(0, 1))], edges)
    assert scored(text, text, "ucca") == scored(text, text, "ucca-remote") == [1, 1, 1]


def test_a_yield_in_too_many_pieces_is_refused():
    leaves = [node(at, span=(2 * at, 2 * at + 1)) for at in range(MAX_YIELD_SPANS + 1)]
    text = graph("ucca", [node("top"), *leaves], [edge("top", "A", one["id"]) for one in leaves])
    with pytest.raises(exactsmatch.LimitError, match="separate spans"):
        scored(text, text, "ucca")


@st.composite
def parts_of_graphs(draw):
    size = draw(st.integers(1, 5))
    ends, spans = st.integers(0, size - 1), st.sampled_from([None, (0, 2), (2, 3), (4, 6)])
    edges = st.tuples(ends, st.sampled_from(["A", None]), ends, st.booleans())
    nodes = [(draw(st.sampled_from(["ant", None])), draw(spans)) for _ in range(size)]
    return nodes, draw(st.lists(edges, max_size=6))


@settings(max_examples=40)
@given(st.sampled_from(["dm", "ucca", "ptg"]), parts_of_graphs(), parts_of_graphs())
def test_a_graph_matches_itself_and_ids_mean_nothing(framework, one, other):
    def written(parts, sign=1):
        nodes = [node(sign * at, *described) for at, described in enumerate(parts[0])]
        edges = [edge(sign * s, label, sign * t, remote=far) for s, label, t, far in parts[1]]
        return graph(framework, nodes, edges, input="ab, cd")

    def every_count(pred, gold):
        return list(map(counts, exactsmatch.score(pred, gold).scores.values()))

    assert all(len(set(found)) == 1 for found in every_count(written(one), written(one)))
    assert every_count(written(one, -1), written(other)) == every_count(
        written(one), written(other)
    )


def table(core="ARG1", other="ARG2", frame="v:e", rains="+"):
    rows = [
        f"1 Ants ant NNS - - n:x {core}",
        f"2 dig dig VBP + + {frame} _",
        f"3 here here RB - - _ {other}",
        f"4 raining rain VBG - {rains} v:e _",
    ]
    ending = " _\n" if rains == "+" else "\n"
    return "#SDP 2015\n#1\n" + "".join(row + ending for row in rows).replace(" ", "\t")


@pytest.mark.parametrize(
    ("framework", "core", "matched"),
    [(None, "ARG1", 1), ("dm", "ARG1", 1), ("PSD", "ACT-arg", 2), ("pas", "verb_ARG1", 2)],
)
def test_the_framework_says_which_labels_are_core(framework, core, matched):
    gold, options = table(core, "LOC"), {"framework": framework, "metric": "sdp-predications"}
    assert scored(table(core, "adj_ARG3"), gold, **options) == [matched, 2, 2]
    assert scored(table("_", "LOC"), gold, **options) == [1, 2, 2]
    result = exactsmatch.score_corpus(gold, gold, metrics=["sdp-frames"], framework=framework)
    signature = Signature.parse(result.scores["sdp-frames"].signature)
    assert signature.for_ranking()["framework"] == (framework or "dm").lower()
    assert exactsmatch.check(gold, gold, result).optimal


def test_frames_and_predicates_without_arcs():
    assert scored(table(frame="v:e-i"), table(), "sdp-predications") == [2, 2, 2]
    assert scored(table(frame="v:e-i"), table(), "sdp-frames") == [1, 2, 2]
    assert scored(table(rains="-"), table(), "sdp-frames") == [1, 1, 2]
    with pytest.raises(exactsmatch.InputError, match="dm, pas, psd, and not for 'eds'"):
        scored(table(), table(), "sdp-frames", framework="eds")


@pytest.mark.parametrize("score", [exactsmatch.score, exactsmatch.score_corpus])
@pytest.mark.parametrize(("framework", "matched"), [("psd", 1), ("dm", 0)])
def test_an_mrp_file_says_itself_which_labels_are_core(score, framework, matched):
    nodes = [node(0, "dig", (0, 3), pos="VB", frame="f1"), node(1, "be", (4, 6), pos="VB")]
    pred, gold = (graph(framework, nodes, [edge(0, label, 1)]) for label in ("LOC", "TWHEN"))
    found = score(pred, gold, metrics=["sdp-frames"]).scores["sdp-frames"]
    assert counts(found) == [matched, 1, 1]
    assert f"|framework:{framework}|" in found.signature


@needs_shared
@pytest.mark.parametrize(
    "name",
    ["corners-dm", "corners-ptg", "corners-ucca", "dm", "drg", "psd", "psd-107480", "ucca-de"],
)
def test_every_sample_has_its_optimum(name):
    case, scores = sample("mrp", name, metrics=["mrp"])
    assert list(map(counts, scores["mrp"].pairs)) == [
        [optimum, pred, gold] for gold, pred, optimum, *_ in case["pairs"]
    ]


@needs_shared
@pytest.mark.parametrize("name", ["corners-ucca", "ucca-de"])
def test_ucca_has_mtools_counts(name):
    case, scores = sample("mrp", name, metrics=["ucca"])
    for metric, part in UCCA_PARTS.items():
        assert counts(scores[metric]) == wanted(case["ucca"][part]), metric


@needs_shared
@pytest.mark.parametrize(("name", "framework"), [("dm", "dm"), ("psd", "psd"), ("wsj-dm", None)])
def test_predications_have_the_toolkits_counts(name, framework):
    case, scores = sample("sdp", name, metrics=["sdp", *PREDICATIONS], framework=framework)
    for metric, part in (PREDICATIONS | {"sdp": "labeled"}).items():
        assert counts(scores[metric]) == wanted(case[part]), metric


@needs_shared
@pytest.mark.parametrize("name", ["dm", "psd"])
def test_tables_score_as_their_mrp_files_do(name):
    _, of_tables = sample("sdp", name, metrics=["mrp"])
    _, of_lines = sample("mrp", name, metrics=["mrp"])
    assert of_tables["mrp"].exact == of_lines["mrp"].exact
