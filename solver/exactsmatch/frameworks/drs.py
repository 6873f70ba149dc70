"""Discourse representation structures as clauses, each of which holds in a box."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, cast

from ..graph import Graph
from .framework import Framework

BOX = "box"  # the concept of a box's node
DECLARATION = "REF"
ClauseKind = Literal["operator", "role", "concept"]
Term = int | str  # a variable's node, or a constant with its quotes


class Clause(NamedTuple):
    """A clause as it was written, but a concept's name has its sense, as in `car.n.01`.

    A declaration, a concept and a relation between two boxes have no `second` argument.
    """

    box: int
    name: str
    first: Term
    second: Term | None
    kind: ClauseKind


def clauses_of(graph: Graph) -> Sequence[Clause]:
    """A DRS's clauses. Its edges and attributes say less, since an edge is in no box."""
    return cast(Sequence[Clause], graph.particulars or ())


DRS = Framework(
    name="DRS", default_metrics=("counter",), main_metric="counter", reports_ill_formed=True
)
