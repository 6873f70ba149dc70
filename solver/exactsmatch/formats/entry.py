"""A graph that has been found in a file, but not read yet."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from ..errors import InputError
from ..graph import Family, Graph


class Entry(NamedTuple):
    format: str
    body: Any  # whatever the format's `read` takes
    line: int  # where the body starts
    id: str | None
    size: int  # about its number of characters
    sentence: str = ""  # as evidence for pairing
    aliases: tuple[str | None, ...] = ()  # what else might be its id: other columns, or its file
    length: int | None = None  # of a CAMR sentence, from the `lengths` input
    framework: str | None = None  # that an MRP graph or an SDP file names
    has_properties: bool = False
    fault: str | None = None  # at `line`, if the body could not even be split
    parsed: bytes | None = None  # the pickled graph of a prepared corpus
    file: str | None = None  # where the corpus has several
    row: int | None = None  # the line of a table's row; `line` then counts within its field

    @property
    def line_in_file(self) -> int:
        return self.row or self.line

    def locate(self, error: InputError) -> None:
        """Turn a place in the body into a place in the corpus."""
        error.file = self.file
        if self.row:
            if error.column and not self.fault:
                error.cause += f" (line {error.line}, column {error.column} of the field)"
            error.line, error.column = self.row, None


class Format(NamedTuple):
    family: Family | None  # None if each graph says
    count: Callable[[str], int]  # about how many of its graphs a sample of text holds
    split: Callable[[str, str], Iterable[Entry]]  # given a file and the format's name
    read: Callable[[Entry, Graph | None], Graph]  # given, for a prediction, its gold graph
    # Every fault of a graph that cannot be read, where the format can see past the first.
    faults: Callable[[Entry], Iterable[InputError]] | None = None
