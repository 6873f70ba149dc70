"""A node's place in its sentence, written as character spans such as `0:4` or `0:4,9:12`."""

import re
from collections.abc import Iterable

NOWHERE = "-1:-1"
Span = tuple[int, int]
_TRIMMED = """.?!;,:"'“”‘’()[]{}"""
_CORE = re.compile(rf"[^\s{re.escape(_TRIMMED)}](?:.*[^\s{re.escape(_TRIMMED)}])?", re.DOTALL)
_NOT_SPACE = re.compile(r"\S+")


def place_of(spans: Iterable[Span]) -> str:
    """Spans that touch or overlap become one."""
    runs: list[Span] = []
    for start, stop in sorted(spans):
        if runs and start <= runs[-1][1]:
            runs[-1] = runs[-1][0], max(stop, runs[-1][1])
        else:
            runs.append((start, stop))
    return ",".join(f"{start}:{stop}" for start, stop in runs) or NOWHERE


def spans_of(place: str) -> list[Span]:
    return [(int(start), int(stop)) for start, stop in re.findall(r"(-?\d+):(-?\d+)", place)]


def normalised(place: str, sentence: str) -> str:
    """Without space, and without punctuation at the ends of its spans, if the sentence is known."""
    if not sentence or place == NOWHERE:
        return place
    cores = filter(None, (_CORE.search(sentence, *span) for span in spans_of(place)))
    return place_of(
        word.span() for core in cores for word in _NOT_SPACE.finditer(sentence, *core.span())
    )
