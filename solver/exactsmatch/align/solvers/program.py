"""The integer program, in the one form that every back end is given.

A binary x says that a pair is in the alignment, and a y that both pairs of a term are. Each row
and each column has at most one x. At either end of a term, the y's that lead from one pair to the
same row, or to the same column, add up to at most that pair's x.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..kernels.layout import UNIT
from ..kernels.memory import NONE

Integers = NDArray[np.int64]


class Constraint(NamedTuple):
    """The sum of `variables` is at most the variable `limit`, or 1 if that is None."""

    variables: list[int]
    limit: int | None


class Solution(NamedTuple):
    """`chosen` lists the pairs whose x is 1. `bound` is in the objective's unit, if known."""

    chosen: list[int]
    proven: bool
    bound: float | None = None


class Program:
    """The variables are the pairs and then the terms. `objective` counts in `unit`s of gain."""

    def __init__(self, listing: Sequence[int]) -> None:
        """`listing` is what `kernels.entry.list_problem` writes."""
        cells = np.asarray(listing, dtype=np.int64)
        split = 2 + 3 * cells[0]
        self.row, self.column, gain = cells[2:split].reshape(-1, 3).T
        terms = cells[split : split + 4 * cells[1]].reshape(-1, 4)
        self.first, self.second, self.weight, self.share = terms.T
        self.pairs = len(gain)
        gains = np.concatenate([gain, self.weight])
        self.unit = int(np.gcd.reduce(gains, initial=UNIT))
        self.objective: Integers = gains // self.unit

    def constraints(self) -> Iterator[Constraint]:
        """Every constraint that the module's docstring describes."""
        for node in (self.row, self.column):
            for _, members in _groups(node, np.arange(self.pairs)):
                if len(members) > 1:
                    yield Constraint(members, None)
        near = np.concatenate([self.first, self.second])
        far = np.concatenate([self.second, self.first])
        terms = np.tile(np.arange(self.pairs, len(self.objective)), 2)
        # A lone y in a column's group is already bounded by its row's group.
        for node, fewest in ((self.row, 1), (self.column, 2)):
            width = int(node.max(initial=0)) + 1
            for key, members in _groups(near * width + node[far], terms):
                if len(members) >= fewest:
                    yield Constraint(members, key // width)

    def values(self, chosen: Sequence[int]) -> NDArray[np.bool_]:
        """Every variable's value, given the pairs that are chosen."""
        x = np.zeros(self.pairs, dtype=bool)
        x[list(chosen)] = True
        return np.concatenate([x, x[self.first] & x[self.second]])

    def gain(self, chosen: Sequence[int]) -> int:
        """What the chosen pairs gain together, in `UNIT`s."""
        return int(self.objective[self.values(chosen)].sum()) * self.unit

    def columns(self, chosen: Sequence[int], rows: int) -> list[int]:
        """The chosen pairs as each row's column."""
        columns = [NONE] * rows
        for pair in chosen:
            columns[self.row[pair]] = int(self.column[pair])
        return columns

    def chosen(self, columns: Sequence[int]) -> list[int]:
        """The pairs of an alignment that is given as each row's column."""
        return np.flatnonzero(np.array(columns)[self.row] == self.column).tolist()


def _groups(keys: Integers, members: Integers) -> Iterator[tuple[int, list[int]]]:
    order = np.argsort(keys, kind="stable")
    distinct, starts = np.unique(keys[order], return_index=True)
    listed = members[order].tolist()
    spans = pairwise([*starts.tolist(), len(listed)])
    for key, (start, stop) in zip(distinct.tolist(), spans, strict=True):
        yield key, listed[start:stop]
