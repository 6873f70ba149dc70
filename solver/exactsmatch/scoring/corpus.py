"""Scoring one pair, or a corpus."""

from collections.abc import Sequence
from functools import partial
from math import fsum
from typing import Any, Unpack

from ..corpus.inputs import GraphInput
from ..corpus.loading import CorpusInput
from ..formats.camr.nodes import Lengths
from ..graph import Graph, Traits
from ..options import Options, complete
from ..parallel.runner import Jobs, Progress, Runner
from .each_pair import Pairs, load_pairs, map_pairs, read_pair
from .plan import Outcome, Plan
from .results import (
    CorpusPairScore,
    CorpusResult,
    CorpusScore,
    Exact,
    HillClimbing,
    Macro,
    PairResult,
    Repair,
    SinglePairScore,
    counts_of,
    ratios,
)
from .signatures import Basis


def score(
    pred: GraphInput,
    gold: GraphInput,
    *,
    lengths: Lengths | None = None,
    **options: Unpack[Options],
) -> PairResult:
    """Score one predicted graph against its gold graph.

    A graph is text, a `pathlib.Path`, an open file, a `penman.Graph` or `Tree`, or a list of
    `[source, role, target]` triples. An invalid graph on either side raises a `GraphError`.
    """
    options = complete(Options, options)
    pred_graph, gold_graph, basis = read_pair(pred, gold, lengths, options)
    plan = plan_for_pair(pred_graph, gold_graph, options)
    return score_graphs(pred_graph, gold_graph, plan, basis)


def plan_for_pair(pred: Graph, gold: Graph, options: Options) -> Plan:
    one_sided = bool(pred.properties) != bool(gold.properties)
    return Plan.of(options, Traits(gold.family, gold.in_mrp, one_sided))._replace(alignments=True)


def score_graphs(pred: Graph, gold: Graph, plan: Plan, basis: Basis) -> PairResult:
    scores = {
        metric: SinglePairScore(*_pair_fields(outcome), plan.signature(metric, basis))  # type: ignore[call-arg]
        for metric, outcome in zip(plan.metrics, plan.score(pred, gold), strict=True)
    }
    return PairResult(scores, [Repair(*repair) for repair in pred.repairs], gold.sentence)


def score_corpus(
    pred: CorpusInput,
    gold: CorpusInput,
    *,
    lengths: Lengths | None = None,
    jobs: Jobs = 1,
    progress: Progress | None = None,
    **options: Unpack[Options],
) -> CorpusResult:
    """Score a corpus: on each side a file or its text, a folder, or graphs in a list or by id.

    An invalid prediction scores nothing and is listed; an invalid gold graph raises a `GraphError`.
    `jobs` is a number of processes (0 for one a core) or an executor, and never changes a result.
    """
    options = complete(Options, options)
    pairs = load_pairs(pred, gold, lengths, options)
    with Runner(jobs, progress) as runner:
        return score_pairs(pairs, Plan.of(options, pairs.traits), runner)


def score_pairs(pairs: Pairs, plan: Plan, runner: Runner) -> CorpusResult:
    mapped = map_pairs(plan.score, pairs, runner, plan.effort(), list_failures=True)
    failed = {failure.index for failure in mapped.invalid if failure.kind == "failed"}
    outcomes = [
        list(map(_unproven, by_metric)) if pair.position in failed else by_metric
        for pair, by_metric in zip(mapped.pairs, mapped.results, strict=True)
    ]
    scores = {}
    for place, metric in enumerate(plan.metrics):
        listed = [
            CorpusPairScore(*_pair_fields(outcome[place]), pair.position, pair.gold.id)  # type: ignore[call-arg]
            for outcome, pair in zip(outcomes, mapped.pairs, strict=True)
        ]
        scores[metric] = summarise(listed, plan.signature(metric, mapped.basis))
        scores[metric].well_formed = shares_well_formed([one[place].checks for one in outcomes])
    if plan.options["intervals"]:
        from .resampling import intervals  # which imports numpy

        counts = list(map(counts_of, scores.values()))
        drawn = runner.call(
            partial(intervals, counts, plan.options["resamples"], plan.options["seed"])
        )
        for scored, around in zip(scores.values(), drawn, strict=True):
            scored.intervals = around
    result = CorpusResult(scores, mapped.invalid, mapped.repairs, pairs.paired_by)
    result.take_notes(mapped.notes)
    return result


def _unproven(outcome: Outcome) -> Outcome:
    """Nothing is known of a pair that failed, least of all its optimum."""
    return outcome._replace(upper_bound=outcome.gold_total, proof=None)


def shares_well_formed(by_pair: list[dict[str, bool] | None]) -> dict[str, float] | None:
    checks = list(filter(None, by_pair))
    return {key: _mean([one[key] for one in checks]) for key in checks[0]} if checks else None


def _pair_fields(outcome: Outcome) -> tuple[Any, ...]:
    matched, pred_total, gold_total, _, proof, climbed, finished, *shown, _ = outcome
    if climbed is None:
        return outcome.exact(), None, None, proof, *shown
    climbing = HillClimbing(climbed, *ratios(climbed, pred_total, gold_total), finished)
    return outcome.exact(), climbing, matched - climbed, proof, *shown


def summarise(pairs: list[CorpusPairScore], signature: str) -> CorpusScore:
    exact = Exact.total(pair.exact for pair in pairs)
    climbs = [pair.hill_climbing for pair in pairs if pair.hill_climbing]
    macro = macro_of([pair for pair in pairs if not pair.exact.is_empty])
    whole = [pair.exact.matched == pair.exact.pred_total == pair.exact.gold_total for pair in pairs]
    rest = macro, _mean(whole), None, None, signature, pairs
    if not climbs:
        return CorpusScore(exact, None, None, *rest)
    climbed = sum(climb.matched for climb in climbs)
    climbing = HillClimbing(
        climbed,
        *ratios(climbed, exact.pred_total, exact.gold_total),
        all(climb.complete for climb in climbs),
    )
    return CorpusScore(exact, climbing, exact.matched - climbed, *rest)


def macro_of(pairs: list[CorpusPairScore]) -> Macro | None:
    if not pairs:
        return None
    climbed = [pair.hill_climbing.f1 for pair in pairs if pair.hill_climbing]
    return Macro(
        _mean([pair.exact.precision for pair in pairs]),
        _mean([pair.exact.recall for pair in pairs]),
        _mean([pair.exact.f1 for pair in pairs]),
        _mean(climbed) if climbed else None,
    )


def _mean(values: Sequence[float]) -> float:
    return fsum(values) / len(values)
