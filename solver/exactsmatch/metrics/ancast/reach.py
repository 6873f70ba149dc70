"""What can be reached from each node of a directed graph. A set of nodes is a bit for each."""

from collections.abc import Iterable, Sequence

from ..reachability import gathered_bits

Arc = tuple[int, int]


def gathered(arcs: Iterable[Arc], marks: Sequence[int]) -> list[int]:
    """For each node, the union of its own marks and those of all nodes that it leads to."""
    successors: list[list[int]] = [[] for _ in marks]
    for source, target in arcs:
        successors[source].append(target)
    return gathered_bits(successors, marks)


def after_one_step(arcs: Iterable[Arc], marks: Sequence[int]) -> list[int]:
    """For each node, the union of the marks of its direct successors."""
    found = [0] * len(marks)
    for source, target in arcs:
        found[source] |= marks[target]
    return found


def connected_parts(arcs: Iterable[Arc]) -> list[list[int]]:
    """The nodes that have arcs, grouped by whether arcs join them in either direction."""
    neighbours: dict[int, list[int]] = {}
    for source, target in arcs:
        neighbours.setdefault(source, []).append(target)
        neighbours.setdefault(target, []).append(source)
    parts = []
    while neighbours:
        first, waiting = neighbours.popitem()
        part = [first]
        while waiting:
            node = waiting.pop()
            if node in neighbours:
                part.append(node)
                waiting += neighbours.pop(node)
        parts.append(part)
    return parts
