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
    MRS = "MRS"  # EDS and DMRS
    SDP = "SDP"
    OTHER = "another MRP framework"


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
    tokens: Sequence[str] = ()  # an SDP file has them too
    length: int | None = None
    given_length: int | None = None  # the same, if it came from the `lengths` input
    # The line, the column and what was done there.
    repairs: Sequence[tuple[int, int, str]] = ()
    sentence: str = ""
    # The same PENMAN graph with its alignment markers taken for parts of labels, if it has any.
    with_markers: "Graph | None" = None
    # Graphs that are anchored in the sentence. See `places`; in an SDP file a place is a token.
    framework: str = ""
    in_mrp: bool = False
    places: Sequence[str] = ()
    properties: Sequence[Attribute] = ()  # morphosyntactic ones, which not every parser gives
    constants: Sequence[tuple[int, str]] = ()  # also among the attributes, but here in their case


class Traits(NamedTuple):
    """What it takes to know of a corpus, or a pair, to choose how to score it."""

    family: Family
    in_mrp: bool = False
    one_sided_properties: bool = False


def empty(family: Family) -> Graph:
    return Graph(family, (), (), (), (), ())


def components(graph: Graph) -> int:
    """The number of connected parts."""
    leaders = list(range(len(graph.names)))

    def leader(node: int) -> int:
        while leaders[node] != node:
            leaders[node] = node = leaders[leaders[node]]
        return node

    for source, _, target in graph.edges:
        leaders[leader(source)] = leader(target)
    return sum(node == first for node, first in enumerate(leaders))
