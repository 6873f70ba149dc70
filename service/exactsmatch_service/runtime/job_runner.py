"""Runs the stored jobs, a few of each person's at a time."""

import contextlib
import logging
import math
import sqlite3
import threading
from collections import Counter
from concurrent.futures import CancelledError
from functools import partial

from exactsmatch.errors import ExactSmatchError
from exactsmatch.parallel.pool import Lane, Pool
from exactsmatch.parallel.retries import Retries

from ..handlers import jobs as handlers
from ..handlers.context import JobState
from ..schema.problems import Problem, can_be_waited_out, problem, problem_of
from ..schema.records import Caller, JobProgress, Person
from ..store.tokens import Tokens
from ..store.whole import Store
from .coordinators import Assignment, Owner
from .repeater import Repeater

MOST_RUNNING_EACH = 3
log = logging.getLogger("exactsmatch")


class _RunningJob:
    """Sees one job to its end, in a thread that only waits."""

    def __init__(
        self, job_id: str, person: str, store: Store, coordinators: Pool, time_limit: float
    ) -> None:
        self.id, self.person = job_id, person
        self.state: JobState | None = None  # until a coordinator has begun it
        self._jobs = store.jobs
        self._time_limit = time_limit
        self._has_begun = False
        self._stopped = threading.Event()
        self._assignment = Assignment(
            partial(handlers.run, job_id=job_id),
            Caller(Person(person, admin=False)),
            Lane(coordinators, Owner(person, "job")),
            on_state=self._hear_from_coordinator,
        )
        self._alarm = threading.Timer(time_limit, self._assignment.stop)

    def stop(self) -> None:
        self._stopped.set()
        self._assignment.stop()

    def run(self) -> None:
        try:
            failure = self._attempt_until_done()
        finally:
            self._alarm.cancel()
        if self._stopped.is_set():
            self._take_back_start()
            return
        while failure:
            try:
                self._jobs.end(self.id, failure)
                return
            except sqlite3.Error as error:
                if self._wait_out(error):
                    return

    def _attempt_until_done(self) -> Problem | None:
        retries = Retries(math.inf)  # the store counts the starts, and refuses one too many
        while True:
            self._has_begun = False
            try:
                with retries:
                    self._assignment.start().result()
                    return None
            except CancelledError:
                return problem(504, f"a job may run for {self._time_limit:g} s")
            except Exception as error:
                if can_be_waited_out(error):
                    self._take_back_start()
                    self._wait_out(error)
                    continue
                if not isinstance(error, ExactSmatchError):
                    log.error("job %s failed", self.id, exc_info=error)
                return problem_of(error)

    def _take_back_start(self) -> None:
        """This attempt was ended by no crash."""
        if self._has_begun:
            with contextlib.suppress(sqlite3.Error):
                self._jobs.take_back_start(self.id)

    def _wait_out(self, error: Exception) -> bool:
        """Pause for a store that cannot be written, and tell whether the job was stopped."""
        self._note(JobState(JobProgress(0, None), problem_of(error)))
        return self._stopped.wait(handlers.RETRY_SECONDS)

    def _hear_from_coordinator(self, state: JobState) -> None:
        self._has_begun = True
        self._note(state)

    def _note(self, state: JobState) -> None:
        if self.state is None:
            self._alarm.start()
        if state.trouble and not (self.state and self.state.trouble):
            log.error("job %s has to wait: %s", self.id, state.trouble.detail)
        self.state = state


class JobRunner:
    """Starts and stops jobs, so that those which run are those that the store has queued."""

    def __init__(self, store: Store, tokens: Tokens, coordinators: Pool, time_limit: float) -> None:
        self._store, self._tokens, self.coordinators = store, tokens, coordinators
        self._time_limit = time_limit
        self._running: dict[_RunningJob, threading.Thread] = {}
        self.unfinished = 0
        self._repeater = Repeater(self._follow_store, seconds=5)

    def states(self) -> dict[str, JobState]:
        """How far each running job is, by its id."""
        return {job.id: job.state for job in list(self._running) if job.state}

    def wake(self) -> None:
        """Call this when a job was added, ended or deleted, or a token was revoked."""
        self._repeater.wake()

    def close(self) -> None:
        """Stop everything. The jobs stay queued in the store, for the next start."""
        self._repeater.close()
        stopping = dict(self._running)
        for job in stopping:
            job.stop()
        for thread in stopping.values():
            thread.join()

    def _follow_store(self) -> None:
        """Make what is running agree with what the store has queued."""
        running = list(self._running)  # first, or a job that ends meanwhile would start again
        queued = self._store.jobs.unfinished()
        if not self._tokens.shut_out.isdisjoint(queued.values()):
            self._store.jobs.cancel_all_of(self._tokens.shut_out)
            queued = self._store.jobs.unfinished()
        self.unfinished = len(queued)
        load: Counter[str] = Counter()
        for job in running:
            if queued.pop(job.id, None) is None:
                job.stop()
            else:
                load[job.person] += 1
        for job_id, person in queued.items():
            if load[person] < MOST_RUNNING_EACH:
                load[person] += 1
                self._start(
                    _RunningJob(job_id, person, self._store, self.coordinators, self._time_limit)
                )

    def _start(self, job: _RunningJob) -> None:
        def run() -> None:
            try:
                job.run()
            finally:
                del self._running[job]
                self.wake()

        self._running[job] = threading.Thread(target=run)
        try:
            self._running[job].start()
        except RuntimeError:  # no memory for a thread; the next round tries again
            del self._running[job]
            raise
