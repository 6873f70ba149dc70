"""From text to graphs: a file for each format, and the table of them all."""

import pickle
from typing import cast

from ..errors import GraphError, check_limit
from ..graph import Family, Graph
from ..limits import MAX_GRAPH_CHARACTERS, MAX_NODES
from . import amr, blocks, camr_text, camr_tuples, mrp, mrs, repair, sdp, triple_lists
from .entry import Entry, Format

# The first that recognises a file reads it.
FORMATS = {
    "dmrs-json": Format(Family.MRS, mrs.recognise_dmrs_json, mrs.split_dmrs_json, mrs.read_dmrs),
    "mrp": Format(None, mrp.recognise, mrp.split, mrp.read),
    "dmrs": Format(Family.MRS, mrs.recognise_dmrs, mrs.split_dmrs, mrs.read_dmrs),
    "eds": Format(Family.MRS, mrs.recognise_eds, mrs.split_eds, mrs.read_eds),
    "sdp": Format(Family.SDP, sdp.recognise, sdp.split, sdp.read),
    "camr-tuples": Format(Family.CAMR, camr_tuples.recognise, camr_tuples.split, camr_tuples.read),
    "camr": Format(Family.CAMR, camr_text.recognise, camr_text.split, camr_text.read),
    "penman": Format(Family.AMR, lambda start: True, blocks.split, amr.read),
}
Source = str | list[list[str | int | float | None]]
TRIPLES = "triples"
_READERS = {name: format.read for name, format in FORMATS.items()} | {TRIPLES: triple_lists.read}


def read_graph(entry: Entry, gold: Graph | None = None, repairing: bool = False) -> Graph:
    """A prediction borrows from its `gold` graph what it does not say about the sentence."""
    if entry.parsed:
        return cast(Graph, pickle.loads(entry.parsed))
    if entry.fault:
        raise GraphError(entry.fault, line=entry.line, column=1)
    check_limit(entry.size, MAX_GRAPH_CHARACTERS, "characters in one graph", entry.line)
    if repairing and entry.format == "penman":
        graph = repair.read(entry)
    else:
        graph = _READERS[entry.format](entry, gold)
    check_limit(len(graph.names), MAX_NODES, "nodes in one graph", entry.line)
    return graph


def source_of(entry: Entry) -> Source:
    """The graph as it was given."""
    if entry.format == "camr-tuples" and not entry.fault:
        return "\n".join(rows for _, rows in entry.body)
    return cast(Source, entry.body.strip("\n") if isinstance(entry.body, str) else entry.body)
