"""Conditions on a well-formed graph that several frameworks share."""

from collections import Counter
from collections.abc import Iterable, Iterator

from ..errors import quote
from ..graph import Graph, components


def node_name(graph: Graph, node: int) -> str:
    """A node as a message names it, so that it can be found in the graph's text."""
    return f"{quote(graph.concepts[node])} (node {graph.names[node]})"


def disconnected(graph: Graph) -> Iterator[str]:
    """A message, unless the graph is in one piece."""
    parts = components(graph)
    if parts != 1:
        yield f"the graph has {parts} unconnected parts" if parts else "the graph has no nodes"


def repeated_roles(graph: Graph, roles: Iterable[tuple[int, str]]) -> Iterator[str]:
    """A message for each node and role that is listed more than once."""
    for (node, role), count in Counter(roles).items():
        if count > 1:
            yield f"{node_name(graph, node)} has {role[1:].upper()} {count} times"
