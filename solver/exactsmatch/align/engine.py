"""Calls the compiled kernels: provides the arena and reads the reply."""

import ctypes
import mmap
import threading
from array import array
from collections.abc import Sequence
from typing import NamedTuple

from ..errors import PairLimitError
from .deadline import run_until
from .kernels import layout
from .kernels.memory import CAPACITY, NONE, STOP, USED
from .native.library import load_kernels
from .requests import Request

# Up to this product of the sides' triples and the starts, a run takes milliseconds at worst.
BRIEF_WORK = 100_000
GRADED_WORK = 4  # what a graded gain counts for in that product
NEVER = 1e9  # a deadline, on the monotonic clock
SMALL_ARENA, LARGE_ARENA = 1 << 18, 1 << 24  # in cells
_of_this_thread = threading.local()


class KernelReply(NamedTuple):
    """Gains and bounds are in `UNIT`s. An alignment is each predicted node's gold node, or -1."""

    status: int
    bound: int
    gain: int
    climbed_gain: int
    columns: list[int]
    climbed_columns: list[int]
    listing: Sequence[int] | None  # as `one_pair.list_problem` writes it
    in_time: bool


def run_briefly(request: Request) -> KernelReply | None:
    """Run a request that is too small to need a deadline. None if it is not that small."""
    size = request[layout.PRED_TRIPLES] * request[layout.GOLD_TRIPLES]
    size += GRADED_WORK * request[layout.GRADED_GAINS]
    if size * max(request[layout.STARTS], 5) > BRIEF_WORK:
        return None
    try:
        kernels, arena = _of_this_thread.kept
    except AttributeError:
        kernels, arena = _of_this_thread.kept = load_kernels(), array("i", [0]) * SMALL_ARENA
        arena[CAPACITY] = SMALL_ARENA
    kernels(request.buffer_info()[0], arena.buffer_info()[0])
    return read_reply(request, arena, in_time=True) if arena[USED] <= SMALL_ARENA else None


def run(request: Request, deadline: float, capacity: int = LARGE_ARENA) -> KernelReply:
    """Run any request until `deadline`, and again in a larger arena if it needs one."""
    # Pages of an anonymous mapping cost nothing until they are touched. It is private, since a
    # worker's memory limit does not count shared ones.
    arena = memoryview(mmap.mmap(-1, 4 * capacity, access=mmap.ACCESS_COPY)).cast("i")
    arena[CAPACITY] = capacity
    address = ctypes.addressof(ctypes.c_int32.from_buffer(arena))
    kernels = load_kernels()
    in_time = run_until(
        deadline,
        work=lambda: kernels(request.buffer_info()[0], address),
        stop=lambda: arena.__setitem__(STOP, 1),
    )
    if in_time and arena[USED] > capacity:
        needed = arena[USED]
        arena.release()
        return run(request, deadline, min(3 * needed, 2**31 - 1))
    return read_reply(request, arena, in_time)


def read_reply(request: Request, arena: array[int] | memoryview, in_time: bool) -> KernelReply:
    """What the kernels left in the arena. Raises a `PairLimitError` if the problem is too large."""
    status, bound, gain, climbed_gain, listed_at = arena[layout.STATUS : layout.REPLY_HEADER]
    if status == layout.TOO_LARGE:
        raise PairLimitError(
            f"more than {request[layout.MOST_MATCHES]:,} pairs of triples could match, "
            "which is the limit for this solver"
        )
    rows, start = request[layout.ROWS], layout.REPLY_HEADER
    # A run that was stopped at once has not even cleared its alignments.
    columns = arena[start : start + rows].tolist() if gain else [NONE] * rows
    climbed = arena[start + rows : start + 2 * rows].tolist() if climbed_gain else [NONE] * rows
    listing = None if listed_at == NONE else arena[listed_at : arena[USED]]
    return KernelReply(status, bound, gain, climbed_gain, columns, climbed, listing, in_time)
