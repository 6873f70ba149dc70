"""Finds the answer in what a language model wrote: among its reasoning, prose and code fences."""

import re
from itertools import pairwise

from .. import blocks
from ..entry import Entry

_THINK = "(?:think|thinking|reasoning|thought)"
_THINK_OPENS, _THINK_CLOSES = (re.compile(rf"<{slash}{_THINK}>", re.I) for slash in ("", "/"))
_ANSWER_OPENS, _ANSWER_CLOSES = (re.compile(rf"<{slash}answer>", re.I) for slash in ("", "/"))
_FINAL_ANSWER = re.compile(
    r"(?:^|[.!] )[*#_ ]{0,9}(?:(?:so|the|my|here is) ){0,3}final (?:answer|amr|graph)\b",
    re.I | re.M,
)
_FENCE = re.compile(r"`{3,}")
# A node with a variable, a pointer, or at least a role. Prose in brackets has none of them.
_GRAPH_START = re.compile(r'\(\s*+(?:<pointer:|[^\s"()/:~]++\s*+(?:/|:[A-Za-z]))')
_END_MARK = re.compile(r"`{3,}|</(?:answer|s|amr)>|<pad>|<stop>|<\|", re.I)


def answer_span(text: str) -> tuple[int, int] | None:
    """Where the graph that is meant as the answer starts, and where it must end at the latest."""
    start, stop = len(blocks.head_of(text)), len(text)
    text = _without_thoughts(text, start)
    if openings := [found.end() for found in _ANSWER_OPENS.finditer(text, start)]:
        # The last one that holds a graph: prose after it may well mention the tag.
        for opening, end in reversed(list(pairwise([*openings, stop]))):
            closing = _ANSWER_CLOSES.search(text, opening, end)
            if found := _graph_span(text, opening, closing.start() if closing else end):
                return found
        return None
    final = max((found.end() for found in _FINAL_ANSWER.finditer(text, start)), default=start)
    return _graph_span(text, final, stop) or _graph_span(text, start, stop)


def _without_thoughts(text: str, start: int) -> str:
    """With dots in place of the reasoning, so that offsets stay the same."""
    pieces = [text[:start]]
    for closing in _THINK_CLOSES.finditer(text, start):
        # Some templates open the tag themselves, so that all before its end is reasoning.
        opening = _THINK_OPENS.search(text, start, closing.start())
        thought = opening.start() if opening else start
        pieces += [text[start:thought], "." * (closing.end() - thought)]
        start = closing.end()
    unfinished = _THINK_OPENS.search(text, start)
    if unfinished and not _ANSWER_OPENS.search(text, start):
        return "".join([*pieces, text[start : unfinished.start()]]).ljust(len(text), ".")
    return "".join([*pieces, text[start:]])


def _graph_span(text: str, start: int, stop: int) -> tuple[int, int] | None:
    """The first graph in a code fence, or else the first of all."""
    fences = [*(found.end() for found in _FENCE.finditer(text, start, stop)), stop]
    for opening, closing in [*zip(fences[::2], fences[1::2], strict=False), (start, stop)]:
        if graph := _GRAPH_START.search(text, opening, closing):
            end = _END_MARK.search(text, graph.start(), closing)
            return graph.start(), end.start() if end else closing
    return None


def split(text: str, entries: list[Entry], expected: int) -> list[Entry]:
    """The completions in a file, given the `entries` that plain PENMAN would have there."""
    if _THINK_CLOSES.search(text) or _ANSWER_OPENS.search(text):
        found = _split_by_tags(text, prose_is_failure=False)
        if len(found) < expected:
            with_failures = _split_by_tags(text, prose_is_failure=True)
            return with_failures if len(with_failures) == expected else found
        return found
    labelled = any(blocks.names_sentence(entry.text) for entry in entries)
    if not labelled and len(entries) == expected:
        return entries  # a paragraph with no graph is then a failed prediction
    # Paragraphs of prose join the graph that they stand around.
    groups: list[list[tuple[int, str]]] = []
    has_graph = False
    for entry in entries:
        holds_graph = bool(_GRAPH_START.search(entry.text, len(blocks.head_of(entry.text))))
        if not groups or blocks.names_sentence(entry.text) or (holds_graph and has_graph):
            groups.append([])
            has_graph = False
        groups[-1].append((entry.line, entry.text))
        has_graph |= holds_graph
    return [blocks.joined("penman", group) for group in groups]


class _Completion:
    """The lines of one completion, and how far it has got."""

    def __init__(self) -> None:
        self.lines: list[tuple[int, str]] = []
        self.has_text = self.has_thought = self.has_graph = False
        self.is_thinking = self.is_answering = self.has_answered = False

    @property
    def is_complete(self) -> bool:
        awaits_answer = self.has_thought and not (self.has_graph or self.has_answered)
        return self.has_text and not (self.is_thinking or self.is_answering or awaits_answer)

    def ends_before(self, line: str) -> bool:
        if blocks.names_sentence(line):
            named_again = "::id" in line and any("::id" in own for _, own in self.lines[-3:])
            return self.has_text or named_again
        if _THINK_OPENS.match(line.lstrip()):
            return self.has_thought or self.has_answered or self.has_graph
        if self.is_thinking or self.is_answering:
            return False
        if _ANSWER_OPENS.search(line):
            return self.has_answered
        return (self.has_graph or self.has_answered) and bool(_GRAPH_START.match(line))

    def add(self, number: int, line: str) -> None:
        self.lines.append((number, line))
        if line.lstrip().startswith("#") and not self.has_text:
            return
        self.has_text = True
        if _THINK_OPENS.search(line):
            self.has_thought = self.is_thinking = True
        if closing := _THINK_CLOSES.search(line):
            # Some templates open the tag themselves, so all before it was a draft.
            line, self.is_thinking, self.has_graph = line[closing.end() :], False, False
        if not self.is_thinking:
            self.is_answering |= bool(_ANSWER_OPENS.search(line))
            self.has_graph |= bool(_GRAPH_START.search(line))
            if _ANSWER_CLOSES.search(line):
                self.is_answering, self.has_answered = False, True


def _split_by_tags(text: str, prose_is_failure: bool) -> list[Entry]:
    """With `prose_is_failure`, every paragraph outside the tags is a completion of its own."""
    completions = [_Completion()]
    for number, (before, line) in enumerate(pairwise(["", *text.split("\n")]), 1):
        if line.strip():
            last = completions[-1]
            starts_anew = prose_is_failure and not before.strip() and last.is_complete
            if starts_anew or last.ends_before(line):
                completions.append(_Completion())
            completions[-1].add(number, line)
    return [blocks.joined("penman", completion.lines) for completion in completions]
