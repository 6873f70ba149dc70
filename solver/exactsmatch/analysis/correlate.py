"""How well scores follow people's ratings, after Manning and Schneider."""

import contextlib
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import Unpack

import numpy as np

from ..align import queries
from ..align.matches import earned
from ..corpus.loading import CorpusInput
from ..errors import InputError, blame, quote
from ..formats.lengths import Lengths
from ..formats.text import Text, is_text, read_text
from ..frameworks.framework import Framework
from ..graph import Graph
from ..metrics import GENERAL_METRIC, METRICS
from ..metrics.metric import AlignedMetric
from ..options import Resamples, SearchOptions, for_scoring
from ..parallel.runner import Progress, Runner, Workers
from ..report.score_tables import invalid_table, with_notes
from ..report.tables import Cell, Table
from ..scoring.each_pair import map_pairs
from ..scoring.encoding import problem_for, scorable_pair
from ..scoring.notebook import ShownAsTable
from ..scoring.outcomes import score_scorables
from ..scoring.pairs import Pairs, load_pairs
from ..scoring.plan import Plan, make_plan
from ..scoring.resampling import Numbers, bootstrap_weights, interval
from ..scoring.results import InputNotes, Interval, Invalid, proof_notes
from ..scoring.signatures import sign
from ..validation import complete

Ratings = Text | Sequence[float] | Mapping[str, float]
RESTARTS = (4, 100)


class CorrelateOptions(SearchOptions, total=False):
    """The options of `correlate`."""

    resamples: Resamples


@dataclass
class Coefficient:
    """A correlation coefficient, with its bootstrap interval."""

    value: float
    interval: Interval


@dataclass
class Measure:
    """A coefficient is None if the measure is the same for every pair."""

    name: str
    pearson: Coefficient | None
    spearman: Coefficient | None


@dataclass
class Correlation(InputNotes, ShownAsTable):
    """What `correlate` returns: a measure for each metric and each way to search."""

    pairs: int
    optimal: bool
    signatures: dict[str, str]
    measures: list[Measure]
    invalid: list[Invalid]

    def tables(self) -> list[Table]:
        def cells(one: Coefficient | None) -> list[Cell]:
            return [one.value, one.interval.low, one.interval.high] if one else [None] * 3

        rows = [[one.name, *cells(one.pearson), *cells(one.spearman)] for one in self.measures]
        columns = ["F1 under", "Pearson", "low", "high", "Spearman", "low", "high"]
        notes = ["", *self.signatures.values(), *proof_notes(self.optimal)]
        title = f"Correlation with the ratings of {self.pairs} pairs, and 95% intervals"
        spans = ["", "", "Pearson", "Pearson", "", "Spearman", "Spearman"]
        in_csv = Table("", columns, rows, spans=spans)
        table = Table(title, columns, rows, notes, name="correlations", in_csv=in_csv)
        return with_notes(self, [table, invalid_table(self.invalid)])


def correlate(
    pred: CorpusInput,
    gold: CorpusInput,
    ratings: Ratings,
    *,
    lengths: Lengths | None = None,
    jobs: Workers = 1,
    progress: Progress | None = None,
    **options: Unpack[CorrelateOptions],
) -> Correlation:
    """Correlate each pair's F1 with its rating: exact, by hill-climbing and with graded credit.

    `ratings` has a number for each pair in gold order, or for each id.
    """
    options = complete(CorrelateOptions, options)
    scoring = for_scoring(options, intervals=False)
    pairs = load_pairs(pred, gold, lengths, scoring)
    scoring["metrics"] = options["metrics"] or _default_metrics(options, pairs.kind.framework)
    with blame("ratings"):
        rated = _in_gold_order(ratings, pairs)
    plan = make_plan(scoring, pairs.kind)
    with Runner(jobs, progress) as runner:
        mapped = map_pairs(partial(_measure, plan), pairs, runner, plan.effort() + 1)
        measures = []
        for metric in (one.name for one in plan.metrics):
            by_pair = [f1s[metric] for f1s, _ in mapped.results]
            # A pair with nothing to count on either side has no F1 to set against its rating.
            kept = [index for index, f1s in enumerate(by_pair) if f1s]
            columns = {name: [by_pair[at][name] for at in kept] for name in max(by_pair, key=len)}
            wanted = [rated[mapped.pairs[index].position] for index in kept]
            correlating = partial(
                _correlations, columns, wanted, options["resamples"], options["seed"]
            )
            measures += (
                runner.call(correlating) if kept else [Measure(f"{metric}, exact", None, None)]
            )
    signatures = {one.name: str(sign(one, plan, mapped.basis)) for one in plan.metrics}
    optimal = all(proven for _, proven in mapped.results)
    report = Correlation(
        pairs=len(mapped.pairs),
        optimal=optimal,
        signatures=signatures,
        measures=measures,
        invalid=mapped.invalid,
    )
    report.take_notes(mapped.notes)
    return report


def _default_metrics(options: CorrelateOptions, framework: Framework) -> list[str]:
    """The general metric, and each graded one as general that the options suffice for."""
    if GENERAL_METRIC.name not in framework.default_metrics:
        return [framework.main_metric]
    names = [GENERAL_METRIC.name]
    for metric in METRICS.values():
        if metric.is_graded and metric.frameworks == GENERAL_METRIC.frameworks:
            with contextlib.suppress(InputError):
                names.append(metric.configured(options).name)
    return names


def _in_gold_order(ratings: Ratings, pairs: Pairs) -> list[float]:
    given = _read(read_text(ratings)) if is_text(ratings) else ratings
    if isinstance(given, Mapping):
        if unrated := [pair.gold.id for pair in pairs.items if pair.gold.id not in given]:
            raise InputError(f"there is no rating for the id {quote(unrated[0])}")
        given = [given[pair.gold.id or ""] for pair in pairs.items]
    if len(given) != len(pairs.items):
        raise InputError(f"there are {len(given)} of them, for {len(pairs.items)} pairs")
    if not all(abs(rating) < 1e100 for rating in given) or len(set(given)) < 2:
        raise InputError("they must be finite, and not all the same")
    return list(given)


def _read(text: str) -> list[float] | dict[str, float]:
    """A number on each line, or an id and a number, perhaps under a header."""
    rows = [(number, line.split()) for number, line in enumerate(text.split("\n"), 1)]
    rows = [(number, cells) for number, cells in rows if cells and not cells[0].startswith("#")]
    if rows and not re.search(r"\d|^(nan|n/?a|inf)", rows[0][1][-1], re.IGNORECASE):
        del rows[0]
    rated: dict[str, float] = {}
    for number, cells in rows:
        try:
            value = float(cells[-1].strip('"'))
        except ValueError:
            value = math.nan
        name = cells[0].strip('"') if len(cells) == 2 else str(number)
        if not math.isfinite(value) or len(cells) != min(2, len(rows[0][1])) or name in rated:
            cause = "expected a number such as 3.5, alone or after a new id and a tab"
            raise InputError(f"{cause}, found {quote(' '.join(cells))}", line=number)
        rated[name] = value
    return rated if rows and len(rows[0][1]) == 2 else list(rated.values())


def _measure(plan: Plan, pred: Graph, gold: Graph) -> tuple[dict[str, dict[str, float]], bool]:
    """For each metric the F1 by each method, and whether every optimum is proven."""
    by_metric: dict[str, dict[str, float]] = {}
    ours, theirs = scorable_pair(plan, pred, gold)
    outcomes = score_scorables(plan, ours, theirs)
    for metric, outcome in zip(plan.metrics, outcomes, strict=True):
        f1s = by_metric[metric.name] = {}
        exact = outcome.exact()
        if exact.is_empty:
            continue
        f1s[f"{metric.name}, exact"] = exact.f1
        if isinstance(metric, AlignedMetric) and metric.heuristic:
            columns = metric.heuristic(pred, gold, plan.rules)
            matched = earned(problem_for(metric, ours, theirs), columns)
            f1s[f"{metric.name}, {metric.approximation}"] = exact.f1_of(matched)
        elif isinstance(metric, AlignedMetric) and not metric.is_graded:
            for restarts in RESTARTS:
                (climb,) = queries.climbs(
                    problem_for(metric, ours, theirs),
                    starts=restarts + 1,
                    seeds=[plan.method.seed],
                    bound=int(exact.upper_bound),
                    deadline=plan.deadline(),
                )
                f1s[f"{metric.name}, {restarts} restarts"] = exact.f1_of(climb.matched)
    return by_metric, all(outcome.proof for outcome in outcomes)


def _correlations(
    columns: dict[str, list[float]], ratings: list[float], resamples: int, seed: int
) -> list[Measure]:
    # The first row of weights is the corpus itself.
    blocks = chain([np.ones((1, len(ratings)))], bootstrap_weights(len(ratings), resamples, seed))
    rated, *measured = (_Series(values) for values in (ratings, *columns.values()))
    found = []
    for weights in blocks:
        ranks = rated.ranks(weights)
        found.append(
            [
                [
                    _pearson(one.values, rated.values, weights),
                    _pearson(one.ranks(weights), ranks, weights),
                ]
                for one in measured
            ]
        )
    table = np.concatenate(found, axis=2)
    return [
        Measure(name, *map(_coefficient, both)) for name, both in zip(columns, table, strict=True)
    ]


def _coefficient(values: Numbers) -> Coefficient | None:
    drawn = values[1:][np.isfinite(values[1:])]
    return (
        Coefficient(float(values[0]), interval(drawn))
        if np.isfinite(values[0]) and len(drawn)
        else None
    )


class _Series:
    def __init__(self, values: list[float]) -> None:
        self.values = np.array(values, dtype=float)
        self.order = np.argsort(self.values)
        _, self.starts, levels = np.unique(
            self.values[self.order], return_index=True, return_inverse=True
        )
        self.level = levels[np.argsort(self.order)]

    def ranks(self, weights: Numbers) -> Numbers:
        """Each value's rank in each resample, where equal values share their mean rank."""
        tied = np.add.reduceat(weights[:, self.order], self.starts, axis=1)
        return np.asarray((tied.cumsum(axis=1) - tied / 2)[:, self.level])


def _pearson(one: Numbers, other: Numbers, weights: Numbers) -> Numbers:
    """For each row of weights. NaN where either side does not vary."""
    size = weights.shape[1]
    x, y = (side - (side * weights).sum(axis=1, keepdims=True) / size for side in (one, other))
    spread = np.sqrt((weights * x * x).sum(axis=1) * (weights * y * y).sum(axis=1))
    return np.asarray((weights * x * y).sum(axis=1) / np.where(spread > 1e-12, spread, np.nan))
