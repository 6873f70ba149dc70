"""Mends the PENMAN that language models emit. Only a prediction that cannot be read is touched."""

import re
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

from ...errors import GraphError, Locator, quote
from ...graph import Graph, Mend
from ..blocks import head_of
from ..entry import Entry
from . import completions, reader
from .faults import tokens

# It is no concept of AMR, so the node can match by its edges alone.
NO_CONCEPT = "concept-left-out"
# SPRING and AMRBART write a variable as <pointer:0>, and a string as <lit> New York </lit>.
_POINTER = re.compile(r"<pointer:(\d+)>")
_LITERAL = re.compile(r"<lit>([^<\n]*+)</lit>")
_VARIABLE = re.compile(r"[a-z]\d*|[a-z]{1,3}\d+|([a-z])\1", re.IGNORECASE)
_VALUES = ("symbol", "string")


@dataclass(slots=True)
class _Token:
    kind: str  # a group of `faults.tokens`, or the character itself
    text: str
    offset: int
    starts_line: bool = False


_END = _Token("end", "", 0)


class _BeyondRepairError(Exception):
    """The fault is one where a repair would be a guess."""


def read(entry: Entry) -> Graph:
    """Parse a prediction, mended if need be. If that fails too, raise its first fault."""
    try:
        return reader.read(entry, None)
    except GraphError as fault:
        span = completions.answer_span(entry.text)
        if span is None:
            raise
        mender = _Mender(entry)
        try:
            graph = reader.read(entry._replace(text=mender.mend(*span)), None)
        except GraphError, _BeyondRepairError:
            raise fault from None
        return graph._replace(notation=graph.notation._replace(mends=sorted(mender.mends)))


class _Mender:
    """Reads the tokens once from left to right, and writes those of a well-formed graph."""

    def __init__(self, entry: Entry) -> None:
        self.text = entry.text
        self.locator = Locator(self.text, entry.line)
        self.mends: list[Mend] = []
        self.ahead: deque[_Token] = deque()
        self.written: list[str] = []
        self.words: set[str] = set()  # all that occur, which no new variable may be
        self.defined: set[str] = set()
        self.without_concept: list[tuple[_Token, int]] = []  # with their places in `written`
        self.fresh = count(2)
        self.last_offset = 0

    def note(self, offset: int, message: str) -> None:
        line, column = self.locator.place(offset)
        self.mends.append(Mend(line, column, message))

    def peek(self, distance: int = 0) -> _Token:
        return self.ahead[distance] if distance < len(self.ahead) else _END

    def take(self) -> _Token:
        token = self.ahead.popleft()
        self.last_offset = token.offset + len(token.text)
        return token

    def mend(self, start: int, stop: int) -> str:
        before = len(head_of(self.text))
        if start > before:
            self.note(before, "removed the text before the graph")
        self.tokenise(start, stop)
        self.open_node()
        depth = 1
        while depth:
            kind = self.peek().kind
            if kind == ")":
                depth -= self.close_node(depth)
            elif kind == "role" and not self.is_cut_short():
                depth += self.branch()
            else:
                break
        self.finish(depth, stop)
        return " ".join(self.written)

    def tokenise(self, start: int, stop: int) -> None:
        text = self.text[:stop]
        if pointer := _POINTER.search(text, start):
            self.note(pointer.start(), "turned pointer tokens into variables")
            text = _POINTER.sub(_keeping_length(lambda found: f"<{found[1]}>"), text)
        if literal := _LITERAL.search(text, start):
            self.note(literal.start(), "turned <lit> into quotation marks")
            text = _LITERAL.sub(_keeping_length(lambda found: _as_string(found[1].strip())), text)
        previous_end = start
        for found in tokens(text, start):
            kind, word = found.lastgroup or found[0], found[0]
            offset, end = found.span()
            if kind == "mark" and self.ahead:
                self.ahead[-1].text += word
            else:
                if pointer and word[0] == "<" and word[1:-1].isdigit():
                    kind, word = "pointer", f"pointer{word[1:-1]}"
                starts_line = "\n" in text[previous_end:offset]
                self.ahead.append(_Token(kind, word, offset, starts_line))
            previous_end = end
        self.words = {token.text for token in self.ahead}

    def is_cut_short(self) -> bool:
        """Whether the branch ahead ends with the text before it has a target."""
        for distance, kinds in enumerate([("(",), ("symbol", "pointer"), ("/",)], 1):
            if self.peek(distance).kind not in kinds:
                return self.peek(distance).kind in ("end", "open_string")
        return self.peek(4) is _END

    def branch(self) -> int:
        """Read a role and its target. The result is 1 if that opens a node, and otherwise 0."""
        role = self.take()
        is_empty_node = (self.peek().kind, self.peek(1).kind) == ("(", ")")
        if is_empty_node or self.peek().kind in ("role", ")"):
            self.note(role.offset, f"removed the role {quote(role.text)}, which has no target")
            if is_empty_node:
                self.take()
                self.take()
            return 0
        self.written.append(role.text)
        if self.peek().kind == "(":
            self.open_node()
            return 1
        if self.peek().kind not in (*_VALUES, "pointer"):
            raise _BeyondRepairError
        self.written.append(self.value(lambda words: _as_string(" ".join(words))))
        return 0

    def value(self, join: Callable[[list[str]], str]) -> str:
        """A concept or a constant, which may have been written as several words."""
        first = self.take()
        more: list[_Token] = []
        while first.kind == self.peek().kind == "symbol" and not self.peek().starts_line:
            more.append(self.ahead.popleft())
        if not more or self.peek().kind not in ("role", ")"):  # then they are prose
            self.ahead.extendleft(reversed(more))
            return first.text
        joined = join([token.text for token in (first, *more)])
        self.note(first.offset, f"joined several words into {quote(joined)}")
        return joined

    def open_node(self) -> None:
        self.written.append(self.take().text)
        if self.peek().kind not in ("symbol", "pointer"):
            raise _BeyondRepairError
        variable = self.take()
        has_slash = self.peek().kind == "/"
        if has_slash:
            self.take()
        if self.peek().kind not in _VALUES:
            self.without_concept.append((variable, len(self.written)))
            self.written.append(variable.text)
            return
        if not has_slash and variable.kind != "pointer":
            if not _VARIABLE.fullmatch(variable.text):
                raise _BeyondRepairError
            self.note(variable.offset, f"added a '/' after {quote(variable.text)}")
        name = variable.text
        if name in self.defined:
            name = self.new_variable(name)
            self.note(
                variable.offset, f"renamed the second {quote(variable.text)} to {quote(name)}"
            )
        self.defined.add(name)
        self.written += [name, "/", self.value("-".join)]

    def new_variable(self, stem: str) -> str:
        return next(name for n in self.fresh if (name := f"{stem}_{n}") not in self.words)

    def close_node(self, depth: int) -> int:
        """Read a ')'. The result is 0 if it would close the root while the graph goes on."""
        token = self.take()
        if depth == 1 and self.peek().kind in ("role", ")"):
            self.note(token.offset, "removed a surplus ')'")
            return 0
        self.written.append(")")
        return 1

    def finish(self, depth: int, stop: int) -> None:
        rest = "".join(token.text for token in self.ahead if token.kind != "string")
        # If an open graph goes on after the place where it broke off, the fault is in its middle.
        if depth and rest.count(")") > rest.count("("):
            raise _BeyondRepairError
        if depth:
            noun = "parenthesis" if depth == 1 else "parentheses"
            self.note(self.last_offset, f"added {depth} closing {noun}")
            self.written.append(")" * depth)
        if self.ahead or self.text[stop:].strip():
            self.note(
                self.peek().offset if self.ahead else stop, "removed the text after the graph"
            )
        for node, place in self.without_concept:
            if node.text not in self.defined:  # otherwise it refers to that node
                self.written[place] = self.with_concept(node)

    def with_concept(self, node: _Token) -> str:
        if node.kind == "pointer" or _VARIABLE.fullmatch(node.text):
            self.note(node.offset, f"gave the node {quote(node.text)} a concept that matches none")
            self.defined.add(node.text)
            return f"{node.text} / {NO_CONCEPT}"
        self.note(node.offset, f"gave the concept {quote(node.text)} a variable")
        return f"{self.new_variable('v')} / {node.text}"


def _keeping_length(replace: Callable[[re.Match[str]], str]) -> Callable[[re.Match[str]], str]:
    """So that offsets stay those of the text as it was given."""
    return lambda found: f" {replace(found)}".ljust(len(found[0]))


def _as_string(words: str) -> str:
    return '"{}"'.format(re.sub(r'["\\]', "", words))
