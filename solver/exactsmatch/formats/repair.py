"""Mends the PENMAN that language models emit. Only a prediction that cannot be read is touched."""

import re
from collections.abc import Iterator
from itertools import count

from ..errors import GraphError, quote
from ..graph import Graph
from . import amr
from .blocks import head_of, names_sentence
from .entry import Entry
from .penman_faults import tokens

_GRAPH_START = re.compile(r'\(\s*+[^\s"()/:~]++\s*+/')
_FENCE = re.compile(r"`{3,}")


def regrouped(entries: list[Entry], expected: int) -> list[Entry]:
    """Join paragraphs of prose to the graph that they stand around."""
    labelled = any(names_sentence(entry.body) for entry in entries)
    if not labelled and len(entries) == expected:
        return entries  # a paragraph with no graph is then a failed prediction
    groups: list[list[Entry]] = []
    has_graph = False
    for entry in entries:
        holds_graph = bool(_GRAPH_START.search(entry.body, len(head_of(entry.body))))
        if not groups or names_sentence(entry.body) or (holds_graph and has_graph):
            groups.append([])
            has_graph = False
        groups[-1].append(entry)
        has_graph |= holds_graph
    return list(map(_joined, groups))


def _joined(group: list[Entry]) -> Entry:
    pieces, line = [], group[0].line
    for entry in group:
        pieces.append("\n" * (entry.line - line) + entry.body)
        line = entry.line + entry.body.count("\n")
    body = "".join(pieces)
    return group[0]._replace(body=body, size=len(body))


def read(entry: Entry) -> Graph:
    try:
        return amr.read(entry, None)
    except GraphError as fault:
        start = _GRAPH_START.search(entry.body, len(head_of(entry.body)))
        if not start:
            raise
        mender = _Mender(entry)
        try:
            graph = amr.read(entry._replace(body=mender.mend(start.start())), None)
        except GraphError:
            raise fault from None
        return graph._replace(repairs=sorted(mender.repairs))


class _Mender:
    def __init__(self, entry: Entry) -> None:
        self.text: str = entry.body
        self.first_line = entry.line
        self.repairs: list[tuple[int, int, str]] = []

    def note(self, offset: int, message: str) -> None:
        place = GraphError.at(message, self.text, offset, self.first_line)
        self.repairs.append((place.line or 0, place.column or 0, message))

    def mend(self, start: int) -> str:
        before = len(head_of(self.text))
        if start > before:
            self.note(before, "removed the text before the graph")
        fence = _FENCE.search(self.text, start)
        stop = fence.start() if fence else len(self.text)
        found = list(tokens(self.text[:stop], start))
        size = _graph_size(found)
        if size < len(found) or fence:
            self.note(
                found[size].start() if size < len(found) else stop,
                "removed the text after the graph",
            )
        return " ".join(self.balanced(found[:size]))

    def balanced(self, found: list[re.Match[str]]) -> Iterator[str]:
        written = {token[0] for token in found}
        defined: set[str] = set()
        fresh = count(2)
        depth = 0
        for place, token in enumerate(found):
            word = token[0]
            if word == ")" and depth == 1 and place < len(found) - 1:
                self.note(token.start(), "removed a surplus ')'")
                continue
            depth += (word == "(") - (word == ")")
            if [later[0] for later in found[place + 1 : place + 2]] == ["/"]:
                if word in defined:
                    word = next(name for n in fresh if (name := f"{word}_{n}") not in written)
                    self.note(
                        token.start(), f"renamed the second {quote(token[0])} to {quote(word)}"
                    )
                defined.add(word)
            yield word
        if depth:
            self.note(
                found[-1].end(), f"added {depth} closing parenthes{'e' if depth > 1 else 'i'}s"
            )
            yield ")" * depth


def _graph_size(found: list[re.Match[str]]) -> int:
    """How many tokens belong to the graph. Prose, or a branch that was cut short, ends it."""
    shape = "".join(token.lastgroup[:2] if token.lastgroup else token[0] * 2 for token in found)
    value, node = r"(?:sy|st)(?:ma)?", r"\(\(sy(?://(?:sy|st)(?:ma)?|(?=\)\)))"
    graph = re.match(rf"{node}(?:ro(?:ma)?(?:{node}|{value})|\)\))*+", shape)
    size = graph.end() // 2 if graph else len(found)
    # If an open graph goes on after that, the fault is in its middle, where a repair would guess.
    rest = shape[2 * size :]
    closed = shape.count("((", 0, 2 * size) <= shape.count("))", 0, 2 * size)
    return len(found) if not closed and rest.count("))") > rest.count("((") else size
