"""Finds the best connected graph, starting from the best graph that need not be connected.

A quick repair gives some connected graph. What it loses against the unconnected one is the *gap*.
An arc that loses as much as the gap is in no better graph, so it is left out.

That can still leave thousands of arcs. So those that cost more than some *fine* are left out too,
and in return a piece may stay unconnected if it pays the fine. Paying is never worse than using
one of those arcs. If the best graph then pays no fine, it is the best of all; if it pays one, the
fine is raised.
"""

import math
from collections.abc import Callable, Iterator

import numpy as np

from .arcs import Candidates, Floats, Subgraph
from .program import solve

_FINE_GROWTH = 1.5


def best_connected(
    unconnected: Candidates,
    tops: Floats,
    arcs_above: Callable[[float], Candidates],
    time_limit: float,
) -> tuple[Subgraph, bool]:
    """The best connected graph that was found, and whether it is proven to be the best.

    `tops` has each word's score as the top, and its greatest is 0. `arcs_above` gives all the
    candidates whose score is above a floor.
    """

    def loss(graph: Subgraph) -> float:
        return math.fsum([*unconnected.score, *-graph.arcs.score, -tops[graph.top]])

    best = _best_part(unconnected, tops)
    if loss(best) <= 0:
        return best, True
    arcs = arcs_above(-loss(best))
    repairs = [_best_part(graph, tops) for graph in _bridged(unconnected, arcs, tops)]
    best = min([best, *repairs], key=loss)
    least_loss, first_gap = _least_loss(arcs), loss(best)
    # The gap is spread over the repairs, so this guesses at the dearest arc that is needed.
    share_of_gap = 1 / math.sqrt(len(repairs) or 1)
    while (gap := loss(best)) > 0:
        fine = min(gap, share_of_gap * first_gap)
        affordable = arcs.take((arcs.score > -fine) & (least_loss < gap))
        solution = solve(affordable, np.where(-tops < gap, tops, -np.inf), fine, time_limit)
        if solution.graph is None:
            return best, False
        best = min(best, _best_part(solution.graph.arcs, tops), key=loss)
        if not (solution.is_proven and solution.pays_fine and fine < loss(best)):
            return best, solution.is_proven
        time_limit = max(0, time_limit - solution.seconds)
        share_of_gap *= _FINE_GROWTH
    return best, True


def _best_part(arcs: Candidates, tops: Floats) -> Subgraph:
    """The best of a graph's connected parts, which may be a lone word."""
    part = arcs.parts(len(tops))
    worth = np.bincount(part[arcs.head], arcs.score, minlength=len(tops))
    top = int(np.argmax(worth[part] + tops))
    return Subgraph(arcs.take(part[arcs.head] == part[top]), top)


def _bridged(graph: Candidates, arcs: Candidates, tops: Floats) -> Iterator[Candidates]:
    """The graph with one more arc each time: the best that joins two parts and has no rival."""
    is_node = tops == 0
    is_node[graph.head] = is_node[graph.dependent] = True
    bridges = arcs.take(is_node[arcs.head] & is_node[arcs.dependent])
    while True:
        part = graph.parts(len(tops))
        joins = part[bridges.head] != part[bridges.dependent]
        bridges = bridges.take(joins & ~np.isin(bridges.slot, graph.slot))
        if not bridges.score.size:
            return
        graph = graph.plus(bridges.take(bridges.score.argmax(keepdims=True)))
        yield graph


def _least_loss(arcs: Candidates) -> Floats:
    """For each arc, how much any graph with it must lose against the best unconnected graph.

    It loses its own score if that is negative. It also loses any rival that no positive arc
    competes with, since the unconnected graph has that rival and nothing can take its place.
    """
    positive = arcs.take(arcs.score > 0)
    certain = positive.take(~positive.has_rival())
    loss = -arcs.score
    for groups, certain_groups in (arcs.pair, certain.pair), (arcs.slot, certain.slot):
        loss += np.bincount(certain_groups, certain.score, groups.max(initial=0) + 1)[groups]
    return np.where(arcs.score > 0, 0, loss)
