"""Runs the stored jobs, a few at a time, taking people in turn."""

import logging
import sqlite3
import threading
from collections import Counter
from collections.abc import Callable
from concurrent.futures import CancelledError
from dataclasses import dataclass, field
from functools import partial

from exactsmatch.errors import ExactSmatchError
from exactsmatch.workers import Lane, Pool

from .problems import Problem, problem, problem_of
from .records import Job, JobProgress
from .store.jobs import Jobs
from .store.references import References

# Running jobs share the workers batch by batch. These only bound the corpora held in memory.
MOST_RUNNING, MOST_RUNNING_EACH = 8, 3
RETRY_SECONDS = 2
log = logging.getLogger("exactsmatch")


@dataclass
class _Running:
    person: str
    lane: Lane
    thread: threading.Thread | None = None
    progress: JobProgress = field(default_factory=lambda: JobProgress(0, None))
    trouble: Problem | None = None
    stopped: threading.Event = field(default_factory=threading.Event)

    def advance(self, done: int, total: int) -> None:
        self.progress = JobProgress(done, total)

    def stop(self) -> None:
        self.stopped.set()
        self.lane.shutdown()


class JobRunner:
    def __init__(self, jobs: Jobs, references: References, pool: Pool, time_limit: float) -> None:
        self._jobs, self._references, self._pool = jobs, references, pool
        self._time_limit = time_limit
        self._lock = threading.Lock()
        self._closed = False
        self.waiting = dict(jobs.unfinished())
        self.running: dict[str, _Running] = {}
        self._start_more()

    def add(self, job_id: str, person: str) -> None:
        with self._lock:
            self.waiting[job_id] = person
        self._start_more()

    def stop(self, job_id: str) -> None:
        with self._lock:
            self.waiting.pop(job_id, None)
            if running := self.running.get(job_id):
                running.stop()

    def close(self) -> None:
        """Stop everything. The jobs stay queued in the store, for the next start."""
        with self._lock:
            self._closed = True
            stopping = list(self.running.values())
        for running in stopping:
            running.stop()
        for running in stopping:
            if running.thread:
                running.thread.join()

    def live(self, job: Job) -> Job:
        """The stored job, with what is known of it while it runs."""
        if job.status == "queued" and (running := self.running.get(job.id)):
            job.status, job.progress, job.error = "running", running.progress, running.trouble
        return job

    def _start_more(self) -> None:
        with self._lock:
            while self.waiting and len(self.running) < MOST_RUNNING and not self._closed:
                load = Counter(running.person for running in self.running.values())
                job_id, person = min(self.waiting.items(), key=lambda job: load[job[1]])
                if load[person] >= MOST_RUNNING_EACH:
                    return
                del self.waiting[job_id]
                running = self.running[job_id] = _Running(person, Lane(self._pool, person))
                running.thread = threading.Thread(target=self._run, args=[job_id, running])
                running.thread.start()

    def _run(self, job_id: str, running: _Running) -> None:
        try:
            save = self._score(job_id, running)
            # A full disk must not cost the job, so its result waits here until there is room.
            while not running.stopped.is_set():
                try:
                    return save()
                except sqlite3.OperationalError as error:
                    running.trouble = problem_of(error)
                    log.error("job %s cannot be stored yet: %s", job_id, error)
                    running.stopped.wait(RETRY_SECONDS)
        finally:
            with self._lock:
                del self.running[job_id]
            self._start_more()

    def _score(self, job_id: str, running: _Running) -> Callable[[], None]:
        """Do the work, and return what stores its outcome."""
        alarm = threading.Timer(self._time_limit, running.lane.shutdown)
        alarm.start()
        try:
            body = self._jobs.request(job_id)
            reference = self._references.named_in(body)
            scored = self._references.score(body, reference, running.lane, running.advance)
            return partial(self._jobs.finish, job_id, body, scored)
        except CancelledError:
            failure = problem(504, f"a job may run for {self._time_limit:g} s")
        except Exception as error:
            if not isinstance(error, ExactSmatchError):
                log.exception("job %s failed", job_id)
            failure = problem_of(error)
        finally:
            alarm.cancel()
        return partial(self._jobs.end, job_id, failure)
