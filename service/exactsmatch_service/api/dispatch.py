"""Hands a request to another process, and stops the work when nobody waits for it any more.

Here a body and an answer are only bytes, and all but small ones are in temporary files.
"""

import asyncio
import concurrent.futures
from collections.abc import Callable
from tempfile import SpooledTemporaryFile
from typing import IO, Any

import anyio.to_thread
from fastapi import Request, Response

from exactsmatch.errors import WorkerLostError
from exactsmatch.parallel.pool import Lane
from exactsmatch.parallel.retries import Retries

from ..handlers.context import Answer, Context, JobState
from ..runtime.coordinators import Assignment, Owner, WorkKind
from ..schema.problems import ServiceError
from ..schema.records import Caller
from .context import person_of, state_of
from .responses import FileAnswer
from .shares import SMALL_BYTES, Holding


async def quickly[Result](request: Request, work: Callable[[], Result]) -> Result | None:
    """`work` must end within moments by itself. None if there was no process for it."""
    express = state_of(request).express
    if not express.ready:
        return None
    try:
        return await asyncio.wrap_future(Lane(express, person_of(request).name).submit(work))
    except WorkerLostError:
        return None


async def in_thread[Result](request: Request, work: Callable[[], Result]) -> Result:
    """For a few rows of the store. Since that may mean waiting, people share no threads."""
    holding: Holding = request.state.holding
    return await anyio.to_thread.run_sync(work, limiter=holding.threads)


async def call[Result](request: Request, handler: Callable[[Context], Result]) -> Result:
    """The small value that a brief handler returns."""
    result: Result = await _run(request, handler, "brief", answer=None)
    return result


async def respond(
    request: Request,
    handler: Callable[[Context], Answer],
    kind: WorkKind = "brief",
    on_state: Callable[[JobState], None] | None = None,
) -> Response:
    """Run a handler on a coordinator, and turn its answer into the response."""
    holding: Holding = request.state.holding
    content = holding.enter_context(SpooledTemporaryFile(SMALL_BYTES))  # noqa: SIM115
    answer: Answer = await _run(request, handler, kind, content, on_state)
    size = content.tell()
    content.seek(0)
    if size <= SMALL_BYTES:
        response = Response(content.read(), answer.status, media_type=answer.media_type)
    else:
        holding.add_answer(size)
        response = FileAnswer(content, size, answer.status, answer.media_type)
    if answer.total is not None:
        response.headers["X-Total-Count"] = str(answer.total)
    return response


async def _run(
    request: Request,
    handler: Callable[[Context], object],
    kind: WorkKind,
    answer: IO[bytes] | None,
    on_state: Callable[[JobState], None] | None = None,
) -> Any:
    state = state_of(request)
    with SpooledTemporaryFile(SMALL_BYTES) as upload:
        await _receive(request, upload)
        if outage := state.outage(with_workers=kind == "corpus"):
            raise ServiceError(503, outage, 5)
        _check_still_welcome(request)
        content_type = request.headers.get("content-type", "")
        caller = Caller(person_of(request))
        with Lane(state.coordinators, Owner(caller.person.name, kind)) as lane:
            assignment = Assignment(handler, caller, lane, content_type, upload, answer, on_state)
            return await _watch(request, assignment)


async def _receive(request: Request, upload: IO[bytes]) -> None:
    size = 0
    async for chunk in request.stream():
        size += len(chunk)
        if size <= SMALL_BYTES:
            upload.write(chunk)
        else:
            await asyncio.to_thread(upload.write, chunk)


def _check_still_welcome(request: Request) -> None:
    if person_of(request).name in state_of(request).tokens.shut_out:
        raise ServiceError(401, "the token has been revoked")


async def _watch(request: Request, assignment: Assignment) -> Any:
    time_limit = state_of(request).settings["request_time_limit"]
    working = asyncio.ensure_future(_with_retries(assignment))
    leaving = asyncio.ensure_future(_departure(request))
    try:
        await asyncio.wait([working, leaving], timeout=time_limit, return_when="FIRST_COMPLETED")
        if leaving.done():
            raise ServiceError(408, "the client left")
        if not working.done():
            raise ServiceError(504, f"a request may take {time_limit:g} s; submit this as a job")
        if working.cancelled():
            _check_still_welcome(request)
            raise ServiceError(503, "the server is stopping")
        return working.result()
    finally:
        leaving.cancel()
        working.cancel()


async def _with_retries(assignment: Assignment) -> Any:
    retries = Retries()
    try:
        while True:
            with retries:
                return await asyncio.wrap_future(assignment.start())
    except concurrent.futures.CancelledError:
        raise asyncio.CancelledError from None


async def _departure(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
