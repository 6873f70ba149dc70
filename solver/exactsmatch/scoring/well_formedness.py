"""Faults in graphs that can be read, under their framework's conditions, and their rates."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..errors import GraphError
from ..formats.entry import Entry
from ..frameworks.framework import Conditions
from ..graph import Graph
from .results import Invalid

ANY_KIND = "any"


class Breach(NamedTuple):
    """One way in which a graph fails a condition."""

    condition: str
    message: str


@dataclass(slots=True)
class Fault(Invalid):
    """`condition` is the kind of fault, if the graph can be read but is not well formed."""

    condition: str | None = None

    @classmethod
    def of_breach(cls, breach: Breach, entry: Entry, index: int, name: str | None) -> Fault:
        """A breach in the graph of `entry`, which has this index and id."""
        fault = cls.of(GraphError(breach.message), entry, index, name)
        fault.condition = breach.condition
        return fault


@dataclass
class FaultRate:
    """The `faults` of one kind, and the `graphs` that have any.

    `rate` is their share of the graphs that can be read, and `indexes` says which they are.
    """

    condition: str
    faults: int
    graphs: int
    rate: float | None
    indexes: list[int]


@dataclass
class Sentence:
    """A graph, or a pair, that a result lists by its index."""

    index: int
    id: str | None
    text: str


def breaches_in(graph: Graph, conditions: Conditions) -> list[Breach]:
    """All that the conditions find wrong with a graph."""
    return [
        Breach(condition, message)
        for condition, find in conditions.items()
        for message in find(graph)
    ]


def fault_rates(conditions: Conditions, faults: Sequence[Fault], readable: int) -> list[FaultRate]:
    """A rate for each condition, and then one for all of them together, if there are any."""

    def rate_of(name: str, counted: Collection[str]) -> FaultRate:
        found = [fault.index for fault in faults if fault.condition in counted]
        indexes = sorted(set(found))
        rate = len(indexes) / readable if readable else None
        return FaultRate(name, faults=len(found), graphs=len(indexes), rate=rate, indexes=indexes)

    if not conditions:
        return []
    return [*(rate_of(name, [name]) for name in conditions), rate_of(ANY_KIND, conditions)]
