"""The integer program, in the one form that every back end is given.

A binary x says that a pair is in the alignment, and a y that both pairs of a term are. Each row
and each column has at most one x. At either end of a term, the y's that lead from one pair to the
same row, or to the same column, add up to at most that pair's x.

Under a partial order, an x and the x's of one column that break the order with it add up to at
most 1. Under a total order, so do those along any path that only goes down and left through the
grid of rows and columns. A variable z for each cell is at least the most that a path to it has.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..kernels.layout import PARTIAL_ORDER, TOTAL_ORDER, UNIT
from ..kernels.memory import NONE
from ..problem import AlignmentProblem
from ..requests import order_of

Integers = NDArray[np.int64]
# One worker keeps the result repeatable. The full linear relaxation is what proves these programs.
CP_SAT_PARAMETERS = {"num_workers": 1, "linearization_level": 2, "catch_sigint_signal": False}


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
    """The variables are the pairs, the terms and any z's. `objective` counts in `unit`s of gain."""

    def __init__(self, listing: Sequence[int], problem: AlignmentProblem) -> None:
        """`listing` is what `kernels.one_pair.list_problem` wrote for this `problem`."""
        cells = np.asarray(listing, dtype=np.int64)
        split = 2 + 3 * cells[0]
        self.row, self.column, gain = cells[2:split].reshape(-1, 3).T
        terms = cells[split : split + 4 * cells[1]].reshape(-1, 4)
        self.first, self.second, self.weight, self.share = terms.T
        self.pairs = len(gain)
        self._order = order_of(problem)
        self._row_successors = problem.pred.triples.successors
        self._column_successors = problem.gold.triples.successors
        self.grid = (0, 0)  # the rows and the columns that have z's
        if self._order == TOTAL_ORDER:
            self.grid = len(self._row_successors), len(self._column_successors)
        gains = np.concatenate([gain, self.weight, np.zeros(math.prod(self.grid), np.int64)])
        self.unit = int(np.gcd.reduce(gains, initial=UNIT))
        self.objective: Integers = gains // self.unit

    def constraints(self) -> Iterator[Constraint]:
        """Every constraint that the module's docstring describes. GLPK needs at least one."""
        described = self._described()
        if self.pairs:
            yield next(described, Constraint([0], None))
        yield from described

    def _described(self) -> Iterator[Constraint]:
        for node in (self.row, self.column):
            for _, members in _groups(node, np.arange(self.pairs)):
                if len(members) > 1:
                    yield Constraint(members, None)
        near = np.concatenate([self.first, self.second])
        far = np.concatenate([self.second, self.first])
        terms = np.tile(self.pairs + np.arange(len(self.weight)), 2)
        # A lone y in a column's group is already bounded by its row's group.
        for node, fewest in ((self.row, 1), (self.column, 2)):
            width = int(node.max(initial=0)) + 1
            for key, members in _groups(near * width + node[far], terms):
                if len(members) >= fewest:
                    yield Constraint(members, key // width)
        if self._order == PARTIAL_ORDER:
            yield from self._conflicts()
        yield from self._paths()

    def _conflicts(self) -> Iterator[Constraint]:
        rows = self.row.tolist()
        by_column = list(_groups(self.column, np.arange(self.pairs)))
        for pair, (row, column) in enumerate(zip(rows, self.column.tolist(), strict=True)):
            later_rows, later_columns = self._row_successors[row], self._column_successors[column]
            for far_column, members in by_column:
                if far_column != column and later_columns >> far_column & 1:
                    rivals = [far for far in members if not later_rows >> rows[far] & 1]
                    if rivals:
                        yield Constraint([pair, *rivals], None)

    def _paths(self) -> Iterator[Constraint]:
        rows, columns = self.grid
        first_z = self.pairs + len(self.weight)
        x_at = {cell: [x] for x, cell in enumerate((self.row * columns + self.column).tolist())}
        for cell in range(rows * columns):
            x, z = x_at.get(cell, []), first_z + cell
            above = [z - columns] if cell >= columns else []
            to_the_right = [z + 1] if (cell + 1) % columns else []
            for before in above, to_the_right:
                if x or before:
                    yield Constraint(x + before, z)

    def values(self, chosen: Sequence[int]) -> NDArray[np.bool_]:
        """The value of each x and y, given the pairs that are chosen."""
        x = np.zeros(self.pairs, dtype=bool)
        x[list(chosen)] = True
        return np.concatenate([x, x[self.first] & x[self.second]])

    def gain(self, chosen: Sequence[int]) -> int:
        """What the chosen pairs gain together, in `UNIT`s."""
        return int(self.objective[np.flatnonzero(self.values(chosen))].sum()) * self.unit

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
