"""Calls the compiled kernels: writes the request, provides the arena and reads the reply."""

import ctypes
import math
import mmap
import threading
from array import array
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from ..errors import PairLimitError
from ..limits import MAX_MATCHES, MAX_PROGRAM_MATCHES
from .deadline import run_until
from .kernels import layout
from .kernels.layout import NO_BOUND, UNIT
from .kernels.memory import CAPACITY, NONE, STOP, USED
from .native.library import load_kernels
from .problem import AlignmentProblem

Request: TypeAlias = "array[int]"
# Up to this product of the sides' triples and the starts, a run takes milliseconds at worst.
BRIEF_WORK = 100_000
NEVER = 1e9  # a deadline, on the monotonic clock
GRADED_TOLERANCE = UNIT // 1024
SMALL_ARENA, LARGE_ARENA = 1 << 18, 1 << 24  # in cells
_USUAL_CELLS = {layout.ENOUGH: NO_BOUND, layout.TOLERANCE: UNIT, layout.MOST_MATCHES: MAX_MATCHES}
_USUAL_HEADER = array("i", [_USUAL_CELLS.get(cell, 0) for cell in range(layout.REQUEST_HEADER)])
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


def new_request(
    problem: AlignmentProblem, task: int = layout.SOLVE, starts: int = 0, seed: int = 0
) -> Request:
    """A request with no budget for branching. `layout` names its cells, which can be changed."""
    pred, gold, graded_gains, _ = problem
    request = array("i", _USUAL_HEADER)
    request[layout.TASK], request[layout.STARTS], request[layout.SEED] = task, starts, seed
    request[layout.ROWS] = len(pred.triples.names)
    request[layout.COLUMNS] = len(gold.triples.names)
    request[layout.PRED_TRIPLES] = len(pred.triples.items)
    request[layout.GOLD_TRIPLES] = len(gold.triples.items)
    if task == layout.DESCRIBE:
        request[layout.MOST_MATCHES] = MAX_PROGRAM_MATCHES
    request.frombytes(pred.cells + gold.cells)
    if graded_gains:
        request[layout.GRADED_GAINS] = len(graded_gains)
        request[layout.TOLERANCE] = GRADED_TOLERANCE
        for row, column, amount in graded_gains:
            request.extend((row, column, in_units(amount)))
    return request


def in_units(amount: float) -> int:
    """A graded gain as the kernels get it: rounded up, so that a bound stays one."""
    return math.ceil(amount * UNIT)


def run_briefly(request: Request) -> KernelReply | None:
    """Run a request that is too small to need a deadline. None if it is not that small."""
    size = request[layout.PRED_TRIPLES] * request[layout.GOLD_TRIPLES]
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


def read_reply(request: Request, arena: "array[int] | memoryview", in_time: bool) -> KernelReply:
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
