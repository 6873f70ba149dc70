"""What the two forms of Chinese AMR share: nodes that are named by their alignment."""

import functools
import math
import re
from collections.abc import Sequence

from ...anchors import NOWHERE
from ...frameworks.camr import CAMR
from ...graph import Attribute, Edge, FunctionWord, Graph, Notation, SourceSentence
from ..entry import Entry

PLAIN_ID = re.compile(r"x(\d{1,9})")
_ID_PREFIX = "export_amr."
# The corpus has some by accident, and the shared task's converter deletes them.
ZERO_WIDTH_SPACE = "\u200b"


def sentence_of(tokens: Sequence[str], entry: Entry, gold: Graph | None) -> SourceSentence:
    """Gold's length holds for both sides: no prediction can choose its own anchors."""
    length = given_length = entry.length
    if gold:
        tokens = gold.sentence.tokens or tokens
        length, given_length = gold.sentence.length, gold.sentence.given_length
    elif tokens:
        length, given_length = len(tokens), None
    return SourceSentence(
        text=" ".join(tokens), tokens=tokens, length=length, given_length=given_length
    )


def sentence_id(written: str) -> str:
    """An id without the prefix that the corpus gives it in its text form."""
    return written.rpartition(_ID_PREFIX)[2]


@functools.lru_cache(maxsize=4096)
def least_length(node_id: str) -> float:
    """The shortest sentence in which an id stands for words, and not for an added concept."""
    if plain := PLAIN_ID.fullmatch(node_id):
        return int(plain[1]) or math.inf
    return 0 if "_" in node_id else math.inf


def without_sense(concept: str) -> str:
    """A concept without its final sense number, such as -01."""
    return concept[:-3] if concept[-3:-2] == "-" and concept[-2:].isdecimal() else concept


class Builder:
    """A node is an id with a concept. A bare id means the first node that has it."""

    def __init__(self) -> None:
        self.nodes: dict[tuple[str, str], int] = {}
        self.by_id: dict[str, int] = {}
        self.tops: list[int] = []
        self.edges: list[Edge] = []
        self.attributes: list[Attribute] = []
        self.function_words: list[FunctionWord] = []
        self.corefs: dict[tuple[int, str], None] = {}

    def node(self, node_id: str, concept: str) -> int:
        """The number of a node, which is added if it is new."""
        number = self.nodes.get((node_id, concept))
        if number is None:
            number = self.nodes[node_id, concept] = len(self.nodes)
            self.by_id.setdefault(node_id, number)
        return number

    def finish(self, sentence: SourceSentence, format: str) -> Graph:
        """The graph, with an edge for each coreference whose target is there."""
        length = sentence.length
        for source, node_id in self.corefs:
            if node_id in self.by_id:
                self.edges.append((source, ":coref", self.by_id[node_id]))
        names = list(self.by_id)
        if len(names) < len(self.nodes):
            names = [
                node_id if self.by_id[node_id] == number else f"{node_id}/{concept}"
                for (node_id, concept), number in self.nodes.items()
            ]
        anchors = []
        if length is not None:
            anchors = [
                node_id if least_length(node_id) <= length else NOWHERE for node_id, _ in self.nodes
            ]
        return Graph(
            framework=CAMR.name,
            names=names,
            concepts=[concept for _, concept in self.nodes],
            tops=self.tops,
            edges=self.edges,
            attributes=self.attributes,
            anchors=anchors,
            anchor_unit="word ids",
            function_words=self.function_words,
            sentence=sentence,
            notation=Notation(format),
        )
