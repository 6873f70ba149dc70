"""What a corpus says about a graph, besides the graph."""

import contextlib
import re
from collections.abc import Mapping

import pydantic_core

from ..formats import format_of
from ..formats.blocks import head_of
from ..formats.entry import Entry
from ..formats.objects import DescribedTriples

_KEY = re.compile(r"(?<![^\s#])::(?=\w)")
_IDENTIFYING = ("id", "snt")
FLAG = "yes"  # the value of a key that stands alone, as `::preferred` does


def metadata_of(entry: Entry) -> dict[str, str]:
    """Its `::key`s or the plain fields of its JSON, and its row's columns. Not its id."""
    found: dict[str, str] = {}
    if isinstance(entry.triples, DescribedTriples):
        found = {key: str(value).strip() or FLAG for key, value in entry.triples.metadata.items()}
    elif format_of(entry).is_bracketed:
        found = _in_comments(head_of(entry.text))
    elif entry.text.lstrip().startswith("{"):
        with contextlib.suppress(ValueError):
            found = _plain_values(pydantic_core.from_json(entry.text))
    if in_own_way := format_of(entry).metadata:
        found |= in_own_way(entry)
    found |= _plain_values(entry.columns or {})
    return {key: value for key, value in found.items() if key not in _IDENTIFYING}


def _in_comments(comments: str) -> dict[str, str]:
    found: dict[str, str] = {}
    for line in comments.split("\n"):
        for part in _KEY.split(line)[1:]:
            key, *value = part.split(maxsplit=1)
            found.setdefault(key, "".join(value).strip() or FLAG)
    return found


def _plain_values(fields: Mapping[str, object]) -> dict[str, str]:
    return {
        str(name): text
        for name, value in fields.items()
        if not isinstance(value, list | tuple | dict) and (text := text_of_cell(value))
    }


def text_of_cell(value: object) -> str | None:
    """A data frame with a gap in a column of whole numbers writes them as 1.0, 2.0 and NaN."""
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else None if value != value else str(value)
    return None if value is None else str(value).strip() or None
