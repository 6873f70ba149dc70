"""Confirms what a result says about one pair under one metric."""

from collections import Counter
from typing import Literal, NamedTuple

from ..align.problem import AlignmentProblem
from ..align.solvers.availability import require_ortools
from ..errors import InputError, PairLimitError
from ..graph import Graph
from ..limits import MAX_PROGRAM_MATCHES
from ..metrics.metric import CountedMetric
from ..scoring.encoding import whole_number_problem
from ..scoring.matched_triples import compare_triples, digest, numbered
from ..scoring.outcomes import checks_of, score_graphs
from ..scoring.plan import Plan
from ..scoring.results import Certificate, Comparison, Exact, HillClimbing, PairScore

Verdict = Literal["confirmed", "rests on the solver", "not proven", "failed"]
LARGEST_NUMBER = 2**31


class Checking(NamedTuple):
    """What a worker needs to know to check a pair."""

    plan: Plan
    is_graded: bool  # if so, the plan has its metric without the grading
    # Version 0.1.0 spelled anchors and function words otherwise, in details and in the hash.
    has_old_spelling: bool


class Checked(NamedTuple):
    """The verdict on a pair, with what else its graphs say that the result should have."""

    verdict: Verdict
    reason: str
    sentence: str
    well_formed: dict[str, bool] | None


class _WrongError(Exception):
    """The result says something that is not so."""


def _require(condition: object, otherwise: str) -> None:
    if not condition:
        raise _WrongError(otherwise)


def check_pair(checking: Checking, pred: Graph, gold: Graph, claim: PairScore | None) -> Checked:
    """Check the `claim` that a result makes about two graphs. None means that it lacks the pair."""
    metric = checking.plan.metrics[0]
    is_counted = isinstance(metric, CountedMetric)
    verdict: Verdict
    try:
        if claim is None:
            raise _WrongError("the result has no pair with this index")
        _require(bool(claim.proof) == claim.exact.optimal, "`proof` and `optimal` disagree")
        _require(
            claim.proof is None or (claim.proof == "counting") == is_counted,
            "`proof` is not this metric's",
        )
        _check_hill_climbing(claim)
        verdict, reason = (_check_counted if is_counted else _check_aligned)(
            checking, pred, gold, claim
        )
    except _WrongError as wrong:
        verdict, reason = "failed", str(wrong)
    return Checked(
        verdict=verdict,
        reason=reason,
        sentence=gold.sentence.text,
        well_formed=checks_of(checking.plan, metric, pred),
    )


def _check_hill_climbing(claim: PairScore) -> None:
    climbing, exact = claim.hill_climbing, claim.exact
    if climbing is None:
        _require(claim.gap is None, "there is a gap, and no hill-climbing")
        return
    _require(0 <= climbing.matched <= exact.matched, "hill-climbing's count is impossible")
    _require(
        not climbing.matched or (exact.pred_total and exact.gold_total), "the counts are impossible"
    )
    _require(
        climbing
        == HillClimbing.of(climbing.matched, exact.pred_total, exact.gold_total, climbing.complete),
        "hill-climbing's scores are not those of its count",
    )
    _require(claim.gap == exact.matched - climbing.matched, "the gap is not that of the counts")


def _check_counted(
    checking: Checking, pred: Graph, gold: Graph, claim: PairScore
) -> tuple[Verdict, str]:
    (outcome,) = score_graphs(checking.plan, pred, gold)
    _check_counts(claim.exact, outcome.matched, outcome.pred_total, outcome.gold_total)
    searched = claim.alignment or claim.certificate or claim.hill_climbing
    _require(not searched, "this metric aligns no nodes")
    if claim.details and outcome.details and not checking.has_old_spelling:
        _require(
            _same(claim.details.exact, outcome.details.exact), "the details are not the graphs'"
        )
        _require(not claim.details.hill_climbing, "this metric aligns no nodes")
    return ("confirmed", "") if claim.exact.optimal else _NO_OPTIMUM


_NO_OPTIMUM: tuple[Verdict, str] = (
    "not proven",
    "the counts are right, and the result claims no optimum",
)


def _check_aligned(
    checking: Checking, pred: Graph, gold: Graph, claim: PairScore
) -> tuple[Verdict, str]:
    require_ortools()
    from . import checker

    problem = whole_number_problem(checking.plan, pred, gold)
    no_certificates = f"{checking.plan.metrics[0].name} has no certificates"
    if claim.alignment is None:
        raise InputError("the result has no certificates; score with the certificate option")
    columns = _columns(problem, claim.alignment)
    ours, theirs = (
        [(label, side.names[source], side.names[target]) for label, source, target in side.items]
        for side in (problem.pred.triples, problem.gold.triples)
    )
    matched: float = checker.matched(ours, theirs, claim.alignment)
    if checking.is_graded:
        # Each aligned node earns at most its instance, and the root the top, by similarity.
        most = min(matched + len(claim.alignment) + len(pred.tops), max(matched, len(ours)))
        _require(matched <= claim.exact.matched <= most, "the alignment cannot give this score")
        _require(claim.certificate is None, no_certificates)
        matched = claim.exact.matched
    _check_counts(claim.exact, matched, len(ours), len(theirs), checking.is_graded)
    if claim.details and not checking.has_old_spelling:
        _check_details(checking, problem, columns, claim)
    if not claim.exact.optimal:
        _require(claim.certificate is None, "there is a certificate, and no optimum")
        return _NO_OPTIMUM
    if checking.is_graded:
        return "rests on the solver", no_certificates
    proof = _certificate(checking, problem, claim)
    if proof.rests_on == "solver":
        _require(not proof.shares, "the certificate has shares, and says that it has none")
        return "rests on the solver", "the counts are right, and the optimum needed branching"
    labels = Counter(label for label, _, _ in theirs)
    if sum(labels[label] for label, _, _ in ours) > MAX_PROGRAM_MATCHES:
        raise PairLimitError(f"more than {MAX_PROGRAM_MATCHES:,} pairs of triples could match")
    shares = {((a, b), (c, d)): share for a, b, c, d, share in proof.shares}
    bound = checker.upper_bound(ours, theirs, shares, proof.unit)
    _require(bound == matched, f"the shares bound the score by {bound}, not by {matched}")
    return "confirmed", ""


def _columns(problem: AlignmentProblem, alignment: dict[str, str]) -> list[int]:
    columns = numbered(problem, alignment)
    if columns is None:
        raise _WrongError("the alignment is not a one-to-one mapping of these graphs' nodes")
    return columns


def _check_counts(
    exact: Exact, matched: float, pred_total: float, gold_total: float, is_graded: bool = False
) -> None:
    # A graded bound includes its rounding, so it is above even a proven score.
    bound = matched if exact.optimal and not is_graded else max(exact.upper_bound, matched)
    _require(
        exact == Exact.of(matched, pred_total, gold_total, bound, exact.optimal),
        f"the graphs give the counts {[matched, pred_total, gold_total]}, "
        "and the result another score",
    )


def _check_details(
    checking: Checking, problem: AlignmentProblem, columns: list[int], claim: PairScore
) -> None:
    assert claim.details
    _require(
        _same(claim.details.exact, compare_triples(problem, columns)),
        "the details are not the alignment's",
    )
    climbed = claim.details.hill_climbing
    _require(bool(climbed) == bool(claim.hill_climbing), "only part of hill-climbing is there")
    if climbed and claim.hill_climbing:
        expected = compare_triples(problem, _columns(problem, climbed.alignment))
        has_count = checking.is_graded or len(expected.matched) == claim.hill_climbing.matched
        _require(
            has_count and _same(climbed, expected),
            "hill-climbing's details are not its alignment's",
        )


def _same(one: Comparison, other: Comparison) -> bool:
    """In any order, since that follows the layout of the files."""
    return (
        one.alignment == other.alignment
        and sorted(one.matched) == sorted(other.matched)
        and sorted(one.missing) == sorted(other.missing)
        and sorted(one.extra) == sorted(other.extra)
    )


def _certificate(checking: Checking, problem: AlignmentProblem, claim: PairScore) -> Certificate:
    proof = claim.certificate
    if proof is None or not (checking.has_old_spelling or proof.sha256 == digest(problem)):
        raise _WrongError("there is no certificate for these graphs")
    in_range = all(abs(share[-1]) <= LARGEST_NUMBER for share in proof.shares)
    _require(
        in_range and 0 < proof.unit < LARGEST_NUMBER, "the certificate's numbers are out of range"
    )
    return proof
