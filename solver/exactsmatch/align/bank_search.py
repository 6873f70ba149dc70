"""Sets queries against a bank in the kernels, and gives the aligner the pairs that they leave."""

import heapq
import time
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..errors import PairLimitError
from .aligner import align
from .deadline import end_if_abandoned, run_until
from .engine import NEVER
from .kernels import bank_layout as layout
from .kernels.memory import STOP
from .native.library import load_kernels
from .packing import Cells, PackedGraphs
from .problem import AlignmentProblem
from .records import Method

# Against more graphs than this, a query may take so long that Ctrl-C must be able to end it.
MOST_GRAPHS_WITHOUT_STOP = 20_000


class Matches(NamedTuple):
    """How many triples a query matches with some graphs of a bank."""

    graphs: NDArray[np.int64] | slice
    matched: NDArray[np.int32] | NDArray[np.float64]
    unproven: dict[int, float]  # the upper bound of each graph whose count is not the optimum

    def shifted(self, first: int) -> Matches:
        """The same, where the bank is the part of a larger one from its graph `first` on."""
        if not first:
            return self
        graphs = self.graphs
        return Matches(
            slice(graphs.start + first, graphs.stop + first)
            if isinstance(graphs, slice)
            else graphs + first,
            self.matched,
            {graph + first: bound for graph, bound in self.unproven.items()},
        )


def new_arena(queries: PackedGraphs, bank: PackedGraphs) -> Cells:
    """An arena that holds the queries, and has room for all that `kernels.bank` reserves."""
    queries_end = layout.BANK_HEADER + len(queries.cells)
    for_bank = 6 * len(bank) + 2 * bank.keys
    for_query = 4 * np.diff(queries.start).max() + 2 * queries.nodes.max()
    for_pair = 2 * layout.MOST_SCREENED_PAIRS + layout.PAIR_REQUEST_CELLS + layout.PAIR_ARENA_CELLS
    arena = np.zeros(queries_end + for_bank + for_query + for_pair, np.int32)
    arena[layout.QUERIES_END] = queries_end
    arena[layout.BANK_HEADER : queries_end] = queries.cells
    return arena


class BankSearcher:
    """Searches a bank for one query at a time. It is for one thread, but they can share a bank."""

    def __init__(self, queries: PackedGraphs, bank: PackedGraphs, time_limit: float) -> None:
        self._queries, self._bank, self._time_limit = queries, bank, time_limit
        self._arena = arena = new_arena(queries, bank)
        self._run = partial(load_kernels(), bank.cells.ctypes.data, arena.ctypes.data)
        reply = arena[arena[layout.QUERIES_END] :][: 3 * len(bank)]
        self._bound, self._kept, self._hard = reply.reshape(3, -1)

    def against_all(self, query: int, first: int = 0) -> Matches:
        """The query's matches with each graph from `first` on."""
        unproven: dict[int, float] = {}
        for graph in self._search(query, first, wanted=0):
            self._solve(query, graph, unproven)
        return Matches(slice(first, len(self._bound)), self._bound[first:].copy(), unproven)

    def against_nearest(self, query: int, wanted: int) -> Matches:
        """Its matches with some graphs, in no order, among which are the `wanted` nearest."""
        hard = self._search(query, first=0, wanted=wanted)
        found = self._kept[: self._arena[layout.KEPT]].tolist()
        unproven: dict[int, float] = {}
        if hard:
            standing = partial(self._standing, query)
            nearest = sorted(map(standing, found))  # a heap, with the worst first
            for graph in sorted(hard, key=standing, reverse=True):
                if len(nearest) == wanted and standing(graph) < nearest[0]:
                    break
                self._solve(query, graph, unproven)
                found.append(graph)
                heapq.heappush(nearest, standing(graph))
                if len(nearest) > wanted:
                    heapq.heappop(nearest)
        graphs = np.array(found, np.int64)
        return Matches(graphs, self._bound[graphs], unproven)

    def _search(self, query: int, first: int, wanted: int) -> list[int]:
        """Run the kernels, and return the graphs that were too hard for them."""
        arena = self._arena
        arena[layout.QUERY], arena[layout.FIRST], arena[layout.WANTED] = query, first, wanted
        end_if_abandoned()
        if len(self._bound) > MOST_GRAPHS_WITHOUT_STOP:
            run_until(NEVER, work=self._run, stop=partial(arena.__setitem__, STOP, 1))
        else:
            self._run()
        hard: list[int] = self._hard[: arena[layout.HARD]].tolist()
        return hard

    def _standing(self, query: int, graph: int) -> tuple[float, int]:
        """The higher, the nearer a graph is if its bound is its score."""
        ours, theirs = self._queries.start, self._bank.start
        total = ours[query + 1] - ours[query] + theirs[graph + 1] - theirs[graph]
        return float(self._bound[graph] / max(1, total)), -graph

    def _solve(self, query: int, graph: int, unproven: dict[int, float]) -> None:
        """Put a hard pair's best count in the place of its bound."""
        end_if_abandoned()
        problem = AlignmentProblem(self._queries.encoded(query), self._bank.encoded(graph))
        if problem.pred.cells == problem.gold.cells and not self._bank.surplus[graph]:
            return  # a graph matches all of itself, and that is its bound
        bound: float = int(self._bound[graph])
        try:
            found = align(problem, Method(), time.monotonic() + self._time_limit)
            matched, bound = found.matched, min(bound, found.upper_bound)
        except PairLimitError:
            matched = 0
        self._bound[graph] = matched
        if matched < bound:
            unproven[graph] = bound
