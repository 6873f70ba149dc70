"""Writes graphs that were taken from corpora into a file that reads back the same."""

import contextlib
import json
from collections.abc import Sequence

from ..corpus.pieces import Piece
from ..corpus.recognition import BRACKETED, recognise, sample_of
from ..corpus.splitting import one_graph
from ..errors import InputError
from ..formats import FORMATS, Source, read_graph
from ..formats.blocks import head_of
from ..formats.penman import objects as penman_objects
from ..graph import Graph
from ..metrics.rules import Rules
from ..metrics.smatch import smatch
from ..scoring.matching import written
from ..scoring.results import WrittenTriple

_NO_GRAPH = "()"  # invalid, so it scores nothing and holds its sentence's place


def file_of(graphs: Sequence[tuple[str | None, Source | None]]) -> str:
    """Each graph comes after its sentence's id, and is None if the sentence has none.

    The file is in the graphs' own format where that can hold them all, and otherwise JSON lines.
    """
    texts = [(name, _as_text(graph)) for name, graph in graphs]
    present = [text for _, text in texts if text]
    format = (recognise(sample_of(present)) if present else None) or "penman"
    blocks = [_block(name, text, format) for name, text in texts if text is not None]
    plain = "".join(f"{block}\n\n" for block in blocks)
    ids = _ids_in(plain, format)
    if len(ids) == len(graphs) and all(
        name in (None, found) or (format in BRACKETED and found)
        for (name, _), found in zip(graphs, ids, strict=True)
    ):
        return plain
    rows = ({"id": name, "graph": graph} for name, graph in graphs)
    return "".join(json.dumps(row, ensure_ascii=False, default=str) + "\n" for row in rows)


def _as_text(graph: Source | None) -> str | None:
    """None for triples that PENMAN cannot hold, as when they are not connected."""
    if graph is None or isinstance(graph, str):
        return graph or ""
    try:
        wanted = read_graph(one_graph(Piece(graph), "penman"))
    except InputError:
        return ""  # it scores nothing either way
    with contextlib.suppress(InputError):
        text = penman_objects.text_of_triples(graph, wanted.names[wanted.tops[0]])
        if _triples(read_graph(one_graph(Piece(text), "penman"))) == _triples(wanted):
            return text
    return None


def _triples(graph: Graph) -> set[WrittenTriple]:
    triples = smatch(graph, Rules())
    return {written(triples, triple) for triple in triples.items}


def _block(name: str | None, text: str, format: str) -> str:
    if format not in BRACKETED:
        return text
    head = head_of(text)
    comment = f"# ::id {name}\n" if name and "::id" not in head else ""
    return comment + (text if len(head) < len(text) else f"{text}\n{_NO_GRAPH}".lstrip())


def _ids_in(text: str, format: str) -> list[str | None]:
    try:
        return [entry.id for entry in FORMATS[format].split(text, format)]
    except InputError:
        return []
