"""Corpora that a process keeps between requests, in a small part of its memory."""

from collections.abc import Callable, Iterable
from typing import cast

from exactsmatch.formats.entry import Entry

BYTES_FOR_AN_ENTRY, BYTES_FOR_A_CHARACTER = 500, 2


def size_of(entries: Iterable[Entry]) -> int:
    """Roughly, in bytes."""
    return sum(
        BYTES_FOR_AN_ENTRY + BYTES_FOR_A_CHARACTER * entry.size + len(entry.parsed or b"")
        for entry in entries
    )


class Cache:
    """When it is full, what was used longest ago goes."""

    def __init__(self, most_bytes: int) -> None:
        self._most_bytes = most_bytes
        self._kept: dict[str, tuple[object, int]] = {}  # with their sizes, the stalest first

    def get[Kept](self, key: str, make: Callable[[], Kept], size: Callable[[Kept], int]) -> Kept:
        """What is kept under `key`, which is made now if nothing is."""
        if key not in self._kept:
            made = make()
            self._kept[key] = made, size(made)
        value, _ = self._kept[key] = self._kept.pop(key)
        while sum(size for _, size in self._kept.values()) > self._most_bytes:
            del self._kept[next(iter(self._kept))]
        return cast(Kept, value)
