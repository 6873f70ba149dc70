"""Reads the block that says which words each node stands for."""

import functools
import re
from collections.abc import Collection

from ...errors import quote
from .remarks import Remarks
from .sentences import Block

# The most words that one node is aligned with, which bounds the memory that a short line can take.
MOST_WORDS = 200
UNALIGNED: frozenset[int] = frozenset()
_EXPECTED = f"an alignment looks like 's1a: 2-3,5-5', and has at most {MOST_WORDS} words"
_LINE = re.compile(r"(?=\S)([^\s:]*+)[^\S\n]*+(:?)(.*+)")
_RANGE = re.compile(r"\s*+(-?[0-9]{1,9})\s*+-\s*+(-?[0-9]{1,9})\s*+")


def read(
    block: Block, variables: Collection[str], length: int, remarks: Remarks
) -> dict[str, frozenset[int]]:
    """The words' numbers by variable, in a sentence of `length` words. A bad line costs itself."""
    found: dict[str, frozenset[int]] = {}
    for line in _LINE.finditer(block.without_comments()):
        variable, colon, ranges = line.groups()
        tokens = _tokens_in(ranges) if colon else None
        if tokens is None:
            cause = f"ignored {quote(line[0].strip())}: {_EXPECTED}"
        elif variable not in variables:
            cause = f"ignored the alignment of {quote(variable)}, which is not in this sentence"
        elif found.setdefault(variable, tokens) != tokens:
            found[variable] = tokens
            cause = f"took the later of two alignments of {quote(variable)}"
        elif tokens and 0 < length < max(tokens):
            cause = f"{quote(variable)} is aligned with word {max(tokens)} of only {length}"
        else:
            continue
        remarks.mend(block.start + line.start(), cause)
    return found


@functools.lru_cache(maxsize=1024)
def _tokens_in(ranges: str) -> frozenset[int] | None:
    tokens: set[int] = set()
    for written in ranges.split(",") if ranges.strip() else ():
        found = _RANGE.fullmatch(written)
        if not found:
            return None
        first, last = int(found[1]), int(found[2])
        if first == last and first in (0, -1):
            continue
        if not 0 < first <= last or len(tokens) + last - first >= MOST_WORDS:
            return None
        tokens.update(range(first, last + 1))
    return frozenset(tokens)
