"""The one graph type that every format is read into."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

Edge = tuple[int, str, int]
Attribute = tuple[int, str, str]


class Family(StrEnum):
    """Formats of one family hold the same kind of graph, and can be scored against each other."""

    AMR = "AMR"
    CAMR = "CAMR"


class FunctionWord(NamedTuple):
    edge: Edge
    word: str
    word_id: str


class Graph(NamedTuple):
    """Nodes are numbered from 0. Labels are in lower case, and roles start with a colon.

    Edges point the way they were written, and repeats are kept: those are a metric's business.
    """

    family: Family
    names: Sequence[str]
    concepts: Sequence[str]
    tops: Sequence[int]
    edges: Sequence[Edge]
    attributes: Sequence[Attribute]
    # Chinese AMR. The anchors are None while the sentence's length is unknown.
    anchors: Sequence[tuple[int, str]] | None = ()
    function_words: Sequence[FunctionWord] = ()
    tokens: Sequence[str] = ()
    length: int | None = None
    # The line, the column and what was done there.
    repairs: Sequence[tuple[int, int, str]] = ()
