"""How to search for an alignment, and what is found."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

Solver = Literal["auto", "ortools", "pulp"]
# What showed that an alignment is the best. A metric that aligns no nodes has "counting".
Proof = Literal["bound", "branching", "ortools", "pulp", "counting"]


class Method(NamedTuple):
    """How to search. Hill-climbing runs beside the exact search if it has any `starts`."""

    solver: Solver = "auto"
    pulp_solver: str = "auto"
    starts: int = 0
    seed: int = 0


@dataclass(slots=True, kw_only=True)
class Alignment:
    """The best alignment that was found, and hill-climbing's. It is optimal if it has a `proof`.

    `columns` holds each predicted node's gold node, or -1. Amounts count triples.
    """

    matched: float
    upper_bound: float
    proof: Proof | None
    columns: list[int]
    climbed: float
    climbed_columns: list[int]
    climb_complete: bool
    ties_are_broken: bool = True  # unless the time ran out first
