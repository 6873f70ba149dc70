"""The lengths of sentences, for graphs whose anchors cannot be told without them."""

import re
from collections.abc import Mapping

from ..errors import InputError, quote
from .camr.nodes import sentence_id
from .text import Text, is_text, read_text

Lengths = Text | Mapping[str, int] | Mapping[int, int] | int
_CELL = re.compile(r'[^\s",;]+')


def read_lengths(lengths: Text | Mapping[str, int] | Mapping[int, int]) -> dict[str, int]:
    """Each sentence's length by its id, from a mapping or from lines of an id and a length."""
    rows: list[tuple[int | None, list[str]]]
    if hasattr(lengths, "items"):
        rows = [(None, [str(sid), str(length)]) for sid, length in lengths.items()]
    elif not is_text(lengths):
        raise InputError(f"expected a file, a mapping or a number, not {type(lengths).__name__}")
    else:
        lines = enumerate(read_text(lengths).split("\n"), 1)
        rows = [(number, cells) for number, line in lines if (cells := _CELL.findall(line))]
        rows = [row for row in rows if not row[1][0].startswith("#")]
        if rows and not any(map(str.isdigit, "".join(rows[0][1]))):
            del rows[0]  # a header
    table: dict[str, int] = {}
    for line, cells in rows:
        if len(cells) != 2 or not re.fullmatch(r"\d{1,9}", cells[1]):
            cause = f"expected a sentence id, a tab and a length, found {quote(' '.join(cells))}"
            raise InputError(cause, line=line)
        if table.setdefault(sentence_id(cells[0]), int(cells[1])) != int(cells[1]):
            raise InputError(f"sentence {quote(cells[0])} has two different lengths", line=line)
    return table
