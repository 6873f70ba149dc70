"""Scores two graphs under each metric of a plan."""

import time
from typing import NamedTuple

from ..align.aligner import align
from ..align.matches import earned
from ..align.problem import AlignmentProblem
from ..align.records import Alignment, Proof
from ..graph import Graph
from ..metrics.metric import (
    AlignedMetric,
    AlignedPair,
    CountedMetric,
    Counts,
    DependentMetric,
    Metric,
)
from .certificates import certify
from .encoding import ScorableGraph, problem_for, scorable_pair
from .matched_triples import compare_facts, compare_triples, count_common, named, named_in_full
from .plan import Plan
from .results import Certificate, Details, Exact, HillClimbing


class Outcome(NamedTuple):
    """One pair under one metric, in a form that is cheap to send between processes."""

    matched: float
    pred_total: float
    gold_total: float
    upper_bound: float
    proof: Proof | None
    recalled: float | None = None  # the count for recall, where that is not `matched`
    climbed: float | None = None  # what hill-climbing matched, if it ran
    climb_complete: bool = True
    climbed_counts: Counts | None = None  # all of them, where they depend on the alignment
    alignment: dict[str, str] | None = None
    details: Details | None = None
    certificate: Certificate | None = None
    checks: dict[str, bool] | None = None  # the framework's, on the prediction
    hint: str | None = None  # the framework's, in a pair's first outcome

    def exact(self) -> Exact:
        """The best alignment's score."""
        return Exact.of(
            matched=self.matched,
            pred_total=self.pred_total,
            gold_total=self.gold_total,
            upper_bound=self.upper_bound,
            optimal=self.proof is not None,
            recalled=self.recalled,
        )

    def hill_climbing(self) -> HillClimbing | None:
        """Hill-climbing's score, if it ran."""
        if self.climbed is None:
            return None
        totals = self.pred_total, self.gold_total
        own, recalled = totals, None
        if counts := self.climbed_counts:
            own, recalled = (counts.pred_total, counts.gold_total), counts.recalled
        return HillClimbing.beside(totals, self.climbed, own, self.climb_complete, recalled)

    def gap(self) -> float | None:
        """How many triples hill-climbing missed, if it ran."""
        return None if self.climbed is None else self.matched - self.climbed


class _Searched(NamedTuple):
    """An aligned metric's problem, its solution and, on request, the certificate of that."""

    problem: AlignmentProblem
    found: Alignment
    certificate: Certificate | None


def score_graphs(plan: Plan, pred: Graph, gold: Graph) -> list[Outcome]:
    """The outcome under each metric, for two graphs that are scored only against each other."""
    ours, theirs = scorable_pair(plan, pred, gold)
    return score_scorables(plan, ours, theirs)


def score_scorables(plan: Plan, pred: ScorableGraph, gold: ScorableGraph) -> list[Outcome]:
    """The outcome under each metric. The searches share the time limit."""
    end = plan.deadline()
    searches: dict[str, _Searched] = {}
    for metric in plan.prepared_metrics():
        if isinstance(metric, AlignedMetric):
            now = time.monotonic()
            deadline = now + (end - now) / (len(gold.encoded) - len(searches))
            searches[metric.name] = _search(plan, metric, pred, gold, deadline)
    outcomes = []
    shared: dict[object, object] = {}
    for metric in plan.metrics:
        if isinstance(metric, AlignedMetric):
            outcomes.append(_aligned(plan, metric, searches[metric.name]))
        elif isinstance(metric, DependentMetric):
            problem, found, _ = searched = searches[metric.base]
            pair = AlignedPair(pred.graph, gold.graph, plan.rules, problem, found.columns, shared)
            outcomes.append(_dependent(plan, metric, pair, searched))
        else:
            outcomes.append(_count(plan, metric, pred, gold))
    hint = plan.framework.hint
    if hint and hint.is_needed(searches) and hint.fits(pred.graph, gold.graph):
        outcomes[0] = outcomes[0]._replace(hint=hint.text)
    return outcomes


def checks_of(plan: Plan, metric: Metric, pred: Graph) -> dict[str, bool] | None:
    """Which of its framework's checks a prediction passes, if the metric reports that."""
    is_reported = isinstance(metric, CountedMetric) and metric.reports_checks
    checks = plan.framework.checks
    return checks(pred) if is_reported and checks and pred.names else None


def _count(plan: Plan, metric: Metric, pred: ScorableGraph, gold: ScorableGraph) -> Outcome:
    ours, theirs = pred.facts[metric.name], gold.facts[metric.name]
    matched = count_common(ours, theirs)
    details = None
    if plan.options["details"]:
        details = Details(exact=compare_facts(ours, theirs), hill_climbing=None)
    return Outcome(
        matched=matched,
        pred_total=len(ours),
        gold_total=len(theirs),
        upper_bound=matched,
        proof="counting",
        details=details,
        checks=checks_of(plan, metric, pred.graph),
    )


def _search(
    plan: Plan, metric: AlignedMetric, pred: ScorableGraph, gold: ScorableGraph, deadline: float
) -> _Searched:
    problem = problem_for(metric, pred, gold)
    if metric.heuristic and plan.method.starts:
        found = align(problem, plan.method._replace(starts=0), deadline)
        found.climbed_columns = metric.heuristic(pred.graph, gold.graph, plan.rules)
        found.climbed = earned(problem, found.climbed_columns)
        if found.climbed > found.matched:  # after a time-out
            found.matched, found.columns = found.climbed, found.climbed_columns
    else:
        found = align(problem, plan.method, deadline)
    certificate = None
    if plan.options["certificate"] and found.proof:
        certificate = certify(problem, found.upper_bound, deadline)
    return _Searched(problem, found, certificate)


def _dependent(
    plan: Plan, metric: DependentMetric, pair: AlignedPair, searched: _Searched
) -> Outcome:
    problem, found, certificate = searched
    counts = metric.count(pair)
    is_settled = found.proof is not None and found.ties_are_broken
    most = metric.most(pair) if metric.most else counts.pred_total
    climbed = None
    if plan.method.starts and found.climbed_columns == found.columns:
        climbed = counts
    elif plan.method.starts:
        climbed = metric.count(pair._replace(columns=found.climbed_columns))
    return Outcome(
        matched=counts.matched,
        pred_total=counts.pred_total,
        gold_total=counts.gold_total,
        upper_bound=counts.matched if is_settled else most,
        proof=found.proof if is_settled else None,
        climbed=climbed.matched if climbed else None,
        climbed_counts=climbed,
        recalled=counts.recalled,
        climb_complete=found.climb_complete,
        # The base may not be reported, and leaves out pairs that earn it nothing but count here.
        alignment=named_in_full(problem, found.columns) if plan.options["certificate"] else None,
        certificate=certificate if is_settled else None,
    )


def _aligned(plan: Plan, metric: AlignedMetric, searched: _Searched) -> Outcome:
    problem, found, certificate = searched
    has_climbed = plan.method.starts > 0
    details = None
    if plan.options["details"]:
        details = Details(
            exact=compare_triples(problem, found.columns),
            hill_climbing=compare_triples(problem, found.climbed_columns) if has_climbed else None,
        )
    return Outcome(
        matched=found.matched,
        pred_total=metric.pred_total(problem.pred.triples),
        gold_total=len(problem.gold.triples.items),
        upper_bound=found.upper_bound,
        proof=found.proof,
        climbed=found.climbed if has_climbed else None,
        climb_complete=found.climb_complete,
        alignment=named(problem, found.columns, problem.graded_gains)
        if plan.keeps_alignments
        else None,
        details=details,
        certificate=certificate,
    )
