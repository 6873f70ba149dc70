"""Finds the graphs in a corpus's pieces, so that a bad one costs only its own place."""

from itertools import chain, islice

from ..errors import InputError, at_most, blame_file
from ..formats import DEFAULT_FORMAT, LIST_FORMAT, dialect_of, format_of
from ..formats.blocks import starts_bracketed
from ..formats.entry import Entry
from ..formats.format import Format
from ..limits import MAX_GRAPHS
from .evidence import stem_of
from .pieces import Piece
from .recognition import SAMPLE_CHARACTERS, recognise


def entries_of(pieces: list[Piece], format: Format, is_named: bool) -> list[Entry]:
    """The entries of a corpus. Unless the user named the format, a piece may have its own."""
    found = [
        _of_piece(piece, format if is_named else _own_format(piece, format)) for piece in pieces
    ]
    if len(found) > 1 and all(piece.file for piece in pieces) and _holds_several(pieces, found):
        order = sorted(range(len(pieces)), key=lambda index: pieces[index].file or "")
        found = [found[index] for index in order]
    return at_most(MAX_GRAPHS, "graphs", chain.from_iterable(found))


def _holds_several(pieces: list[Piece], found: list[list[Entry]]) -> bool:
    """Whether these are the files of a release, and not just a list of graphs, one to a file."""
    return any(piece.row for piece in pieces) or any(len(entries) > 1 for entries in found)


def _own_format(piece: Piece, usual: Format) -> Format:
    if not isinstance(piece.content, str) or (piece.is_whole_file and not piece.file):
        return usual
    start = piece.content[:SAMPLE_CHARACTERS]
    if starts_bracketed(start) if usual.is_bracketed else usual.count(start):
        return usual
    own = recognise(start) or usual
    if dialect := dialect_of(own, usual.framework):
        return dialect
    return usual if own.is_bracketed and usual.is_bracketed else own


def _of_piece(piece: Piece, format: Format) -> list[Entry]:
    if piece.is_whole_file:
        return in_file(split_file(piece, format), piece)
    entry = one_graph(piece, format)
    if not (piece.row or piece.file or piece.id or piece.sentence or piece.aliases):
        return [entry]
    name = format.clean_id(piece.id) if piece.id and format.clean_id else piece.id
    in_row = entry._replace(
        id=name or entry.id,
        sentence=entry.sentence or piece.sentence,
        aliases=(entry.id, *piece.aliases),
        file=piece.file,
        row=piece.row,
        columns=piece.columns,
    )
    return [in_row]


def split_file(piece: Piece, format: Format) -> list[Entry]:
    """The entries of a piece that is a whole file."""
    with blame_file(piece.file):
        return at_most(MAX_GRAPHS, "graphs", format.split(str(piece.content), format.name))


def in_file(entries: list[Entry], piece: Piece) -> list[Entry]:
    """The entries, with what their file's name says about them."""
    if piece.file is None:
        return entries
    if len(entries) > 1:
        return [entry._replace(file=piece.file) for entry in entries]
    # Where each graph has a file, an empty file is a prediction that failed.
    (only,) = entries or [Entry(DEFAULT_FORMAT.name, fault="there is no graph")]
    return [only._replace(id=only.id or piece.id, aliases=(stem_of(piece.file),), file=piece.file)]


def one_graph(piece: Piece, format: Format) -> Entry:
    """The entry of a piece that should be one graph. It has a fault if the piece is not."""
    graph = piece.content
    if not isinstance(graph, str):
        return Entry(LIST_FORMAT.name, size=20 * len(graph), triples=graph)
    whole = Entry(format.name, size=len(graph), text=graph, fault=piece.fault)
    if piece.fault:
        return whole
    try:
        found = list(islice(format.split(graph, format.name), 2))
    except InputError as error:
        return whole._replace(line=error.line or 1, fault=error.cause)
    if len(found) == 1:
        return found[0]
    if not found:
        return whole._replace(fault="there is no graph")
    if format.is_one_graph and format.is_one_graph(graph):
        return whole
    first, second = found
    if format.is_bracketed:  # their readers say more exactly what is wrong, or repair it
        return whole._replace(id=first.id, sentence=first.sentence)
    if first.fault:
        return first._replace(id=second.id)
    cause = second.fault or "a second graph starts here"
    return whole._replace(line=second.line, id=first.id, fault=cause)


def is_stray(entry: Entry) -> bool:
    """Whether it is just text, with no trace of a graph or of the sentence that it might be for."""
    if entry.id or entry.sentence or entry.passages or entry.triples is not None:
        return False
    return not ("(" in entry.text or "{" in entry.text or format_of(entry).count(entry.text))
