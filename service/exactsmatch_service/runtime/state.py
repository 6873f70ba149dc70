"""Everything that a running server holds."""

import contextlib
import math
import os
import shutil
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from exactsmatch.errors import InputError
from exactsmatch.frameworks import FRAMEWORKS
from exactsmatch.metrics import METRICS
from exactsmatch.parallel.operating_system import available_cores
from exactsmatch.parallel.pool import Lane, Pool, Worker
from exactsmatch.parallel.processes import Child, NewInterpreter, Process

from ..handlers import jobs, quick
from ..schema.records import Caller, JobProgress, Person
from ..schema.settings import Settings
from ..store import opening
from ..store.tokens import Tokens
from ..store.whole import Store
from . import forking
from .cluster import Cluster, cluster_pool
from .coordinators import Assignment, CoordinatorProcess, Owner
from .job_runner import JobRunner
from .messages import Setup
from .repeater import Repeater

# The server and its quick pairs go first, whatever else is running.
NICENESS = 10
# Further processes, started as needed, for people who would otherwise have none.
SPARES, QUICK_SPARES = 32, 2
# Running jobs share the workers batch by batch. This only bounds the corpora held in memory.
RUNNING_JOBS = 8
LARGEST_CACHE = 1 << 30
TIDYING_SECONDS = 5
HOUSEKEEPER = Person("\0", admin=False)  # no token can have this name


@dataclass(eq=False)
class Analysis:
    """A request for a job's error tables that is under way."""

    job_id: str
    metric: str | None
    progress: JobProgress


@dataclass(frozen=True, eq=False)
class ServerState:
    """The store, and the pools of processes that work on requests.

    `coordinators` handle requests, and pass the pairs of corpora on to `workers`. `express` has
    quick pairs to itself.
    """

    settings: Settings
    store: Store
    tokens: Tokens
    express: Pool
    workers: Pool
    cluster: Cluster | None
    coordinators: Pool
    runner: JobRunner
    tidier: Repeater
    analyses: list[Analysis] = field(default_factory=list)

    def outage(self, with_workers: bool = True) -> str | None:
        """Why requests cannot be handled now, or corpora not be scored."""
        for pool in [self.coordinators, *([self.workers] if with_workers else [])]:
            if (fault := pool.fault) and not pool.ready:
                return _cannot_start(fault)
        return self.cluster.fault if self.cluster and with_workers else None

    def shortage(self) -> str | None:
        """Why the server has fewer processes than it needs."""
        faults = (
            pool.fault
            for pool in (self.express, self.workers, self.coordinators, self.runner.coordinators)
        )
        return next(map(_cannot_start, filter(None, faults)), None)


def _cannot_start(fault: Exception) -> str:
    return f"a worker process cannot be started: {getattr(fault, 'strerror', None) or fault}"


@contextmanager
def open_state(settings: Settings, owners_token: str | None) -> Iterator[ServerState]:
    """Open the store and start the processes. All of it is stopped again at the end."""
    with ExitStack() as stack:
        for metric in METRICS.values():  # so that a fault in a file stops the start, not a request
            metric.check_files(settings)
        for framework in FRAMEWORKS.values():
            framework.conditions(settings)  # which reads the SEM-I
        stack.enter_context(opening.claim(settings["data_dir"]))
        scratch = settings["data_dir"].absolute() / "exactsmatch-scratch"
        shutil.rmtree(scratch, ignore_errors=True)
        store = Store(settings)
        store.documents.abandon_drafts()
        tokens = Tokens(store.database, owners_token)

        memory_limit = _memory_limit(settings["worker_memory_mb"])
        launch: Callable[[], Child] = NewInterpreter
        if forking.IS_SAFE:
            launch = stack.enter_context(closing(forking.Template())).fork

        def open_pool(
            size: int, new: Callable[[], Worker], kept: int, spares: int = SPARES
        ) -> Pool:
            return stack.enter_context(Pool(size, new, kept=kept, spares=spares, persistent=True))

        new_process = partial(
            Process, warm_up=quick.warm_up, launch=launch, memory_limit=memory_limit
        )
        express = open_pool(1, new_process, kept=1, spares=QUICK_SPARES)
        size, cluster = settings["workers"] or available_cores(), None
        if address := settings["cluster"]:
            workers, cluster = stack.enter_context(cluster_pool(address, math.inf, SPARES))
        else:
            workers = open_pool(size, partial(new_process, niceness=NICENESS), kept=size)
        setup = Setup(
            settings,
            window=2 * workers.size,
            cache_bytes=min(LARGEST_CACHE, memory_limit // 8) if memory_limit else LARGEST_CACHE,
            scratch=None if cluster else scratch,
        )
        new_coordinator = partial(
            CoordinatorProcess,
            setup,
            workers,
            launch=launch,
            niceness=NICENESS,
            memory_limit=memory_limit,
        )
        coordinators = open_pool(size + 2, new_coordinator, kept=1)
        job_coordinators = open_pool(RUNNING_JOBS, new_coordinator, kept=1)
        _wait_until_ready(express, workers, coordinators, job_coordinators)

        tidier = Repeater(partial(_tidy, store, coordinators), TIDYING_SECONDS)
        stack.callback(tidier.close)
        stack.callback(coordinators.shutdown)  # which ends any tidying
        runner = JobRunner(store, tokens, job_coordinators, settings["job_time_limit"])
        stack.enter_context(closing(runner))
        yield ServerState(
            settings, store, tokens, express, workers, cluster, coordinators, runner, tidier
        )


def _wait_until_ready(*pools: Pool) -> None:
    try:
        for pool in pools:
            pool.wait_until_ready()
    except Exception as error:
        raise InputError(_cannot_start(error)) from None


def _tidy(store: Store, coordinators: Pool) -> None:
    if store.needs_tidying():
        lane = Lane(coordinators, Owner(HOUSEKEEPER.name, "brief"))
        with contextlib.suppress(CancelledError):
            Assignment(jobs.tidy, Caller(HOUSEKEEPER), lane).start().result()


def _memory_limit(megabytes: int | None) -> int | None:
    if megabytes:
        return megabytes << 20
    if sys.platform != "linux":
        return None
    total = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    with contextlib.suppress(OSError, ValueError):  # a container may have less; or it says "max"
        total = min(total, int(Path("/sys/fs/cgroup/memory.max").read_text()))
    return max(total // 3, 512 << 20)
