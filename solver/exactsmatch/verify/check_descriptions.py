"""Confirms what a result says of its gold graphs: their sentences, and their groups' scores."""

from dataclasses import astuple, replace
from math import isclose

from ..errors import InputError
from ..parallel.runner import Runner
from ..scoring.breakdown import Grouping, break_down
from ..scoring.each_pair import map_pairs
from ..scoring.gold_facts import GoldFacts, gold_facts, measure, sentences_of
from ..scoring.pairs import Pairs
from ..scoring.results import Breakdown, CorpusResult, Group, GroupScore


def compare_descriptions(
    result: CorpusResult, metric: str, pairs: Pairs, runner: Runner
) -> dict[str, bool]:
    """Whether `sentences` and `breakdown` are right. Some corpora get a breakdown unasked."""
    right = {"breakdown": result.breakdown is not None or Grouping.usual(pairs) is None}
    if result.sentences is None and result.breakdown is None:
        return right
    mapped = map_pairs(measure, pairs.gold_alone(), runner)
    facts = gold_facts(mapped.pairs, mapped.results)
    right["sentences"] = result.sentences is None or result.sentences == sentences_of(facts)
    if result.breakdown:
        try:
            right["breakdown"] = _is_right(result.breakdown, result, metric, facts, runner)
        except InputError:  # these graphs cannot be broken down so
            right["breakdown"] = False
    return right


def _is_right(
    claimed: Breakdown, result: CorpusResult, metric: str, facts: list[GoldFacts], runner: Runner
) -> bool:
    grouping, score = Grouping.of(claimed.by, claimed.bins), result.scores[metric]
    if grouping is None or grouping != (claimed.by, claimed.bins):
        return False
    draws = (score.intervals.resamples, score.intervals.seed) if score.intervals else None
    members = grouping.groups(facts)
    expected = break_down(grouping, members, {metric: score}, result.invalid, runner, draws)
    means = claimed.means or {}
    if means.keys() != (result.scores.keys() if expected.means else set()):
        return False
    if expected.means and means[metric] != expected.means[metric]:
        return False
    return len(claimed.groups) == len(expected.groups) and all(
        _without_scores(one) == _without_scores(other)
        and one.scores.keys() == result.scores.keys()
        and _agree(one.scores[metric], other.scores[metric])
        for one, other in zip(claimed.groups, expected.groups, strict=True)
    )


def _without_scores(group: Group) -> Group:
    return replace(group, scores={})


def _agree(claimed: GroupScore, expected: GroupScore) -> bool:
    if not (claimed.interval and expected.interval):
        return claimed == expected
    ends = zip(astuple(claimed.interval), astuple(expected.interval), strict=True)
    are_close = all(isclose(*both, abs_tol=1e-12) for both in ends)
    return are_close and replace(claimed, interval=expected.interval) == expected
