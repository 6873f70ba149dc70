"""Finds a document's sentences and their blocks by their comments, since empty lines mislead."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..entry import Entry
from ..penman import reader as penman_reader

_GAP = r"[^\S\n]*+"
_GRAPH_COMMENT = rf"#{{1,9}}+{_GAP}(?i:sentence[\s-]++level[\s-]++graph){_GAP}:?"
GRAPH_COMMENT = re.compile(_GRAPH_COMMENT)
# It starts with the line break, and not with ^, which makes the search several times faster.
_LANDMARK = re.compile(
    rf"\n{_GAP}(?=[#WI])(?:(?P<graph>{_GRAPH_COMMENT})"
    rf"|(?P<alignment>#{{1,9}}+{_GAP}(?i:alignments?){_GAP}(?::|$))"
    rf"|(?P<document>#{{1,9}}+{_GAP}(?i:document[\s-]++level[\s-]++(?:annotation|graph)s?){_GAP}:?)"
    rf"|(?P<number>#{_GAP}::{_GAP}snt{_GAP}(?P<digits>\d*+)(?P<text>.*+))"
    rf"|Words{_GAP}:(?P<words>.*+)"
    r"|(?P<opening>#{10,}+|Index:))",
    re.MULTILINE,
)
_BLOCKS = ("graph", "alignment", "document")
_COMMENT = re.compile(r"(?<![^\s()])#.*")
_ALIGNMENT_LINE = re.compile(r"\s*+[^\s:#]++\s*+:\s*+-?[0-9]++\s*+-")
_NODE_LINE = re.compile(rf"^{_GAP}{penman_reader.NODE_START}", re.MULTILINE)


class Block(NamedTuple):
    """A part of a sentence, and the offset in the document where it starts."""

    start: int = 0
    text: str = ""

    def without_comments(self) -> str:
        """Its text with spaces for comments, so that no offset changes."""
        if "#" not in self.text:
            return self.text
        return _COMMENT.sub(lambda comment: " " * len(comment[0]), self.text)


@dataclass(slots=True)
class SentenceParts:
    """What a document has for one sentence. Only its words have been read."""

    start: int  # an offset in the document
    number: str = ""
    words: Sequence[str] = ()
    words_start: int = 0
    blocks: dict[str, Block] = field(default_factory=dict)  # by the names in `_BLOCKS`

    def block(self, name: str) -> Block:
        """A block, which is empty if the sentence does not have it."""
        return self.blocks.get(name) or Block(self.start)


def unquoted(token: str) -> str:
    """A label without enclosing quotes, in its own case."""
    return token[1:-1] if len(token) > 1 and token[0] == token[-1] == '"' else token


def count(sample: str) -> int:
    """How many sentences a sample has, and the graphs in them, which pass for plain PENMAN too."""
    first = GRAPH_COMMENT.search(sample)
    if not first:
        return 0
    rest = sample[first.start() :]
    return len(GRAPH_COMMENT.findall(rest)) + penman_reader.count(rest)


def split(text: str, format: str) -> Iterator[Entry]:
    """The one entry of a file. Its first words stand for it as evidence for pairing."""
    if text.strip():
        words = next((one.words for one in sentences_in(text) if one.words), ())
        yield Entry(format, size=len(text), text=text, sentence=" ".join(words))


def sentences_in(text: str) -> Iterator[SentenceParts]:
    """A sentence ends where a header follows its blocks, or where one of its parts comes again."""
    sentence = SentenceParts(0)
    seen: set[str] = set()
    last_kind, last_end = "opening", 0
    # With a line break in front, a landmark's start is its offset in the text itself.
    for landmark in _LANDMARK.finditer("\n" + text):
        kind, start = landmark.lastgroup or "", landmark.start()
        _add_block(sentence, last_kind, Block(last_end, text[last_end:start]))
        last_kind, last_end = kind, landmark.end() - 1
        if kind in seen or (sentence.blocks and kind not in _BLOCKS):
            yield sentence
            sentence, seen = SentenceParts(start), set()
        if kind != "opening":
            seen.add(kind)
        if kind == "number":
            sentence.start, sentence.number = start, landmark["digits"].lstrip("0")
        # The first release has the words after the number, and no line for them.
        if kind == "words" or (kind == "number" and not sentence.words):
            sentence.words = (landmark["words"] or landmark["text"] or "").split()
            sentence.words_start = start
    _add_block(sentence, last_kind, Block(last_end, text[last_end:]))
    if seen or sentence.blocks:
        yield sentence


def _add_block(sentence: SentenceParts, kind: str, block: Block) -> None:
    if kind in _BLOCKS:
        sentence.blocks[kind] = block
        end = block.text.rfind(")") + 1
        if kind == "graph" and end and _ALIGNMENT_LINE.match(block.text, end):  # without a comment
            sentence.blocks[kind] = Block(block.start, block.text[:end])
            sentence.blocks["alignment"] = Block(block.start + end, block.text[end:])
    elif "/" in block.text and (node := _NODE_LINE.search(block.text)):  # its comment is missing
        sentence.blocks["graph"] = Block(block.start + node.start(), block.text[node.start() :])
