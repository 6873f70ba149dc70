"""What can be reached from each node of a directed graph. A set of nodes is a bit for each."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

Arc = tuple[int, int]


def gathered(arcs: Iterable[Arc], marks: Sequence[int]) -> list[int]:
    """For each node, the union of its own marks and those of all nodes that it leads to.

    It takes one union for each arc and each node, however long the paths are.
    """
    successors: dict[int, list[int]] = {}
    for source, target in arcs:
        successors.setdefault(source, []).append(target)
    found = list(marks)
    for component in _strong_components(successors):
        union = 0
        for node in component:
            union |= found[node]
            for target in successors[node]:
                union |= found[target]
        for node in component:
            found[node] = union
    return found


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


def _strong_components(successors: Mapping[int, list[int]]) -> Iterator[list[int]]:
    """Each comes after those that it leads to. Nodes without successors are left out.

    This is the path-based search of Gabow (2000), with a stack in place of recursion.
    """
    unvisited = set(successors)
    unfinished: list[int] = []  # the visited nodes whose components are not yet known
    places: dict[int, int] = {}  # of those, in that list
    starts: list[int] = []  # the places at which a component may start
    path: list[tuple[int | None, Iterator[int]]] = [(None, iter(successors))]
    while path:
        node, targets = path[-1]
        for target in targets:
            if target in unvisited:
                unvisited.remove(target)
                places[target] = len(unfinished)
                starts.append(len(unfinished))
                unfinished.append(target)
                path.append((target, iter(successors[target])))
                break
            if target in places:  # a cycle
                while starts[-1] > places[target]:
                    starts.pop()
        else:
            path.pop()
            if node is not None and starts[-1] == places[node]:
                component = unfinished[starts[-1] :]
                del unfinished[starts.pop() :]
                for member in component:
                    del places[member]
                yield component
