"""Anchors that are spans of characters in a sentence, written as `0:4` or `0:4,9:12`."""

import functools
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable

NOWHERE = "-1:-1"  # in any unit, the anchor of a node that has none
Span = tuple[int, int]
_TRIMMED = re.escape(""".?!;,:"'“”‘’()[]{}""")
_CORE = re.compile(rf"[^\s{_TRIMMED}]++")
_SPACE = re.compile(r"\s++")


def anchor_of(spans: Iterable[Span]) -> str:
    """The anchor with these spans. Those that touch or overlap become one."""
    runs: list[Span] = []
    for start, stop in sorted(spans):
        if runs and start <= runs[-1][1]:
            runs[-1] = runs[-1][0], max(stop, runs[-1][1])
        else:
            runs.append((start, stop))
    return ",".join(f"{start}:{stop}" for start, stop in runs) or NOWHERE


def spans_of(anchor: str) -> list[Span]:
    """The start and the stop of each span in an anchor."""
    return [(int(start), int(stop)) for start, stop in re.findall(r"(-?\d+):(-?\d+)", anchor)]


def extent_of(anchor: str) -> Span | None:
    """From an anchor's first character to its last, or None if it has no characters."""
    spans = spans_of(anchor)
    return (spans[0][0], spans[-1][1]) if spans and spans[0][0] < spans[-1][1] else None


def normalised(anchor: str, sentence: str) -> str:
    """One spelling for anchors that differ just in space, or in punctuation at a span's ends."""
    if not sentence or anchor == NOWHERE:
        return anchor
    core_starts, core_stops, space_stops = _layout(sentence)
    runs: list[Span] = []
    for start, stop in spans_of(anchor):
        first, last = bisect_right(core_stops, start), bisect_left(core_starts, stop) - 1
        if first > last or start >= stop:
            continue
        start, stop = max(start, core_starts[first]), min(stop, core_stops[last])
        if runs and space_stops.get(runs[-1][1]) == start:
            start = runs.pop()[0]
        runs.append((start, stop))
    return anchor_of(runs)


@functools.lru_cache(maxsize=2)
def _layout(sentence: str) -> tuple[list[int], list[int], dict[int, int]]:
    """Where the runs of characters that are never trimmed start and stop, and the runs of space."""
    cores = [found.span() for found in _CORE.finditer(sentence)]
    spaces = dict(found.span() for found in _SPACE.finditer(sentence))
    return [start for start, _ in cores], [stop for _, stop in cores], spaces
