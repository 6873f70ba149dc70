"""Reads the rows of JSON lines, JSON lists, CSV and TSV that have a graph in one field."""

import contextlib
import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from ..errors import InputError, at_most, quote
from ..formats import FORMATS, records
from ..limits import MAX_CORPUS_BYTES, MAX_GRAPHS
from .inputs import has_nodes
from .recognition import SAMPLE_CHARACTERS, holds_graph

ID_FIELDS = ("id", "sid", "sentid", "sentenceid", "sntid", "graphid", "amrid", "itemid", "uid")
SENTENCE_FIELDS = ("sentence", "snt", "sent", "text", "source", "src", "input")
GRAPH_FIELDS = ("amr", "graph", "penman", "pred", "prediction", "gold", "output")
_ROWS_SNIFFED, _ROWS_SEARCHED = 20, 200
_VOTES = 9
_JSON_START = re.compile(
    records.LEADING_COMMENTS + r'(?:\{\s*+"|\[\s*+(?:["\[{]|null|NaN)|"|null\n)'
)
# A quoted graph that JSON could not hold: it has a doubled quotation mark, or a line break.
_CSV_GRAPH = re.compile(r'^"[(#][^"\\\n]*+(?:""|\n)', re.MULTILINE)
_GRAPHS_START = re.compile(r"\s*+(?:[(\[{]|#\s*+::|#\S*+\n|dmrs\b)")
_COLUMN_NAME = re.compile(r"#? ?\w[\w .:()/-]{0,60}")


class TableRow(NamedTuple):
    """A row of a table, or an item of a list."""

    line: int | None  # None in a list that was never a file
    value: object  # fields by name, or the graph itself
    fault: str | None = None


def rows_of(text: str, field: str | None) -> list[TableRow] | None:
    """The rows of `text`, or None if it is no table."""
    start = text[:SAMPLE_CHARACTERS]
    layout = _one_column(start, field)
    if not layout and _JSON_START.match(start) and _is_json_table(text):
        found: Iterable[TableRow] = map(_json_row, records.json_values(text))
    elif layout := layout or _several_columns(start):
        found = _delimited_rows(text, layout)
    else:
        return None
    return at_most(MAX_GRAPHS, "rows", found)


def is_json_graph(value: object) -> bool:
    """Whether it is a graph in one of the JSON formats, and not a row that holds one."""
    if not isinstance(value, dict):
        return False
    in_mrp = "framework" in value or "flavor" in value
    return has_nodes(value) or (in_mrp and not any(map(is_graph, value.values())))


def is_graph(value: object) -> bool:
    """Whether a value is a graph: triples, a graph in JSON, or text that holds one."""
    if isinstance(value, list | tuple):
        return bool(value) and isinstance(value[0], list | tuple) and len(value[0]) == 3
    return (
        holds_graph(value)
        if isinstance(value, str)
        else isinstance(value, dict) and "nodes" in value
    )


def graph_fields(rows: Sequence[dict[str, object]]) -> list[str]:
    """The fields that hold graphs."""
    searched = rows[:: len(rows) // _ROWS_SEARCHED + 1]
    for some in searched, rows:
        names = dict.fromkeys(name for row in some for name in row)
        counts = dict.fromkeys(names, 0)
        for row in some:
            for name, value in row.items():
                # One graph settles it, except in a sentence, which may just say "(and/or)".
                if not counts[name] or _plain(name) in SENTENCE_FIELDS:
                    counts[name] += is_graph(value)
        found = [name for name, count in counts.items() if count]
        certain = [
            name
            for name in found
            if _plain(name) not in SENTENCE_FIELDS or 2 * counts[name] > len(some)
        ]
        if found:
            return certain or found
    return []


def field_among(names: Iterable[str], usual: Sequence[str]) -> str | None:
    """The name that is the earliest of the `usual` ones, however it is spelled."""
    spellings = {_plain(name): name for name in names}
    return next((spellings[name] for name in usual if name in spellings), None)


def _plain(name: object) -> str:
    return re.sub(r"[\W_]", "", str(name).lower())


def _is_json_table(text: str) -> bool:
    """Rows that hold a graph outvote graphs that stand alone, in JSON or not."""
    if any(one.resembles_json and one.resembles_json(text) for one in FORMATS.values()):
        return False
    holding = alone = neither = 0
    with contextlib.suppress(InputError):
        for found in islice(records.json_values(text), 10 * _ROWS_SEARCHED):
            if found.fault:  # a broken line that starts like JSON is no evidence either way
                alone += not found.text.lstrip().startswith(("{", '"'))
            elif is_json_graph(found.value):
                alone += 1
            elif any(
                map(
                    is_graph,
                    found.value.values() if isinstance(found.value, dict) else [found.value],
                )
            ):
                holding += 1
            else:
                neither += 1
            if holding + alone == _VOTES:
                break
    return holding > alone or (neither > 0 and not alone)


def _json_row(found: records.JsonValue) -> TableRow:
    return TableRow(
        found.line, {"id": found.salvaged_id()} if found.fault else found.value, found.fault
    )


class _Layout(NamedTuple):
    delimiter: str
    names: list[str]
    skipped: int  # the rows above the first graph's: a title and the header


def _one_column(start: str, field: str | None) -> _Layout | None:
    first_line, line_end, _ = start.partition("\n")
    if not line_end:
        return None  # one word with no rows below it is more likely a file's name
    name = first_line.strip('" ')
    # A data frame calls a column that has no name 0.
    if name in (field, "0") or name.lower() in GRAPH_FIELDS:
        return _Layout("\t", [name], 1)
    has_quoted_graphs = bool(_CSV_GRAPH.search(start))
    if has_quoted_graphs and name[:1] in ("(", "#", "") and "\t" not in name:
        return _Layout("\t", ["graph"], 0)
    is_header = re.fullmatch(r"\w+", name) and (
        has_quoted_graphs or start.startswith(f'{name}\n"(')
    )
    return _Layout("\t", [name], 1) if is_header else None


def _several_columns(start: str) -> _Layout | None:
    first_line = start.partition("\n")[0]
    has_own_columns = (one.is_table and one.count(first_line) for one in FORMATS.values())
    if _GRAPHS_START.match(start) or any(has_own_columns):
        return None
    for delimiter in "\t,;":
        rows: list[list[str]] = []
        with contextlib.suppress(csv.Error):
            rows.extend(islice(csv.reader(io.StringIO(start), delimiter=delimiter), _ROWS_SNIFFED))
        before_graphs = _first_of_two_columns(rows)
        first_column = [*rows[0][:1], *before_graphs] if before_graphs else []
        if first_column and all(re.fullmatch(r"\S*\d\S*", cell) for cell in first_column):
            return _Layout(delimiter, ["id", "graph"], 0)
        if layout := _with_header(rows, delimiter):
            return layout
        # Prose before a graph often ends in a comma, but never in a tab.
        if before_graphs and delimiter == "\t":
            return _Layout(delimiter, ["sentence", "graph"], 0)
    return None


def _with_header(rows: list[list[str]], delimiter: str) -> _Layout | None:
    for index, row in enumerate(rows):
        if any(map(holds_graph, row)):
            break
        names = [cell.strip() for cell in row]
        while names and not names[-1]:
            names.pop()
        # A data frame leaves the name of its index empty.
        written = names[1:] if names[:1] == [""] else names
        if len(names) > 1 and all(map(_COLUMN_NAME.fullmatch, written)):
            below = [cells for cells in rows[index + 1 :] if any(cells)]
            fitting = [cells for cells in below if len(cells) == len(row)]
            has_graphs = any(holds_graph(cell) for cells in fitting for cell in cells)
            is_table = has_graphs or field_among(names, GRAPH_FIELDS)
            if 2 * len(fitting) >= len(below) and is_table and not names[0].isdigit():
                return _Layout(delimiter, names, index + 1)
    return None


def _first_of_two_columns(rows: list[list[str]]) -> list[str]:
    """Its cells, if most rows are an id or a sentence and then a graph. Otherwise none."""
    filled = [row for row in rows if any(row)]
    pairs = [row for row in filled if len(row) == 2 and row[0] and not holds_graph(row[0])]
    has_graphs = any(
        cell.lstrip().startswith(("(", "#")) and holds_graph(cell) for _, cell in pairs
    )
    return [first for first, _ in pairs] if has_graphs and 2 * len(pairs) > len(filled) else []


def _delimited_rows(text: str, layout: _Layout) -> Iterator[TableRow]:
    width = len(layout.names)
    if len(set(layout.names)) < width:
        raise InputError("two columns have the same name", line=layout.skipped)
    for line, cells in islice(_cells(text, layout), layout.skipped, None):
        # With one column, an empty line is a row whose graph is missing.
        if any(map(str.strip, cells)) or width == 1:
            misfit = any(map(str.strip, cells[width:]))
            fault = f"the row has {len(cells)} cells, and the table {width} columns"
            yield TableRow(
                line, dict(zip(layout.names, cells, strict=False)), fault if misfit else None
            )


def _cells(text: str, layout: _Layout) -> Iterator[tuple[int, list[str]]]:
    """Each row's first line and its cells."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CORPUS_BYTES))
    lines = text.rstrip("\n").split("\n")
    if layout.delimiter == "\t" and not _has_cells_over_lines(lines, len(layout.names)):
        # Much TSV is not quoted, and a sentence's quotation mark must not swallow the next row.
        yield from enumerate((records.cells_of(line, "\t") for line in lines), 1)
        return
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=layout.delimiter, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        cause = f"the quotation marks of this row are wrong ({error}): {quote(lines[line - 1])}"
        raise InputError(cause, line=line) from None


def _has_cells_over_lines(lines: list[str], width: int) -> bool:
    """Whether a quoted cell is left open on a line that is, or is followed by, part of a row."""
    return any(
        line.count('"') % 2
        and line.rpartition("\t")[2].startswith('"')
        and (width == 1 or min(line.count("\t"), following.count("\t")) < width - 1)
        for line, following in pairwise(lines)
    )
