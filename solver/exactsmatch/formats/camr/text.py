"""Chinese AMR as text: PENMAN with function words on arcs, which penman cannot parse."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...errors import GraphError, LimitError, quote
from ...graph import FunctionWord, Graph, SourceSentence
from ...limits import MAX_DEPTH
from .. import blocks
from ..entry import Entry
from ..labels import label, role_label
from ..penman.reader import NODE_START
from .nodes import (
    PLAIN_ID,
    ZERO_WIDTH_SPACE,
    Builder,
    least_length,
    sentence_id,
    sentence_of,
    without_sense,
)

_ID = r"[xX]\d++(?:_[xX]?\d++)*+"
# Patterns with this take long to compile, so that is left to `re` at their first use.
_HAN = r"[\u3400-\u9fff]"
# A colon starts a role only before a letter, so that 10:30 is one word.
_WORD = rf'{blocks.STRING}|(?:[^\s():"]++|:(?=\d))++|"(?=\s*\))'
_NAME = r'[^\s():/"]++'
_SPACE = re.compile(r"(?:\s++|#.*+)*+")
_NODE = re.compile(rf"\(\s*+({_NAME})\s*+(?:/\s*+({_WORD})?)?")
_ROLE = re.compile(r":[A-Za-z0-9_.-]*+")
_FUNCTION_WORD = re.compile(rf"\(\s*+(?:({_NAME})\s*+/\s*+({_WORD})\s*+)?\)(?=\s*+[^\s:)#])")
_ATOM = re.compile(rf"({_ID})\s*+/\s*+({_WORD})|({_WORD})")
_WHOLE_ID = re.compile(_ID)
_HAS_IDS = re.compile(rf"\(\s*+{_ID}\s*+/")
# Notation that English AMR does not have, even where it is broken and its variables are x1, x2.
_MARKS = (
    rf"::wid\s|export_amr\.|:[\w-]++\s*+\(\s*+\)\s*+\(?\s*+{_ID}"
    rf"|:[\w-]++\s*+\(\s*+{_ID}\s*+/\s*+{_HAN}[^\s()]*+\s*+\)\s*+[(xX]"
    rf"|:op\d++\s*+{_ID}\s*+/\s*+{_HAN}"
)
_CHINESE_NODE = rf"\(\s*+{_ID}\s*+/\s*+{_HAN}"
_BEFORE_GRAPH = re.compile(r"^(?=[^\S\n]*+\()", re.MULTILINE)
# No word is longer. Without a limit, many ids could each spell out the whole sentence.
_LONGEST_WORD = 200


class _Link(NamedTuple):
    source: int  # among the nodes as written
    role: str
    target: int | str  # the same, or a bare word
    word_id: str | None
    word: str | None


def could_be(sample: str) -> bool:
    """Whether PENMAN could be Chinese AMR that just has none of its own notation."""
    return not re.search(NODE_START, sample) or bool(_HAS_IDS.search(sample))


def count(sample: str) -> int:
    """How many graphs a sample has. None do unless something sets them apart from PENMAN."""
    if not _HAS_IDS.search(sample):
        return 0
    if not (re.search(_MARKS, sample) or ("::snt" in sample and re.search(_CHINESE_NODE, sample))):
        return 0
    graphs = filter(_HAS_IDS.search, _BEFORE_GRAPH.split(sample))
    return max(1, sum(bool(re.search(_HAN, graph) or re.search(_MARKS, graph)) for graph in graphs))


def split(text: str, format: str) -> Iterator[Entry]:
    """The entries of a file, as in PENMAN."""
    for entry in blocks.split(text.replace(ZERO_WIDTH_SPACE, ""), format):
        yield entry._replace(id=sentence_id(entry.id)) if entry.id else entry


def read(entry: Entry, gold: Graph | None) -> Graph:
    """Parse a graph, with the words of its sentence from its own comments or from gold."""
    parser = _Parser(entry)
    parser.parse()
    tokens = _tokens(blocks.head_of(entry.text), parser)
    return _build(parser, sentence_of(tokens, entry, gold), entry.format)


def _tokens(comments: str, parser: _Parser) -> list[str]:
    """The words that the node ids count, if the comments have them."""
    if numbered := blocks.metadata(comments, "wid"):
        words = [token.partition("_")[2] for token in numbered.split()]
        return words if words[-1] else words[:-1]
    words = (blocks.metadata(comments, "snt") or "").split()
    return words if _are_words(words, parser) else []


def _are_words(pieces: list[str], parser: _Parser) -> bool:
    """Whether a sentence's spaces split it into the words that the ids count.

    Chinese is usually written without spaces. Its concepts are then not the pieces that their ids
    point to, but lie inside longer ones.
    """
    whole = set(pieces)
    start = " ".join(pieces)[: 10 * _LONGEST_WORD]  # enough to tell, and quick to search
    fitting = inside = beyond = 0
    for node_id, concept, _ in parser.nodes:
        if not concept or not (plain := PLAIN_ID.fullmatch(node_id)):
            continue
        word, number = without_sense(label(concept)), int(plain[1])
        beyond += number > len(pieces)
        if pieces[number - 1 : number] == [word]:
            fitting += 1
        elif word not in whole and re.search(_HAN, word) and word in start:
            inside += 1
    if len(pieces) == 1 and len(re.findall(_HAN, start)) > 1:
        return bool(fitting) or not (beyond or inside)
    return not beyond or inside <= fitting


class _Parser:
    def __init__(self, entry: Entry) -> None:
        self.text = entry.text
        self.first_line = entry.line
        self.position = 0
        self.nodes: list[tuple[str, str | None, int]] = []  # id, concept and position
        self.links: list[_Link] = []

    def fault(self, cause: str, position: int | None = None) -> GraphError:
        place = self.position if position is None else position
        return GraphError.at(cause, self.text, place, self.first_line)

    def peek(self) -> str:
        if space := _SPACE.match(self.text, self.position):
            self.position = space.end()
        return self.text[self.position : self.position + 1]

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        self.peek()
        if found := pattern.match(self.text, self.position):
            self.position = found.end()
        return found

    def found(self) -> str:
        return quote(self.text[self.position :].split(maxsplit=1)[0]) if self.peek() else "the end"

    def parse(self) -> None:
        if not self.peek():
            raise self.fault("there is no graph", 0)
        opened = [self.node()]
        deepest = 1
        while opened:
            if self.peek() == ")":
                self.position += 1
                opened.pop()
            elif not self.peek():
                position = self.nodes[opened[-1]][2]
                raise self.fault("unbalanced parentheses: this '(' is never closed", position)
            elif (child := self.branch(opened[-1])) is not None:
                opened.append(child)
                deepest = max(deepest, len(opened))
        if self.peek() == ")":
            raise self.fault("unbalanced parentheses: this ')' closes nothing")
        if self.peek():
            raise self.fault(f"text after the end of the graph: {self.found()}")
        if deepest > MAX_DEPTH:
            cause = f"the graph is nested deeper than the limit of {MAX_DEPTH}"
            raise LimitError(cause, line=self.first_line)

    def node(self) -> int:
        found = self.take(_NODE)
        if not found:
            raise self.fault(f"expected '(' and a node id, found {self.found()}")
        if "/" in found[0] and not found[2]:
            raise self.fault(f"the node {quote(found[1])} has no concept")
        self.nodes.append((found[1].lower(), found[2], found.start()))
        return len(self.nodes) - 1

    def branch(self, source: int) -> int | None:
        """Read a role and its target, and return the node that this opens, if it opens one."""
        written = self.take(_ROLE)
        if not written:
            raise self.fault(f"expected a role or ')', found {self.found()}")
        if written[0] == ":":
            raise self.fault("the role has no name", written.start())
        role = role_label(written[0])
        aligned = self.take(_FUNCTION_WORD)
        word_id, word = aligned.groups() if aligned else (None, None)
        if self.peek() == "(":
            child = self.node()
            self.links.append(_Link(source, role, child, word_id, word))
            return child
        atom = self.take(_ATOM)
        if not atom:
            unclosed = self.peek() == '"'
            raise self.fault(
                "this string is never closed" if unclosed else "the role has no target"
            )
        self.links.append(_Link(source, role, atom[3] or f'"{label(atom[2])}"', word_id, word))
        return None


def _build(parser: _Parser, sentence: SourceSentence, format: str) -> Graph:
    builder = Builder()
    written = {node_id: concept for node_id, concept, _ in reversed(parser.nodes) if concept}
    for node_id, concept, _ in parser.nodes:
        if concept and _WHOLE_ID.fullmatch(concept) and concept.lower() in written:
            antecedent = concept.lower()
            word = _aligned_word(node_id, sentence.tokens) or written[antecedent][:_LONGEST_WORD]
            builder.corefs[builder.node(node_id, label(word)), antecedent] = None
        elif concept:
            builder.node(node_id, label(concept))
    numbers = []
    for node_id, concept, position in parser.nodes:
        if node_id not in builder.by_id:
            raise parser.fault(f"the node {quote(node_id)} has no concept", position)
        numbers.append(builder.nodes.get((node_id, label(concept or "")), builder.by_id[node_id]))
    builder.tops.append(numbers[0])
    for source, role, target, word_id, function_word in parser.links:
        node = numbers[target] if isinstance(target, int) else builder.by_id.get(target.lower())
        if node is None:
            builder.attributes.append((numbers[source], role, label(str(target))))
            node = numbers[source]
        else:
            builder.edges.append((numbers[source], role, node))
        if word_id and function_word:
            edge = (numbers[source], role, node)
            builder.function_words.append(FunctionWord(edge, label(function_word), word_id.lower()))
    return builder.finish(sentence, format)


def _aligned_word(node_id: str, tokens: Sequence[str]) -> str:
    """The text that an id such as x3, x1_x2 or x15_2_3 stands for, if the sentence has it."""
    if not _WHOLE_ID.fullmatch(node_id) or least_length(node_id) > len(tokens):
        return ""
    pieces = []
    for part in node_id[1:].split("_x")[:_LONGEST_WORD]:
        word, *characters = (int(number[:9]) for number in part.split("_"))
        token = "".join(tokens[word - 1 : word])
        pieces += [token[place - 1 : place] for place in characters] or [token[:_LONGEST_WORD]]
    return "".join(pieces)[:_LONGEST_WORD]
