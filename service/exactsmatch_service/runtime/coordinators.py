"""The server's side of its coordinators: the processes that do the work of requests and jobs."""

import secrets
import shutil
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import IO, Any, Literal, NamedTuple

from exactsmatch.parallel.pool import Lane, Pool
from exactsmatch.parallel.processes import Child, Process, Reply

from ..handlers.context import JobState
from ..schema.records import Caller
from ..store.documents import CHUNK_BYTES
from . import coordinator, parcels
from .messages import Batch, BatchDone, Handler, Setup, Start

# A person has a share for each, so that their own long work does not hold up their brief work.
WorkKind = Literal["job", "corpus", "pair", "brief"]


class Owner(NamedTuple):
    """Whom a pool shares its workers among."""

    person: str
    kind: WorkKind


@dataclass(eq=False)
class Assignment:
    """A handler to run. Its body comes from `upload`, and what it answers goes to `answer`."""

    handler: Handler
    caller: Caller
    lane: Lane
    content_type: str = ""
    upload: IO[bytes] | None = None
    answer: IO[bytes] | None = None
    on_state: Callable[[JobState], None] | None = None

    def start(self) -> Future[Any]:
        """What the handler returns. This can be called again if its process was lost."""
        return self.lane.send(self)

    def stop(self) -> None:
        """End the work at once, by killing its process if it has one."""
        self.lane.shutdown()


class CoordinatorProcess(Process):
    """A coordinator as the server sees it. It passes batches on to the shared `workers`."""

    def __init__(
        self,
        setup: Setup,
        workers: Pool,
        *,
        launch: Callable[[], Child],
        niceness: int,
        memory_limit: int | None,
    ) -> None:
        self._scratch = setup.scratch / secrets.token_hex() if setup.scratch else None
        super().__init__(
            warm_up=setup._replace(scratch=self._scratch),
            main=coordinator.main,
            launch=launch,
            niceness=niceness,
            memory_limit=memory_limit,
        )
        self._workers = workers
        # A coordinator that is slow to read must not hold up the thread of a shared worker.
        self._sender = ThreadPoolExecutor(1)

    def exchange(self, call: object) -> Reply:
        if not isinstance(call, Assignment):
            return super().exchange(call)
        self._send_request(call)
        batches = Lane(self._workers, call.lane.owner)
        try:
            while not isinstance(message := self.pipes.receive(), Reply):
                if isinstance(message, Batch):
                    running = batches.submit(parcels.run, message.call, self._scratch)
                    running.add_done_callback(partial(self._send_back, batches, message.ticket))
                elif isinstance(message, JobState):
                    if call.on_state:
                        call.on_state(message)
                elif call.answer:
                    call.answer.write(message)
            return message
        finally:
            batches.shutdown()
            if self._scratch:
                shutil.rmtree(self._scratch, ignore_errors=True)

    def _send_request(self, assignment: Assignment) -> None:
        if assignment.answer:
            assignment.answer.seek(0)
            assignment.answer.truncate()
        if assignment.upload:
            assignment.upload.seek(0)
            while chunk := assignment.upload.read(CHUNK_BYTES):
                self.pipes.send(chunk)
        self.pipes.send(Start(assignment.handler, assignment.caller, assignment.content_type))

    def _send_back(self, batches: Lane, ticket: int, ended: Future[parcels.Parcel]) -> None:
        if not batches.aborted:
            error = ended.exception()
            reply = Reply(False, error) if error else Reply(True, ended.result())
            self._sender.submit(self.pipes.send, BatchDone(ticket, reply))
