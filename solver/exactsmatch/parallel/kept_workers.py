"""Worker processes that outlast a call for a while, for functions that are called in a loop.

A new interpreter takes as long to start as a thousand graphs take to parse.
"""

import atexit
import contextlib
import os
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from .runner import Workers, count_of_workers

if TYPE_CHECKING:
    from .pool import Pool

# In `Runner`'s weights. A job in this range gains from workers that are ready, and they are started
# once such jobs add up to WORTH_STARTING. A heavier one can afford to start its own.
LIGHTEST_JOB, HEAVIEST_JOB, WORTH_STARTING = 200_000, 50_000_000, 1_000_000
MOST_WORKERS = 8
IDLE_SECONDS = 30


class _Keeper:
    """Has a pool while it is in use, and for `IDLE_SECONDS` afterwards."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._lock = threading.Lock()
        self._pool: Pool | None = None
        self._timer: threading.Timer | None = None
        self._users = 0
        self._weight_without_pool = 0.0

    def borrow(self, weight: float) -> Pool | None:
        """The pool, which must be given back, or None if it is not worth starting yet."""
        with self._lock:
            if not self._pool:
                self._weight_without_pool += weight
                if self._weight_without_pool < WORTH_STARTING:
                    return None
                from .pool import Pool

                self._pool, self._weight_without_pool = Pool(self._size), 0
            self._users += 1
            return self._pool

    def give_back(self) -> None:
        with self._lock:
            self._users -= 1
            if self._timer:
                self._timer.cancel()
            self._timer = threading.Timer(IDLE_SECONDS, self.close_if_unused)
            self._timer.daemon = True
            self._timer.start()

    def close_if_unused(self) -> None:
        with self._lock:
            if self._pool and not self._users:
                self._pool.shutdown()
                self._pool = None


# By process, since a forked one cannot use its parent's; by size; and by the working directory,
# which decides what file a worker finds under a relative name.
_keepers: dict[tuple[int, int, int], _Keeper] = {}


@contextlib.contextmanager
def kept_workers(jobs: Workers, weight: float) -> Iterator[Workers]:
    """What to give a `Runner` in place of `jobs`, for work of this weight in all."""
    if not isinstance(jobs, int) or weight > HEAVIEST_JOB:
        yield jobs
        return
    size = min(count_of_workers(jobs), MOST_WORKERS)
    keeper = _keepers.setdefault((os.getpid(), size, Path().stat().st_ino), _Keeper(size))
    pool = keeper.borrow(weight) if size > 1 and weight >= LIGHTEST_JOB else None
    if not pool:
        yield 1
        return
    from .pool import Lane

    try:
        with Lane(pool, owner=None) as lane:
            yield lane
    finally:
        keeper.give_back()


@atexit.register
def _close_all() -> None:
    for (process, _, _), keeper in list(_keepers.items()):
        if process == os.getpid():
            keeper.close_if_unused()
