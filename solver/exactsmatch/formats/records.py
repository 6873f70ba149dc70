"""Splits files whose graphs each start with a mark, or are JSON values or rows of cells."""

import contextlib
import csv
import json
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import pydantic_core

from ..errors import InputError, quote
from .entry import Entry

_COMMENT = re.compile(r"^[^\S\n]*+(?:#\s|;;).*", re.MULTILINE)
_TEXT = re.compile(r"\S.*")
_LINE = re.compile(r"^(?!#|//)[^\S\n]*+\S.*", re.MULTILINE)
LEADING_COMMENTS = r"(?:\s*+(?:#|//).*+)*+\s*+"
_LAID_OUT = re.compile(rf"{LEADING_COMMENTS}(?=\[|\{{[^\S\n]*+\n)")  # as a list, or indented
_NOT_BETWEEN_VALUES = re.compile(r"[^\s,]")
JSON_AT_LINE_START = re.compile(r"^[^\S\n]*+[\[{]", re.MULTILINE)
_JSON_ID = re.compile(r'\s*\{\s*"id"\s*:\s*"?([^",]+)')


class JsonValue(NamedTuple):
    """A JSON value, with its text and the line that this starts on."""

    line: int
    text: str
    value: object
    fault: str | None = None  # if the line is not JSON

    def salvaged_id(self) -> str | None:
        """The id at the start of a line that is broken further on."""
        found = _JSON_ID.match(self.text)
        return found[1] if found else None


def split_at(start: re.Pattern[str], text: str, format: str, closer: str = "") -> Iterator[Entry]:
    """The pattern's last group is the graph's id, and `closer` is a graph's last character.

    Text that belongs to no graph becomes an entry with a fault, so that it spoils no other.
    """
    text = _COMMENT.sub("", text) if "# " in text or ";;" in text else text
    marks = list(start.finditer(text))
    first = marks[0].start() if marks else len(text)
    yield from _stray(text[:first], format, 1)
    line = 1 + text.count("\n", 0, first)
    for mark, following in pairwise([*marks, None]):
        assert mark
        body = text[mark.start() : following.start() if following else None]
        name = mark[mark.lastindex] if mark.lastindex else None
        end = _graph_end(body, closer)
        yield Entry(format=format, line=line, size=end, text=body[:end], id=name)
        if end < len(body):
            yield from _stray(body[end:], format, line + body.count("\n", 0, end))
        line += body.count("\n")


def _graph_end(body: str, closer: str) -> int:
    """The end of the last line that closes a graph, if only prose follows it."""
    end = body.rfind(closer + "\n") + 1 if closer else 0
    return end if end and not re.search(r"[][{}]", body[end:]) else len(body)


def _stray(text: str, format: str, first_line: int) -> Iterator[Entry]:
    if found := _TEXT.search(text):
        line = first_line + text.count("\n", 0, found.start())
        fault = f"expected a graph, found {quote(found[0])}"
        yield Entry(
            format=format, line=line, size=len(text), text=text[found.start() :], fault=fault
        )


def cells_of(row: str, delimiter: str) -> list[str]:
    """The cells of a row on one line, whether or not it is quoted as a spreadsheet would."""
    if delimiter == " ":
        return row.split()
    if '"' in row:
        with contextlib.suppress(csv.Error):
            return next(csv.reader([row], delimiter=delimiter, strict=True))
    return row.split(delimiter)


def json_values(text: str) -> Iterator[JsonValue]:
    """The items of a JSON list, or values one after another. A broken line spoils no other."""
    if laid_out := _LAID_OUT.match(text):
        return _laid_out_values(text, laid_out.end())
    first = next(_values_by_line(text), None)
    if first and first.fault and first.text.lstrip().startswith("{"):
        with contextlib.suppress(InputError):
            return iter(list(_laid_out_values(text, 0)))
    return _values_by_line(text)


def _values_by_line(text: str) -> Iterator[JsonValue]:
    line, counted = 1, 0
    for found in _LINE.finditer(text):
        line += text.count("\n", counted, found.start())
        counted, body = found.start(), found[0].rstrip(", \t")
        yield _value(line, body)


def _value(line: int, text: str) -> JsonValue:
    """Unlike the standard decoder, this one refuses lone surrogates."""
    try:
        return JsonValue(line, text, pydantic_core.from_json(text))
    except ValueError as error:
        return JsonValue(line, text, None, f"this is not JSON: {error}".replace("line 1 ", ""))


def _laid_out_values(text: str, position: int) -> Iterator[JsonValue]:
    decoder = json.JSONDecoder()
    line, start, in_list = 1, 0, False
    while found := _NOT_BETWEEN_VALUES.search(text, position):
        if found[0] == ("]" if in_list else "["):
            position, in_list = found.end(), not in_list
            continue
        line += text.count("\n", start, found.start())
        start = found.start()
        try:
            _, position = decoder.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            cause = f"this is not JSON: {getattr(error, 'msg', error)}"
            raise InputError.at(cause, text, getattr(error, "pos", start)) from None
        yield _value(line, text[start:position])
