"""A coordinator's life. It runs one handler at a time, in a process apart from the server.

It reads the body, splits the corpora and writes the result. The pairs go in batches to the shared
workers, by way of the server, which is how people take turns there.
"""

import gc
import logging
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Executor, Future
from functools import partial
from itertools import count
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from exactsmatch.errors import ExactSmatchError, WorkerLostError
from exactsmatch.parallel.processes import Pipes, Reply, answer, die, reply_to

from ..handlers import quick
from ..handlers.cache import Cache
from ..handlers.context import Answer, Context
from ..schema.problems import RelayedError, problem_of
from ..store.documents import chunked
from ..store.whole import Store
from . import parcels
from .messages import Batch, BatchDone, Setup, Start


class SharedWorkers(Executor):
    """The server's workers, as a coordinator sees them. Calls wait here until there is room."""

    def __init__(self, pipes: Pipes, window: int, scratch: Path | None) -> None:
        self._pipes, self._window, self._scratch = pipes, window, scratch
        self._lock = threading.Lock()
        self._waiting: deque[tuple[Future[Any], Callable[[], object]]] = deque()
        self._sent: dict[int, Future[object]] = {}
        self._tickets = count()

    def submit[**Arguments, Result](
        self, fn: Callable[Arguments, Result], /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Future[Result]:
        future: Future[Result] = Future()
        with self._lock:
            self._waiting.append((future, partial(fn, *args, **kwargs)))
            self._send_more()
        return future

    def complete(self, done: BatchDone) -> None:
        """Take in the reply to a batch, which makes room for another."""
        with self._lock:
            future = self._sent.pop(done.ticket, None)
            if future is None:
                return
            self._send_more()
            reply = done.reply
            if reply.succeeded:
                reply = reply_to(partial(parcels.unpacked, reply.value))
            if reply.succeeded:
                future.set_result(reply.value)
            else:
                future.set_exception(reply.value)

    def forget_all(self) -> None:
        """The handler has ended, and the server stops what it has left running."""
        with self._lock:
            self._waiting.clear()
            self._sent.clear()

    def _send_more(self) -> None:
        while self._waiting and len(self._sent) < self._window:
            future, call = self._waiting.popleft()
            if not future.set_running_or_notify_cancel():
                continue
            packing = reply_to(partial(parcels.packed, call, self._scratch))
            if packing.succeeded:
                ticket = next(self._tickets)
                self._sent[ticket] = future
                self._pipes.send(Batch(ticket, packing.value))
            else:
                future.set_exception(packing.value)


def main(pipes: Pipes) -> None:
    """Handle one request after another, until the server has gone."""
    setup: Setup = pipes.receive()
    logging.getLogger("python_multipart").disabled = True  # its complaints are the client's to read
    workers = SharedWorkers(pipes, setup.window, setup.scratch)
    store, cache = Store(setup.settings), Cache(setup.cache_bytes)
    requests: SimpleQueue[tuple[Start, list[bytes]]] = SimpleQueue()
    threading.Thread(target=_listen, args=[pipes, workers, requests], daemon=True).start()
    quick.warm_up()
    gc.set_threshold(20_000, 20, 100)  # a corpus is many objects, and none of them garbage
    pipes.send(Reply(True, None))

    def handle_next() -> object:
        start, chunks = requests.get()
        context = Context(
            settings=setup.settings,
            store=store,
            cache=cache,
            workers=workers,
            report=pipes.send,
            caller=start.caller,
            content_type=start.content_type,
            content=b"".join(chunks),
        )
        chunks.clear()
        try:
            return _sent_if_answer(start.handler(context), pipes)
        except ExactSmatchError as error:
            raise RelayedError(problem_of(error), getattr(error, "retry_after", None)) from None
        finally:
            workers.forget_all()

    while True:
        answer(pipes, handle_next)


def _sent_if_answer(outcome: object, pipes: Pipes) -> object:
    if not isinstance(outcome, Answer):
        return outcome
    for chunk in chunked(outcome.pieces):
        pipes.send(chunk)
    return outcome._replace(pieces=())


def _listen(
    pipes: Pipes, workers: SharedWorkers, requests: SimpleQueue[tuple[Start, list[bytes]]]
) -> None:
    chunks: list[bytes] = []
    try:
        while True:
            message = pipes.receive()
            if isinstance(message, BatchDone):
                workers.complete(message)
            elif isinstance(message, bytes):
                chunks.append(message)
            else:
                requests.put((message, chunks))
                chunks = []
    except WorkerLostError:
        pass  # the server has gone
    except Exception:
        logging.exception("a coordinator cannot go on")
    finally:
        die()
