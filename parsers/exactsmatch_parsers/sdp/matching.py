"""Finds the best arcs of which no two are rivals, whether or not they are connected."""

import numpy as np
from ortools.graph.python.min_cost_flow import SimpleMinCostFlow

from exactsmatch import SolverError

from .arcs import Candidates, whole_numbers


def best_without_rivals(arcs: Candidates) -> Candidates:
    """The best choice among arcs of positive score.

    Each arc uses up one pair and one slot, so this is a matching of greatest weight between pairs
    and slots. As a flow: every pair sends one unit to the sink, through a slot or directly.
    """
    is_chosen = ~arcs.has_rival()
    if is_chosen.all():
        return arcs
    rivals = arcs.take(~is_chosen)
    pairs, pair_node = np.unique(rivals.pair, return_inverse=True)
    slots, slot_index = np.unique(rivals.slot, return_inverse=True)
    sink = len(pairs) + len(slots)
    tails = np.concatenate([pair_node, np.arange(sink)])
    heads = np.concatenate([len(pairs) + slot_index, np.full(sink, sink)])
    costs = np.concatenate([-whole_numbers(rivals.score), np.zeros(sink, np.int64)])

    flow = SimpleMinCostFlow()
    edges = flow.add_arcs_with_capacity_and_unit_cost(tails, heads, np.ones_like(costs), costs)
    flow.set_nodes_supplies(np.arange(len(pairs)), np.ones_like(pairs))
    flow.set_node_supply(sink, -len(pairs))
    if (status := flow.solve()) != flow.OPTIMAL:
        raise SolverError(f"OR-tools could not match the arcs: {status.name}")
    is_chosen[~is_chosen] = flow.flows(edges[: len(pair_node)]) > 0
    return arcs.take(is_chosen)
