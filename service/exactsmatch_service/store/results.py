"""A finished job's documents: its result with and without the pairs, and an index of those."""

import sys
from array import array
from collections import deque
from collections.abc import Iterable, Iterator

from ..schema.result_json import ResultJson

WITH_PAIRS, WITHOUT_PAIRS = "result", "totals"


def index_name(metric: str) -> str:
    """The name of the document that indexes a metric's pairs."""
    return f"index {metric}"


def recalled_name(metric: str) -> str:
    """The name of the document with the pairs' counts for recall, which few metrics have."""
    return f"recalled {metric}"


def parts_of(result: ResultJson, hidden: bool) -> Iterator[tuple[str, Iterable[bytes]]]:
    """Each document's name and content. One must be read before the next is asked for.

    Against a hidden reference the pairs' counts are kept for tests, and never shown.
    """
    yield WITHOUT_PAIRS, [result.without_pairs()]
    if hidden:
        deque(result.with_pairs(), maxlen=0)
    else:
        yield WITH_PAIRS, result.with_pairs()
    for metric, index in result.indexes.items():
        yield index_name(metric), [_little_endian(index)]
    for metric, counts in result.recalled.items():
        yield recalled_name(metric), [_little_endian(counts)]


def _little_endian(numbers: array[float]) -> bytes:
    if sys.byteorder == "big":
        numbers.byteswap()
    return numbers.tobytes()
