"""Finds the graphs in a corpus's pieces, so that a bad one costs only its own place."""

from itertools import chain, islice

from ..errors import InputError, at_most, blame_file
from ..formats import FORMATS, TRIPLES
from ..formats.camr.nodes import sentence_id
from ..formats.entry import Entry
from ..graph import Family
from ..limits import MAX_GRAPHS
from .evidence import stem_of
from .pieces import Piece
from .recognition import BRACKETED, SAMPLE_CHARACTERS, recognise


def entries_of(pieces: list[Piece], format: str, is_named: bool) -> list[Entry]:
    """Unless the `format` is named by the user, a piece that is plainly in another has its own."""
    found = [
        _of_piece(piece, format if is_named else _own_format(piece, format)) for piece in pieces
    ]
    if len(found) > 1 and all(piece.file for piece in pieces) and _holds_several(pieces, found):
        order = sorted(range(len(pieces)), key=lambda place: pieces[place].file or "")
        found = [found[place] for place in order]
    return at_most(MAX_GRAPHS, "graphs", chain.from_iterable(found))


def _holds_several(pieces: list[Piece], found: list[list[Entry]]) -> bool:
    """Whether these are the files of a release, and not just a list of graphs, one to a file."""
    return any(piece.row for piece in pieces) or any(len(entries) > 1 for entries in found)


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
        return in_file(split_file(piece, format), piece)
    entry = one_graph(piece, format)
    if not (piece.row or piece.file or piece.id or piece.sentence or piece.aliases):
        return [entry]
    is_chinese = FORMATS[format].family == Family.CAMR
    name = sentence_id(piece.id) if piece.id and is_chinese else piece.id
    in_row = entry._replace(
        id=name or entry.id,
        sentence=entry.sentence or piece.sentence,
        aliases=(entry.id, *piece.aliases),
        file=piece.file,
        row=piece.row,
    )
    return [in_row]


def split_file(piece: Piece, format: str) -> list[Entry]:
    with blame_file(piece.file):
        return at_most(MAX_GRAPHS, "graphs", FORMATS[format].split(str(piece.content), format))


def in_file(entries: list[Entry], piece: Piece) -> list[Entry]:
    """The entries, with what their file's name says about them."""
    if piece.file is None:
        return entries
    if len(entries) > 1:
        return [entry._replace(file=piece.file) for entry in entries]
    # Where each graph has a file, an empty file is a prediction that failed.
    (only,) = entries or [Entry("penman", "", 1, None, 0, fault="there is no graph")]
    return [only._replace(id=only.id or piece.id, aliases=(stem_of(piece.file),), file=piece.file)]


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


def is_stray(entry: Entry) -> bool:
    """Whether it is just text, with no trace of a graph or of the sentence that it might be for."""
    if entry.id or entry.sentence or not isinstance(entry.body, str):
        return False
    return "(" not in entry.body and "{" not in entry.body
