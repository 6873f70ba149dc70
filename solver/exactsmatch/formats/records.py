"""Splits a file in which a pattern marks the start of each graph."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ..errors import InputError, quote
from .entry import Entry

_COMMENT = re.compile(r"^[^\S\n]*+(?:#\s|;;).*", re.MULTILINE)


def split_at(start: re.Pattern[str], text: str, format: str) -> Iterator[Entry]:
    """The pattern's last group is the graph's id."""
    text = _COMMENT.sub("", text) if "# " in text or ";;" in text else text
    marks = list(start.finditer(text))
    first = marks[0].start() if marks else len(text)
    if stray := re.search(r"\S.*", text[:first]):
        raise InputError.at(f"expected a graph, found {quote(stray[0])}", text, stray.start())
    line = 1 + text.count("\n", 0, first)
    for mark, following in pairwise([*marks, None]):
        assert mark
        body = text[mark.start() : following.start() if following else None]
        yield Entry(format, body, line, mark[mark.lastindex] if mark.lastindex else None, len(body))
        line += body.count("\n")
