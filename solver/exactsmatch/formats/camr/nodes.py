"""What the two forms of Chinese AMR share: nodes named by their alignment, and sentence lengths."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ...errors import InputError, quote
from ...graph import Attribute, Edge, Family, FunctionWord, Graph
from ..text import Text, is_text, read_text

Lengths = Text | Mapping[str, int] | Mapping[int, int] | int
PLAIN_ID = re.compile(r"x(\d{1,9})")
SENSE = re.compile(r"-\d\d$")
_CELL = re.compile(r'[^\s",;]+')
_ID_PREFIX = "export_amr."
# The corpus has some by accident, and the shared task's converter deletes them.
ZERO_WIDTH_SPACE = "\u200b"


class Sentence(NamedTuple):
    tokens: Sequence[str]
    length: int | None
    given_length: int | None

    @classmethod
    def of(cls, tokens: Sequence[str], given_length: int | None, gold: Graph | None) -> "Sentence":
        """Gold's length holds for both sides: no prediction can choose its own anchors."""
        if gold:
            return cls(gold.tokens or tokens, gold.length, gold.given_length)
        if tokens:
            return cls(tokens, len(tokens), None)
        return cls((), given_length, given_length)


def sentence_id(written: str) -> str:
    return written.rpartition(_ID_PREFIX)[2]


def is_aligned(node_id: str, length: int) -> bool:
    plain = PLAIN_ID.fullmatch(node_id)
    return 1 <= int(plain[1]) <= length if plain else "_" in node_id


def read_lengths(lengths: Text | Mapping[str, int] | Mapping[int, int]) -> dict[str, int]:
    rows: list[tuple[int | None, list[str]]]
    if hasattr(lengths, "items"):
        rows = [(None, [str(sid), str(length)]) for sid, length in lengths.items()]
    elif not is_text(lengths):
        raise InputError(f"expected a file, a mapping or a number, not {type(lengths).__name__}")
    else:
        lines = enumerate(read_text(lengths).split("\n"), 1)
        rows = [(number, cells) for number, line in lines if (cells := _CELL.findall(line))]
        rows = [row for row in rows if not row[1][0].startswith("#")]
        if rows and not any(map(str.isdigit, "".join(rows[0][1]))):
            del rows[0]  # a header
    table: dict[str, int] = {}
    for line, cells in rows:
        if len(cells) != 2 or not re.fullmatch(r"\d{1,9}", cells[1]):
            cause = f"expected a sentence id, a tab and a length, found {quote(' '.join(cells))}"
            raise InputError(cause, line=line)
        if table.setdefault(sentence_id(cells[0]), int(cells[1])) != int(cells[1]):
            raise InputError(f"sentence {quote(cells[0])} has two different lengths", line=line)
    return table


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
        number = self.nodes.setdefault((node_id, concept), len(self.nodes))
        self.by_id.setdefault(node_id, number)
        return number

    def finish(self, sentence: Sentence) -> Graph:
        length = sentence.length
        for source, node_id in self.corefs:
            if node_id in self.by_id:
                self.edges.append((source, ":coref", self.by_id[node_id]))
        names = [
            node_id if self.by_id[node_id] == number else f"{node_id}/{concept}"
            for (node_id, concept), number in self.nodes.items()
        ]
        anchors = None
        if length is not None:
            anchors = [
                (number, node_id)
                for (node_id, _), number in self.nodes.items()
                if is_aligned(node_id, length)
            ]
        concepts = [concept for _, concept in self.nodes]
        return Graph(
            Family.CAMR,
            names,
            concepts,
            self.tops,
            self.edges,
            self.attributes,
            anchors,
            self.function_words,
            sentence.tokens,
            length,
            sentence.given_length,
            sentence=" ".join(sentence.tokens),
        )
