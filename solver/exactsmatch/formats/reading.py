"""Reads an entry in whatever format it has, within the limits."""

import pickle
from collections.abc import Iterator
from typing import cast

from ..errors import GraphError, InputError, check_limit
from ..graph import Graph
from ..limits import MAX_GRAPH_CHARACTERS, MAX_NAME_CHARACTERS, MAX_NODES
from . import format_of
from .entry import Entry

WrittenGraph = str | list[list[str | int | float | None]]


def read_graph(entry: Entry, gold: Graph | None = None, repairing: bool = False) -> Graph:
    """Parse an entry, or raise a `GraphError` or a `LimitError` with its place in the corpus.

    A prediction borrows from its `gold` graph what that says about the sentence.
    """
    if entry.parsed and gold is None:
        return cast(Graph, pickle.loads(entry.parsed))
    try:
        if entry.fault:
            raise GraphError(entry.fault, line=entry.line, column=1)
        check_limit(entry.size, MAX_GRAPH_CHARACTERS, "characters in one graph", entry.line)
        check_limit(len(entry.id or ""), MAX_NAME_CHARACTERS, "characters in an id", entry.line)
        format = format_of(entry)
        if repairing and format.repairing:
            graph = format.repairing.read(entry)
        else:
            graph = format.read(entry, gold)
        check_limit(len(graph.names), MAX_NODES, "nodes in one graph", entry.line)
        if entry.size > MAX_NAME_CHARACTERS or entry.triples is not None:
            _check_names(graph, entry.line)
    except InputError as error:
        entry.locate(error)
        raise
    return graph


def _check_names(graph: Graph, line: int) -> None:
    roles = [role for _, role, _ in (*graph.edges, *graph.attributes)]
    for kind, names in ("variable", graph.names), ("concept", graph.concepts), ("role", roles):
        if len("".join(names)) > MAX_NAME_CHARACTERS:  # which is far quicker to rule out
            check_limit(max(map(len, names)), MAX_NAME_CHARACTERS, f"characters in a {kind}", line)


def faults_of(entry: Entry) -> Iterator[InputError]:
    """All that can be told to be wrong with a graph."""
    try:
        read_graph(entry)
    except InputError as first:
        find_all = format_of(entry).faults
        searchable = isinstance(first, GraphError) and not entry.fault
        found = list(find_all(entry)) if find_all and searchable else []
        for fault in found:
            entry.locate(fault)
        yield from found or [first]


def source_of(entry: Entry) -> WrittenGraph:
    """The graph as it was given, or as text if it is a list of something other than triples."""
    if entry.triples is None:
        return "\n".join(passage.text for passage in entry.passages) or entry.text.strip("\n")
    is_table = all(
        isinstance(row, list | tuple)
        and all(
            isinstance(cell, str | int | float | None) and not isinstance(cell, bool)
            for cell in row
        )
        for row in entry.triples
    )
    return cast(WrittenGraph, entry.triples) if is_table else str(entry.triples)
