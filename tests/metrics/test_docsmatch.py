"""DocAMR: the sentence mask, the coreference subscore, and the hint that leads to them."""

import json
import re

import penman
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import exactsmatch
from exactsmatch.corpus.loading import load
from exactsmatch.formats.reading import read_graph
from exactsmatch.metrics.docsmatch.sentences import sentence_sets
from support import SHARED, as_json, counts, example, needs_shared, run

SAMPLES = SHARED / "more-frameworks"
PRED, GOLD = example("pred.docamr"), example("gold.docamr")


def scores(pred, gold, **options):
    result = exactsmatch.score(pred, gold, metrics=["docsmatch"], **options)
    assert result.optimal
    return [counts(result.scores[name]) for name in ("docsmatch", "docsmatch-coref")]


def sentences(text):
    graph = read_graph(load({"gold": text})[0].entries[0])
    listed = zip(graph.names, sentence_sets(graph).by_node(), strict=True)
    return {name: sorted(numbers) for name, numbers in listed}


def test_nodes_pair_only_within_a_sentence():
    assert scores(PRED, GOLD) == [[14, 17, 17], [2, 3, 3]]
    assert counts(exactsmatch.score(PRED, GOLD).scores["smatch"]) == [15, 17, 17]


@pytest.mark.parametrize(
    ("role", "of_parent", "of_child"),
    [
        *((role, [1], [1, 2]) for role in ("ARG0", "mod", "domain-of", "consist-of", "coref-of")),
        *((role, [1, 2], [1, 2]) for role in ("ARG0-of", "part", "subset", "part-of")),
        ("coref", [1, 2], [2]),
    ],
)
def test_which_way_an_edge_passes_sentences(role, of_parent, of_child):
    found = sentences(f"(d / document :snt1 (a / ant :{role} b) :snt2 (b / bee))")
    assert found == {"d": [0], "a": of_parent, "b": of_child}


def test_a_chain_reaches_a_mention_that_nothing_else_does():
    inner = "(f / coref-entity :coref (n / nest))"
    flipped = f"(e / coref-entity :coref (a / ant :poss {inner}) :coref b)"
    found = sentences(f"(d / document :snt1 {flipped} :snt2 (b / bee))")
    assert found == {"d": [0], "b": [2]} | {name: [1, 2] for name in "eafn"}


def test_gaps_and_nodes_without_a_sentence():
    text = "(d / document :mod (o / old) :snt2 (a / ant :snt1 (b / bee)) :snt70 (c / cat))"
    assert sentences(text) == {"d": [0], "o": [0], "a": [2], "b": [2], "c": [70]}
    assert scores(text, text)[0] == [10, 10, 10]
    assert scores(text.replace("snt70", "snt3"), text)[0] == [8, 10, 10]


def test_without_sentences_it_is_smatch():
    result = exactsmatch.score_corpus(
        example("pred.amr"), example("gold.amr"), metrics=["smatch", "docsmatch"]
    )
    assert result.scores["docsmatch"].exact == result.scores["smatch"].exact


def test_mod_of_is_not_domain():
    pair = "(a / ant :mod-of (b / bee))", "(a / ant :domain (b / bee))"
    assert scores(*pair)[0] == [3, 4, 4]


def test_the_items_of_the_subscore():
    text = """(d / document
        :snt1 (a / see-01 :ARG0 (p / person :name (n / name)) :ARG1 (w / wing :part (t / tip)))
        :snt2 (b / go-02 :ARG0 p :ARG1 (i / implicit-role)))"""
    # Two edges into the shared p, the instance of i and its edge. The name only inherits.
    assert scores(text, text)[1] == [4, 4, 4]


@pytest.mark.parametrize("order", [1, -1])
def test_a_tie_goes_to_coreference(order):
    # The one ant earns as much beside either gold ant.
    ants = [":op1 (a / ant :quant 2)", ":op1 (b / ant :coref-of (e / coref-entity))"][::order]
    gold = f"(d / document :snt1 (x / and {' '.join(ants)}))"
    pred = "(d / document :snt1 (x / and :op1 (a / ant :quant 2 :coref-of (e / coref-entity))))"
    assert scores(pred, gold) == [[8, 9, 11], [2, 2, 2]]


def test_repeats_count_once_unless_a_convention_says_otherwise():
    twice = GOLD.replace(":coref-of e)", ":coref-of e :coref-of e)")
    assert scores(twice, twice) == [[17, 17, 17], [3, 3, 3]]
    assert scores(twice, twice, convention="smatch-1.0.4") == [[20, 18, 18], [4, 4, 4]]


def test_an_invalid_prediction_scores_nothing():
    result = exactsmatch.score_corpus([GOLD[:-5], GOLD], [GOLD, GOLD], metrics=["docsmatch"])
    assert [counts(score) for score in result.scores.values()] == [[17, 17, 34], [3, 3, 6]]
    assert [one.index for one in result.invalid] == [0]


@st.composite
def documents(draw):
    size = draw(st.integers(2, 7))
    concepts = st.sampled_from(["ant", "bee", "coref-entity"])
    roles = st.sampled_from([":ARG0", ":ARG0-of", ":coref", ":coref-of", ":part", ":snt1", ":snt3"])
    triples = [[f"v{node}", ":instance", draw(concepts)] for node in range(size)]
    for node in [*range(1, size), *draw(st.lists(st.integers(1, size - 1), max_size=3))]:
        triples.append([f"v{draw(st.integers(0, node - 1))}", draw(roles), f"v{node}"])
    return triples


@settings(max_examples=40)
@given(documents(), documents())
def test_a_document_matches_itself_and_names_mean_nothing(one, other):
    assert all(len(set(found)) == 1 for found in scores(one, one))
    renamed = [[re.sub(r"^v", "other", part) for part in triple] for triple in one]
    found = scores(one, other)
    assert scores(renamed, other) == found
    assert found[0][0] <= exactsmatch.score(one, other).scores["smatch"].exact.matched


@pytest.mark.parametrize("score", [exactsmatch.score, exactsmatch.score_corpus])
def test_chains_point_to_docsmatch_unless_it_was_asked_for(score):
    for given_as in str, penman.decode:
        result = score(given_as(PRED), given_as(GOLD))
        assert list(result.scores) == ["smatch"]
        assert "--metric docsmatch" in as_json(result)["hint"]
        assert result.hint in exactsmatch.render(result)
    for metrics in ["smatch", "docsmatch"], ["docsmatch-coref"]:
        assert score(PRED, GOLD, metrics=metrics).hint is None
    assert score("(d / document :snt1 (a / ant))", "(a / ant)").hint is None


def test_one_document_with_chains_among_many_is_enough():
    graphs = ["(a / ant)"] * 30 + [GOLD] + ["(b / bee)"] * 30
    assert exactsmatch.score_corpus(graphs, exactsmatch.prepare(graphs)).hint


def test_the_command_points_to_docsmatch():
    assert "--metric docsmatch" in run("score", "pred.docamr", "gold.docamr").stdout


@pytest.mark.parametrize("route", ["/v1/score", "/v1/score/corpus"])
def test_the_server_points_to_docsmatch(server, route):
    body = {"pred": PRED, "gold": GOLD}
    assert "docsmatch" in server.http.post(route, json=body).json()["hint"]
    assert server.http.post(route, json=body | {"metrics": ["docsmatch"]}).json()["hint"] is None


@needs_shared
@pytest.mark.parametrize(
    ("convention", "keys"),
    [
        ("standard", ("optimum_as_sets", "s_as_set", "g_as_set")),
        ("smatch-1.0.4", ("optimum", "s", "g")),
    ],
)
@pytest.mark.parametrize("name", ["example", "cs", "en", "en-whole", "documents-200"])
def test_every_sample_has_its_optimum(name, convention, keys):
    case = json.loads((SAMPLES / "expected.json").read_text())["docamr"][name]
    files = (SAMPLES / "data" / case[side] for side in ("system", "gold"))
    result = exactsmatch.score_corpus(*files, metrics=["docsmatch"], convention=convention)
    assert result.optimal
    assert list(map(counts, result.scores["docsmatch"].pairs)) == [
        [pair[key] for key in keys] for pair in case["pairs"]
    ]
    assert list(map(counts, result.scores["docsmatch-coref"].pairs)) == [
        [pair["coref"][key] for key in ("c_max", "s", "g")] for pair in case["pairs"]
    ]


@pytest.mark.parametrize(
    ("reified", "plain"),
    [
        (":ARG2-of (z / be-located-at-91 :ARG1 (b / bird))", ":location-of (b / bird)"),
        (":ARG1-of (z / be-located-at-91 :ARG2 (b / town))", ":location (b / town)"),
        (":ARG2-of (z / have-mod-91 :ARG1 (b / town))", ":domain (b / town)"),
    ],
)
def test_dereifying_leaves_each_node_in_its_sentence(reified, plain):
    pred, gold = (f"(d / document :snt1 (p / park {one}))" for one in (reified, plain))
    result = exactsmatch.score(pred, gold, metrics=["docsmatch"], dereify=True)
    assert result.scores["docsmatch"].exact.f1 == 1


def test_only_one_kind_of_triple_goes_without_the_subscore():
    graph = "(d / document :snt1 (p / park))"
    result = exactsmatch.score(graph, graph, metrics=["docsmatch"], only="instances")
    assert {name: one.exact.matched for name, one in result.scores.items()} == {"docsmatch": 2}


def test_no_other_metric_minds_from_which_end_a_reification_was_written():
    pred = "(r / and :op1 (x / dog :ARG1-of (h / have-mod-91 :ARG2 y)) :op2 (y / big))"
    gold = "(r / and :op1 (x / dog) :op2 (y / big :ARG2-of (h / have-mod-91 :ARG1 x)))"
    scores = exactsmatch.score(pred, gold, dereify=True, fine_grained=True).scores
    assert [scores[name].exact.f1 for name in ("smatch", "unlabeled", "reentrancies")] == [1] * 3
