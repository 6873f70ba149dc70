"""Splits files whose graphs each start with a mark, or are JSON objects."""

import json
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from ..errors import InputError, quote
from .entry import Entry

_NOT_BETWEEN_VALUES = re.compile(r"[^\s,\[\]]")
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


def json_values(text: str) -> Iterator[tuple[int, str, Any]]:
    """The line, text and value of each object in a JSON list, or of objects one after another."""
    decoder = json.JSONDecoder()
    line, start, position = 1, 0, 0
    while found := _NOT_BETWEEN_VALUES.search(text, position):
        line += text.count("\n", start, found.start())
        start = found.start()
        try:
            value, position = decoder.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            cause = f"this is not JSON: {getattr(error, 'msg', 'it is too large or too deep')}"
            raise InputError.at(cause, text, getattr(error, "pos", start)) from None
        yield line, text[start:position], value
