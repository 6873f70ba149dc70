"""What runs on a Dask worker. Dask cannot stop a task, so a task only waits for a process."""

import functools
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import CancelledError
from functools import partial

from exactsmatch.parallel.pool import Lane, Pool
from exactsmatch.parallel.processes import Process, Reply, reply_to

_lanes: dict[str, Lane] = {}
_stopped: deque[str] = deque(maxlen=4096)  # since the word to stop can overtake its task
_lock = threading.Lock()


@functools.cache
def _pool() -> Pool:
    from distributed import get_worker

    worker = get_worker()
    new_process = partial(Process, memory_limit=worker.memory_manager.memory_limit)
    return Pool(worker.state.nthreads, new_process)


def run(key: str, call: Callable[[], object]) -> Reply:
    """Run a call in a process that `stop` can kill."""
    with _lock:
        if key in _stopped:
            return Reply(False, CancelledError())
        lane = _lanes[key] = Lane(_pool(), key)
    try:
        return reply_to(lambda: lane.submit(call).result())
    finally:
        del _lanes[key]


def stop(key: str) -> None:
    """End the call with this key, even if it has not arrived yet."""
    with _lock:
        _stopped.append(key)
        if lane := _lanes.get(key):
            lane.shutdown()
