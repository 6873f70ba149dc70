"""Tables of integers, cut from one heap."""

from typing import Protocol

# The heap's first cells. The caller sets STOP, from another thread, to end a search.
CAPACITY, USED, STOP = range(3)
NONE = -1


class Ints(Protocol):
    def __getitem__(self, index: int, /) -> int: ...
    def __setitem__(self, index: int, value: int, /) -> None: ...


def window(table: Ints, start: int, size: int) -> Ints:
    """The `size` cells from `start`. Compiled, this is pointer arithmetic."""
    return memoryview(table)[start : start + size]  # type: ignore[arg-type]


def fill(table: Ints, size: int, value: int) -> None:
    for index in range(size):
        table[index] = value


def copy(source: Ints, target: Ints, size: int) -> None:
    for index in range(size):
        target[index] = source[index]


def abandoned(heap: Ints) -> bool:
    """Whether to give up: the caller said so, or must start over with a larger heap."""
    return heap[USED] > heap[CAPACITY] or heap[STOP] != 0


def take(heap: Ints, size: int, value: int) -> Ints:
    """A new table of `value`s, not to be touched if the heap is `abandoned`."""
    table = window(heap, heap[USED], size)
    heap[USED] += size
    if not abandoned(heap):
        fill(table, size, value)
    return table


def counts_to_starts(table: Ints, size: int) -> int:
    """Replace `size` counts by where each group starts. The total goes after them."""
    total = 0
    for index in range(size):
        count = table[index]
        table[index] = total
        total += count
    table[size] = total
    return total
