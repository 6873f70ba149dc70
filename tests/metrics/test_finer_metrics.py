"""The fine-grained scores and S2match."""

import json
import os

import pytest
from hypothesis import given

import exactsmatch
from graphs import graphs
from support import EXAMPLES, SHARED, counts, example, needs_shared

VECTORS = EXAMPLES / "vectors.txt"
SWIM_AND_DIVE = (0.9 * 0.7 + 0.4 * 0.7) / (0.97 * 0.99) ** 0.5


def test_the_eight_fine_grained_scores():
    pred = '(w / want-02 :ARG0 (p / person :wiki "Q1" :name (n / name)) :ARG2 (g / go-02 :ARG0 p))'
    gold = "(w / want-01 :ARG0 (p / person :wiki - :name (n / name))"
    gold += " :ARG1 (g / go-02 :ARG0 p :polarity -))"
    scores = exactsmatch.score(pred, gold, fine_grained=True).scores
    assert {name: counts(score) for name, score in scores.items()} == {
        "smatch": [7, 10, 11],
        "unlabeled": [8, 10, 11],
        "no-wsd": [8, 10, 11],
        "concepts": [3, 4, 4],
        "named-entities": [1, 1, 1],
        "negations": [0, 0, 1],
        "wikification": [0, 1, 1],
        "reentrancies": [4, 5, 5],
        "srl": [4, 6, 6],
    }


def test_the_camr_scores():
    scores = exactsmatch.score_corpus(
        example("pred.tsv"), example("gold.camr"), fine_grained=True
    ).scores
    assert counts(scores["concept-alignment"]) == [7, 8, 8]
    assert counts(scores["relation-alignment"]) == [0, 0, 1]
    assert counts(scores["added-concepts"]) == [1, 1, 1]


def s2match(pred, gold, vectors=VECTORS, **options):
    return exactsmatch.score(pred, gold, metrics=["s2match"], vectors=vectors, **options).scores[
        "s2match"
    ]


@pytest.mark.parametrize(
    ("pred", "gold", "earned"),
    [
        ("swim", "dive", SWIM_AND_DIVE),
        ("swim-01", "dive", SWIM_AND_DIVE / 2),
        ("swim-01", "swim-02", 0.5),
        ("swim", "buy", 0),
        ("swim", "unknown", 0),
        ("unknown-swim", "dive", SWIM_AND_DIVE),
    ],
)
def test_what_two_concepts_earn(pred, gold, earned):
    assert s2match(f"(a / {pred})", f"(a / {gold})").exact.matched == pytest.approx(1 + earned)
    assert s2match(f"(a / {pred})", f"(a / {gold})", top="concept").exact.f1 == pytest.approx(
        earned
    )


@given(graphs(), graphs())
def test_s2match_is_within_its_tolerance_of_the_plain_program(pred, gold):
    words = {"a": "swim", "b": "dive", "c": "dive-01"}
    pred, gold = ([(s, role, words.get(t, t)) for s, role, t in graph] for graph in (pred, gold))
    auto, plain = s2match(pred, gold), s2match(pred, gold, solver="ortools")
    assert auto.exact.optimal
    assert auto.hill_climbing.matched <= auto.exact.matched <= auto.exact.upper_bound
    assert plain.exact.matched <= auto.exact.upper_bound <= auto.exact.matched + 0.002
    assert auto.exact.matched >= exactsmatch.score(pred, gold).scores["smatch"].exact.matched


def test_vector_files(tmp_path):
    file = tmp_path / "word2vec.txt"
    file.write_bytes(("4 3\n" + example("vectors.txt")).replace("\n", " \r\n").encode("utf-8-sig"))
    score = s2match("(a / swim)", "(a / dive)", file)
    assert score.exact == s2match("(a / swim)", "(a / dive)").exact
    assert "|vectors:word2vec.txt@" in score.signature
    file = tmp_path / "short.txt"
    file.write_text("swim 1 0\ndive 1\n")
    with pytest.raises(exactsmatch.InputError, match="line 2: expected"):
        s2match("(a / swim)", "(a / dive)", file)


def test_only_the_operator_chooses_vectors(server, start_server):
    body = {"pred": "(a / swim)", "gold": "(a / dive)", "metrics": ["s2match"]}
    assert "needs word vectors" in server.http.post("/v1/score", json=body).json()["detail"]
    equipped = start_server("--vectors", VECTORS)
    for route in "/v1/score", "/v1/score/corpus":
        exact = equipped.http.post(route, json=body).json()["scores"]["s2match"]["exact"]
        assert exact["matched"] == pytest.approx(1 + SWIM_AND_DIVE)
    for route in "/v1/score", "/v1/score/corpus", "/v1/jobs", "/v1/errors":
        asking = body | {"vectors": str(VECTORS)}
        assert "operator" in equipped.http.post(route, json=asking).json()["detail"]
        parts = {name: (None, asking[name]) for name in ("pred", "gold", "vectors")}
        assert "operator" in equipped.http.post(route, files=parts).json()["detail"]


@pytest.mark.skipif(not os.environ.get("CI"), reason="downloads a 90 MB model; set CI=true")
def test_a_model_from_hugging_face():
    model = "hf:Xenova/all-MiniLM-L6-v2"
    assert 1.6 < s2match("(a / cat)", "(a / kitten)", model).exact.matched < 2
    assert s2match("(a / cat)", "(a / car)", model).exact.matched == 1


@needs_shared
def test_the_toy_pairs_of_the_s2match_script():
    folder = SHARED / "frameworks"
    case = json.loads((folder / "expected.json").read_text())["s2match"]
    pred, gold, vectors = (folder / "data" / case[key] for key in ("system", "gold", "vectors"))
    result = exactsmatch.score_corpus(
        pred, gold, metrics=["s2match"], vectors=vectors, top="concept"
    )
    f1s = [round(pair.exact.f1, 3) for pair in result.scores["s2match"].pairs]
    assert f1s[:12] == case["printed_f_per_pair"][:12]
