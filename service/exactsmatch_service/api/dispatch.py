"""Hands requests' work to worker processes, and stops it when nobody waits for it any more."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, TypeVar

from fastapi import Request

from exactsmatch.errors import WorkerLostError
from exactsmatch.running import available_cores
from exactsmatch.workers import Lane, Pool

from ..problems import ServiceError
from ..settings import Settings

Result = TypeVar("Result")

MOST_REQUESTS, MOST_REQUESTS_EACH = 32, 16
MOST_QUICK_REQUESTS, MOST_QUICK_REQUESTS_EACH = 1024, 256
BULK_NICENESS = 10


class Admission:
    """Bounds the requests under way, in all and for one person. Used from the event loop only."""

    def __init__(self, most: int, most_each: int) -> None:
        self.most, self.most_each = most, most_each
        self.held: Counter[str] = Counter()

    @contextmanager
    def place(self, person: str) -> Iterator[None]:
        if self.held[person] >= self.most_each:
            raise ServiceError(429, f"you have {self.most_each} requests under way already")
        if self.held.total() >= self.most:
            raise ServiceError(503, "the server is full")
        self.held[person] += 1
        try:
            yield
        finally:
            self.held[person] -= 1


class Dispatcher:
    """Quick pairs have a process to themselves, ahead of the others, so no corpus delays them."""

    def __init__(self, settings: Settings) -> None:
        self.time_limit = settings["request_time_limit"]
        self.size = settings["workers"] or available_cores()
        self.bulk = Pool(self.size, BULK_NICENESS)
        self.express = Pool(1)
        self.admission = Admission(MOST_REQUESTS, MOST_REQUESTS_EACH)
        self.quick_admission = Admission(MOST_QUICK_REQUESTS, MOST_QUICK_REQUESTS_EACH)
        self._threads = ThreadPoolExecutor(MOST_REQUESTS)

    def warm_up(self, work: Callable[[], object]) -> None:
        running = [self.bulk.submit(work) for _ in range(self.size)] + [self.express.submit(work)]
        for future in running:
            future.result()

    def close(self) -> None:
        self.bulk.shutdown()
        self.express.shutdown()
        self._threads.shutdown()

    async def quick(
        self, person: str, work: Callable[..., Result], *arguments: Any
    ) -> Result | None:
        """`work` must end within moments by itself. None if its worker died."""
        with self.quick_admission.place(person):
            try:
                return await asyncio.wrap_future(
                    Lane(self.express, person).submit(work, *arguments)
                )
            except WorkerLostError:
                return None

    async def run(
        self, request: Request, person: str, work: Callable[[Executor], Result]
    ) -> Result:
        """Call `work` in a thread, with an executor for its heavy parts."""
        lane = Lane(self.bulk, person)
        working = asyncio.wrap_future(self._threads.submit(work, lane))
        leaving: asyncio.Future[Any] = asyncio.ensure_future(_departure(request))
        try:
            await asyncio.wait(
                [working, leaving], timeout=self.time_limit, return_when="FIRST_COMPLETED"
            )
            if working.done():
                return working.result()
            if leaving.done():
                raise ServiceError(408, "the client left")
            raise ServiceError(
                504, f"a request may take {self.time_limit:g} s; submit this as a job"
            )
        finally:
            lane.shutdown()
            leaving.cancel()
            working.cancel()


async def _departure(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
