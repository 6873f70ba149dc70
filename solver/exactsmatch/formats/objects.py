"""Graphs that other libraries hold as objects."""

from collections.abc import Mapping

import penman

from .penman import objects

OBJECT_TYPES = (penman.Graph, penman.Tree)
type GraphObject = penman.Graph | penman.Tree


class DescribedTriples(list[object]):
    """Triples with their graph's metadata. In JSON, and so in a hash, they are just the list."""

    metadata: Mapping[str, str]


def as_plain_value(graph: GraphObject) -> str | dict[str, object]:
    """The graph as text, or as a table's row with its id, its sentence and its triples."""
    if isinstance(graph, penman.Tree):
        return objects.text_of(graph)
    triples = DescribedTriples(objects.triples_of(graph))
    triples.metadata = graph.metadata
    return {
        "id": graph.metadata.get("id"),
        "sentence": graph.metadata.get("snt") or graph.metadata.get("tok"),
        "graph": triples,
    }
