"""What `compare` returns."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType

from ..report.score_tables import with_notes
from ..report.tables import Table
from ..scoring.notebook import ShownAsTable
from ..scoring.results import Breakdown, InputNotes
from .compared_systems import Column, Correction, MetricComparison
from .paper_tables import breakdown_tables, paper_table, signatures_of


class _Comparison(ShownAsTable):
    # What tables call the systems that go by their paths. It is no field, so that the JSON is the
    # same whether the graphs came from files or not.
    short_names: Mapping[str, str] = MappingProxyType({})


@dataclass
class SystemComparison(InputNotes, _Comparison):
    """The systems on one test set, by metric. `breakdowns`, on request, are by system."""

    scores: dict[str, MetricComparison]
    correction: Correction | None = None
    breakdowns: dict[str, Breakdown] | None = None

    @property
    def optimal(self) -> bool:
        """Whether every score in it is proven."""
        return all(one.exact.optimal for score in self.scores.values() for one in score.systems)

    @property
    def systems(self) -> list[str]:
        """The systems' names, in order."""
        return [system.name for system in next(iter(self.scores.values())).systems]

    @property
    def test_sets(self) -> Mapping[str, SystemComparison]:
        """Itself, as the one test set, which has no name."""
        return {"": self}

    def tables(self) -> list[Table]:
        return _tables(self)


@dataclass
class ComparisonBySet(InputNotes, _Comparison):
    """The systems on several test sets. Each set has only the systems that were run on it."""

    systems: list[str]
    test_sets: dict[str, SystemComparison]
    correction: Correction

    @property
    def optimal(self) -> bool:
        """Whether every score in it is proven."""
        return all(one.optimal for one in self.test_sets.values())

    def tables(self) -> list[Table]:
        return _tables(self)


def columns_of(test_sets: Mapping[str, SystemComparison]) -> list[Column]:
    """One for each test set and metric."""
    return [
        Column(test_set, metric, score)
        for test_set, compared in test_sets.items()
        for metric, score in compared.scores.items()
    ]


def shown_names(result: SystemComparison | ComparisonBySet) -> dict[str, str]:
    """For each system, in order, what a table or a plot calls it."""
    return {system: result.short_names.get(system, system) for system in result.systems}


def _tables(result: SystemComparison | ComparisonBySet) -> list[Table]:
    columns = columns_of(result.test_sets)
    tables = [paper_table(shown_names(result), columns, result.correction)]
    for test_set, compared in result.test_sets.items():
        if compared.breakdowns:
            own = [column for column in columns if column.test_set == test_set]
            tables += breakdown_tables(shown_names(result), own, compared.breakdowns)
    return with_notes(result, [*tables, *_detail_tables(result.systems, columns)])


def _detail_tables(systems: Sequence[str], columns: Sequence[Column]) -> Iterator[Table]:
    tests = [column.score.tables()[0] for column in columns]
    places = [column.place() for column in columns]
    rows = [
        [*place.values(), *row]
        for place, table in zip(places, tests, strict=True)
        for row in table.rows
    ]
    notes = [tests[0].notes[0], signatures_of(columns)]
    yield Table("", [*places[0], *tests[0].columns], rows, notes, name="tests")
    rows = [
        [*place.values(), one.index, one.id, *map(one.f1.get, systems)]
        for place, column in zip(places, columns, strict=True)
        for one in column.score.differences
    ]
    headings = [*places[0], "index", "id", *systems]
    yield Table("Where F1 differs most", headings, rows, name="differences")
