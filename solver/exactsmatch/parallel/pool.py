"""A pool of workers that several owners share, and that are replaced when they die.

The standard library's pool breaks for good when one worker dies, cannot cancel a running task,
and runs the caller's main module again in each worker.
"""

import logging
import threading
import time
from collections import Counter, deque
from collections.abc import Callable, Hashable
from concurrent.futures import CancelledError, Executor, Future
from dataclasses import dataclass, field
from functools import partial
from queue import SimpleQueue
from typing import Any, NamedTuple, Protocol

from .processes import Process, Reply

TICK_SECONDS = 0.05
BUSY_TICKS_BEFORE_GROWING = 2
IDLE_SECONDS_BEFORE_SHRINKING = 60
FAILED_STARTS_BEFORE_GIVING_UP = 3
LONGEST_PAUSE_SECONDS = 2
log = logging.getLogger("exactsmatch")


class Worker(Protocol):
    """Runs one call at a time. Once it is not `usable`, it is closed and replaced."""

    def prepare(self) -> None: ...
    def call(self, call: object) -> Reply: ...
    def usable(self) -> bool: ...
    def kill(self) -> None: ...
    def close(self) -> None: ...


class _Task(NamedTuple):
    lane: Lane
    future: Future[Any]
    call: object


@dataclass(eq=False)
class _Slot:
    """A worker's place in the pool. `None` in its inbox retires it."""

    worker: Worker
    inbox: SimpleQueue[_Task | None] = field(default_factory=SimpleQueue)
    idle_since: float = 0


class Pool(Executor):
    """Runs `size` tasks at once. A free worker goes to the owner who has the fewest running.

    An owner with nothing running need not wait for others' long tasks: there are up to `spares`
    further workers for that. `kept` workers are always there, and the rest only while needed.
    If no worker can be started, tasks fail, unless the pool is `persistent`; then they wait.
    """

    def __init__(
        self,
        size: int,
        new_worker: Callable[[], Worker] = Process,
        *,
        spares: int = 0,
        kept: int | None = None,
        persistent: bool = False,
    ) -> None:
        self.size = size
        self.fault: Exception | None = None  # why a worker that is needed could not be started
        self._new_worker = new_worker
        self._fewest, self._most = kept or size, size + spares
        self._persistent = persistent
        self._changed = threading.Condition()
        self._waiting: dict[Hashable, dict[Lane, deque[_Task]]] = {}
        self._slots: set[_Slot] = set()
        self._idle: list[_Slot] = []  # the one that worked last is last, and its caches are warm
        self._running: dict[_Slot, Lane] = {}
        self._load: Counter[Hashable] = Counter()
        self._starting = self._failed_starts = 0
        self._closed = False
        self._own_lane = Lane(self, None)
        threading.Thread(target=self._maintain, daemon=True).start()

    @property
    def ready(self) -> int:
        """The number of workers that are at work, or could be."""
        return len(self._idle) + len(self._running)

    def wait_until_ready(self) -> None:
        """Wait for the workers that are always kept, or raise why one cannot be started."""
        with self._changed:
            self._changed.wait_for(lambda: self.ready >= self._fewest or self.fault)
            if self.fault:
                raise self.fault

    def submit[**Arguments, Result](
        self, fn: Callable[Arguments, Result], /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Future[Result]:
        return self._own_lane.submit(fn, *args, **kwargs)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Stop at once, whatever is running."""
        with self._changed:
            self._closed = True
            self.abort_where(lambda owner: True)
            for slot in self._slots:
                slot.worker.kill()
                slot.inbox.put(None)
            self._changed.wait_for(lambda: not self._slots)

    def enqueue(self, task: _Task) -> None:
        """Queue a task behind the others of its lane."""
        with self._changed:
            if self._closed or task.lane.aborted:
                raise CancelledError
            lanes = self._waiting.setdefault(task.lane.owner, {})
            lanes.setdefault(task.lane, deque()).append(task)
            self._assign()

    def abort_where(self, is_meant: Callable[[Any], bool]) -> None:
        """Stop all the work of some owners."""
        with self._changed:
            waiting = [lane for lanes in self._waiting.values() for lane in lanes]
            for lane in [*waiting, *self._running.values()]:
                if is_meant(lane.owner):
                    self.abort(lane)

    def abort(self, lane: Lane) -> None:
        """Cancel a lane's waiting tasks, and kill the workers that run its others."""
        with self._changed:
            lane.aborted = True
            lanes = self._waiting.get(lane.owner, {})
            for task in lanes.pop(lane, ()):
                task.future.cancel()
            if not lanes:
                self._waiting.pop(lane.owner, None)
            for slot, running in self._running.items():
                if running is lane:
                    slot.worker.kill()

    def _assign(self) -> None:
        """Hand waiting tasks to idle workers."""
        while self._idle and self._waiting:
            owner = min(self._waiting, key=self._load.__getitem__)
            if self._load[owner] and len(self._running) >= self.size:
                return
            if not self._idle[-1].worker.usable():
                self._idle.pop().inbox.put(None)
                continue
            task = self._next_task(owner)
            if task.future.set_running_or_notify_cancel():
                slot = self._idle.pop()
                self._running[slot] = task.lane
                self._load[owner] += 1
                slot.inbox.put(task)

    def _next_task(self, owner: Hashable) -> _Task:
        """Take a task, and send its owner and its lane to the back of their queues."""
        lanes = self._waiting.pop(owner)
        lane = next(iter(lanes))
        tasks = lanes.pop(lane)
        task = tasks.popleft()
        if tasks:
            lanes[lane] = tasks
        if lanes:
            self._waiting[owner] = lanes
        return task

    def _maintain(self) -> None:
        """Start a worker for each owner who waits with none, and one more while all are busy."""
        busy_ticks = 0
        with self._changed:
            while not self._closed:
                self._retire_idle_workers()
                busy_ticks = 0 if self._idle else busy_ticks + 1
                unserved = sum(not self._load[owner] for owner in self._waiting)
                reserve = busy_ticks >= BUSY_TICKS_BEFORE_GROWING
                more = unserved + reserve
                wanted = min(self._most, max(self._fewest, self.ready + more))
                if self.ready >= wanted:
                    self.fault = None
                for _ in range(wanted - self.ready - self._starting):
                    try:
                        threading.Thread(target=self._drive, daemon=True).start()
                        self._starting += 1
                    except RuntimeError as error:
                        self._note_failed_start(error)
                self._changed.wait(TICK_SECONDS)

    def _retire_idle_workers(self) -> None:
        for slot in list(self._idle):
            is_surplus = len(self._idle) > 1 and self.ready > self._fewest
            is_unused = time.monotonic() - slot.idle_since > IDLE_SECONDS_BEFORE_SHRINKING
            if not slot.worker.usable() or (is_surplus and is_unused):
                self._idle.remove(slot)
                slot.inbox.put(None)

    def _drive(self) -> None:
        """One worker's thread: start it, and pass it tasks until it is retired."""
        slot = self._start_worker()
        if slot is None:
            return
        try:
            while task := slot.inbox.get():
                self._run(slot, task)
                del task  # an idle worker must not keep a corpus alive
        finally:
            self._close(slot)

    def _start_worker(self) -> _Slot | None:
        slot = None
        try:
            slot = _Slot(self._new_worker())
            with self._changed:
                if self._closed:
                    raise CancelledError
                self._slots.add(slot)
            slot.worker.prepare()
        except Exception as error:
            if slot:
                self._close(slot)
            with self._changed:
                self._note_failed_start(error)
            time.sleep(min(LONGEST_PAUSE_SECONDS, TICK_SECONDS * self._failed_starts**2))
            slot = None
        with self._changed:
            self._starting -= 1
            if slot:
                self._failed_starts = 0
                self._make_idle(slot)
            self._changed.notify_all()
        return slot

    def _note_failed_start(self, error: Exception) -> None:
        if self._closed:
            return
        if not self._failed_starts:
            log.error("a worker cannot be started, and this is tried again: %s", error)
        self.fault = error
        self._failed_starts += 1
        is_hopeless = not self.ready and self._failed_starts >= FAILED_STARTS_BEFORE_GIVING_UP
        while self._waiting and is_hopeless and not self._persistent:
            future = self._next_task(next(iter(self._waiting))).future
            if future.set_running_or_notify_cancel():
                future.set_exception(error)

    def _run(self, slot: _Slot, task: _Task) -> None:
        succeeded, value = slot.worker.call(task.call)
        with self._changed:
            del self._running[slot]
            self._load[task.lane.owner] -= 1
            if not self._load[task.lane.owner]:
                del self._load[task.lane.owner]
            self._make_idle(slot)
        if succeeded:
            task.future.set_result(value)
        else:
            task.future.set_exception(CancelledError() if task.lane.aborted else value)

    def _make_idle(self, slot: _Slot) -> None:
        slot.idle_since = time.monotonic()
        self._idle.append(slot)
        self._assign()

    def _close(self, slot: _Slot) -> None:
        slot.worker.close()
        with self._changed:
            self._slots.discard(slot)
            self._changed.notify_all()


class Lane(Executor):
    """One request's tasks in a shared pool. Shutting it down stops them all at once.

    An `owner` is whoever the pool shares its workers among, such as a person.
    """

    def __init__(self, pool: Pool, owner: Hashable) -> None:
        self.pool = pool
        self.owner = owner
        self.aborted = False

    def submit[**Arguments, Result](
        self, fn: Callable[Arguments, Result], /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Future[Result]:
        return self.send(partial(fn, *args, **kwargs))

    def send(self, call: object) -> Future[Any]:
        """Queue whatever the pool's kind of worker takes."""
        future: Future[Any] = Future()
        self.pool.enqueue(_Task(self, future, call))
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self.pool.abort(self)
