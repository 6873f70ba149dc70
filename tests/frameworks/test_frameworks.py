"""EDS, DMRS, SDP and MRP."""

import json
from itertools import pairwise

import pytest
from delphin import edm as delphin_edm
from delphin.codecs import dmrsjson, eds, edsjson, simpledmrs, simplemrs
from delphin.dmrs import from_mrs as dmrs_from_mrs
from delphin.eds import from_mrs as eds_from_mrs
from hypothesis import given, settings
from hypothesis import strategies as st

import exactsmatch
from exactsmatch import anchors
from exactsmatch.corpus.loading import load
from exactsmatch.formats.reading import read_graph
from support import SHARED, counts, example, needs_shared

DATA = SHARED / "frameworks" / "data"
EDM_PARTS = {
    "all": "edm",
    "names": "edm-predicates",
    "arguments": "edm-arguments",
    "properties": "edm-properties",
    "constants": "edm-constants",
    "tops": "edm-top",
}
NODES = [
    ("_the_q", 0, 3, None, {}),
    ("named", 4, 7, "Rex", {"NUM": "sg"}),
    ("_dive_v_1", 8, 14, None, {"TENSE": "past"}),
]
ONE_GRAPH = {
    "eds": '#1\n{c:\n a:_the_q<0:3>[RSTR b]\n b:named<4:7>("Rex"){x NUM sg}[]\n'
    " c:_dive_v_1<8:14>{e TENSE past}[ARG1 b]\n}\n",
    "dmrs": 'dmrs 1 {\n [top=3]\n 1 [_the_q<0:3>];\n 2 [named<4:7>("Rex") x NUM=sg];\n'
    " 3 [_dive_v_1<8:14> e TENSE=past];\n 1:RSTR/H -> 2;\n 3:ARG1/NEQ -> 2;\n}\n",
    "dmrs-json": json.dumps(
        [
            {
                "top": 3,
                "nodes": [
                    {
                        "nodeid": n,
                        "predicate": name,
                        "lnk": {"from": a, "to": b},
                        "carg": carg,
                        "sortinfo": {"cvarsort": "x"} | more,
                    }
                    for n, (name, a, b, carg, more) in enumerate(NODES, 1)
                ],
                "links": [
                    {"from": 1, "to": 2, "rargname": "RSTR", "post": "H"},
                    {"from": 3, "to": 2, "rargname": "ARG1", "post": "NEQ"},
                ],
            }
        ],
        indent=1,
    ),
    "mrp": json.dumps(
        {
            "id": 1,
            "framework": "eds",
            "tops": [3],
            "nodes": [
                {
                    "id": n,
                    "label": name,
                    "anchors": [{"from": a, "to": b}],
                    "properties": [*more, *["CARG"] * bool(carg)],
                    "values": [*more.values(), *[carg] * bool(carg)],
                }
                for n, (name, a, b, carg, more) in enumerate(NODES, 1)
            ],
            "edges": [
                {"source": 1, "target": 2, "label": "RSTR"},
                {"source": 3, "target": 2, "label": "ARG1"},
            ],
        }
    ),
}


def reference(section):
    return json.loads((SHARED / "frameworks" / "expected.json").read_text())[section]


def wanted(figures, correct="c"):
    return [figures[correct], figures["s"], figures["g"]]


@pytest.mark.parametrize("pred", ONE_GRAPH)
@pytest.mark.parametrize("gold", ONE_GRAPH)
def test_one_graph_scores_alike_in_every_format(pred, gold):
    for score in exactsmatch.score, exactsmatch.score_corpus:
        result = score(ONE_GRAPH[pred], ONE_GRAPH[gold], metrics=["edm", "smatch", "mrp"])
        found = [counts(result.scores[name]) for name in ("edm", "smatch", "mrp")]
        assert found == [[9] * 3, [9] * 3, [12] * 3]


def test_edm_equals_pydelphin():
    pred, gold = example("pred.eds"), example("gold.eds")
    exact = exactsmatch.score_corpus(pred, gold).scores["edm"].exact
    theirs = delphin_edm.compute(eds.loads(gold), eds.loads(pred))
    assert (exact.precision, exact.recall, exact.f1) == pytest.approx(theirs)
    assert exact.f1 < 1


@pytest.mark.parametrize("name", ONE_GRAPH)
def test_properties_on_one_side_only_do_not_count(name):
    bare = ONE_GRAPH["eds"].replace("{x NUM sg}", "{x}").replace("{e TENSE past}", "")
    scores = exactsmatch.score_corpus(ONE_GRAPH[name], bare).scores
    assert (counts(scores["edm"]), counts(scores["edm-properties"])) == ([7, 7, 7], [0, 2, 0])
    assert "|properties:no|" in scores["edm"].signature
    assert counts(
        exactsmatch.score_corpus(ONE_GRAPH[name], bare, properties="yes").scores["edm"]
    ) == [7, 9, 7]


def test_smatch_on_graphs_without_a_top_or_connection():
    pred, gold = (
        "{\n a:_x<0:1>[]\n b:_y<2:3>[]\n}",
        "{\n p:_y<0:1>[]\n q:_z<2:3>[]\n r:_x<4:5>[]\n}",
    )
    assert counts(exactsmatch.score(pred, gold).scores["smatch"]) == [2, 2, 3]


def test_sdp_scores_and_well_formedness():
    scores = exactsmatch.score_corpus(example("pred.sdp"), example("gold.sdp")).scores
    assert {name: (counts(score), score.exact_match) for name, score in scores.items()} == {
        "sdp": ([6, 7, 7], 0.5),
        "sdp-unlabeled": ([7, 7, 7], 1),
        "sdp-no-tops": ([4, 5, 5], 0.5),
        "sdp-unlabeled-no-tops": ([5, 5, 5], 1),
        "smatch": ([13, 14, 14], 0.5),
    }
    assert scores["sdp"].well_formed == {
        "connected": 1,
        "unique_core_arguments": 0.5,
        "single_arcs": 1,
    }
    torn = example("gold.sdp").replace("BV\tARG1", "BV\t_").replace("a:e-p\t_\t_", "a:e-p\t_\tARG2")
    torn = torn.replace("v:e-i\t_", "v:e-i\tARG2")
    assert exactsmatch.stats(torn).well_formed == {
        "connected": 0.5,
        "unique_core_arguments": 1,
        "single_arcs": 0.5,
    }


@pytest.mark.parametrize(
    ("file", "old", "new", "line", "cause"),
    [
        ("gold.eds", "<4:9>{x NUM sg}[]", "<4:9>{x NUM sg}", 5, "expected"),
        ("gold.eds", '("Rex"){x NUM sg}[]\n}', '("Rex"){x NUM sg}[]', 7, "never closed"),
        ("gold.eds", " _2:proper_q", " _1:proper_q", 1, "defined twice"),
        ("gold.sdp", "BV\tARG1", "BV", 4, "expected 9 columns"),
        ("gold.sdp", "NNP\t-\t-", "NNP\t-\t+", 3, "expected 10 columns"),
        ("gold.sdp", "4\tRex", "7\tRex", 6, "expected token 4"),
    ],
)
def test_a_broken_graph_is_located_and_spoils_no_other(file, old, new, line, cause):
    result = exactsmatch.score_corpus(example(file).replace(old, new), example(file))
    (invalid,) = result.invalid
    assert (invalid.id, invalid.line, cause in invalid.message) == ("1", line, True)
    assert [pair.exact.f1 for pair in result.scores["smatch"].pairs] == [0, 1]


def test_in_a_list_a_stray_answer_spoils_only_its_own_place():
    graph = ONE_GRAPH["eds"]
    result = exactsmatch.score_corpus([graph, "Sorry.", graph * 2, ""], [graph] * 4)
    assert [(one.index, one.line) for one in result.invalid] == [(1, 1), (2, 7), (3, 1)]
    result = exactsmatch.score_corpus(
        [graph, [["a", ":instance", "b"]], ONE_GRAPH["dmrs"]], [graph] * 3
    )
    assert [pair.exact.f1 for pair in result.scores["edm"].pairs] == [1, 0, 1]
    assert "triples is an AMR graph" in result.invalid[0].message
    with pytest.raises(exactsmatch.InputError, match="pred is AMR and gold is MRS"):
        exactsmatch.score([["a", ":instance", "b"]], graph)


MRS = (
    "[ TOP: h0 INDEX: e2 RELS: < "
    "[ proper_q<0:3> LBL: h4 ARG0: x3 [ x NUM: sg ] RSTR: h5 BODY: h6 ] "
    '[ named<0:3> LBL: h7 ARG0: x3 CARG: "Rex" ] '
    "[ _dive_v_1<4:10> LBL: h1 ARG0: e2 [ e TENSE: past ] ARG1: x3 ] > "
    "HCONS: < h0 qeq h1 h5 qeq h7 > ]"
)


@pytest.mark.parametrize("indent", [None, True])
@pytest.mark.parametrize("codec", [simplemrs, eds, edsjson, simpledmrs, dmrsjson])
def test_what_pydelphin_dumps_scores_as_in_pydelphin(codec, indent):
    convert = {"mrs": lambda mrs: mrs, "eds": eds_from_mrs, "dmrs": dmrs_from_mrs}
    kind = codec.CODEC_INFO["representation"]
    pred, gold = (
        [convert[kind](simplemrs.decode(text)) for text in texts]
        for texts in ([MRS, MRS.replace("dive", "swim").replace("past", "pres")], [MRS, MRS])
    )
    result = exactsmatch.score_corpus(*(codec.dumps(side, indent=indent) for side in (pred, gold)))
    if kind == "mrs":
        pred, gold = (list(map(eds_from_mrs, side)) for side in (pred, gold))
    assert counts(result.scores["edm"]) == [16, 18, 18]
    assert result.scores["edm"].exact.f1 == pytest.approx(delphin_edm.compute(gold, pred)[2])


@pytest.mark.parametrize("codec", [simplemrs, simpledmrs, dmrsjson])
def test_a_surface_string_is_the_graphs_sentence(codec):
    texts = [
        MRS.replace("[ TOP", f'[ "Rex {verb}s." TOP').replace("dive", verb)
        for verb in ("dive", "swim")
    ]
    graphs = list(map(simplemrs.decode, texts))
    graphs = graphs if codec is simplemrs else list(map(dmrs_from_mrs, graphs))
    result = exactsmatch.score_corpus(codec.dumps(graphs[::-1]), codec.dumps(graphs))
    assert (result.paired_by, result.scores["edm"].exact.f1) == ("sentence", 1)


@pytest.mark.parametrize(
    "word", ["zorbles/NNS", "o'clock/RB", "3:30/CD", "a(b);c=d/NN", "1,000/CD"]
)
@pytest.mark.parametrize("name", ["eds", "dmrs"])
def test_an_unknown_word_is_read_as_it_is_spelled(word, name):
    graph = ONE_GRAPH[name].replace("_dive_v_1", f"_{word}_u_unknown")
    score = exactsmatch.score(graph, ONE_GRAPH[name], details=True).scores["edm"]
    assert score.details.exact.extra == [("8:14", "instance", f"_{word.lower()}_u_unknown")]


@pytest.mark.parametrize("name", ["eds", "dmrs"])
@pytest.mark.parametrize("odd", ["", "No parse."])
def test_text_among_mrs_graphs_spoils_none_of_them(name, odd):
    graphs = [ONE_GRAPH[name].replace("1", str(number), 1) for number in range(3)]
    result = exactsmatch.score_corpus(f"{graphs[0]}{odd}\n{graphs[2]}", "".join(graphs))
    assert [pair.exact.f1 for pair in result.scores["edm"].pairs] == [1, 0, 1]


@pytest.mark.parametrize(("pred", "gold"), [("ucca", "drg"), ("dm", "psd"), ("eds", "dmrs")])
def test_different_mrp_frameworks_are_refused(pred, gold):
    graphs = (ONE_GRAPH["mrp"].replace('"eds"', f'"{name}"') for name in (pred, gold))
    one, other = graphs
    for score, against in (
        (exactsmatch.score, other),
        (exactsmatch.score_corpus, exactsmatch.prepare(other)),
    ):
        with pytest.raises(exactsmatch.InputError, match=f"pred is {pred} and gold is {gold}"):
            score(one, against)
    mixed = exactsmatch.score_corpus([other, one], [other, other])
    assert [pair.exact.f1 for pair in mixed.scores["smatch"].pairs] == [1, 0]


SPANS = st.lists(st.tuples(st.integers(0, 12), st.integers(0, 12)).map(sorted), max_size=3)


@settings(max_examples=500)
@given(st.text("ab ,", min_size=1, max_size=10), SPANS)
def test_an_anchor_is_its_characters_without_space_and_outer_punctuation(sentence, spans):
    def characters(runs, trimmed):
        kept = set()
        for start, stop in runs:
            text = sentence[start:stop]
            first = start + len(text) - len(text.lstrip(trimmed))
            kept |= {n for n, one in enumerate(text.strip(trimmed), first) if one != " "}
        return kept

    place = anchors.anchor_of(map(tuple, spans))
    wanted = characters(anchors.spans_of(place), " ,")
    runs = anchors.spans_of(anchors.normalised(place, sentence))
    assert characters(runs, "") == wanted
    # One spelling: no two runs could be written as one.
    assert all(sentence[stop:start].strip() for (_, stop), (start, _) in pairwise(runs))


@needs_shared
def test_every_graph_of_the_treebank_reads():
    report = exactsmatch.validate(SHARED / "treebank" / "dev.dmrs.gz")
    assert (report.valid, report.readable) == (True, 1966)


def test_mrp_files():
    line = ONE_GRAPH["mrp"]
    other = line.replace('"id": 1, "framework": "eds"', '"id": 1, "framework": "dm"')
    result = exactsmatch.score_corpus(line[:-20], line)
    assert (result.invalid[0].line, result.paired_by) == (1, "id")
    with pytest.raises(exactsmatch.InputError, match=r"choose one .*dm, eds"):
        exactsmatch.score_corpus(f"{line}\n{other}", line)
    assert (
        exactsmatch.score_corpus(f"{line}\n{other}", other, framework="dm").scores["sdp"].exact.f1
        == 1
    )
    with pytest.raises(exactsmatch.InputError, match="not of the framework"):
        exactsmatch.score(line, line, framework="dm")
    assert counts(exactsmatch.score(other, other).scores["mrp"]) == [12, 12, 12]
    with pytest.raises(exactsmatch.GraphError, match="there is no node '9'"):
        exactsmatch.score(line.replace('"source": 1', '"source": 9'), line)


def test_ways_to_save_mrp_graphs():
    graphs = [json.loads(ONE_GRAPH["mrp"]) | {"id": name} for name in "ab"]
    lines = "\n".join(map(json.dumps, graphs))
    for saved in (
        json.dumps(graphs),
        json.dumps(graphs, indent=2),
        "# run 3\n" + lines.replace("\n", ",\n"),
    ):
        assert counts(exactsmatch.score_corpus(saved, lines).scores["edm"]) == [18] * 3


def test_dereifying_keeps_each_anchor_with_its_node():
    def graph(labels, edges):
        nodes = [
            {"id": name, "label": name, "anchors": [{"from": 0, "to": len(name)}]}
            for name in labels
        ]
        listed = [dict(zip(("source", "label", "target"), edge, strict=True)) for edge in edges]
        return json.dumps({"framework": "amr", "tops": ["ice"], "nodes": nodes, "edges": listed})

    at = "be-located-at-91"
    reified = graph([at, "ice", "lake"], [(at, "ARG1", "ice"), (at, "ARG2", "lake")])
    plain = graph(["ice", "lake"], [("ice", "location", "lake")])
    assert counts(exactsmatch.score(reified, plain, dereify=True).scores["mrp"]) == [6, 6, 6]


def test_mrp_anchors_lose_space_and_punctuation():
    def graph(start, stop):
        node = {"id": 0, "anchors": [{"from": start, "to": stop}]}
        return json.dumps({"framework": "eds", "input": '"Ice age," ok', "nodes": [node]})

    assert exactsmatch.score(graph(0, 11), graph(1, 8)).scores["mrp"].exact.f1 == 1
    assert exactsmatch.score(graph(0, 4), graph(1, 8)).scores["mrp"].exact.f1 == 0


@settings(max_examples=1000)
@given(st.sampled_from([*ONE_GRAPH.values(), example("gold.sdp"), example("gold.eds")]), st.data())
def test_damage_gives_a_score_or_an_input_error(text, data):
    start = data.draw(st.integers(0, len(text)))
    patch = data.draw(st.text('{}[]<>:;,"#-+1 \t\n', max_size=2) | st.just("null"))
    damaged = text[:start] + patch + text[start + data.draw(st.integers(0, 6)) :]
    try:
        result = exactsmatch.score_corpus(damaged, text)
    except exactsmatch.InputError as error:
        assert error.cause  # noqa: PT017
    else:
        assert result.optimal


@needs_shared
@pytest.mark.parametrize("name", ["wsj", "lpps", "dmrs"])
def test_edm_has_pydelphins_counts(name):
    case = reference("edm")[name]["pydelphin"]
    files = [DATA / case[side] for side in ("system", "gold")]
    forms = {"dmrs": [".json", ".dmrs"], "lpps": [".eds", ".mrp"], "wsj": [".eds"]}[name]
    for suffix in forms:
        result = exactsmatch.score_corpus(
            *(file.with_suffix(suffix) for file in files), properties="yes"
        )
        for part, metric in EDM_PARTS.items():
            assert counts(result.scores[metric]) == wanted(case[part]), (suffix, part)
    if name == "wsj":
        assert counts(exactsmatch.score_corpus(*files).scores["edm"]) == [5031, 5295, 5494]


@needs_shared
def test_sdp_has_mtools_counts():
    for name, case in reference("sdp").items():
        scores = exactsmatch.score_corpus(DATA / case["system"], DATA / case["gold"]).scores
        for part, metric in ("labeled", "sdp"), ("unlabeled", "sdp-unlabeled"):
            assert counts(scores[metric]) == wanted(case[part]), name
            assert scores[metric].exact_match == pytest.approx(case[part]["m"])
        assert scores["smatch"].exact.optimal


@needs_shared
@pytest.mark.parametrize("name", ["wsj", "lpps", "amr-test", "amr-lp", "dm-wsj20", "dm-empty"])
def test_mrp_has_the_optimum_of_every_item(name):
    case = reference("mrp")[name]
    score = exactsmatch.score_corpus(DATA / case["system"], DATA / case["gold"]).scores["mrp"]
    assert {pair.id: counts(pair) for pair in score.pairs} == {
        item: wanted(figures, "optimum") for item, figures in case["items"].items()
    }
    assert score.exact.optimal


@needs_shared
def test_mrp_corners():
    case = reference("mrp")["corners"]
    pred, gold = (
        {
            json.loads(line)["id"]: line
            for line in reversed((DATA / case[side]).read_text().splitlines())
        }
        for side in ("system", "gold")
    )
    for item in "case", "invert", "anchors", "order", "remote", "leaf", "duplicate":
        score = exactsmatch.score(pred[item], gold[item], convention="mtool").scores["mrp"]
        assert counts(score) == wanted(case["items"][item], "optimum"), item
    # mtool's 11 includes its reversal of consist-of.
    assert exactsmatch.score(pred["invert"], gold["invert"]).scores["mrp"].exact.matched == 10
    assert exactsmatch.score(pred["remote"], gold["remote"]).scores["smatch"].exact.f1 == 1


@needs_shared
def test_amr_in_mrp_scores_as_in_penman():
    files = DATA / "mrp" / "amr-lp.system.mrp", DATA / "amr" / "lp.gold.amr"
    assert counts(exactsmatch.score_corpus(*files).scores["smatch"]) == [2957, 3973, 3933]


def test_a_words_properties_are_scored_only_by_mrp():
    node = {"id": 0, "label": "rain", "anchors": [{"from": 0, "to": 4}]}
    plain = {"id": "1", "framework": "dm", "input": "rain", "tops": [0], "nodes": [node]}
    tagged = plain | {"nodes": [node | {"properties": ["pos", "frame"], "values": ["VB", "v:e"]}]}
    (corpus,) = load({"gold": json.dumps(tagged)})
    assert read_graph(corpus.entries[0]).properties == [(0, ":pos", "vb"), (0, ":frame", "v:e")]
    for properties in "auto", "yes", "no":
        scores = exactsmatch.score(tagged, tagged, properties=properties).scores
        without = exactsmatch.score(plain, plain).scores
        assert (counts(scores.pop("mrp")), counts(without.pop("mrp"))) == ([5] * 3, [3] * 3)
        assert scores == without
