"""The tables of the SemEval 2014 and 2015 semantic dependency tasks."""

import re
from collections.abc import Iterator

from ..errors import GraphError, quote
from ..frameworks.sdp import NO_FRAME, SDP, TableParticulars
from ..graph import Graph, Notation, SourceSentence
from . import records
from .entry import Entry
from .format import Format
from .labels import role_label

FORM, LEMMA, POS, IS_TOP, PRED, FRAME = range(1, 7)
_FIRST_ARGUMENT: dict[str | None, int] = {"SDP 2014": 6, "SDP 2015": 7}
_HEADER = re.compile(r"^#SDP 201\d.*", re.MULTILINE)
# An id, perhaps with its first row, or a first row that has no id.
_START = re.compile(r"^#(\S++)(?:\s*+^1\t)?|^1\t", re.MULTILINE)
_FORM = re.compile(r"\n\d++\t([^\t\n]*+)")
_ROW = re.compile(r"^1(?!\tx\d)(?:\t[^\t\n]*+){3}\t *[+-] *\t *[+-](?!\S)", re.MULTILINE)


def count(sample: str) -> int:
    """How many first rows and headers a sample has."""
    return len(_ROW.findall(sample)) + len(_HEADER.findall(sample))


def split(text: str, format: str) -> Iterator[Entry]:
    """The entries of a file, each with the edition that the file's header names."""
    header = _HEADER.search(text)
    for entry in records.split_at(_START, _HEADER.sub("", text) if header else text, format):
        sentence = " ".join(_FORM.findall("\n" + entry.text))
        yield entry._replace(sentence=sentence, edition=header[0][1:9] if header else None)


def read(entry: Entry, _gold: Graph | None) -> Graph:
    """Parse a sentence's rows. The nodes are the tokens that are a top or have an arc."""
    lines = [
        (number, line.rstrip())
        for number, line in enumerate(entry.text.split("\n"), entry.line)
        if line.strip() and line[0] != "#"
    ]
    if not lines:
        raise GraphError("there is no graph", line=entry.line, column=1)
    rows = [line.split("\t") for _, line in lines]
    if " \t" in entry.text or "\t " in entry.text:
        rows = [[cell.strip() for cell in row] for row in rows]
    heads = [token for token, row in enumerate(rows) if row[PRED : PRED + 1] == ["+"]]
    # The 2015 format has a frame before the arguments.
    width = len(rows[0])
    first = _FIRST_ARGUMENT.get(entry.edition, width - len(heads))
    width = first + len(heads)
    for token, row in enumerate(rows):
        if (
            len(row) != width
            or first not in (6, 7)
            or row[0] != str(token + 1)
            or not _has_flags(row)
        ):
            raise GraphError(_fault(row, token, len(heads), width), line=lines[token][0], column=1)
    arcs = [
        (heads[column], cell, token)
        for token, row in enumerate(rows)
        for column, cell in enumerate(row[first:])
        if cell != "_"
    ]
    tops = [token for token, row in enumerate(rows) if row[IS_TOP] == "+"]
    used = sorted({*tops, *(arc[0] for arc in arcs), *(arc[2] for arc in arcs)})
    node = {token: number for number, token in enumerate(used)}
    names = [rows[token][0] for token in used]
    tokens = [row[FORM] for row in rows]
    properties = [(node[token], ":pos", rows[token][POS].lower()) for token in used]
    frames = [row[FRAME].lower() for row in rows] if first > FRAME else [NO_FRAME] * len(rows)
    properties += [(node[at], ":frame", frames[at]) for at in used if frames[at] != NO_FRAME]
    verbs = [(rows[at][0], frames[at]) for at in heads if rows[at][POS].startswith(("V", "v"))]
    return Graph(
        framework=SDP.name,
        names=names,
        concepts=[rows[at][FORM if rows[at][LEMMA] == "_" else LEMMA].lower() for at in used],
        tops=[node[token] for token in tops],
        edges=[(node[head], role_label(role), node[token]) for head, role, token in arcs],
        properties=properties,
        anchors=names,
        anchor_unit="tokens",
        sentence=SourceSentence(text=" ".join(tokens), tokens=tokens),
        notation=Notation(entry.format),
        particulars=TableParticulars(verbs),
    )


def _has_flags(row: list[str]) -> bool:
    return row[IS_TOP] in ("+", "-") and row[PRED] in ("+", "-")


def _fault(row: list[str], token: int, heads: int, width: int) -> str:
    if row[0] != str(token + 1):
        return f"expected token {token + 1}, found {quote(row[0])}"
    if len(row) > PRED and not _has_flags(row):
        return "TOP and PRED are + or -"
    wanted = width if width - heads in (6, 7) else f"{6 + heads} or {7 + heads}"
    return f"expected {wanted} columns separated by tabs for {heads} predicates, found {len(row)}"


SDP_TABLES = Format(
    name="sdp",
    framework=SDP,
    count=count,
    split=split,
    read=read,
    anchor_unit="tokens",
    is_table=True,
)
