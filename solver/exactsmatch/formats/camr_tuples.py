"""The tuple files of the Chinese AMR parsing tasks: one arc a row, in ten columns."""

import re
from collections.abc import Iterator

from ..errors import GraphError, InputError, quote
from ..graph import FunctionWord, Graph
from .camr import Builder, sentence_id
from .entry import Entry
from .labels import role_label

COLUMNS = (
    "sid",
    "nid1",
    "concept1",
    "coref1",
    "rel",
    "rid",
    "ralign",
    "nid2",
    "concept2",
    "coref2",
)
_HEADERS = ("sid", "句子编号")
_NOTHING = ("-", "")
_HEADER = re.compile(r"^(?=.*\bnid1\b)(?=.*\bconcept1\b).*", re.MULTILINE | re.IGNORECASE)
# A sentence id, a node id and at least five more cells, however they are separated.
_ROW = re.compile(
    r'^ *+"?(?:句子编号|[^\s(#:,;]++[\t ,;]++"?[xX]\d\w*+"?(?:[\t ,;]++[^\s,;]++){5})', re.MULTILINE
)
# Consecutive rows that start with the same cell.
_RUN = re.compile(r"^[^\S\n]*+(\S++).*+(?:\n\1\t.*+)*+", re.MULTILINE)


def recognise(start: str) -> object:
    return _ROW.search(start) or _HEADER.search(start)


def split(text: str, format: str) -> Iterator[Entry]:
    """A body is a sentence's runs of rows, each with its line: a sorted sheet scatters them."""
    sentences: dict[str, list[tuple[int, str]]] = {}
    line, counted = 1, 0
    for run in _RUN.finditer(text, _first_row(text)):
        line += text.count("\n", counted, run.start())
        counted = run.start()
        sid = run[1].strip('"')
        if sid.lower() in _HEADERS or sid.startswith("#") or not sid:
            continue
        if not sentences and "\t" not in run[0] and len(run[0].split()) != len(COLUMNS):
            cause = f"expected {len(COLUMNS)} columns separated by tabs, found {quote(run[0])}"
            raise InputError(cause, line=line, column=1)
        sentences.setdefault(sentence_id(sid), []).append((line, run[0]))
    for sid, runs in sentences.items():
        yield Entry(format, runs, runs[0][0], sid, sum(len(rows) for _, rows in runs))


def _first_row(text: str) -> int:
    """Where the rows start: after the header, if there is one, and any title above it."""
    header = _HEADER.search(text, 0, 4096)
    if not header or re.search(r"\t\W*x\d", text[: header.start()]):
        return 0
    if tuple(header[0].lower().replace('"', "").split()) != COLUMNS:
        cause = f"expected these columns, in this order and separated by tabs: {' '.join(COLUMNS)}"
        raise InputError.at(cause, text, header.start())
    return header.end()


def read(entry: Entry, gold: Graph | None) -> Graph:
    builder = Builder()
    for first_line, rows in entry.body:
        tidy = " " not in rows and '"' not in rows and "\xa0" not in rows and "\u3000" not in rows
        for line, row in enumerate(rows.lower().split("\n"), first_line):
            cells = row.split("\t")
            if not tidy or len(cells) != len(COLUMNS) or "" in cells:
                cells = _clean_cells(row, line)
            _add_row(builder, cells, row, line)
    if not builder.nodes:
        raise GraphError("there is no graph", line=entry.line, column=1)
    return builder.finish(gold.length if entry.length is None and gold else entry.length)


def _clean_cells(row: str, line: int) -> list[str]:
    cells = [cell.strip() for cell in row.split("\t")] if "\t" in row else row.split()
    # Spreadsheets quote cells, but a concept can also be a quotation mark.
    cells = [
        cell[1:-1].replace('""', '"') if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell
        for cell in cells
    ]
    while len(cells) > len(COLUMNS) and not cells[-1]:
        cells.pop()
    if len(cells) != len(COLUMNS):
        cause = f"expected {len(COLUMNS)} columns separated by tabs, found {len(cells)}"
        raise GraphError(cause, line=line, column=1)
    for node in (1, 7):
        if cells[node] not in _NOTHING and not cells[node + 1]:
            raise _fault(f"the node {quote(cells[node])} has no concept", row, line, node + 1)
    return [cell or "-" for cell in cells]


def _add_row(builder: Builder, cells: list[str], row: str, line: int) -> None:
    _, id1, concept1, coref1, relation, word_id, word, id2, concept2, coref2 = cells
    role = role_label(relation)
    names_root = role == ":top" and concept1 == "root"
    source = None if names_root or id1 == "-" else builder.node(id1, concept1)
    target = None if id2 == "-" else builder.node(id2, concept2)
    if coref1 != "-" and source is not None:
        builder.corefs[source, coref1] = None
    if coref2 != "-" and target is not None:
        builder.corefs[target, coref2] = None
    if relation == "-":
        return
    if role == ":":
        raise _fault("the role has no name", row, line, 4)
    if target is None:
        raise _fault("the role has no target", row, line, 7)
    if names_root:
        builder.tops.append(target)
    elif source is None:
        raise _fault("the role has no source", row, line, 1)
    else:
        builder.edges.append((source, role, target))
        if word_id != "-" or word != "-":
            builder.function_words.append(FunctionWord(builder.edges[-1], word, word_id))


def _fault(cause: str, row: str, line: int, cell: int) -> GraphError:
    column = sum(len(before) + 1 for before in row.split("\t")[:cell]) + 1
    return GraphError(f"{cause} ({COLUMNS[cell]})", line=line, column=column)
