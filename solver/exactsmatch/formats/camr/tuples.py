"""The tuple files of the Chinese AMR parsing tasks: one arc a row, in ten columns."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ...errors import GraphError, InputError, quote
from ...graph import FunctionWord, Graph
from ..entry import Entry, Passage
from ..labels import role_label
from ..records import cells_of
from .nodes import ZERO_WIDTH_SPACE, Builder, sentence_id, sentence_of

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
_CHINESE_COLUMNS = (
    "句子编号",
    "节点编号1",
    "概念1",
    "同指节点1",
    "关系",
    "关系编号",
    "关系对齐词",
    "节点编号2",
    "概念2",
    "同指节点2",
)
_IN_ENGLISH = dict(zip(_CHINESE_COLUMNS, COLUMNS, strict=True))
_HEADER = re.compile(
    r"^(?=.*\b(?:nid1|节点编号1)\b)(?=.*\b(?:concept1|概念1)\b).*", re.MULTILINE | re.IGNORECASE
)
# A sentence id, a node id and at least five more cells, however they are separated.
_ROW = re.compile(
    r'^ *+"?[^\s(#:,;]++[\t ,;]++"?[xX]\d\w*+"?(?:[\t ,;]++[^\s,;]++){5}', re.MULTILINE
)
# Stands for the cells of a row that does not fit its header. `read_text` lets no such character in.
_MISFIT = "\0"
# Consecutive rows that start with the same cell.
_RUN = re.compile(r"^[^\S\n]*+(\S++).*+(?:\n\1\t.*+)*+", re.MULTILINE)


def count(sample: str) -> int:
    """About how many sentences a sample has."""
    rows = len(_ROW.findall(sample))
    # A sentence has about ten rows, and a table with other columns is known by its header alone.
    return max(sample.count(":top"), (rows + 9) // 10, 1) if rows or _headers(sample) else 0


def split(text: str, format: str) -> Iterator[Entry]:
    """The entries of a file. Each has its rows as passages, since a sorted sheet scatters them."""
    text = _in_usual_columns(text.replace(ZERO_WIDTH_SPACE, ""))
    sentences: dict[str, list[Passage]] = {}
    line, counted = 1, 0
    for run in _RUN.finditer(text):
        line += text.count("\n", counted, run.start())
        counted = run.start()
        sid = run[1].strip('"')
        if sid.startswith("#") or not sid:
            continue
        if not sentences and "\t" not in run[0] and len(run[0].split()) != len(COLUMNS):
            cause = f"expected {len(COLUMNS)} columns separated by tabs, found {quote(run[0])}"
            raise InputError(cause, line=line, column=1)
        sentences.setdefault(sentence_id(sid), []).append(Passage(line, run[0]))
    for sid, runs in sentences.items():
        size = sum(len(run.text) for run in runs)
        yield Entry(format=format, line=runs[0].line, size=size, passages=runs, id=sid)


def _headers(text: str) -> list[re.Match[str]]:
    """The header rows. Looking for their words first is far quicker than trying every line."""
    headers, end = [], 0
    words = "nid1", "NID1", "Nid1", "节点编号1"
    for offset in sorted(found.start() for word in words for found in re.finditer(word, text)):
        if offset >= end:
            start, end = text.rfind("\n", 0, offset) + 1, text.find("\n", offset)
            end = len(text) if end < 0 else end
            if header := _HEADER.match(text, start, end):
                headers.append(header)
    return headers


def _in_usual_columns(text: str) -> str:
    """The rows as their headers say to read them, on the same lines, without headers or title."""
    headers = _headers(text)
    if not headers:
        return text
    above = text[: headers[0].start()]
    pieces = [above if _ROW.search(above) else "\n" * above.count("\n")]
    for header, following in pairwise([*headers, None]):
        assert header
        rows = text[header.end() : following.start() if following else None]
        delimiter = next((one for one in "\t,;" if one in header[0]), " ")
        names = [name.strip().lower() for name in cells_of(header[0], delimiter)]
        names = [_IN_ENGLISH.get(name, name) for name in names]
        if any(names.count(name) != 1 for name in COLUMNS):
            if not rows.strip():
                continue  # the header below it counts
            cause = f"expected each of these columns once: {' '.join(COLUMNS)}"
            raise InputError.at(cause, text, header.start())
        if tuple(names) != COLUMNS or delimiter in ",;":
            order = list(map(names.index, COLUMNS))
            rows = "\n".join(
                _reordered(row, delimiter, order, len(names)) for row in rows.split("\n")
            )
        pieces.append(rows)
    return "".join(pieces)


def _reordered(row: str, delimiter: str, order: list[int], width: int) -> str:
    cells = cells_of(row, delimiter)
    if not any(map(str.strip, cells)) or row.startswith("#"):
        return ""
    if len(cells) <= max(order) or any(map(str.strip, cells[width:])):
        # Only its sentence can be told. That is enough to make the sentence invalid.
        sid = cells[order[0]] if order[0] < len(cells) else cells[0]
        return f"{sid.strip() or '-'}\t{_MISFIT}{len(cells)} of {width}"
    return "\t".join(cells[place] for place in order)


def read(entry: Entry, gold: Graph | None) -> Graph:
    """Parse a sentence's rows, or raise the fault of the first that is not well formed."""
    builder = Builder()
    for fault in _add_rows(builder, entry, is_gold=gold is None):
        raise fault
    if not builder.nodes:
        raise GraphError("there is no graph", line=entry.line, column=1)
    return builder.finish(sentence_of((), entry, gold), entry.format)


def faults(entry: Entry) -> Iterator[InputError]:
    """The fault of each row that is not well formed."""
    return _add_rows(Builder(), entry, is_gold=True)


def _add_rows(builder: Builder, entry: Entry, is_gold: bool) -> Iterator[GraphError]:
    """Add the rows that are well formed, and yield the faults of the others."""
    for first_line, rows in entry.passages:
        is_tidy = not (" " in rows or '"' in rows or "\xa0" in rows or "\u3000" in rows)
        for line, row in enumerate(rows.lower().split("\n"), first_line):
            cells = row.split("\t")
            try:
                if not is_tidy or len(cells) != len(COLUMNS) or not all(cells):
                    cells = _clean_cells(row, line, is_gold)
                _add_row(builder, cells, row, line)
            except GraphError as fault:
                yield fault


def _clean_cells(row: str, line: int, is_gold: bool) -> list[str]:
    cells = [cell.strip() for cell in row.split("\t")] if "\t" in row else row.split()
    # Spreadsheets quote cells, but a concept can also be a quotation mark.
    cells = [
        cell[1:-1].replace('""', '"') if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell
        for cell in cells
    ]
    while len(cells) > len(COLUMNS) and not cells[-1]:
        cells.pop()
    if _MISFIT in row:
        cause = f"the row does not have the header's columns: {row.partition(_MISFIT)[2]}"
        raise GraphError(cause, line=line, column=1)
    if len(cells) != len(COLUMNS):
        cause = f"expected {len(COLUMNS)} columns separated by tabs, found {len(cells)}"
        raise GraphError(cause, line=line, column=1)
    filled = [cell or "-" for cell in cells]
    for node in (1, 7):
        if filled[node] != "-" and not cells[node + 1]:
            if is_gold:
                raise _fault(f"the node {quote(cells[node])} has no concept", row, line, node + 1)
            filled[node + 1] = ""  # the node counts, and no gold concept is empty
    return filled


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
