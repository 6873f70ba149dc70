"""A worker process: it runs the calls that it is sent, within a limit on its memory."""

import contextlib
import gc
import logging
import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from typing import IO, Any, NamedTuple, Protocol

from ..errors import ExactSmatchError, OutOfMemoryError, WorkerLostError, is_out_of_memory
from .operating_system import (
    kill_with_children,
    limit_memory,
    lower_priority,
    parent_id,
    run_python,
    wait_for_end_of_parent,
)

log = logging.getLogger("exactsmatch")


class Reply(NamedTuple):
    """How a call ended."""

    succeeded: bool
    value: Any  # the call's result, or its error


class Pipes:
    """Carries pickled messages between two processes. Any thread may send."""

    def __init__(self, incoming: IO[bytes], outgoing: IO[bytes]) -> None:
        self._incoming, self._outgoing = incoming, outgoing
        self._sending = threading.Lock()

    def send(self, message: object) -> None:
        """Send a message, or raise a `WorkerLostError` if the other end has gone."""
        content = pickle.dumps(message)
        with self._sending, _as_lost():
            self._outgoing.write(content)
            self._outgoing.flush()

    def receive(self) -> Any:
        """Wait for the next message, which may be of any type."""
        with _as_lost():
            return pickle.load(self._incoming)

    def close(self) -> None:
        for file in self._outgoing, self._incoming:
            with contextlib.suppress(OSError):
                file.close()


@contextlib.contextmanager
def _as_lost() -> Iterator[None]:
    try:
        yield
    except OSError, EOFError, pickle.UnpicklingError:
        raise WorkerLostError("a worker process died") from None


def serve(pipes: Pipes) -> None:
    """A worker's life: run the calls that come in."""
    while True:
        answer(pipes, pipes.receive())


def answer(pipes: Pipes, call: Callable[[], object]) -> None:
    """Send the result of `call`, or its error."""
    sent = reply_to(lambda: pipes.send(Reply(True, call())))
    if not sent.succeeded:
        pipes.send(sent)


def reply_to(call: Callable[[], object]) -> Reply:
    """Run a call, and catch any error that it raises."""
    try:
        return Reply(True, call())
    except Exception as error:
        return Reply(False, _for_sending(error))


def _for_sending(error: Exception) -> Exception:
    """The error as another process should see it. Pickling would drop its traceback."""
    if is_out_of_memory(error):
        return OutOfMemoryError("this needs more memory than a worker process may have")
    if not isinstance(error, ExactSmatchError):
        error.add_note(f"In a worker process:\n{''.join(traceback.format_exception(error))}")
    return error.with_traceback(None)


class Child(Protocol):
    """A process that has been started, and leads a process group of its own."""

    pid: int
    pipes: Pipes

    def is_alive(self) -> bool: ...
    def close(self) -> None: ...


class NewInterpreter:
    """A child that starts from nothing, which works on every system."""

    def __init__(self) -> None:
        self._process = run_python(start, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self._process.stdin
        assert self._process.stdout
        self.pid = self._process.pid
        self.pipes = Pipes(self._process.stdout, self._process.stdin)

    def is_alive(self) -> bool:
        return self._process.poll() is None

    def close(self) -> None:
        self.pipes.close()
        self._process.wait()


class Process:
    """A worker process, as its parent sees it.

    `main` is what the process runs, and `warm_up` the first call that it gets. `memory_limit` is
    in bytes, and only Linux enforces it.
    """

    def __init__(
        self,
        *,
        launch: Callable[[], Child] = NewInterpreter,
        warm_up: object = os.getpid,
        main: Callable[[Pipes], None] = serve,
        niceness: int = 0,
        memory_limit: int | None = None,
    ) -> None:
        self._child = launch()
        self.pipes = self._child.pipes
        self._orders = main, niceness, memory_limit
        self._warm_up = warm_up
        self._killed = False

    def prepare(self) -> None:
        """Wait until the process can take calls."""
        with contextlib.suppress(WorkerLostError):  # if it has died, the call below says so
            self.pipes.send(self._orders)
        reply = self.call(self._warm_up)
        if not reply.succeeded:
            raise reply.value

    def call(self, call: object) -> Reply:
        """Have the process run a call. If it dies on it, the reply has a `WorkerLostError`."""
        try:
            reply = self.exchange(call)
        except WorkerLostError as error:
            if not self._killed:
                log.warning("the worker process %d died", self._child.pid)
            self.kill()
            return Reply(False, error)
        except Exception as error:  # the exchange broke off halfway
            self.kill()
            return Reply(False, error)
        if isinstance(reply.value, OutOfMemoryError):
            self.kill()  # it may have been stopped in the middle of an import
        return reply

    def exchange(self, call: object) -> Reply:
        """Send a call and wait for its reply."""
        self.pipes.send(call)
        reply: Reply = self.pipes.receive()
        return reply

    def usable(self) -> bool:
        """Whether it can take another call."""
        return not self._killed and self._child.is_alive()

    def kill(self) -> None:
        """Stop it at once. Any thread may do so."""
        was_killed, self._killed = self._killed, True
        if not was_killed and self._child.is_alive():
            kill_with_children(self._child.pid)

    def close(self) -> None:
        self.kill()
        self._child.close()


def start() -> None:
    """Where a new interpreter begins."""
    pipes = Pipes(sys.stdin.buffer, os.fdopen(os.dup(1), "wb"))
    os.dup2(2, 1)  # what a solver prints must not get among the replies
    run_as_worker(pipes)


def run_as_worker(pipes: Pipes) -> None:
    """Take a `Process`'s orders and carry them out, until the parent has gone."""
    try:
        threading.Thread(target=_die_with_parent, args=[parent_id()], daemon=True).start()
        # A service manager signals a whole service, and the parent decides how its work ends.
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        main, niceness, memory_limit = pipes.receive()
        if niceness:
            lower_priority(niceness)
        gc.freeze()
        if memory_limit:
            limit_memory(memory_limit)
        main(pipes)
    except WorkerLostError:
        pass
    except Exception:
        traceback.print_exc()
    die()


def die() -> None:
    """End this worker process at once, with any solver that it has started."""
    kill_with_children(os.getpid())


def _die_with_parent(parent: int) -> None:
    wait_for_end_of_parent(parent)
    die()
