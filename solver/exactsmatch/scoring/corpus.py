"""Scoring a corpus."""

from functools import partial
from typing import Unpack

from ..corpus.loading import CorpusInput
from ..formats.lengths import Lengths
from ..graph import Graph
from ..options import CorpusOptions, for_scoring
from ..parallel.runner import Progress, Runner, Workers
from ..validation import complete
from .breakdown import Grouping, break_down, why_no_mean
from .each_pair import Mapped, map_pairs
from .gold_facts import GoldFacts, Measured, check_metadata, gold_facts, measure, sentences_of
from .outcomes import Outcome, score_graphs
from .pairs import EntryPair, Pairs, load_pairs
from .plan import Plan, make_plan
from .results import CorpusPairScore, CorpusResult, counts_of
from .signatures import sign
from .totals import ill_formed_rate, shares_well_formed, summarise


def score_corpus(
    pred: CorpusInput,
    gold: CorpusInput,
    *,
    lengths: Lengths | None = None,
    jobs: Workers = 1,
    progress: Progress | None = None,
    **options: Unpack[CorpusOptions],
) -> CorpusResult:
    """Score a corpus: on each side a file or its text, a folder, or graphs in a list or by id.

    An invalid prediction scores nothing and is listed; an invalid gold graph raises a `GraphError`.
    `jobs` is a number of processes (0 for one a core) or an executor, and never changes a result.
    """
    options = complete(CorpusOptions, options)
    scoring, grouping = for_scoring(options), Grouping.of(options["breakdown"], options["bins"])
    pairs = load_pairs(pred, gold, lengths, scoring)
    plan, grouping = make_plan(scoring, pairs.kind), grouping or Grouping.usual(pairs)
    with Runner(jobs, progress) as runner:
        if not (grouping or options["metadata"]):
            return score_pairs(pairs, plan, runner)
        if grouping:
            grouping.check_early(pairs)
        if options["metadata"]:
            check_metadata(pairs.items)
        result, facts = score_with_facts(pairs, plan, runner)
        if grouping:
            draws = (options["resamples"], options["seed"]) if options["intervals"] else None
            result.breakdown = break_down(
                grouping, grouping.groups(facts), result.scores, result.invalid, runner, draws
            )
    if options["metadata"]:
        result.sentences = sentences_of(facts)
    return result


def score_pairs(pairs: Pairs, plan: Plan, runner: Runner) -> CorpusResult:
    """Score pairs that have been found already."""
    work = partial(score_graphs, plan)
    mapped = map_pairs(work, pairs, runner, plan.effort(), list_failures=True)
    return corpus_result(mapped, pairs, plan, runner)


def score_with_facts(
    pairs: Pairs, plan: Plan, runner: Runner
) -> tuple[CorpusResult, list[GoldFacts]]:
    """The same, with what is known of the gold graph of each pair that was scored."""
    work = partial(_score_and_measure, plan)
    mapped = map_pairs(work, pairs, runner, plan.effort(), list_failures=True)
    outcomes = mapped.with_results([by_metric for by_metric, _ in mapped.results])
    facts = gold_facts(mapped.pairs, [measured for _, measured in mapped.results])
    return corpus_result(outcomes, pairs, plan, runner), facts


def _score_and_measure(plan: Plan, pred: Graph, gold: Graph) -> tuple[list[Outcome], Measured]:
    return score_graphs(plan, pred, gold), measure(pred, gold)


def corpus_result(
    mapped: Mapped[list[Outcome]], pairs: Pairs, plan: Plan, runner: Runner
) -> CorpusResult:
    """The result, given each pair's outcome under each of the plan's metrics."""
    failed = {failure.index for failure in mapped.invalid if failure.kind == "failed"}
    scores = {}
    for index, metric in enumerate(plan.metrics):
        outcomes = [by_metric[index] for by_metric in mapped.results]
        listed = [
            _pair_score(_unproven(outcome) if pair.position in failed else outcome, pair)
            for outcome, pair in zip(outcomes, mapped.pairs, strict=True)
        ]
        score = scores[metric.name] = summarise(listed, str(sign(metric, plan, mapped.basis)))
        score.well_formed = shares_well_formed([outcome.checks for outcome in outcomes])
    if plan.options["intervals"]:
        from .resampling import intervals  # which imports numpy

        counts = list(map(counts_of, scores.values()))
        drawn = runner.call(
            partial(intervals, counts, plan.options["resamples"], plan.options["seed"])
        )
        for score, around in zip(scores.values(), drawn, strict=True):
            score.intervals = around
    result = CorpusResult(
        scores=scores, invalid=mapped.invalid, repairs=mapped.repairs, paired_by=pairs.paired_by
    )
    result.ill_formed_rate = ill_formed_rate(plan.framework, mapped.invalid, len(mapped.pairs))
    result.take_notes(mapped.notes)
    hints = (by_metric[0].hint for by_metric in mapped.results)
    result.hint = next(filter(None, hints), None) or why_no_mean(pairs)
    return result


def _unproven(outcome: Outcome) -> Outcome:
    """Nothing is known of a pair that failed, least of all its optimum."""
    return outcome._replace(upper_bound=outcome.gold_total, proof=None, certificate=None)


def _pair_score(outcome: Outcome, pair: EntryPair) -> CorpusPairScore:
    return CorpusPairScore(
        exact=outcome.exact(),
        hill_climbing=outcome.hill_climbing(),
        gap=outcome.gap(),
        proof=outcome.proof,
        alignment=outcome.alignment,
        details=outcome.details,
        certificate=outcome.certificate,
        index=pair.position,
        id=pair.gold.id,
    )
