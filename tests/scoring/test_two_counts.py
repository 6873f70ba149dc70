"""Metrics that count apart for precision and for recall, through all that sums their counts."""

import pytest

import exactsmatch
from ancast_documents import TWO_COUNTS
from exactsmatch.errors import InputError
from exactsmatch.scoring import resampling
from exactsmatch.scoring.results import Exact
from exactsmatch.verify.saved_results import read_result
from support import as_json

PRED, GOLD = TWO_COUNTS
METRIC = "ancast-coref"
# Of the pair and of gold against itself: precision is (2 + 3) / (2 + 3), recall (1 + 3) / (3 + 3).
SUMMED = pytest.approx([1, 2 / 3, 0.8])


def ratios_of(score):
    return [score.precision, score.recall, score.f1]


def test_a_pair_and_a_corpus():
    result = exactsmatch.score_corpus([PRED, GOLD], [GOLD, GOLD], metrics=[METRIC], jobs=2)
    score = result.scores[METRIC]
    assert ratios_of(score.pairs[0].exact) == pytest.approx([1, 1 / 3, 0.5])
    assert ratios_of(score.pairs[0].hill_climbing) == pytest.approx([1, 1 / 3, 0.5])
    assert ratios_of(score.exact) == SUMMED
    assert ratios_of(score.hill_climbing) == SUMMED
    assert (score.macro.f1, score.exact_match) == (0.75, 0.5)


def test_a_saved_result_keeps_both_counts():
    result = exactsmatch.score_corpus([PRED, GOLD], [GOLD, GOLD], metrics=[METRIC])
    pairs = read_result(as_json(result)).result.scores[METRIC].pairs
    assert Exact.total(pair.exact for pair in pairs) == result.scores[METRIC].exact


def test_intervals_and_groups():
    options = {"metrics": ["ancast"], "intervals": True, "breakdown": "size"}
    result = exactsmatch.score_corpus([PRED, GOLD], [GOLD, GOLD], **options)
    around = result.scores[METRIC].intervals
    assert [one.low for one in ratios_of(around)] == pytest.approx([1, 1 / 3, 0.5])
    assert result.scores["ancast"].intervals.recall.low == pytest.approx(0.95)
    (group,) = result.breakdown.groups
    assert ratios_of(group.scores[METRIC].exact) == SUMMED
    assert group.scores[METRIC].interval == around.f1


def test_a_system_with_two_counts_against_one_whose_counts_agree():
    found = resampling.paired_tests([(3, 3, 3)] * 12, [(2, 2, 3, 1)] * 12, 999, 0)
    assert [found.difference, found.interval.high] == pytest.approx([-0.5, -0.5])
    assert found.p_randomisation < 0.01


def test_many_against_many_refuses_them():
    with pytest.raises(InputError, match="ancast-coref cannot set many graphs against many"):
        exactsmatch.matrix([PRED, GOLD], metrics=[METRIC], jobs=1)


def test_a_server_gives_and_sorts_by_the_same_scores(server):
    job = server.submit(pred=[GOLD, PRED], gold=[PRED, GOLD], metrics=[METRIC])
    exact = server.finished(job)["result"]["scores"][METRIC]["exact"]
    assert [exact["precision"], exact["recall"]] == pytest.approx([3 / 5, 3 / 5])
    histogram = server.http.get(f"/v1/jobs/{job}/histogram").json()["counts"]
    assert histogram[len(histogram) // 2] == 2  # by `matched` alone, they would have 0.4 and 0.8
