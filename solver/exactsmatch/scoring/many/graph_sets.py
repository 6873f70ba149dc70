"""Graphs that are ready to meet many others: packed for the kernels, or else in a plain list."""

import contextlib
from operator import attrgetter
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from ...align.bank_search import BankSearcher, Matches
from ...align.packing import BareGraph, PackedGraphs, pack
from ...align.triples import Triples, label_bound
from ...errors import PairLimitError
from ...metrics.building_blocks import counted
from ...metrics.metric import AlignedMetric, DependentMetric
from ...metrics.rules import Rules
from ..encoding import ScorableGraph
from ..graph_reader import GraphReader
from ..outcomes import score_scorables
from ..plan import Plan

GraphSet = PackedGraphs | list[ScorableGraph]
# The fields of `Triples` that packing keeps, or that change no score. Any other that is set, also
# one that is added later, keeps a graph from being packed.
_SAFE_TO_PACK = {"names", "items", "words", "tie_breakers"}
_lost_in_packing = attrgetter(*(name for name in Triples._fields if name not in _SAFE_TO_PACK))


class NotPackableError(Exception):
    """A graph has more than its triples, such as an order, so it must be scored pair by pair."""


class Searcher(Protocol):
    """Sets one of its queries against its bank, as `BankSearcher` does."""

    def against_all(self, query: int, first: int = 0) -> Matches: ...
    def against_nearest(self, query: int, wanted: int) -> Matches: ...


def suits_packing(plan: Plan) -> bool:
    """Whether the kernels can score a pair from its two graphs alone."""
    metric = plan.metrics[0]
    poses_own_problem = (
        isinstance(metric, AlignedMetric) and type(metric).problem is not AlignedMetric.problem
    )
    is_own_count = not isinstance(metric, DependentMetric)
    return plan.method.solver == "auto" and is_own_count and not poses_own_problem


def graph_set(reader: GraphReader, graphs: list[ScorableGraph]) -> GraphSet:
    """Graphs that one reader has read, packed if they and their plan allow it."""
    if suits_packing(reader.plan):
        with contextlib.suppress(NotPackableError):
            return pack([bare(reader, graph) for graph in graphs], reader.vocabulary.numbers).graphs
    return graphs


def bare(reader: GraphReader, graph: ScorableGraph) -> BareGraph:
    """A graph under its one metric, or a `NotPackableError`. Facts become one node's triples."""
    for triples, cells in graph.encoded.values():
        if any(_lost_in_packing(triples)):
            raise NotPackableError
        return BareGraph(len(triples.names), cells)
    (facts,) = graph.facts.values()
    items = counted([(fact, 0, 0) for fact in facts], Rules(repeats="min"))
    return BareGraph(1, reader.vocabulary.encode(Triples(["facts"], items)).cells)


def totals_of(graphs: GraphSet) -> NDArray[np.int32]:
    """How many triples or facts each graph has."""
    if isinstance(graphs, PackedGraphs):
        return np.diff(graphs.start)
    return np.array(list(map(_total_of, graphs)), np.int32)


def _total_of(graph: ScorableGraph) -> int:
    triples = (encoded.triples.items for encoded in graph.encoded.values())
    return sum(map(len, triples)) + sum(map(len, graph.facts.values()))


def searcher_for(plan: Plan, queries: GraphSet, bank: GraphSet) -> Searcher:
    """The searcher for two sets of one kind."""
    if isinstance(queries, PackedGraphs):
        assert isinstance(bank, PackedGraphs)
        return BankSearcher(queries, bank, plan.options["time_limit"])
    assert isinstance(bank, list)
    return _PairByPair(plan, queries, bank)


def _loose_bound(pred: ScorableGraph, gold: ScorableGraph) -> int:
    """Partial credit can pass the labels' bound, and repeats can pass the smaller total."""
    (ours,), (theirs,) = pred.encoded.values(), gold.encoded.values()
    return max(
        label_bound(ours.triples.items, theirs.triples.items), min(_total_of(pred), _total_of(gold))
    )


class _PairByPair:
    """Scores every pair as `score` would, and so rules none out."""

    def __init__(self, plan: Plan, queries: list[ScorableGraph], bank: list[ScorableGraph]) -> None:
        self._plan, self._queries, self._bank = plan, queries, bank

    def against_all(self, query: int, first: int = 0) -> Matches:
        ours = self._queries[query]
        matched: list[float] = []
        unproven: dict[int, float] = {}
        for graph, theirs in enumerate(self._bank[first:], first):
            try:
                (outcome,) = score_scorables(self._plan, ours, theirs)
            except PairLimitError:
                matched.append(0)
                unproven[graph] = _loose_bound(ours, theirs)
                continue
            matched.append(outcome.matched)
            if outcome.proof is None:
                unproven[graph] = outcome.upper_bound
        return Matches(np.arange(first, len(self._bank)), np.array(matched, float), unproven)

    def against_nearest(self, query: int, wanted: int) -> Matches:
        return self.against_all(query)
