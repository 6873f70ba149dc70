"""A graph that has been found in a file, but not read yet."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..errors import InputError


class Passage(NamedTuple):
    """Consecutive lines of a file, and the number of the first."""

    line: int
    text: str


class Entry(NamedTuple):
    """The graph is in one of `text`, `passages` and `triples`. The rest needs no parsing."""

    format: str
    line: int = 1  # where the graph starts
    size: int = 0  # about its number of characters
    text: str = ""
    passages: Sequence[Passage] = ()  # where a graph's lines need not stand together
    triples: Sequence[object] | None = None  # where it was given as a list
    id: str | None = None
    sentence: str = ""  # as evidence for pairing
    aliases: tuple[str | None, ...] = ()  # what else might be its id: other columns, or its file
    length: int | None = None  # of its sentence, from the `lengths` input
    variant: str | None = None  # of its framework, where the graph names one
    edition: str | None = None  # of its format, where the file names one
    has_properties: bool = False
    fault: str | None = None  # at `line`, if the graph could not even be split off
    parsed: bytes | None = None  # the pickled graph of a prepared corpus
    file: str | None = None  # where the corpus has several
    row: int | None = None  # the line of a table's row; `line` then counts within its field
    columns: Mapping[str, object] | None = None  # of that row, but for the graph and the id

    @property
    def line_in_file(self) -> int:
        """The line that a message should name."""
        return self.row or self.line

    def locate(self, error: InputError) -> None:
        """Turn a place in the graph into a place in the corpus."""
        error.file = self.file
        if self.row:
            if error.column and not self.fault:
                error.cause += f" (line {error.line}, column {error.column} of the field)"
            error.line, error.column = self.row, None


def has_most_of(ours: Sequence[object], golds: Sequence[object]) -> bool:
    """Whether a prediction has most of gold's ids or sentences, and so was given them.

    Most of ours must be right too, or a long enough list of guesses would pass.
    """
    shared = Counter(filter(None, ours)) & Counter(golds)
    return 2 * shared.total() > max(len(ours), len(golds))
