"""The conditions that `validate` and `errors` check in graphs that can be read."""

import json
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import exactsmatch
from support import EXAMPLES, SHARED, as_json, example, needs_shared, run

SEMI = EXAMPLES / "grammar.smi"
FURTHER = """
  _about_x_deg : ARG0 e, ARG1 u.
  _but_c : ARG0 e, ARG1 i, ARG2 i.
  _eat_v_1 : ARG0 e, ARG1 x, [ ARG2 x ].
  _easy_a_for : ARG0 e, ARG1 h, ARG2 x.
  _part_n_of : ARG0 x, ARG1 x.
  _run_v_1 : ARG0 e, ARG1 x, ARG2 x.
  _run_v_1 : ARG0 e, ARG1 x.
  appos : ARG0 e, ARG1 x, ARG2 x.
  card : ARG0 i, ARG1 x.
  nominalization : ARG0 x, ARG1 h.
"""


@pytest.fixture(scope="module")
def semi(tmp_path_factory):
    path = tmp_path_factory.mktemp("grammar") / "larger.smi"
    path.write_text(example("grammar.smi") + FURTHER)
    return path


def dmrs(nodes, links="", surface=""):
    """Nodes are numbered from 1, and a link is written as `1 ARG1 2`."""
    parts = [f"{number} [{node}];" for number, node in enumerate(nodes.split(", "), 1)]
    parts += ["{}:{}/EQ -> {};".format(*link.split()) for link in links.split(", ") if link]
    return f"dmrs {{ [{surface} top=1] {' '.join(parts)} }}"


def conditions_failed(corpus, **options):
    report = exactsmatch.validate(corpus, **options)
    assert report.readable == report.graphs
    assert report.valid == (not report.faults)
    return [fault.condition for fault in report.faults]


@pytest.mark.parametrize(
    ("nodes", "links", "wanted"),
    [
        ("_is_v_id, named", "1 ARG1 2", ["unknown_predicate"]),
        ("_floes/NNS_u_unknown, udef_q", "2 RSTR 1", []),
        ("_floes/NNS_u_unknown, named", "1 ARG1 2", ["impossible_argument"]),
        ("udef_q, named", "1 RSTR 2, 1 ARG1 2", ["impossible_argument"]),
        ("named, named", "1 MOD 2", []),
        ("named, named", "", ["disconnected"]),
        ("udef_q", "", ["missing_argument"]),
        ("_melt_v_1", "", ["missing_argument"]),
        ("_chase_v_1, named", "1 ARG1 2", ["missing_argument"]),
        ("compound, named", "1 ARG1 2", ["missing_argument"]),
        ("_eat_v_1, named", "1 ARG1 2", []),  # optional
        ("_run_v_1, named", "1 ARG1 2", []),  # by its second synopsis
        # What English can leave unexpressed, and the like of it that it cannot.
        ("_part_n_of", "", []),
        ("_chase_v_1, named", "1 ARG2 2", []),
        ("nominalization, _chase_v_1", "1 ARG1 2", []),
        ("_easy_a_for, _melt_v_1", "1 ARG1 2", []),
        ("_easy_a_for, _melt_v_1 e TENSE=past", "1 ARG1 2", ["missing_argument"]),
        ("_about_x_deg, named", "1 MOD 2", []),
        ('udef_q, card("3")', "1 RSTR 2", []),
        ('card("3")', "", ["missing_argument"]),
        ("_but_c<0:3>, named<4:7>", "1 ARG2 2", []),
        ("_but_c<4:7>, named<0:3>", "1 ARG2 2", ["missing_argument"]),
        # Two words, one word, "Rex Corp." and constructions with only one part's span.
        ("compound<0:9>, named<4:9>, named<0:3>", "1 ARG1 2, 1 ARG2 3", []),
        ("compound<0:9>, named<0:9>, named<0:9>", "1 ARG1 2, 1 ARG2 3", ["single_token"]),
        ("compound<4:9>, named<0:3>, named<4:9>", "1 ARG1 2, 1 ARG2 3", []),
        ("compound<4:9>, named<4:9>, named<0:3>", "1 ARG1 2, 1 ARG2 3", ["single_token"]),
        ("compound<0:3>, named<4:9>, named<0:3>", "1 ARG1 2, 1 ARG2 3", ["single_token"]),
        ("appos<4:9>, named<0:3>, named<4:9>", "1 ARG1 2, 1 ARG2 3", ["single_token"]),
        ("compound, named, named", "1 ARG1 2, 1 ARG2 3", []),
    ],
)
def test_a_dmrs_against_a_semi(semi, nodes, links, wanted):
    graph = dmrs(nodes, links)
    assert conditions_failed(graph, semi=semi) == wanted
    assert conditions_failed(graph) == []


def test_the_sentence_shows_a_span_to_have_two_tokens():
    parts = "compound<0:9>, named<0:9>, named<0:9>", "1 ARG1 2, 1 ARG2 3"
    for sentence in '"Sea otter"', '"Sea-otter"':
        assert conditions_failed(dmrs(*parts, sentence), semi=SEMI) == []
    report = exactsmatch.validate(dmrs(*parts, '"Seaotters"'), semi=SEMI)
    assert [one.text for one in report.sentences] == ["Seaotters"]
    assert "Seaotters" in exactsmatch.render(report, "csv")


def test_eds_and_mrs():
    assert conditions_failed(example("gold.eds"), semi=SEMI) == []
    (fault,) = exactsmatch.validate("{q: q:udef_q<0:3>[]}", semi=SEMI).faults
    assert fault.message == "'udef_q' (node q) lacks BV"
    mrs = """[ TOP: h0 INDEX: e2 RELS: <
        [ udef_q<0:3> LBL: h4 ARG0: x3 RSTR: h5 BODY: h6 ] [ "_ice_n_1_rel"<0:3> LBL: h7 ARG0: x3 ]
        [ _melt_v_1<4:9> LBL: h1 ARG0: e2 ARG1: x3 ] > HCONS: < h0 qeq h1 h5 qeq h7 > ]"""
    assert conditions_failed(mrs, semi=SEMI) == []
    wrong = mrs.replace("ARG1: x3", "ARG1: x3 ARG2: x3")
    assert conditions_failed(wrong, semi=SEMI) == ["impossible_argument"]


@pytest.mark.parametrize(
    ("old", "new", "wanted"),
    [
        ("", "", []),  # the object is unexpressed
        ("ARG2: i9", "", ["'_chase_v_1' (node e2) lacks ARG2"]),
        ("ARG2: i9", "ARG2: x9", ["'_chase_v_1' (node e2) lacks ARG2"]),
        ("ARG2: i9", "ARG2: i9 ARG3: i10", ["'_chase_v_1' (node e2) never takes ARG3"]),
        ("BODY: h6", "BODY: h6 ARG1: x3", ["'udef_q' (node _1) never takes ARG1"]),
        ("h5 qeq h7", "", ["'udef_q' (node _1) lacks RSTR"]),
    ],
)
def test_an_mrs_is_held_to_the_roles_that_it_writes(old, new, wanted):
    mrs = """[ TOP: h0 INDEX: e2 RELS: <
        [ udef_q LBL: h4 ARG0: x3 RSTR: h5 BODY: h6 ] [ _otter_n_1 LBL: h7 ARG0: x3 ]
        [ _chase_v_1 LBL: h1 ARG0: e2 ARG1: x3 ARG2: i9 ] > HCONS: < h0 qeq h1 h5 qeq h7 > ]"""
    faults = exactsmatch.validate(mrs.replace(old, new), semi=SEMI).faults
    assert [fault.message for fault in faults] == wanted


@pytest.mark.parametrize(
    ("graph", "wanted"),
    [
        ("(a / and :op12 (b / b :ARG0-of (c / c) :consist-of c :prep-out-of c :polarity -))", []),
        ("(a / a :ARG0-of (b / b) :ARG0-of (c / c) :mod b :mod c :ARG1-of 1 :ARG1-of 2)", []),
        ("(a / a :agent (b / b) :quantity 3)", ["unknown_role"] * 2),
        ("(a / a :ARG0 (b / b) :ARG0 3)", ["repeated_core_role"]),
        ("(a / a :ARG1 (b / b :mod (c / c :ARG1-of a)))", ["repeated_core_role"]),
        (example("gold.docamr"), []),
    ],
    ids=range(6),
)
def test_amr(graph, wanted):
    assert conditions_failed(graph) == wanted
    assert conditions_failed(graph, semi=SEMI) == wanted
    assert conditions_failed(graph, well_formedness=False) == []


WORDS = range(4)
ARCS = st.dictionaries(
    st.permutations(WORDS).map(lambda order: tuple(order[:2])),
    st.sampled_from(["ARG1", "ARG2", "loc"]),
    min_size=1,
)


@settings(max_examples=60)
@given(ARCS)
def test_sdps_conditions_follow_their_definitions(arcs):
    heads = sorted({head for head, _ in arcs})
    rows = (
        [str(word + 1), "w", "w", "NN", "-", "+" if word in heads else "-", "_"]
        + [arcs.get((head, word), "_") for head in heads]
        for word in WORDS
    )
    table = "#SDP 2015\n#1\n" + "".join("\t".join(row) + "\n" for row in rows)
    reached = {heads[0]}
    for _ in WORDS:
        reached.update(*(ends for ends in arcs if not reached.isdisjoint(ends)))
    core = Counter((head, role) for (head, _), role in arcs.items() if role != "loc")
    wanted = Counter(
        disconnected=int(reached != set().union(*arcs)),
        repeated_core_role=sum(count > 1 for count in core.values()),
        parallel_arcs=sum(ends[::-1] in arcs for ends in arcs) // 2,
    )
    assert Counter(conditions_failed(table)) == wanted
    shares = exactsmatch.stats(table).well_formed
    assert list(shares.values()) == [not count for count in wanted.values()]


def figures(rates):
    return {one.condition: (one.faults, one.graphs, one.rate, one.indexes) for one in rates}


def test_errors_sets_golds_rates_beside_those_of_the_readable_predictions():
    pred = ["(a / a :x 1 :y 2)", "(b / b", "(c / c :z 1)", "(d / d)"]
    gold = ["(a / a)", "(b / b)", "(c / c)", "# ::snt Dee.\n(d / d :ARG0 1 :ARG0 2)"]
    report = exactsmatch.analyse_errors(pred, gold, examples=1)
    found = report.well_formedness
    assert figures(found.pred)["unknown_role"] == (3, 2, 2 / 3, [0])
    assert figures(found.gold) == {
        "unknown_role": (0, 0, 0, []),
        "repeated_core_role": (1, 1, 1 / 4, [3]),
        "any": (1, 1, 1 / 4, [3]),
    }
    assert [fault.index for fault in found.faults] == [0, 0]
    assert report.sentences[-1].text == "Dee."
    assert figures(exactsmatch.validate(pred).well_formedness)["any"] == (3, 2, 2 / 3, [0, 2])
    unreadable = exactsmatch.analyse_errors(example("pred.sdp")[:20], example("gold.sdp"))
    assert figures(unreadable.well_formedness.pred)["any"] == (0, 0, None, [])


def test_the_command_and_the_server_agree_with_the_library(start_server, tmp_path):
    pred, gold = example("pred.eds"), example("gold.eds")
    validation = as_json(exactsmatch.validate(pred, semi=SEMI))
    errors = as_json(exactsmatch.analyse_errors(pred, gold, semi=SEMI))
    done = run("validate", "pred.eds", "--semi", "grammar.smi", "--json", "--jobs", 2)
    assert (done.returncode, json.loads(done.stdout)) == (1, validation)

    semi = tmp_path / "own.smi"
    refused = run("serve", "--port", 0, "--data-dir", tmp_path / "unused", "--semi", semi)
    assert (refused.returncode, "cannot read own.smi" in refused.stderr) == (2, True)
    semi.write_text(example("grammar.smi"))
    server = start_server("--semi", semi)
    assert server.http.post("/v1/validate", json={"corpus": pred}).json() == validation
    assert server.http.post("/v1/errors", json={"pred": pred, "gold": gold}).json() == errors
    job = server.finished(server.submit(pred=pred, gold=gold))["id"]
    for _ in "made", "saved":
        found = server.http.get(f"/v1/jobs/{job}/errors").json()
        assert found["well_formedness"] == errors["well_formedness"]
    semi.write_text(example("grammar.smi") + "_melt_v_cause : ARG0 e, ARG1 x.\n")
    found = server.http.get(f"/v1/jobs/{job}/errors").json()
    assert found["well_formedness"]["pred"][0]["faults"] == 0
    for route, body in ("validate", {"corpus": pred}), ("errors", {"pred": pred, "gold": gold}):
        asking = body | {"semi": str(SEMI)}
        parts = {name: (None, value) for name, value in asking.items()}
        for request in {"json": asking}, {"files": parts}:
            assert "operator" in server.http.post(f"/v1/{route}", **request).json()["detail"]


@needs_shared
@pytest.mark.slow
def test_the_rates_on_the_treebank():
    treebank = SHARED / "treebank"
    report = exactsmatch.validate(treebank / "dev.dmrs.gz", semi=treebank / "semi" / "erg.smi")
    assert [rate.faults for rate in report.well_formedness] == [7, 0, 297, 15, 15, 334]
