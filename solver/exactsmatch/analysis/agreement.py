"""Agreement among annotators."""

from dataclasses import dataclass
from itertools import combinations
from statistics import fmean
from typing import Annotated, Unpack

from ..formats.camr import Lengths
from ..options import Searching, complete, for_scoring, option
from ..pairs import Pair, common_traits, load_corpora, make_pairs
from ..plan import Plan
from ..results import Exact
from ..running import Jobs, Progress, Runner
from ..scoring import score_pairs
from ..tables import Cell, Table
from .named import Named, by_name


class AgreementOptions(Searching, total=False):
    most: Annotated[int, option(10, "How many sentences to list.", ge=0)]


@dataclass
class Pairing:
    first: str
    second: str
    scores: dict[str, Exact]


@dataclass
class Disagreement:
    """A sentence's mean F1 over all pairings, by metric."""

    index: int
    id: str | None
    f1: dict[str, float]


@dataclass
class Agreement:
    """`mean` is the mean F1 of the pairings."""

    signatures: dict[str, str]
    pairings: list[Pairing]
    mean: dict[str, float]
    disagreements: list[Disagreement]

    @property
    def optimal(self) -> bool:
        return all(exact.optimal for pairing in self.pairings for exact in pairing.scores.values())

    def tables(self) -> list[Table]:
        rows: list[list[Cell]] = [
            [one.first, one.second, *(exact.f1 for exact in one.scores.values())]
            for one in self.pairings
        ]
        rows += [["mean", "", *self.mean.values()]] if len(rows) > 1 else []
        notes = ["", *self.signatures.values()] + ["NOT PROVEN."] * (not self.optimal)
        worst = [[one.index, one.id, *one.f1.values()] for one in self.disagreements]
        return [
            Table("F1", ["first", "second", *self.mean], rows, notes),
            Table("Where they agree least", ["index", "id", *self.mean], worst),
        ]


def agreement(
    annotators: Named,
    *,
    lengths: Lengths | None = None,
    jobs: Jobs = 1,
    progress: Progress | None = None,
    **options: Unpack[AgreementOptions],
) -> Agreement:
    """Score each annotator against each other one. All must have every sentence, well formed."""
    options = complete(AgreementOptions, options)
    scoring, named = for_scoring(options), by_name(annotators, "annotators", 2, ())
    corpora = dict(zip(named, load_corpora(named, lengths, scoring), strict=True))
    last = list(named)[-1]
    lined_up = {
        name: make_pairs(corpus, corpora[last], scoring, (name, last))
        for name, corpus in corpora.items()
    }
    plan = Plan.of(scoring, common_traits(lined_up.values()))
    results = {}
    with Runner(jobs, progress) as runner:
        # Against the last first, which finds any graph that is missing or invalid.
        for first, second in sorted(combinations(named, 2), key=lambda names: names[1] != last):
            items = [
                Pair(one.position, one.pred, other.pred or other.gold)
                for one, other in zip(lined_up[first].items, lined_up[second].items, strict=True)
            ]
            result = score_pairs(
                lined_up[first]._replace(items=items, sides=(first, second)), plan, runner
            )
            if result.invalid:
                raise result.invalid[0].as_error(first)
            results[first, second] = result.scores
    pairings = [
        Pairing(*names, {metric: score.exact for metric, score in results[names].items()})
        for names in combinations(named, 2)
    ]
    sentences = [
        Disagreement(
            pair.position,
            pair.gold.id,
            {
                m: fmean(scores[m].pairs[pair.position].exact.f1 for scores in results.values())
                for m in plan.metrics
            },
        )
        for pair in lined_up[last].items
    ]
    disagreements = sorted(
        (one for one in sentences if one.f1[plan.metrics[0]] < 1),
        key=lambda one: list(one.f1.values()),
    )
    return Agreement(
        {metric: plan.signature(metric) for metric in plan.metrics},
        pairings,
        {metric: fmean(one.scores[metric].f1 for one in pairings) for metric in plan.metrics},
        disagreements[: options["most"]],
    )
