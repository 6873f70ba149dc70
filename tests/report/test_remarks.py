"""What the tables say of greedy choices, dependent metrics, partial credit and two counts."""

import csv
import io
from dataclasses import replace

import pytest

import exactsmatch
from exactsmatch.scoring.results import Exact
from example_cases import ALIGNED_CASES, example_files
from support import run


def rows_of(result):
    return list(csv.DictReader(io.StringIO(exactsmatch.render(result, "csv"))))


@pytest.mark.parametrize(("files", "metric"), ALIGNED_CASES.values(), ids=ALIGNED_CASES)
def test_each_form_has_every_metrics_score(files, metric):
    result = exactsmatch.score_corpus(**files, metrics=[metric], fine_grained=True, intervals=True)
    exact = {row["metric"]: row["F1"] for row in rows_of(result) if row["method"] == "exact"}
    assert exact == {
        name: "" if score.exact.is_empty else str(score.exact.f1)
        for name, score in result.scores.items()
    }
    for output in "text", "markdown", "latex":
        shown = exactsmatch.render(result, output)
        assert all(f"{float(f1):.4f}" in shown for f1 in exact.values() if f1)


def test_the_greedy_choice_is_called_that():
    result = exactsmatch.score_corpus(**example_files("umr"), fine_grained=True)
    methods = {row["metric"]: row["method"] for row in rows_of(result)}
    assert methods["jumatch"] == methods["jumatch-mapped-nodes"] == "greedy"
    assert methods["smatch"] == "hill-climbing"
    assert "jumatch: the greedy choice missed 3 triples." in exactsmatch.render(result)


def shown_with(metric, **changes):
    result = exactsmatch.score(**example_files("umr"), metrics=[metric])
    result.scores = {metric: replace(result.scores[metric], **changes)}
    return result


@pytest.mark.parametrize(
    ("metric", "changes", "remark"),
    [
        ("ancast++", {"gap": -1}, "hill-climbing counts 1 more."),
        ("ancast", {"gap": 1 / 3}, "hill-climbing missed 0.3333 triples."),
        (
            "ancast",
            {"exact": Exact.of(2 / 3, 9, 9, 10 / 3, False)},
            "From 0.6666 to 3.3334 triples",
        ),
        ("smatch", {"exact": Exact.of(10, 90, 90, 20, False)}, "From 10 to 20 triples"),
        ("ancast++", {"exact": Exact.of(1, 9, 9, 9, False)}, "it may be higher or lower"),
    ],
)
def test_remarks(metric, changes, remark):
    assert remark in exactsmatch.render(shown_with(metric, **changes))


def test_a_gap_of_mere_rounding_is_not_mentioned():
    assert "missed" not in exactsmatch.render(shown_with("ancast", gap=4e-16))


def test_both_counts_are_shown():
    result = shown_with("ancast++", exact=Exact.of(2, 4, 8, 2, True, recalled=3))
    assert float(rows_of(result)[0]["recalled"]) == 3
    for output in "text", "markdown", "latex":
        assert "that for recall is 3." in exactsmatch.render(result, output)


def test_the_stand_in_for_smatch_says_which_repairs_are_golds(tmp_path):
    gold = tmp_path / "gold.umr"
    gold.write_text(example_files("umr")["gold"].replace(":same-entity s2p", ":same-entity s9p"))
    assert " of gold: took 's9p" in run("smatch", "-f", "pred.umr", gold).stderr
