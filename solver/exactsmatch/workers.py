"""A pool of worker processes that can be stopped one by one, and are replaced when they die.

The standard library's pool breaks for good when one worker dies, cannot cancel a running task,
and runs the caller's main module again in each worker.
"""

import contextlib
import gc
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import CancelledError, Executor, Future
from typing import Any, NamedTuple, ParamSpec, Protocol, TypeVar

from .align import native
from .errors import WorkerLostError

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


Call = tuple[Callable[..., Any], tuple[Any, ...], dict[str, Any]]


class _Task(NamedTuple):
    lane: "Lane"
    future: Future[Any]
    call: Call


class Worker(Protocol):
    """Runs one call at a time. Once it is not `usable`, it is closed and replaced."""

    def call(self, call: Call) -> tuple[bool, Any]:
        """Whether the call succeeded, and its result or error."""

    def usable(self) -> bool: ...
    def kill(self) -> None: ...
    def close(self) -> None: ...


class Process:
    def __init__(self, niceness: int = 0) -> None:
        native.kernel()  # compiled here once, if need be, and not in each worker
        # Its own session keeps Ctrl-C for the parent, and lets `kill` reach a solver's process.
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"import {__name__} as w; w.serve({niceness})"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            start_new_session=True,
        )
        self.killed = False

    def usable(self) -> bool:
        return not self.killed and self.process.poll() is None

    def kill(self) -> None:
        self.killed = True
        if self.process.returncode is None:
            _kill_group(self.process.pid)

    def close(self) -> None:
        self.kill()
        with contextlib.suppress(OSError):
            self.process.__exit__(None, None, None)
        self.process.wait()

    def call(self, call: Call) -> tuple[bool, Any]:
        assert self.process.stdin
        assert self.process.stdout
        try:
            self.process.stdin.write(pickle.dumps(call))
            self.process.stdin.flush()
            reply: tuple[bool, Any] = pickle.load(self.process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self.killed = True
            return False, WorkerLostError("a worker process died")
        except Exception as error:  # the task cannot be pickled
            return False, error
        return reply


class Pool(Executor):
    """Owners take turns, and so do the lanes of one owner."""

    def __init__(self, size: int, new_worker: Callable[[], Worker] = Process) -> None:
        self.size = size
        self._new_worker = new_worker
        self._changed = threading.Condition()
        self._waiting: dict[object, dict[Lane, deque[_Task]]] = {}
        self._running: dict[Worker, Lane] = {}
        self._closed = False
        self._own_lane = Lane(self, None)
        self._threads = [
            threading.Thread(target=self._drive, args=[new_worker()], daemon=True)
            for _ in range(size)
        ]
        for thread in self._threads:
            thread.start()

    def submit(
        self, fn: Callable[Arguments, Result], /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Future[Result]:
        return self._own_lane.submit(fn, *args, **kwargs)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Stop at once, whatever is running."""
        with self._changed:
            self._closed = True
            lanes = [lane for lanes in self._waiting.values() for lane in lanes]
            for lane in [*lanes, *self._running.values()]:
                self.abort(lane)
            self._changed.notify_all()
        for thread in self._threads:
            thread.join()

    def enqueue(self, task: _Task) -> None:
        with self._changed:
            if self._closed or task.lane.aborted:
                raise CancelledError
            lanes = self._waiting.setdefault(task.lane.owner, {})
            lanes.setdefault(task.lane, deque()).append(task)
            self._changed.notify()

    def abort(self, lane: "Lane") -> None:
        with self._changed:
            lane.aborted = True
            lanes = self._waiting.get(lane.owner, {})
            for task in lanes.pop(lane, ()):
                task.future.cancel()
            if not lanes:
                self._waiting.pop(lane.owner, None)
            for worker, owner in self._running.items():
                if owner is lane:
                    worker.kill()

    def _next(self) -> _Task:
        owner = next(iter(self._waiting))
        lanes = self._waiting.pop(owner)
        lane = next(iter(lanes))
        tasks = lanes.pop(lane)
        task = tasks.popleft()
        if tasks:
            lanes[lane] = tasks
        if lanes:
            self._waiting[owner] = lanes
        return task

    def _drive(self, worker: Worker) -> None:
        while not self._closed:
            if not worker.usable():
                worker.close()
                worker = self._new_worker()
            with self._changed:
                # Looking up now and then replaces a worker that died while it was idle.
                self._changed.wait_for(lambda: self._waiting or self._closed, timeout=1)
                if not self._waiting or not worker.usable():
                    continue
                task = self._next()
                if not task.future.set_running_or_notify_cancel():
                    continue
                self._running[worker] = task.lane
            succeeded, value = worker.call(task.call)
            with self._changed:
                del self._running[worker]
            if succeeded:
                task.future.set_result(value)
            else:
                task.future.set_exception(CancelledError() if task.lane.aborted else value)
            del task, value  # an idle worker must not keep a corpus alive
        worker.close()


class Lane(Executor):
    """One request's tasks in a shared pool. Shutting it down stops them all at once."""

    def __init__(self, pool: Pool, owner: object) -> None:
        self.pool = pool
        self.owner = owner
        self.aborted = False

    def submit(
        self, fn: Callable[Arguments, Result], /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Future[Result]:
        future: Future[Result] = Future()
        self.pool.enqueue(_Task(self, future, (fn, args, kwargs)))
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self.pool.abort(self)


def _kill_group(pid: int) -> None:
    with contextlib.suppress(OSError):
        if sys.platform == "win32":
            os.kill(pid, signal.SIGTERM)
        else:
            os.killpg(pid, signal.SIGKILL)


def _die_with_parent(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.5)
    _kill_group(os.getpid())


def serve(niceness: int) -> None:
    """A worker's life: run the calls that come in on standard input."""
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a solver prints must not get among the replies
    threading.Thread(target=_die_with_parent, args=[os.getppid()], daemon=True).start()
    if niceness and sys.platform != "win32":
        os.nice(niceness)
    native.kernel()
    gc.freeze()
    with contextlib.suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):
        while True:
            function, args, kwargs = pickle.load(sys.stdin.buffer)
            try:
                reply = pickle.dumps((True, function(*args, **kwargs)))
            except Exception as error:
                reply = pickle.dumps((False, error))
            replies.write(reply)
            replies.flush()
