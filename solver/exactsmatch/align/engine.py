"""Calls the compiled kernels: writes the order, provides the heap and reads the reply."""

import ctypes
import math
import mmap
import threading
from array import array
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from ..errors import PairLimitError
from ..limits import MAX_MATCHES
from .deadline import run_until
from .kernels import entry
from .kernels.memory import CAPACITY, NONE, STOP, USED
from .kernels.problem import UNIT
from .kernels.search import NO_BOUND
from .native import library
from .triples import Graded, Triples

# Up to this product of the sides' triples and the starts, a run takes milliseconds at worst.
BRIEF_WORK = 100_000
NEVER = 1e9  # a deadline, on the monotonic clock
GRADED_TOLERANCE = UNIT // 1024
SMALL_HEAP = 1 << 18
LARGE_HEAP = 1 << 24
_kept = threading.local()


class Reply(NamedTuple):
    """Gains and bounds are in `UNIT`s. `tables` is what `entry.describe` lists."""

    outcome: int
    bound: int
    gain: int
    climbed_gain: int
    columns: list[int]
    climbed_columns: list[int]
    tables: Sequence[int] | None
    in_time: bool


def new_order(pred: Triples, gold: Triples, seed: int = 0) -> "array[int]":
    both = pred.items + gold.items
    labels, sources, targets = zip(*both, strict=True) if both else ((), (), ())
    numbers: dict[object, int] = {}
    header = (entry.SOLVE, 0, seed, NO_BOUND, 0, len(pred.names), len(gold.names))
    sizes = (len(pred.items), len(both), 0, UNIT, MAX_MATCHES)
    return array(
        "i", [*header, *sizes, *map(numbers.setdefault, labels, count()), *sources, *targets]
    )


def add_graded(order: "array[int]", graded: Graded) -> None:
    """Rounded up, so that a bound stays one."""
    order.extend(n for row, column, gain in graded for n in (row, column, math.ceil(gain * UNIT)))
    order[entry.GRADED_COUNT], order[entry.TOLERANCE] = len(graded), GRADED_TOLERANCE


def _read(order: "array[int]", heap: "array[int] | memoryview", in_time: bool) -> Reply:
    outcome, bound, gain, climbed_gain, tables = heap[entry.OUTCOME : entry.REPLY_HEADER]
    if outcome == entry.TOO_LARGE:
        raise PairLimitError(
            f"more than {order[entry.MOST_MATCHES]:,} pairs of triples could match, "
            "which is the limit for this solver"
        )
    rows, start = order[entry.ROWS], entry.REPLY_HEADER
    # A run that was stopped at once has not even cleared its alignments.
    columns = heap[start : start + rows].tolist() if gain else [NONE] * rows
    climbed = heap[start + rows : start + 2 * rows].tolist() if climbed_gain else [NONE] * rows
    listed = None if tables == NONE else heap[tables : heap[USED]]
    return Reply(outcome, bound, gain, climbed_gain, columns, climbed, listed, in_time)


def run_briefly(order: "array[int]") -> Reply | None:
    """Run an order that is too small to need watching, if it is one."""
    pred_count = order[entry.PRED_COUNT]
    if pred_count * (order[entry.COUNT] - pred_count) * max(order[entry.STARTS], 5) > BRIEF_WORK:
        return None
    try:
        heap = _kept.heap
    except AttributeError:
        heap = _kept.heap = array("i", [SMALL_HEAP]) + array("i", [0]) * (SMALL_HEAP - 1)
    library.kernel()(order.buffer_info()[0], heap.buffer_info()[0])
    return _read(order, heap, True) if heap[USED] <= SMALL_HEAP else None


def run(order: "array[int]", deadline: float, capacity: int = LARGE_HEAP) -> Reply:
    # Pages of an anonymous mapping cost nothing until they are touched. It is private, since a
    # worker's memory limit does not count shared ones.
    heap = memoryview(mmap.mmap(-1, 4 * capacity, access=mmap.ACCESS_COPY)).cast("i")
    heap[CAPACITY] = capacity
    address = ctypes.addressof(ctypes.c_int32.from_buffer(heap))
    kernel = library.kernel()
    in_time = run_until(
        deadline, lambda: kernel(order.buffer_info()[0], address), lambda: heap.__setitem__(STOP, 1)
    )
    if in_time and heap[USED] > capacity:
        needed = heap[USED]
        heap.release()
        return run(order, deadline, min(3 * needed, 2**31 - 1))
    return _read(order, heap, in_time)
