"""Real corpora, against optima that another implementation found with HiGHS."""

import json

import pytest

import exactsmatch
from support import CORPORA, SHARED, corpus_files, counts, expected, needs_shared

pytestmark = needs_shared
NAMES = [
    "little-prince",
    "paraphrases",
    "reified",
    "sts",
    "documents-200",
    "documents-450",
    "camr-sample",
    "camr-synthetic",
]


def score(name, **options):
    lengths = CORPORA / name / "lengths.tsv" if name.startswith("camr") else None
    return exactsmatch.score_corpus(*corpus_files(name), lengths=lengths, **options)


@pytest.mark.parametrize("name", NAMES)
def test_every_pair_has_its_expected_counts(name):
    for key, wanted in expected(name).items():
        metric, _, setting = key.partition("@")
        name_and_value = (
            setting.split("=") if "=" in setting else ("convention", setting or "standard")
        )
        result = score(name, metrics=[metric], **dict([name_and_value]))
        assert [counts(pair) for pair in result.scores[metric].pairs] == wanted["pairs"], key
        assert counts(result.scores[metric]) == wanted["total"]
        assert result.optimal
        assert not result.invalid


@pytest.mark.parametrize("solver", ["ortools", "pulp"])
def test_the_other_solvers_on_parser_output(solver):
    result = score("little-prince", solver=solver, jobs=2)
    pairs = result.scores["smatch"].pairs
    assert [counts(pair) for pair in pairs] == expected("little-prince")["smatch"]["pairs"]
    assert {pair.proof for pair in pairs} == {solver}


@pytest.mark.parametrize(("name", "misses"), [("paraphrases", 57), ("reified", 87), ("sts", 24)])
def test_hill_climbing_misses_about_as_often_as_smatch_1_0_4(name, misses):
    ours = sum(pair.gap > 0 for pair in score(name).scores["smatch"].pairs)
    assert misses / 2 <= ours <= misses * 2


def test_a_release_against_itself():
    release = CORPORA / "little-prince-3.0" / "gold.amr"
    assert counts(exactsmatch.score_corpus(release, release).scores["smatch"]) == [23518] * 3


def test_one_graph_as_text_and_as_tuples():
    text, tuples = (CORPORA / "camr-sample" / f"same-graph.{kind}" for kind in ("camr", "tsv"))
    for pred, gold in (text, tuples), (tuples, text):
        result = exactsmatch.score(pred, gold, lengths=15)
        assert counts(result.scores["align-smatch-camrp"]) == [48, 48, 48]


def test_penman_cases():
    for case in json.loads((SHARED / "cases" / "penman.json").read_text(encoding="utf-8")):
        if case["expected"] == "invalid":
            with pytest.raises(exactsmatch.GraphError, match=r"^pred, line 1, column \d+: "):
                exactsmatch.score(case["pred"], case["gold"])
        else:
            result = exactsmatch.score(case["pred"], case["gold"])
            assert counts(result.scores["smatch"]) == case["expected"], case["name"]


def test_camr_cases():
    for case in json.loads((SHARED / "cases" / "camr.json").read_text(encoding="utf-8")):
        result = exactsmatch.score(case["pred"], case["gold"], metrics=list(case["expected"]))
        assert {name: counts(score) for name, score in result.scores.items()} == case["expected"]
