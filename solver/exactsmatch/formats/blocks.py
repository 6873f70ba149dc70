"""Splits a file of bracketed graphs into entries, so that a broken one spoils no other."""

import re
from collections.abc import Iterator
from itertools import accumulate

from .entry import Entry

STRING = r'"[^"\\\n]*+(?:\\.[^"\\\n]*+)*+"'
COMMENTS = re.compile(r"(?:\s*+#.*+)*+\s*+")
_BLANK_LINES = re.compile(r"\n(?:[^\S\n]*+\n)++")
_GOES_ON = re.compile(r"[^\S\n]*+[:)]")
_INNER_START = re.compile(r"\n[^\S\n]*+[(#]")
_ID = re.compile(r"::id[^\S\n]++(?!::)(\S++(?:[^\S\n]++(?!::)\S++)*+)")
_SENTENCE_KEY = re.compile(r"::(id|snt)(?!\S)")
_NOT_STRUCTURE = re.compile(rf"{STRING}|(?<![^\s()])#.*")
# A role at the end, with or without the brackets of Chinese AMR.
_AWAITS_TARGET = re.compile(r":[^\s():/]++(?:\([^\s()]*+\))?\s*+$")


def depth(text: str) -> int:
    """How many brackets are left open."""
    bare = _NOT_STRUCTURE.sub("", text)
    return bare.count("(") - bare.count(")")


def metadata(comments: str, key: str) -> str | None:
    found = re.search(rf"::{key}(?!\S)(.*?)(?=\s::\w|$)", comments, re.MULTILINE)
    return found[1].strip() if found else None


def head_of(text: str) -> str:
    """The comments and space before the graph."""
    return COMMENTS.match(text)[0]  # type: ignore[index]


def split(text: str, format: str) -> Iterator[Entry]:
    line, counted = 1, 0
    for start, stop in _paragraphs(text):
        line += text.count("\n", counted, start)
        counted = start
        block = text[start:stop]
        several = _INNER_START.search(block, len(head := head_of(block))) or (
            head.count("::id") > 1 or head.count("::snt ") > 1
        )
        offset = 0
        for body in _graphs(block) if several else (block,):
            if several:
                head = head_of(body)
            if len(head) < len(body) or _SENTENCE_KEY.search(head):
                found = _ID.search(head)
                yield Entry(format, body, line + offset, found[1] if found else None, len(body))
            if several:
                offset += body.count("\n") + 1


def _paragraphs(text: str) -> Iterator[tuple[int, int]]:
    """The spans between blank lines, joined where an open graph goes on."""
    start = measured = open_brackets = 0
    for gap in _BLANK_LINES.finditer(text):
        stop, following = gap.span()
        if _GOES_ON.match(text, following):
            open_brackets += depth(text[measured:stop])
            measured = stop
            if open_brackets > 0:
                continue
        yield start, stop
        start = measured = following
        open_brackets = 0
    yield start, len(text)


def _graphs(block: str) -> Iterator[str]:
    """The entries of a block that has no blank line between them."""
    pieces = ["\n".join(lines) for lines in _pieces(block)]
    start = 0
    while start < len(pieces):
        # A bracket in the first column after a role is that role's target only if the graph then
        # closes. Otherwise the graph was cut short there, and the bracket starts the next.
        stop = start + 1
        while (
            stop < len(pieces)
            and pieces[stop].lstrip().startswith("(")
            and _AWAITS_TARGET.search(pieces[stop - 1])
        ):
            stop += 1
        run = pieces[start:stop]
        depths = list(accumulate(map(depth, run)))
        joined = depths.index(0) + 1 if 0 in depths else 0
        if joined:
            yield "\n".join(run[:joined])
        yield from run[joined:]
        start = stop


def _pieces(block: str) -> Iterator[list[str]]:
    """Cut before every line that could start an entry."""
    lines: list[str] = []
    keys: set[str] = set()
    margin: int | None = None  # the indentation of the graph's first bracket
    open_brackets = 0
    for line in block.split("\n"):
        content = line.lstrip()
        indentation = len(line) - len(content)
        named = set(_SENTENCE_KEY.findall(content)) if content.startswith("#") else set()
        if margin is None:
            starts = bool(named & keys)
        elif content.startswith("("):
            starts = open_brackets <= 0 or indentation <= margin
        else:
            starts = bool(named) or (content.startswith("#") and open_brackets <= 0)
        if starts:
            yield lines
            lines, keys, margin, open_brackets = [], set(), None, 0
        lines.append(line)
        keys |= named
        open_brackets += depth(content)
        if margin is None and content.startswith("("):
            margin = indentation
    yield lines
