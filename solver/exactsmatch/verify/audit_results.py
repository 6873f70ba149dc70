"""What an audit reports."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from ..metrics.metric import HILL_CLIMBING, WrittenTriple
from ..report.score_tables import invalid_table, method_in_words, with_notes
from ..report.tables import Cell, Table, shortened
from ..scoring.notebook import ShownAsTable
from ..scoring.results import Exact, InputNotes, Invalid
from .claims import Plausibility
from .published_figure import SUMMED

MOST_PAIRS_SHOWN, MOST_TRIPLES_SHOWN = 10, 3


@dataclass
class Spread:
    """The corpus F1 over several runs. `missed_pairs` is the mean for a run."""

    restarts: int
    seeds: int
    lowest: float
    mean: float
    highest: float
    deviation: float
    missed_pairs: float
    complete: bool


@dataclass
class ClaimVerdict:
    """How a claimed F1 stands to the optimum under one way of counting."""

    convention: str
    top: str
    optimum: float
    verdict: Plausibility


@dataclass
class CountingFault:
    """A triple has its side, and whether the script left it out, repeated it or had it instead."""

    index: int
    id: str | None
    standard: Exact
    script: Exact
    triples: list[tuple[str, str, WrittenTriple]]


@dataclass
class SearchFault:
    """A pair that hill-climbing missed, with the gold triples that its worst run lost."""

    index: int
    id: str | None
    missed_runs: int
    mean_gap: float
    lost: list[WrittenTriple]


@dataclass
class Shortfall:
    """A pair whose given score or alignment is not the optimum."""

    index: int
    id: str | None
    given: float
    optimum: float
    verdict: Plausibility
    lost: list[WrittenTriple]


@dataclass
class Audit(InputNotes, ShownAsTable):
    """A script's mean F1 is the `standard` optimum, plus `counting`, plus `search`.

    Where the script's `method` is not hill-climbing, `hill_climbing` holds its one run.
    """

    signature: str
    convention: str
    standard: Exact
    script: Exact
    hill_climbing: list[Spread]
    counting: float
    search: float
    claimed: float | None
    invalid: list[Invalid]
    verdicts: list[ClaimVerdict] = field(default_factory=list)
    counting_faults: list[CountingFault] = field(default_factory=list)
    search_faults: list[SearchFault] = field(default_factory=list)
    pairs_given: int = 0
    shortfalls: list[Shortfall] = field(default_factory=list)
    method: str = HILL_CLIMBING
    claimed_as: str = SUMMED  # what `claimed` is taken for, and the optima in `verdicts` are

    @property
    def optimal(self) -> bool:
        """Whether every score in it is proven."""
        return self.standard.optimal and self.script.optimal

    def tables(self) -> list[Table]:
        optima: list[list[Cell]] = [
            [name, exact.f1, _counts(exact), "yes" if exact.optimal else "NO"]
            for name, exact in {"standard": self.standard, self.convention: self.script}.items()
        ]
        notes = [
            "",
            f"Counting moves F1 by {self.counting:+z.4f}, and search by {self.search:+z.4f}.",
            self.signature,
        ]
        counting: list[list[Cell]] = [
            [
                *(fault.index, fault.id, _counts(fault.standard), _counts(fault.script)),
                _some(
                    f"{side} {change}: {' '.join(triple)}" for side, change, triple in fault.triples
                ),
            ]
            for fault in self.counting_faults
        ]
        tables = [
            Table(
                "The optimum",
                ["counting", "F1", "matched/pred/gold", "proven"],
                optima,
                notes,
                name="optima",
            ),
            self._runs_table(),
            Table(
                f"The claimed {self.claimed_as} of {self.claimed}",
                ["convention", "top", "optimum", "the claim is"],
                [[one.convention, one.top, one.optimum, one.verdict] for one in self.verdicts],
                name="claim",
            ),
            shortened(
                "Pairs counted differently",
                ["index", "id", "standard", "script", "triples"],
                counting,
                MOST_PAIRS_SHOWN,
                name="counting",
            ),
            shortened(
                f"Pairs that {method_in_words(self.method)} misses",
                ["index", "id", "runs", "mean gap", "lost by the worst run"],
                [
                    [one.index, one.id, one.missed_runs, one.mean_gap, _lost(one)]
                    for one in self.search_faults
                ],
                MOST_PAIRS_SHOWN,
                name="search",
            ),
            Table(
                f"Of {self.pairs_given} pairs given, not the optimum: {len(self.shortfalls)}",
                ["index", "id", "given", "optimum", "verdict", "lost"],
                [
                    [one.index, one.id, one.given, one.optimum, one.verdict, _lost(one)]
                    for one in self.shortfalls
                ],
                ["Each is the optimum."] if self.pairs_given and not self.shortfalls else [],
                name="shortfalls",
            ),
            invalid_table(self.invalid),
        ]
        return with_notes(self, tables)

    def _runs_table(self) -> Table:
        title = f"{method_in_words(self.method).capitalize()}'s F1 under {self.convention}"
        first = self.hill_climbing[0]
        if self.method != HILL_CLIMBING:
            only: list[list[Cell]] = [[first.mean, round(first.missed_pairs)]]
            return Table(title, ["F1", "pairs missed"], only, name=HILL_CLIMBING)
        columns = ["restarts", "seeds", "lowest", "mean", "highest", "deviation", "pairs missed"]
        rows: list[list[Cell]] = [
            [
                *(one.restarts, one.seeds, one.lowest, one.mean, one.highest, one.deviation),
                f"{one.missed_pairs:.1f}",
            ]
            for one in self.hill_climbing
        ]
        cut = [] if first.complete else ["The time limit cut some runs short."]
        return Table(title, columns, rows, cut, name=HILL_CLIMBING)


def _counts(exact: Exact) -> str:
    return f"{exact.matched}/{exact.pred_total}/{exact.gold_total}"


def _some(triples: Iterable[str]) -> str:
    listed = list(triples)
    if len(listed) > MOST_TRIPLES_SHOWN:
        listed[MOST_TRIPLES_SHOWN:] = ["…"]
    return "; ".join(listed)


def _lost(fault: SearchFault | Shortfall) -> str:
    return _some(map(" ".join, fault.lost))
