"""Hands requests' work to worker processes, and stops it when nobody waits for it any more."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

from fastapi import Request

from exactsmatch.errors import WorkerLostError
from exactsmatch.workers import Lane

from ..bodies import Body
from ..lab import Lab
from ..problems import ServiceError
from .reading import read_body

Result = TypeVar("Result")

MOST_REQUESTS, MOST_REQUESTS_EACH = 128, 64
MOST_QUICK_REQUESTS, MOST_QUICK_REQUESTS_EACH = 1024, 256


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
    def __init__(self, lab: Lab) -> None:
        self.time_limit = lab.settings["request_time_limit"]
        self.bulk, self.express = lab.bulk, lab.express
        self.admission = Admission(MOST_REQUESTS, MOST_REQUESTS_EACH)
        self.quick_admission = Admission(MOST_QUICK_REQUESTS, MOST_QUICK_REQUESTS_EACH)
        self._threads = ThreadPoolExecutor(MOST_REQUESTS)

    async def quick(self, person: str, work: Callable[[], Result]) -> Result | None:
        """`work` must end within moments by itself. None if its worker died."""
        with self.quick_admission.place(person):
            try:
                return await asyncio.wrap_future(Lane(self.express, person).submit(work))
            except WorkerLostError:
                return None

    async def run(
        self, request: Request, declared: type[Body], work: Callable[[Body, Executor], Result]
    ) -> Result:
        """Read the body, and call `work` in a thread, with an executor for its heavy parts."""
        with self.admission.place(request.state.person.name):
            return await self._watch(request, partial(work, await read_body(request, declared)))

    async def run_bodiless(self, request: Request, work: Callable[[Executor], Result]) -> Result:
        with self.admission.place(request.state.person.name):
            return await self._watch(request, work)

    async def _watch(self, request: Request, work: Callable[[Executor], Result]) -> Result:
        lane = Lane(self.bulk, request.state.person.name)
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
