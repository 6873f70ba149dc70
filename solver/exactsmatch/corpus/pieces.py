"""Takes material out of its containers: files, tables and lists."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import pydantic_core

from ..errors import InputError, quote
from ..formats.text import read_text
from .inputs import Material, is_file, not_a_graph
from .rows import (
    ID_FIELDS,
    SENTENCE_FIELDS,
    Row,
    field_among,
    graph_fields,
    is_graph,
    is_json_graph,
    rows_of,
)


class Piece(NamedTuple):
    """One graph, or a whole file of them, with what its container says about it."""

    content: str | Sequence[Any]  # text, or triples
    is_whole_file: bool = False
    file: str | None = None
    row: int | None = None
    id: str | None = None
    sentence: str = ""
    fault: str | None = None


class Unpacker:
    """Unpacks one corpus, whose tables have their graphs in `field`.

    Unless it is `required`, a table may lack that field and have its graphs in one other.
    """

    def __init__(self, field: str | None, required: bool = True) -> None:
        self.field, self.required = field, required
        self.found_field = False
        self.chose_among_fields = False

    def pieces(self, material: Material) -> list[Piece]:
        if isinstance(material, str):
            return self._of_text(material)
        if all(isinstance(item, str) for item in material):
            return list(map(_piece, material))
        pieces: list[Piece] = []
        rows = [Row(None, item) for item in material if not is_file(item)]
        from_rows = self._of_rows(rows)
        for item in material:
            if is_file(item):
                pieces += self._of_text(item["text"], item["file"], item.get("id"))
            else:
                pieces.append(next(from_rows))
        return pieces

    def _of_text(self, text: str, file: str | None = None, name: str | None = None) -> list[Piece]:
        try:
            rows = rows_of(text, self.field)
            if rows is None:
                return [Piece(text, is_whole_file=True, file=file, id=name)]
            if len(rows) == 1 and self._maps_ids_to_graphs(only := rows[0].value):
                rows = [Row(rows[0].line, {"id": key, "graph": only[key]}) for key in only]
            return [piece._replace(file=file) for piece in self._of_rows(rows)]
        except InputError as error:
            error.file = file
            raise

    def _maps_ids_to_graphs(self, value: object) -> bool:
        if not isinstance(value, dict) or self.field in value or field_among(value, ID_FIELDS):
            return False
        return len(value) > 1 and 2 * sum(map(is_graph, value.values())) > len(value)

    def _of_rows(self, rows: list[Row]) -> Iterator[Piece]:
        records = [row.value for row in rows if _is_record(row.value)]
        # A stray object among plain graphs is a bad graph, and does not make the list a table.
        is_table = 2 * len(records) >= sum(row.value is not None for row in rows) and records
        field = self._graph_field(records, rows) if is_table else "graph"
        names = {name for record in records for name in record} - {field}
        id_field, sentence_field = (
            field_among(sorted(names, key=str), usual) for usual in (ID_FIELDS, SENTENCE_FIELDS)
        )
        for line, value, fault in rows:
            if not _is_record(value):
                yield _piece(value)._replace(row=line)
                continue
            piece = _piece(value.get(field))
            if fault or field not in value:
                piece = Piece("", fault=fault or f"the row has no field {quote(field)}")
            sentence = value.get(sentence_field)
            yield piece._replace(
                row=line,
                id=_as_id(value.get(id_field)),
                sentence=sentence if isinstance(sentence, str) else "",
            )

    def _graph_field(self, records: list[dict[str, Any]], rows: list[Row]) -> str:
        names = list(dict.fromkeys(name for record in records for name in record))
        if set(names) - {"id", "sentence"} == {"graph"} and self.field != "sentence":
            self.found_field |= self.field == "graph"
            return "graph"
        holding = graph_fields(records)
        if self.field in names:
            self.found_field = True
            self.chose_among_fields |= holding != [self.field]
            return self.field
        listed = ", ".join(map(quote, names[:12]))
        if self.field and self.required:
            raise InputError(f"there is no field {quote(self.field)}; the rows have {listed}")
        if len(holding) > 1:
            raise InputError(
                f"several fields hold graphs ({', '.join(map(quote, holding[:12]))}); choose one "
                "with the field option (--field), or for gold with gold_field (--gold-field)"
            )
        if holding:
            return holding[0]
        if rows[0].line is None:  # in a list each item fails alone
            return "graph"
        raise InputError(f"this looks like a table, and none of its fields holds graphs: {listed}")


def _is_record(value: object) -> bool:
    return isinstance(value, dict) and value.keys() != {"unusable"} and not is_json_graph(value)


def _piece(graph: object) -> Piece:
    try:
        if isinstance(graph, str):
            return Piece(read_text(graph))
        if isinstance(graph, dict):
            if graph.keys() == {"unusable"}:
                return Piece("", fault=str(graph["unusable"]))
            return Piece(pydantic_core.to_json(graph).decode())
    except InputError as error:
        return Piece("", fault=error.cause)
    except ValueError as error:
        return Piece("", fault=f"this graph is not JSON: {error}")
    return Piece(graph) if isinstance(graph, Sequence) else Piece("", fault=not_a_graph(graph))


def _as_id(value: object) -> str | None:
    """A data frame with a gap in its ids writes the others as 1.0, 2.0 and NaN."""
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else None if value != value else str(value)
    return None if value is None else str(value).strip() or None
