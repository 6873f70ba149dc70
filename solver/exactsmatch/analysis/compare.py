"""Whether systems differ, and where."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated, Unpack

from ..corpus.loading import CorpusInput
from ..formats.lengths import Lengths
from ..options import Resamples, SearchOptions, for_scoring
from ..parallel.runner import Progress, Runner, Workers
from ..report.score_tables import with_notes
from ..report.tables import Cell, Table
from ..scoring import resampling
from ..scoring.corpus import score_pairs
from ..scoring.pairs import common_kind, load_corpora, pair_each
from ..scoring.plan import make_plan
from ..scoring.results import CorpusResult, Exact, InputNotes, Intervals, Significance, counts_of
from ..validation import Option, complete
from .named import Named, by_name


class CompareOptions(SearchOptions, total=False):
    """The options of `compare`."""

    resamples: Resamples
    most: Annotated[int, Option(10, "How many pairs to list.", ge=0)]


@dataclass
class System:
    """`significance` sets a system against the first, which has none."""

    name: str
    exact: Exact
    intervals: Intervals
    significance: Significance | None
    invalid: int


@dataclass
class Difference:
    """A pair on which the systems differ, with each system's F1."""

    index: int
    id: str | None
    f1: dict[str, float]


@dataclass
class MetricComparison:
    """The systems under one metric, and the pairs on which they differ most."""

    signature: str
    systems: list[System]
    differences: list[Difference]


@dataclass
class SystemComparison(InputNotes):
    """What `compare` returns, by metric."""

    scores: dict[str, MetricComparison]

    @property
    def optimal(self) -> bool:
        """Whether every score in it is proven."""
        return all(one.exact.optimal for score in self.scores.values() for one in score.systems)

    def tables(self) -> list[Table]:
        columns = ["system", "F1", "low", "high", "difference", "p bootstrap", "p randomised"]
        tables = []
        for score in self.scores.values():
            drawn = score.systems[0].intervals
            notes = [f"95% intervals; {drawn.resamples} resamples, seed {drawn.seed}."]
            notes += [
                f"{one.name}: {one.invalid} scored nothing." for one in score.systems if one.invalid
            ]
            notes += [f"{one.name}: NOT PROVEN." for one in score.systems if not one.exact.optimal]
            rows = [[one.index, one.id, *one.f1.values()] for one in score.differences]
            names = [one.name for one in score.systems]
            tables.append(Table(score.signature, columns, list(map(_row, score.systems)), notes))
            tables.append(Table("Where F1 differs most", ["index", "id", *names], rows))
        return with_notes(self, tables)


def _row(system: System) -> list[Cell]:
    if system.exact.is_empty:
        return [system.name, *[None] * 6]
    tested, f1 = system.significance, system.intervals.f1
    tests = (
        [tested.difference, tested.p_bootstrap, tested.p_randomisation] if tested else [None] * 3
    )
    return [system.name, system.exact.f1, f1.low, f1.high, *tests]


def compare(
    systems: Named,
    gold: CorpusInput,
    *,
    lengths: Lengths | None = None,
    jobs: Workers = 1,
    progress: Progress | None = None,
    **options: Unpack[CompareOptions],
) -> SystemComparison:
    """Score several systems against one gold corpus, and test each against the first."""
    options = complete(CompareOptions, options)
    scoring, named = for_scoring(options, intervals=False), by_name(systems, "systems", 2)
    *corpora, gold_corpus = load_corpora({**named, "gold": gold}, lengths, scoring)
    paired = pair_each(dict(zip(named, corpora, strict=True)), gold_corpus, "gold", scoring)
    plan = make_plan(scoring, common_kind(paired.values()))
    with Runner(jobs, progress) as runner:
        results = {name: score_pairs(pairs, plan, runner) for name, pairs in paired.items()}
        report = SystemComparison(
            {one.name: _compare(one.name, results, options, runner) for one in plan.metrics}
        )
    report.take_notes(*results.values())
    return report


def _compare(
    metric: str, results: dict[str, CorpusResult], options: CompareOptions, runner: Runner
) -> MetricComparison:
    scores = {name: result.scores[metric] for name, result in results.items()}
    counts = list(map(counts_of, scores.values()))
    draws = options["resamples"], options["seed"]
    intervals = runner.call(partial(resampling.intervals, counts, *draws))
    tests = [
        runner.call(partial(resampling.paired_tests, counts[0], one, *draws)) for one in counts[1:]
    ]
    systems = [
        System(
            name=name,
            exact=scores[name].exact,
            intervals=around,
            significance=tested,
            invalid=len(results[name].invalid),
        )
        for name, around, tested in zip(scores, intervals, [None, *tests], strict=True)
    ]
    differences = [
        Difference(
            index=alike[0].index,
            id=alike[0].id,
            f1={name: pair.exact.f1 for name, pair in zip(scores, alike, strict=True)},
        )
        for alike in zip(*(score.pairs for score in scores.values()), strict=True)
        if len({pair.exact.f1 for pair in alike}) > 1
    ]
    differences.sort(key=lambda one: min(one.f1.values()) - max(one.f1.values()))
    signature = next(iter(scores.values())).signature
    return MetricComparison(
        signature=signature, systems=systems, differences=differences[: options["most"]]
    )
