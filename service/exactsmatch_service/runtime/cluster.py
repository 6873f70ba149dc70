"""A Dask cluster in place of local worker processes. Work waits while the cluster is away."""

import contextlib
import logging
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from functools import partial
from typing import Any
from uuid import uuid4

from exactsmatch.errors import InputError, WorkerLostError
from exactsmatch.parallel.pool import Pool
from exactsmatch.parallel.processes import Reply

from . import dask_worker
from .repeater import Repeater

CONNECT_SECONDS, CHECK_SECONDS = 10, 0.5
# Batches are held back in the pool, where people take turns. This many are with Dask at once.
FEWEST_IN_FLIGHT, IN_FLIGHT_PER_THREAD = 16, 2
log = logging.getLogger("exactsmatch")


class Cluster:
    """A connection to a scheduler, which is made again when it is lost.

    Work fails once the cluster has been of no use for `patience` seconds.
    """

    def __init__(self, address: str, patience: float) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise InputError(
                "--cluster needs Dask: install exactsmatch with its cluster extra"
            ) from None
        self._connect = partial(Client, address, timeout=CONNECT_SECONDS, set_as_default=False)
        try:
            self.client: Any = self._connect()
            self.client.wait_for_workers(1, CONNECT_SECONDS)
        except (OSError, ValueError) as error:
            raise InputError(f"cannot use the cluster at {address}: {error}") from None
        self.threads = self._count_threads()
        self._patience, self._last_seen = patience, time.monotonic()
        self._watcher = Repeater(self._check, CHECK_SECONDS)

    @property
    def fault(self) -> str | None:
        """Why the cluster cannot work now, if it cannot."""
        if self.client.status != "running":
            return "the cluster's scheduler cannot be reached"
        return None if self.threads else "the cluster has no workers"

    def check_patience(self) -> None:
        """Raise an `InputError` if the cluster has been of no use for too long."""
        if self.fault and time.monotonic() - self._last_seen > self._patience:
            raise InputError(f"{self.fault}, and has been so for {self._patience:g} s")

    def close(self) -> None:
        self._watcher.close()
        self.client.close()

    def _count_threads(self) -> int:
        by_worker = self.client.sync(self.client.scheduler.ncores, callback_timeout=CONNECT_SECONDS)
        return int(sum(by_worker.values()))

    def _check(self) -> None:
        if self.client.status == "running":
            with contextlib.suppress(Exception):  # Dask has many ways to say that it is gone
                self.threads = self._count_threads()
                if self.threads:
                    self._last_seen = time.monotonic()
                return
        if self.threads:
            log.warning("the cluster's scheduler is lost, and work waits for it")
        self.threads = 0
        with contextlib.suppress(Exception):
            self.client.close()
        with contextlib.suppress(OSError):
            self.client = self._connect()
            log.info("the cluster's scheduler is back")


class _ClusterWorker:
    """One batch at a time on the cluster. Dask itself runs a dead worker's task again."""

    def __init__(self, cluster: Cluster) -> None:
        self._cluster = cluster
        self._killed = threading.Event()

    def prepare(self) -> None:
        pass

    def call(self, call: object) -> Reply:
        assert callable(call)
        try:
            while not self._killed.is_set():
                self._cluster.check_patience()
                if not self._cluster.fault and (reply := self._attempt(call)):
                    return reply
                self._killed.wait(CHECK_SECONDS)
            raise CancelledError
        except Exception as error:
            return Reply(False, error)

    def _attempt(self, call: Callable[[], object]) -> Reply | None:
        """None if the call was stopped, or lost with the scheduler."""
        from distributed import KilledWorker

        client, future, key = self._cluster.client, None, f"exactsmatch-{uuid4().hex}"
        try:
            # As one object, so that Dask does not search the batch for keys of its own.
            future = client.submit(partial(dask_worker.run, key, call), key=key)
            while not self._killed.is_set() and client.status == "running":
                self._cluster.check_patience()
                with contextlib.suppress(TimeoutError):
                    reply: Reply = future.result(CHECK_SECONDS)
                    return reply
        except KilledWorker:
            raise WorkerLostError("the cluster's workers died on this task") from None
        except Exception, CancelledError:
            is_lost = client.status != "running" or (future and future.status != "error")
            if not is_lost:
                raise
        finally:
            if future:
                future.release()
        with contextlib.suppress(Exception):
            if client.status == "running":
                client.run(dask_worker.stop, key, callback_timeout=CONNECT_SECONDS)
        return None

    def usable(self) -> bool:
        return not self._killed.is_set()

    def kill(self) -> None:
        self._killed.set()

    def close(self) -> None:
        self.kill()


@contextlib.contextmanager
def cluster_pool(address: str, patience: float, spares: int = 0) -> Iterator[tuple[Pool, Cluster]]:
    """A pool whose workers are on the cluster, and the connection to it."""
    with contextlib.closing(Cluster(address, patience)) as cluster:
        size = max(FEWEST_IN_FLIGHT, IN_FLIGHT_PER_THREAD * cluster.threads)
        with Pool(size, partial(_ClusterWorker, cluster), spares=spares) as pool:
            yield pool, cluster
