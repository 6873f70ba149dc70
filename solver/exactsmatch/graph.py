"""The one graph type that every format is read into."""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

Edge = tuple[int, str, int]  # a source node, a role and a target node
Attribute = tuple[int, str, str]  # a node, a role and a value
# An anchor is spans of characters (`0:4`), a token's number (`3`) or an id made of words (`x1_x2`).
AnchorUnit = Literal["characters", "tokens", "word ids"]


class FunctionWord(NamedTuple):
    """A word of the sentence that is aligned with an edge."""

    edge: Edge
    word: str
    word_id: str


class SourceSentence(NamedTuple):
    """What is known of the sentence that a graph stands for."""

    text: str = ""
    tokens: Sequence[str] = ()
    length: int | None = None  # in words
    given_length: int | None = None  # the same, if it came from the `lengths` input


class Mend(NamedTuple):
    """What was changed at a place in a graph's text, so that it could be read."""

    line: int
    column: int
    message: str


class Notation(NamedTuple):
    """How a graph was written. Some metrics follow a tool to which this makes a difference."""

    format: str = ""
    variant: str = ""  # of its framework, such as eds or dmrs
    mends: Sequence[Mend] = ()
    # A node and its constant, which is also among the attributes, but here keeps its case.
    constants: Sequence[tuple[int, str]] = ()
    # The same graph with its alignment markers taken for parts of labels, if it has any.
    with_markers: Graph | None = None
    # What it was read from, for the conventions that go by case, quotes and layout.
    text: str = ""
    triples: Sequence[tuple[str, str, str]] = ()
    # The edges that dereifying has made whose target, and not their source, was written above.
    upward_edges: Collection[Edge] = ()


class Graph(NamedTuple):
    """Nodes are numbered from 0. Labels are in lower case, and roles start with a colon.

    Edges point the way they were written, and repeats are kept: those are a metric's business.
    """

    framework: str  # its name in `frameworks.FRAMEWORKS`
    names: Sequence[str] = ()  # by node
    concepts: Sequence[str] = ()  # by node
    tops: Sequence[int] = ()
    edges: Sequence[Edge] = ()
    attributes: Sequence[Attribute] = ()
    properties: Sequence[Attribute] = ()  # such as tense, which not every parser gives
    # By node: its place in the sentence, or `anchors.NOWHERE`. Empty if the places are unknown.
    anchors: Sequence[str] = ()
    anchor_unit: AnchorUnit | None = None
    function_words: Sequence[FunctionWord] = ()
    sentence: SourceSentence = SourceSentence()
    notation: Notation = Notation()
    # By node, in a document whose sentences are aligned apart: its sentence's number, from 0.
    sentence_of: Sequence[int] = ()
    # What only its framework has, in a record that the framework's file defines.
    particulars: object = None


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
