"""What each node of a directed graph can reach, in one pass, with cycles and at any depth."""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from operator import or_

Neighbours = Sequence[Sequence[int]]  # by node: those that it leads to in one step


def gathered[Value](
    neighbours: Neighbours, own: Sequence[Value], union: Callable[[list[Value]], Value]
) -> list[Value]:
    """By node: the `union` of its `own` value and those of all the nodes that it reaches."""
    values = list(own)
    for component in _strong_components(neighbours):
        reached = {other for node in component for other in neighbours[node]}
        if reached:
            value = union([values[node] for node in reached.union(component)])
            for node in component:
                values[node] = value
    return values


def gathered_bits(neighbours: Neighbours, own: Sequence[int]) -> list[int]:
    """The same for sets that are bit masks."""
    return gathered(neighbours, own, lambda masks: reduce(or_, masks))


def _strong_components(neighbours: Neighbours) -> Iterator[list[int]]:
    """Each after all those that it reaches. A node without any arc is left out.

    This is Tarjan's algorithm (1972) without recursion.
    """
    unvisited, finished = -1, len(neighbours)
    # By node: the lowest place in `waiting` that it is known to reach.
    lowest = [unvisited] * len(neighbours)
    waiting: list[int] = []
    for start in range(len(neighbours)):
        if lowest[start] != unvisited or not neighbours[start]:
            continue
        lowest[start] = 0
        waiting.append(start)
        path = [(start, 0, iter(neighbours[start]))]
        while path:
            node, place, others = path[-1]
            for other in others:
                if lowest[other] == unvisited:
                    lowest[other] = len(waiting)
                    path.append((other, len(waiting), iter(neighbours[other])))
                    waiting.append(other)
                    break
                lowest[node] = min(lowest[node], lowest[other])
            else:
                path.pop()
                if lowest[node] < place:
                    parent = path[-1][0]
                    lowest[parent] = min(lowest[parent], lowest[node])
                    continue
                component = waiting[place:]
                del waiting[place:]
                for member in component:
                    lowest[member] = finished
                yield component
