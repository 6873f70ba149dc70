"""Puts the nodes of a directed graph in order, or finds the cycle that prevents it."""

from collections.abc import Collection, Sequence

from ...errors import clipped

NodePair = tuple[int, int]  # an arc's source and target
_LONGEST_CYCLE_SHOWN = 120


def in_order(size: int, arcs: Collection[NodePair]) -> list[int]:
    """The nodes, each after all that point to it. Those on or after a cycle are left out."""
    targets: list[list[int]] = [[] for _ in range(size)]
    waiting = [0] * size
    for source, target in arcs:
        targets[source].append(target)
        waiting[target] += 1
    order = [node for node, count in enumerate(waiting) if not count]
    for node in order:
        for target in targets[node]:
            waiting[target] -= 1
            if not waiting[target]:
                order.append(target)
    return order


def cycle_in(arcs: Collection[NodePair], order: Sequence[int]) -> list[int]:
    """A cycle among the nodes that `in_order` left out. Its last node is its first again."""
    placed = set(order)
    source_of = {target: source for source, target in arcs if source not in placed}
    node = min(source_of)
    steps: dict[int, int] = {}
    while node not in steps:
        steps[node] = len(steps)
        node = source_of[node]
    return [node, *reversed(list(steps)[steps[node] :])]


def shown(names: Sequence[str]) -> str:
    """A cycle for a message."""
    return clipped(" -> ".join(names), _LONGEST_CYCLE_SHOWN)
