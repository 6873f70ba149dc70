"""Finds the best connected graph, starting from the best graph that need not be connected.

A quick repair gives some connected graph. What it loses against the unconnected one is the *gap*.
An arc that loses as much as the gap is in no better graph, and CP-SAT chooses among the rest.
"""

import math
from collections.abc import Callable, Iterator

import numpy as np

from .arcs import Candidates, Floats, Subgraph
from .program import solve_connected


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
    gap = loss(best)
    if gap <= 0:
        return best, True
    found, is_proven = solve_connected(
        arcs.take(_least_loss(arcs) < gap), np.where(-tops < gap, tops, -np.inf), time_limit
    )
    return found if found and loss(found) < gap else best, is_proven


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
