"""Writes graphs that were taken from corpora into a file that reads back the same."""

import contextlib
import json
from collections.abc import Sequence

from ..corpus.pieces import Piece
from ..corpus.recognition import recognise, sample_of
from ..corpus.splitting import one_graph
from ..errors import InputError
from ..formats import DEFAULT_FORMAT
from ..formats.blocks import with_id
from ..formats.format import Format
from ..formats.reading import WrittenGraph, read_graph
from ..frameworks import framework_of
from ..graph import Graph
from ..metrics import GENERAL_METRIC
from ..metrics.metric import WrittenTriple
from ..metrics.rules import standard_rules
from ..scoring.matched_triples import written


def file_of(graphs: Sequence[tuple[str | None, WrittenGraph | None]]) -> str:
    """Each graph comes after its sentence's id, and is None if the sentence has none.

    The file is in the graphs' own format where that can hold them all, and otherwise JSON lines.
    """
    texts = [(name, _as_text(graph)) for name, graph in graphs]
    present = [text for _, text in texts if text]
    format = (recognise(sample_of(present)) if present else None) or DEFAULT_FORMAT
    blocks = [
        with_id(name, text) if format.is_bracketed else text
        for name, text in texts
        if text is not None
    ]
    plain = "".join(f"{block}\n\n" for block in blocks)
    ids = _ids_in(plain, format)
    if len(ids) == len(graphs) and all(
        name in (None, found) or (format.is_bracketed and found)
        for (name, _), found in zip(graphs, ids, strict=True)
    ):
        return plain
    rows = ({"id": name, "graph": graph} for name, graph in graphs)
    return "".join(json.dumps(row, ensure_ascii=False, default=str) + "\n" for row in rows)


def _as_text(graph: WrittenGraph | None) -> str | None:
    """None for triples that text cannot hold, as when they are not connected."""
    if graph is None or isinstance(graph, str):
        return graph or ""
    try:
        wanted = read_graph(one_graph(Piece(graph), DEFAULT_FORMAT))
    except InputError:
        return ""  # it scores nothing either way
    write = DEFAULT_FORMAT.write_triples
    assert write
    with contextlib.suppress(InputError):
        text = write(graph, wanted.names[wanted.tops[0]])
        if _triples(read_graph(one_graph(Piece(text), DEFAULT_FORMAT))) == _triples(wanted):
            return text
    return None


def _triples(graph: Graph) -> set[WrittenTriple]:
    triples = GENERAL_METRIC.triples(graph, standard_rules(framework_of(graph)))
    return {written(triples, triple) for triple in triples.items}


def _ids_in(text: str, format: Format) -> list[str | None]:
    try:
        return [entry.id for entry in format.split(text, format.name)]
    except InputError:
        return []
