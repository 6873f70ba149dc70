"""Confirms what a result says about one pair under one metric."""

from collections.abc import Sequence
from itertools import islice
from math import isclose
from typing import Literal, NamedTuple

from ..align.kernels.layout import UNIT
from ..align.matches import count_matches
from ..align.requests import GRADED_TOLERANCE
from ..align.sections import sections_of
from ..align.solvers.availability import require_ortools
from ..align.stand_ins import with_stand_ins
from ..align.triples import label_bound
from ..errors import InputError, PairLimitError
from ..graph import Graph
from ..limits import MAX_PROGRAM_MATCHES
from ..metrics.metric import AlignedMetric, AlignedPair, Counts, DependentMetric
from ..scoring.certificates import digest
from ..scoring.encoding import first_problem
from ..scoring.matched_triples import compare_triples, numbered
from ..scoring.outcomes import checks_of, score_graphs
from ..scoring.plan import Plan
from ..scoring.results import Certificate, Comparison, Exact, HillClimbing, PairScore, recalled_in
from . import checker
from .for_checker import checked_problem, partners_in

Verdict = Literal["confirmed", "rests on the solver", "not proven", "failed"]
LARGEST_NUMBER = 2**31
# By how much two sums of the same partial credits may differ. Cosines vary between machines.
ROUNDING = 1e-6


class Checking(NamedTuple):
    """What a worker needs to know to check a pair."""

    plan: Plan
    # Whether a file that grades the matches is not at hand. The plan's metric is then ungraded.
    lacks_grades: bool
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
    aligner = checking.plan.aligner_of(metric)
    verdict: Verdict
    try:
        if claim is None:
            raise _WrongError("the result has no pair with this index")
        _require(bool(claim.proof) == claim.exact.optimal, "`proof` and `optimal` disagree")
        _require(
            claim.proof is None or (claim.proof == "counting") == (aligner is None),
            "`proof` is not this metric's",
        )
        _check_hill_climbing(claim, is_dependent=isinstance(metric, DependentMetric))
        if aligner:
            verdict, reason = _AlignmentCheck(checking, aligner, pred, gold, claim).run()
        else:
            verdict, reason = _check_counted(checking, pred, gold, claim)
    except _WrongError as wrong:
        verdict, reason = "failed", str(wrong)
    return Checked(
        verdict=verdict,
        reason=reason,
        sentence=gold.sentence.text,
        well_formed=checks_of(checking.plan, metric, pred),
    )


def _check_hill_climbing(claim: PairScore, is_dependent: bool) -> None:
    """Under a dependent metric, it can have the higher count, and totals of its own."""
    climbing, exact = claim.hill_climbing, claim.exact
    if climbing is None:
        _require(claim.gap is None, "there is a gap, and no hill-climbing")
        return
    totals = exact.pred_total, exact.gold_total
    own = climbing.totals if is_dependent and climbing.totals else totals
    recalled = recalled_in(climbing, own[1]) if is_dependent else climbing.matched
    is_possible = is_dependent or climbing.matched <= exact.matched
    _require(climbing.matched >= 0 and is_possible, "hill-climbing's count is impossible")
    _require(recalled >= 0 and (all(own) or not climbing.matched), "the counts are impossible")
    expected = HillClimbing.beside(totals, climbing.matched, own, climbing.complete, recalled)
    _require(
        (climbing.totals, climbing.precision) == (expected.totals, expected.precision)
        and isclose(climbing.recall, expected.recall, rel_tol=1e-12)
        and isclose(climbing.f1, expected.f1, rel_tol=1e-12),
        "hill-climbing's scores are not those of its count",
    )
    _require(claim.gap == exact.matched - climbing.matched, "the gap is not that of the counts")


def _check_counted(
    checking: Checking, pred: Graph, gold: Graph, claim: PairScore
) -> tuple[Verdict, str]:
    (outcome,) = score_graphs(checking.plan, pred, gold)
    _check_counts(claim.exact, Counts(outcome.matched, outcome.pred_total, outcome.gold_total))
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


def _check_counts(exact: Exact, counts: Counts, is_graded: bool = False) -> None:
    matched, pred_total, gold_total, recalled = counts
    # A graded bound includes its rounding, so it is above even a proven score.
    bound = matched if exact.optimal and not is_graded else max(exact.upper_bound, matched)
    _require(
        exact == Exact.of(matched, pred_total, gold_total, bound, exact.optimal, recalled),
        f"the graphs give the counts {[matched, pred_total, gold_total]}, "
        "and the result another score",
    )


class _AlignmentCheck:
    """Checks a claim that rests on an alignment under `aligner`: its own metric, or the base."""

    def __init__(
        self, checking: Checking, aligner: AlignedMetric, pred: Graph, gold: Graph, claim: PairScore
    ) -> None:
        if claim.alignment is None:
            raise InputError("the result has no certificates; score with the certificate option")
        self.checking, self.aligner, self.claim = checking, aligner, claim
        self.metric = checking.plan.metrics[0]
        self.is_graded = aligner.is_graded or checking.lacks_grades
        self.problem = first_problem(checking.plan, pred, gold)
        self.checked = checked_problem(self.problem)
        columns = self.allowed(claim.alignment)
        self.pair = AlignedPair(pred, gold, checking.plan.rules, self.problem, columns, shared={})

    def allowed(self, alignment: dict[str, str]) -> list[int]:
        columns = numbered(self.problem, alignment)
        if columns is None:
            raise _WrongError("the alignment is not a one-to-one mapping of these graphs' nodes")
        broken = checker.broken_rule(self.checked, partners_in(columns))
        _require(not broken, f"the alignment {broken}")
        return columns

    def counts_under(self, columns: list[int]) -> Counts:
        if isinstance(self.metric, DependentMetric):
            return self.metric.count(self.pair._replace(columns=columns))
        return Counts(
            matched=checker.score(self.checked, partners_in(columns)),
            pred_total=self.aligner.pred_total(self.problem.pred.triples),
            gold_total=len(self.problem.gold.triples.items),
        )

    def run(self) -> tuple[Verdict, str]:
        claim = self.claim
        self.check_counts()
        self.check_heuristic()
        if claim.details and not self.checking.has_old_spelling:
            self.check_details()
        if not claim.exact.optimal:
            _require(claim.certificate is None, "there is a certificate, and no optimum")
            return _NO_OPTIMUM
        if self.checking.lacks_grades:
            return "rests on the solver", f"the file that {self.aligner.name} needs is not given"
        if self.is_graded and claim.certificate is None:
            return "rests on the solver", "the counts are right, and there is no certificate"
        proof = self.certificate()
        if proof.rests_on == "solver":
            _require(not proof.shares, "the certificate has shares, and says that it has none")
            return "rests on the solver", "the counts are right, and the optimum needed branching"
        self.check_bound(self.bound_by(proof))
        if isinstance(self.metric, DependentMetric) and not self.has_every_tie_breaker():
            return "rests on the solver", (
                f"the counts are right and the alignment is best for {self.aligner.name}, "
                "but nothing shows that it wins the tie with any others"
            )
        return "confirmed", ""

    def check_counts(self) -> None:
        exact, counts = self.claim.exact, self.counts_under(self.pair.columns)
        if not self.is_graded or isinstance(self.metric, DependentMetric):
            _check_counts(exact, counts)
            return
        least, most = counts.matched, counts.matched
        if self.checking.lacks_grades:
            # Each aligned node earns at most its instance, and the root the top, by similarity.
            nodes = len(partners_in(self.pair.columns)) + len(self.pair.pred.tops)
            most = min(least + nodes, max(least, counts.pred_total))
        is_possible = least - ROUNDING <= exact.matched <= most + ROUNDING
        _require(is_possible and exact.matched >= 0, "the alignment cannot give this score")
        _require(all(counts[1:3]) or not exact.matched, "the counts are impossible")
        _check_counts(exact, counts._replace(matched=exact.matched), is_graded=True)

    def check_heuristic(self) -> None:
        """Unlike hill-climbing, a reference tool's own method can be run again."""
        climbing, heuristic, pair = self.claim.hill_climbing, self.aligner.heuristic, self.pair
        if not (climbing and heuristic):
            return
        counts = self.counts_under(heuristic(pair.pred, pair.gold, pair.rules))
        expected = HillClimbing.beside(
            exact=(self.claim.exact.pred_total, self.claim.exact.gold_total),
            matched=counts.matched,
            own=(counts.pred_total, counts.gold_total),
            complete=True,
            recalled=counts.recalled,
        )
        _require(
            climbing == expected,
            f"the {self.aligner.approximation} count is {counts.matched}, "
            "and the result has another score",
        )

    def check_details(self) -> None:
        details, climbing = self.claim.details, self.claim.hill_climbing
        assert details
        _require(self.metric is self.aligner, "this metric has no details")
        _require(
            _same(details.exact, compare_triples(self.problem, self.pair.columns)),
            "the details are not the alignment's",
        )
        climbed = details.hill_climbing
        _require(bool(climbed) == bool(climbing), "only part of hill-climbing is there")
        if climbed and climbing:
            expected = compare_triples(self.problem, self.allowed(climbed.alignment))
            has_count = self.is_graded or len(expected.matched) == climbing.matched
            _require(
                has_count and _same(climbed, expected),
                "hill-climbing's details are not its alignment's",
            )

    def certificate(self) -> Certificate:
        proof = self.claim.certificate
        if proof is None or not (
            self.checking.has_old_spelling or proof.sha256 == digest(with_stand_ins(self.problem))
        ):
            raise _WrongError("there is no certificate for these graphs")
        in_range = all(abs(share[-1]) <= LARGEST_NUMBER for share in proof.shares)
        _require(
            in_range and 0 < proof.unit < LARGEST_NUMBER,
            "the certificate's numbers are out of range",
        )
        return proof

    def bound_by(self, proof: Certificate) -> float:
        require_ortools()
        if next(islice(checker.candidates(self.checked), MAX_PROGRAM_MATCHES, None), None):
            raise PairLimitError(f"more than {MAX_PROGRAM_MATCHES:,} pairs of triples could match")
        posed = with_stand_ins(self.problem)
        rows, columns = _numbers(posed.pred.triples.names), _numbers(posed.gold.triples.names)
        shares = {
            ((rows[a], columns[b]), (rows[c], columns[d])): share
            for a, b, c, d, share in proof.shares
            if a in rows and b in columns and c in rows and d in columns
        }
        return checker.upper_bound(self.checked, shares, proof.unit)

    def check_bound(self, bound: float) -> None:
        most = checker.score(self.checked, partners_in(self.pair.columns))
        if self.is_graded:
            # The search has a tolerance for each section, and rounds each triple's credit up.
            sections = len(sections_of(self.problem) or [self.problem])
            most += (sections * GRADED_TOLERANCE + 2 * len(self.problem.pred.triples.items)) / UNIT
        if self.metric is self.aligner:
            stated = self.claim.exact.upper_bound
            _require(stated <= most, "the upper bound is too high for a proven score")
            most = stated
        _require(bound <= most, f"the shares bound the score by {bound}, not by {most}")

    def has_every_tie_breaker(self) -> bool:
        ours, theirs = (
            self.problem.pred.triples.tie_breakers,
            self.problem.gold.triples.tie_breakers,
        )
        return count_matches(ours, theirs, self.pair.columns) == label_bound(ours, theirs)


def _numbers(names: Sequence[str]) -> dict[str, int]:
    return {name: number for number, name in enumerate(names)}


def _same(one: Comparison, other: Comparison) -> bool:
    """In any order, since that follows the layout of the files."""
    return (
        one.alignment == other.alignment
        and sorted(one.matched) == sorted(other.matched)
        and sorted(one.missing) == sorted(other.missing)
        and sorted(one.extra) == sorted(other.extra)
    )
