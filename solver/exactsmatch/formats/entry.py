"""A graph that has been found in a file, but not read yet."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from ..graph import Family, Graph


class Entry(NamedTuple):
    format: str
    body: Any  # whatever the format's `read` takes
    line: int  # where the body starts
    id: str | None
    size: int  # about its number of characters
    length: int | None = None  # of a CAMR sentence, from the `lengths` input
    framework: str | None = None  # that an MRP graph or an SDP file names
    has_properties: bool = False
    fault: str | None = None  # at `line`, if the body could not even be split
    parsed: bytes | None = None  # the pickled graph, in place of the body


class Format(NamedTuple):
    family: Family | None  # None if each graph says
    recognise: Callable[[str], object]  # given the start of a file
    split: Callable[[str, str], Iterable[Entry]]  # given a file and the format's name
    read: Callable[[Entry, Graph | None], Graph]  # given, for a prediction, its gold graph
