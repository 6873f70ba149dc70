"""Finds the graphs in a corpus's pieces, so that a bad one costs only its own place."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise

from ..errors import InputError, LimitError, quote
from ..formats import FORMATS, TRIPLES, blocks
from ..formats.camr import sentence_id
from ..formats.entry import Entry
from ..graph import Family
from ..limits import MAX_GRAPHS
from .pieces import Piece
from .recognition import BRACKETED, SAMPLE_CHARACTERS, recognise

_ALWAYS_SEVERAL_LINES = ("sdp", "camr-tuples")
_GOES_ON = re.compile(r"[\s:)\]}|]|[A-Z]++:")


def entries_of(pieces: list[Piece], format: str, is_named: bool) -> list[Entry]:
    """Unless the `format` is named by the user, a piece that is plainly in another has its own."""
    found = [
        _of_piece(piece, format if is_named else _own_format(piece, format)) for piece in pieces
    ]
    if len(found) > 1 and all(piece.file for piece in pieces) and _holds_several(pieces, found):
        order = sorted(range(len(pieces)), key=lambda place: pieces[place].file or "")
        found = [found[place] for place in order]
    return _within_limit(entry for entries in found for entry in entries)


def _holds_several(pieces: list[Piece], found: list[list[Entry]]) -> bool:
    """Whether these are the files of a release, and not just a list of graphs, one to a file."""
    return any(piece.row for piece in pieces) or any(len(entries) > 1 for entries in found)


def _within_limit(found: Iterable[Entry]) -> list[Entry]:
    entries = list(islice(found, MAX_GRAPHS + 1))
    if len(entries) > MAX_GRAPHS:
        raise LimitError(f"there are more graphs than the limit of {MAX_GRAPHS:,}")
    return entries


def _own_format(piece: Piece, usual: str) -> str:
    if not isinstance(piece.content, str) or (piece.is_whole_file and not piece.file):
        return usual
    start = piece.content[:SAMPLE_CHARACTERS]
    if start.startswith(("(", "# ::")) if usual in BRACKETED else FORMATS[usual].count(start):
        return usual
    own = recognise(start) or usual
    if own == "penman" and FORMATS[usual].family == Family.CAMR:
        return "camr"
    return usual if own in BRACKETED and usual in BRACKETED else own


def _of_piece(piece: Piece, format: str) -> list[Entry]:
    if piece.is_whole_file:
        return _of_file(piece, format)
    entry = one_graph(piece, format)
    if piece.row or piece.file or piece.id or piece.sentence:
        name = (
            sentence_id(piece.id)
            if piece.id and FORMATS[format].family == Family.CAMR
            else piece.id
        )
        entry = entry._replace(
            id=name or entry.id,
            sentence=entry.sentence or piece.sentence,
            file=piece.file,
            row=piece.row,
        )
    return [entry]


def _of_file(piece: Piece, format: str) -> list[Entry]:
    try:
        entries = _within_limit(FORMATS[format].split(str(piece.content), format))
    except InputError as error:
        error.file = piece.file
        raise
    if piece.file is None:
        return entries
    # Where each graph has a file, an empty file is a prediction that failed.
    entries = entries or [Entry(format, "", 1, None, 0, fault="there is no graph")]
    if len(entries) == 1 and entries[0].id is None:
        entries = [entries[0]._replace(id=piece.id)]
    return [entry._replace(file=piece.file) for entry in entries]


def one_graph(piece: Piece, format: str) -> Entry:
    graph = piece.content
    if not isinstance(graph, str):
        return Entry(TRIPLES, graph, 1, None, 20 * len(graph))
    whole = Entry(format, graph, 1, None, len(graph), fault=piece.fault)
    if piece.fault:
        return whole
    try:
        found = list(islice(FORMATS[format].split(graph, format), 2))
    except InputError as error:
        return whole._replace(line=error.line or 1, fault=error.cause)
    if len(found) == 1:
        return found[0]
    if not found:
        return whole._replace(fault="there is no graph")
    first, second = found
    if format in BRACKETED:  # their readers say more exactly what is wrong, or repair it
        return whole._replace(id=first.id, sentence=first.sentence)
    if first.fault:
        return first._replace(id=second.id)
    cause = second.fault or "a second graph starts here"
    return whole._replace(line=second.line, id=first.id, fault=cause)


def graph_lines(text: str, format: str) -> list[tuple[int, str]] | None:
    """The numbered lines, empty ones too, of a file that has no graph over several lines."""
    if format in _ALWAYS_SEVERAL_LINES or "::id" in text or "::snt" in text:
        return None
    numbered = enumerate(text.removesuffix("\n").split("\n"), 1)
    lines = [(number, line) for number, line in numbered if not _is_comment(line)]
    filled = (line for _, line in lines if line.strip())
    for line, following in pairwise(filled):
        if (_GOES_ON.match(following) or line.rstrip().endswith(("{", "["))) and _is_open(line):
            return None
    return lines


def _is_comment(line: str) -> bool:
    return line.startswith("#") and "{" not in line  # EDS has its id there


def _is_open(line: str) -> bool:
    return blocks.depth(line) > 0 or any(line.count(a) > line.count(b) for a, b in ("{}", "[]"))


def is_single_spaced(lines: list[tuple[int, str]]) -> bool:
    """If not, the empty lines may be there just to set the graphs apart."""
    return any(one.strip() and other.strip() for (_, one), (_, other) in pairwise(lines))


def without_final_blanks(lines: list[tuple[int, str]]) -> int:
    return next((len(lines) - n for n, (_, line) in enumerate(reversed(lines)) if line.strip()), 0)


def entries_by_line(lines: list[tuple[int, str]], format: str) -> Iterator[Entry]:
    for number, line in lines:
        entry = one_graph(Piece(line), format)
        if entry.fault and not line.strip():
            entry = entry._replace(fault="there is no graph: the line is empty")
        yield entry._replace(line=number)


def is_stray(entry: Entry) -> bool:
    """Whether it is just text, with no trace of a graph or of the sentence that it might be for."""
    if entry.id or entry.sentence or not isinstance(entry.body, str):
        return False
    return "(" not in entry.body and "{" not in entry.body


def stray_remark(entries: list[Entry]) -> str:
    """For a message about numbers that differ."""
    for entry in filter(is_stray, entries):
        cause = entry.fault or f"expected a graph, found {quote(entry.body.strip())}"
        return f" (line {entry.line_in_file}: {cause})"
    return ""
