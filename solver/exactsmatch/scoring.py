"""Scoring one pair, or a corpus."""

from collections.abc import Sequence
from math import fsum
from typing import Any, Unpack

from .formats.camr import Lengths
from .formats.corpus import CorpusInput, GraphInput
from .options import Options, complete
from .pairs import Pairs, load_pairs, map_pairs, read_pair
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
    ratios,
)
from .running import Jobs, Progress, Runner


def score(
    pred: GraphInput,
    gold: GraphInput,
    *,
    lengths: Lengths | None = None,
    **options: Unpack[Options],
) -> PairResult:
    """Score one predicted graph against its gold graph.

    A graph is text, a `pathlib.Path`, or a list of `[source, role, target]` triples. An invalid
    graph on either side raises a `GraphError`.
    """
    options = complete(Options, options)
    graphs = read_pair(pred, gold, lengths, options)
    plan = Plan.of(options, graphs[1].family)._replace(alignments=True)
    scores = {
        metric: SinglePairScore(*_pair_fields(outcome), plan.signature(metric))  # type: ignore[call-arg]
        for metric, outcome in zip(plan.metrics, plan.score(*graphs), strict=True)
    }
    return PairResult(scores, [Repair(*repair) for repair in graphs[0].repairs])


def score_corpus(
    pred: CorpusInput,
    gold: CorpusInput,
    *,
    lengths: Lengths | None = None,
    jobs: Jobs = 1,
    progress: Progress | None = None,
    **options: Unpack[Options],
) -> CorpusResult:
    """Score a corpus: a file's text, a `pathlib.Path` or a list of graphs on each side.

    An invalid prediction scores nothing and is listed; an invalid gold graph raises a `GraphError`.
    `jobs` is a number of processes (0 for one a core) or an executor, and never changes a result.
    """
    options = complete(Options, options)
    pairs = load_pairs(pred, gold, lengths, options)
    with Runner(jobs, progress) as runner:
        return score_pairs(pairs, Plan.of(options, pairs.family), runner)


def score_pairs(pairs: Pairs, plan: Plan, runner: Runner) -> CorpusResult:
    outcomes, invalid, repairs = map_pairs(plan.score, pairs, runner, plan.effort())
    for failure in invalid:
        if failure.kind == "failed":  # nothing is known of this pair, least of all its optimum
            outcomes[failure.index] = [
                outcome._replace(upper_bound=outcome.gold_total, proof=None)
                for outcome in outcomes[failure.index]
            ]
    scores = {}
    for place, metric in enumerate(plan.metrics):
        listed = [
            CorpusPairScore(*_pair_fields(outcome[place]), pair.position, pair.gold.id)  # type: ignore[call-arg]
            for outcome, pair in zip(outcomes, pairs.items, strict=True)
        ]
        scores[metric] = summarise(listed, plan.signature(metric, pairs.reference))
    return CorpusResult(scores, invalid, repairs, pairs.paired_by)


def _pair_fields(outcome: Outcome) -> tuple[Any, ...]:
    matched, pred_total, gold_total, bound, proof, climbed, finished, *shown = outcome
    exact = Exact(
        matched,
        pred_total,
        gold_total,
        *ratios(matched, pred_total, gold_total),
        bound,
        bool(proof),
    )
    if climbed is None:
        return exact, None, None, proof, *shown
    climbing = HillClimbing(climbed, *ratios(climbed, pred_total, gold_total), finished)
    return exact, climbing, matched - climbed, proof, *shown


def summarise(pairs: list[CorpusPairScore], signature: str) -> CorpusScore:
    exact = Exact.total(pair.exact for pair in pairs)
    climbs = [pair.hill_climbing for pair in pairs if pair.hill_climbing]
    macro = Macro(
        _mean([pair.exact.precision for pair in pairs]),
        _mean([pair.exact.recall for pair in pairs]),
        _mean([pair.exact.f1 for pair in pairs]),
        _mean([climb.f1 for climb in climbs]) if climbs else None,
    )
    if not climbs:
        return CorpusScore(exact, None, None, macro, signature, pairs)
    climbed = sum(climb.matched for climb in climbs)
    climbing = HillClimbing(
        climbed,
        *ratios(climbed, exact.pred_total, exact.gold_total),
        all(climb.complete for climb in climbs),
    )
    return CorpusScore(exact, climbing, exact.matched - climbed, macro, signature, pairs)


def _mean(values: Sequence[float]) -> float:
    return fsum(values) / len(values)
