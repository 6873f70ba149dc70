"""A Dask cluster in place of local worker processes."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any
from uuid import uuid4

from exactsmatch.errors import InputError, WorkerLostError
from exactsmatch.workers import Call, Pool

CONNECT_SECONDS = 10
# Batches are held back in the pool, where people take turns. This many are with Dask at once.
FEWEST_IN_FLIGHT, IN_FLIGHT_PER_THREAD = 16, 2


class _Slot:
    """One batch at a time on the cluster. Dask itself runs a dead worker's task again."""

    def __init__(self, client: Any) -> None:
        self._client = client
        self._future: Any = None
        self._killed = False
        self._changing = threading.Lock()

    def call(self, call: Call) -> tuple[bool, Any]:
        from distributed import KilledWorker

        function, arguments, keywords = call
        try:
            with self._changing:
                if self._killed:
                    return False, WorkerLostError("the task was stopped")
                # As one object, so that Dask does not search the batch for keys of its own.
                task = partial(function, *arguments, **keywords)
                self._future = self._client.submit(task, key=f"exactsmatch-{uuid4().hex}")
            return True, self._future.result()
        except KilledWorker:
            return False, WorkerLostError("the cluster's workers died on this task")
        except BaseException as error:
            return False, error
        finally:
            self._future = None

    def usable(self) -> bool:
        return not self._killed

    def kill(self) -> None:
        with self._changing:
            self._killed = True
            if future := self._future:
                future.cancel()

    def close(self) -> None:
        self.kill()


@contextmanager
def cluster_pool(address: str) -> Iterator[Pool]:
    try:
        from distributed import Client
    except ImportError:
        raise InputError(
            "--cluster needs Dask: install exactsmatch with its cluster extra"
        ) from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        client.wait_for_workers(1, CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot use the cluster at {address}: {error}") from None
    size = max(FEWEST_IN_FLIGHT, IN_FLIGHT_PER_THREAD * sum(client.nthreads().values()))
    with client, Pool(size, partial(_Slot, client)) as pool:
        yield pool
