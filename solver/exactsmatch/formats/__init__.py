"""From text to graphs: a file for each format, and the table of them all.

Patterns here repeat a group as `(?>(?:...)*)`, and never possessively, which Python gets wrong
before 3.11.5.
"""

import pickle
from collections.abc import Iterator
from typing import cast

from ..errors import GraphError, InputError, check_limit
from ..graph import Family, Graph
from ..limits import MAX_GRAPH_CHARACTERS, MAX_NAME_CHARACTERS, MAX_NODES
from . import blocks, mrp, sdp
from .camr import text as camr_text
from .camr import tuples as camr_tuples
from .entry import Entry, Format
from .mrs import files as mrs_files
from .mrs import reader as mrs
from .penman import reader as amr
from .penman import repair, triple_lists

# Where two formats see as many graphs in a file, the earlier one reads it.
FORMATS = {
    "dmrs-json": Format(Family.MRS, mrs_files.count_dmrs_json, mrs_files.split_json, mrs.read_dmrs),
    "eds-json": Format(Family.MRS, mrs_files.count_eds_json, mrs_files.split_json, mrs.read_eds),
    "mrp": Format(None, mrp.count, mrp.split, mrp.read),
    "dmrs": Format(Family.MRS, mrs_files.count_dmrs, mrs_files.split_dmrs, mrs.read_dmrs),
    "eds": Format(Family.MRS, mrs_files.count_eds, mrs_files.split_eds, mrs.read_eds),
    "simplemrs": Format(Family.MRS, mrs_files.count_mrs, mrs_files.split_mrs, mrs.read_mrs),
    "sdp": Format(Family.SDP, sdp.count, sdp.split, sdp.read),
    "camr-tuples": Format(
        Family.CAMR, camr_tuples.count, camr_tuples.split, camr_tuples.read, camr_tuples.faults
    ),
    "camr": Format(Family.CAMR, camr_text.count, camr_text.split, camr_text.read),
    "penman": Format(Family.AMR, amr.count, blocks.split, amr.read, amr.faults),
}
Source = str | list[list[str | int | float | None]]
TRIPLES = "triples"
_READERS = {name: format.read for name, format in FORMATS.items()} | {TRIPLES: triple_lists.read}


def read_graph(entry: Entry, gold: Graph | None = None, repairing: bool = False) -> Graph:
    """A prediction borrows from its `gold` graph what that says about the sentence."""
    if entry.parsed and gold is None:
        return cast(Graph, pickle.loads(entry.parsed))
    try:
        if entry.fault:
            raise GraphError(entry.fault, line=entry.line, column=1)
        check_limit(entry.size, MAX_GRAPH_CHARACTERS, "characters in one graph", entry.line)
        check_limit(len(entry.id or ""), MAX_NAME_CHARACTERS, "characters in an id", entry.line)
        if repairing and entry.format == "penman":
            graph = repair.read(entry)
        else:
            graph = _READERS[entry.format](entry, gold)
        check_limit(len(graph.names), MAX_NODES, "nodes in one graph", entry.line)
        if entry.size > MAX_NAME_CHARACTERS or entry.format == TRIPLES:
            _check_names(graph, entry.line)
    except InputError as error:
        entry.locate(error)
        raise
    return graph


def _check_names(graph: Graph, line: int) -> None:
    roles = [role for _, role, _ in (*graph.edges, *graph.attributes)]
    for kind, names in ("variable", graph.names), ("concept", graph.concepts), ("role", roles):
        longest = max(map(len, names), default=0)
        check_limit(longest, MAX_NAME_CHARACTERS, f"characters in a {kind}", line)


def faults_of(entry: Entry) -> Iterator[InputError]:
    """All that can be told to be wrong with a graph."""
    try:
        read_graph(entry)
    except InputError as first:
        find_all = FORMATS[entry.format].faults if entry.format in FORMATS else None
        searchable = isinstance(first, GraphError) and not entry.fault
        found = list(find_all(entry)) if find_all and searchable else []
        for fault in found:
            entry.locate(fault)
        yield from found or [first]


def source_of(entry: Entry) -> Source:
    """The graph as it was given, or as text if it is a list of something other than triples."""
    if entry.format == "camr-tuples" and not entry.fault:
        return "\n".join(rows for _, rows in entry.body)
    if isinstance(entry.body, str):
        return entry.body.strip("\n")
    is_table = all(
        isinstance(row, list | tuple)
        and all(
            isinstance(cell, str | int | float | None) and not isinstance(cell, bool)
            for cell in row
        )
        for row in entry.body
    )
    return cast(Source, entry.body) if is_table else str(entry.body)
