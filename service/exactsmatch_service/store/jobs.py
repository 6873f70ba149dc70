"""Jobs. A stored job is `queued` until it ends, so a restart loses nothing."""

import hashlib
import json
import sqlite3
from contextlib import ExitStack, suppress
from datetime import datetime, timedelta
from typing import NamedTuple

from exactsmatch.errors import InputError
from exactsmatch.report.rendering import to_json
from exactsmatch.validation import adapter, complete

from ..schema.bodies import JobBody
from ..schema.problems import Problem, ServiceError
from ..schema.records import GUEST, Caller, FileNames, Job, Person, Reference, now
from ..schema.result_json import ResultJson, within_limit
from ..schema.settings import Settings
from . import results, submissions
from .database import Database, insert_if_new
from .documents import Document, Documents, holder_of_job
from .leaderboard import BoardEntry

MOST_CRASHES = 3
# Guests cannot list their jobs, and so cannot clear them away.
GUESTS_KEEP = timedelta(days=7)


class FinishedJob(NamedTuple):
    """What it takes to look into the result of a job that is done."""

    id: str
    hidden: bool
    metrics: list[str]
    paired_by: str
    reference: str | None
    reference_sha256: str | None


class Jobs:
    """The table of jobs. Each job's request and result are documents."""

    def __init__(self, database: Database, documents: Documents, settings: Settings) -> None:
        self._database = database
        self._documents = documents
        self._settings = settings

    def earlier(self, body: JobBody, caller: Caller, key: str | None) -> str | None:
        """The job that this request has made before, if any."""
        query = "SELECT id, sha256 FROM jobs WHERE person = ? AND idempotency_key = ? OR id = ?"
        for job_id, digest in self._database.rows(query, caller.person.name, key, caller.id):
            content = to_json(body)
            # A request stored by an earlier release lacks the defaults of later options.
            if digest != _digest(content) and to_json(self.request(job_id)) != content:
                raise InputError("this Idempotency-Key was used for another request")
            return str(job_id)
        return None

    def add(
        self,
        body: JobBody,
        files: FileNames,
        reference: Reference | None,
        caller: Caller,
        key: str | None,
    ) -> str:
        """The id of the new job, or of its twin that came in a moment sooner."""
        person, content = caller.person.name, to_json(body)
        row = {
            "id": caller.id,
            "person": person,
            "idempotency_key": key,
            "sha256": _digest(content),
            "run": body["run"],
            "files": to_json(files),
            "created": caller.received.isoformat(),
            "status": "queued",
            "reference": reference.name if reference else None,
            "reference_sha256": reference.sha256 if reference else None,
            "hidden": bool(reference and reference.hidden),
            "expires": True,
        }
        with (
            self._documents.drafting(person, [content]) as request,
            self._database.transaction(writing=True) as connection,
        ):
            if insert_if_new(connection, "jobs", row):
                self._check_room(connection, person)
                if reference:
                    submissions.record(connection, reference, caller, body["run"])
                request.keep(connection, holder_of_job(caller.id), "request")
                self._documents.check_share(connection, person)
                return caller.id
        return self.earlier(body, caller, key) or self.add(body, files, reference, caller, key)

    def _check_room(self, connection: sqlite3.Connection, person: str) -> None:
        query = "SELECT count(*), total(person = ?) FROM jobs WHERE status = 'queued'"
        everyones, own = connection.execute(query, [person]).fetchone()
        if own > self._settings["max_jobs_each"]:
            raise ServiceError(429, f"you have {own - 1:g} unfinished jobs already", 10)
        if everyones > self._settings["max_jobs"]:
            raise ServiceError(503, "the queue is full", 10)

    def unfinished(self) -> dict[str, str]:
        """Each job's person, oldest job first."""
        query = "SELECT id, person FROM jobs WHERE status = 'queued' ORDER BY number"
        return {row["id"]: row["person"] for row in self._database.rows(query)}

    def document(self, job_id: str, name: str) -> Document:
        """One of a job's documents."""
        return self._documents.open(holder_of_job(job_id), name)

    def request(self, job_id: str) -> JobBody:
        """The body that the job was submitted with."""
        body: JobBody = adapter(JobBody).validate_json(self.document(job_id, "request").read())
        return body

    def saved(self, job_id: str, name: str) -> bytes | None:
        """What `save` has stored under this name, if anything."""
        try:
            return self.document(job_id, name).read()
        except ServiceError:
            return None

    def save(self, job_id: str, name: str, content: bytes) -> None:
        """Keep with a job what was worked out from it, if there is room. It can be made again."""
        with suppress(ServiceError, sqlite3.Error):
            person = self._row(job_id)["person"]
            with (
                self._documents.drafting(person, [content]) as draft,
                self._database.transaction(writing=True) as connection,
            ):
                if connection.execute("SELECT 1 FROM jobs WHERE id = ?", [job_id]).fetchone():
                    draft.keep(connection, holder_of_job(job_id), name)
                    self._documents.check_share(connection, person)

    def begin(self, job_id: str) -> None:
        """Count a start. One that neither ends the job nor is taken back was ended by a crash."""
        if not self._database.write(
            "UPDATE jobs SET starts = starts + 1 WHERE id = ? AND status = 'queued' AND starts < ?",
            *(job_id, MOST_CRASHES),
        ):
            cause = f"the job was running at {MOST_CRASHES} crashes of the server or its process"
            raise ServiceError(503, f"{cause}, perhaps for lack of memory, so it is given up")

    def take_back_start(self, job_id: str) -> None:
        """Undo `begin`, since no crash ended that attempt."""
        self._database.write("UPDATE jobs SET starts = starts - 1 WHERE id = ?", job_id)

    def end(self, job_id: str, error: Problem | None) -> None:
        """Fail the job with `error` or, without one, cancel it."""
        status = "failed" if error else "cancelled"
        self._database.write(
            "UPDATE jobs SET status = ?, error = ?, finished = ? "
            "WHERE id = ? AND status = 'queued'",
            *(status, to_json(error) if error else None, now().isoformat(), job_id),
        )

    def cancel_all_of(self, people: set[str]) -> None:
        """Cancel these people's unfinished jobs."""
        for job_id, person in self.unfinished().items():
            if person in people:
                self.end(job_id, None)

    def finish(self, job_id: str, scored: submissions.Scored, entries: list[BoardEntry]) -> None:
        """Store the result, and `entries` on the leaderboard."""
        job = self._row(job_id)
        parts = results.parts_of(ResultJson.of(scored.shown, scored.whole), job["hidden"])
        scores = scored.whole.scores
        size = len(next(iter(scores.values())).pairs)
        with ExitStack() as stack:
            drafts = {
                name: stack.enter_context(
                    self._documents.drafting(
                        job["person"], within_limit(pieces, self._settings["max_result_mb"])
                    )
                )
                for name, pieces in parts
            }
            connection = stack.enter_context(self._database.transaction(writing=True))
            if not connection.execute(
                "UPDATE jobs SET status = 'done', finished = ?, pairs = ?, metrics = ?, "
                "paired_by = ?, expires = expires AND run IS NULL "
                "WHERE id = ? AND status = 'queued'",
                [now().isoformat(), size, json.dumps(list(scores)), scored.whole.paired_by, job_id],
            ).rowcount:
                return  # cancelled or deleted meanwhile
            for name, draft in drafts.items():
                draft.keep(connection, holder_of_job(job_id), name)
            connection.executemany(
                "INSERT INTO runs VALUES (?, ?, ?, ?, ?, ?, ?)",
                [(job["number"], job["reference"], *entry) for entry in entries],
            )
            submissions.add_scores(connection, job_id, scored.shown)
            self._documents.check_share(connection, job["person"])

    def delete(self, job_id: str) -> None:
        """Remove a job and its documents."""
        with self._database.transaction(writing=True) as connection:
            connection.execute("DELETE FROM jobs WHERE id = ?", [job_id])
            self._documents.release(connection, holder_of_job(job_id))

    def expired(self) -> list[str]:
        """Some of the jobs that have been kept long enough."""
        found = []
        for is_guest in False, True:
            if kept_for := self._kept_for(is_guest):
                found += self._database.rows(
                    "SELECT id FROM jobs WHERE expires AND finished <= ? AND (person = ?) = ? "
                    "LIMIT 100",
                    *((now() - kept_for).isoformat(), GUEST.name, is_guest),
                )
        return [row["id"] for row in found]

    def _kept_for(self, is_guest: bool) -> timedelta | None:
        chosen = timedelta(days=self._settings["keep_days"]) or None
        return min(chosen or GUESTS_KEEP, GUESTS_KEEP) if is_guest else chosen

    def listed(self, person: Person | None, offset: int, limit: int) -> list[Job]:
        """The jobs of one person, or of everyone."""
        whose, names = _belonging_to(person)
        query = f"SELECT * FROM jobs {whose} ORDER BY number DESC LIMIT ? OFFSET ?"
        return list(map(self._job, self._database.rows(query, *names, limit, offset)))

    def count(self, person: Person | None) -> int:
        """How many jobs one person has, or everyone."""
        whose, names = _belonging_to(person)
        return int(self._database.rows(f"SELECT count(*) FROM jobs {whose}", *names)[0][0])

    def get(self, job_id: str, person: Person) -> Job:
        """A job that this person may see, without its result."""
        return self._job(self._row(job_id, person))

    def finished(self, job_id: str, person: Person) -> FinishedJob:
        """The same, for a job that must be done."""
        row = self._row(job_id, person)
        if row["status"] != "done":
            raise ServiceError(409, "the job has no result: it is not done")
        metrics = json.loads(row["metrics"])
        return FinishedJob(
            id=job_id,
            hidden=row["hidden"],
            metrics=metrics,
            paired_by=row["paired_by"],
            reference=row["reference"],
            reference_sha256=row["reference_sha256"],
        )

    def _row(self, job_id: str, asking: Person | None = None) -> sqlite3.Row:
        for row in self._database.rows("SELECT * FROM jobs WHERE id = ?", job_id):
            # A guest's job belongs to whoever knows its id.
            if asking is None or asking.admin or row["person"] in (asking.name, GUEST.name):
                return row
        raise ServiceError(404, "you have no job with this id")

    def _job(self, row: sqlite3.Row) -> Job:
        is_guest = row["person"] == GUEST.name
        kept_for = self._kept_for(is_guest) if row["expires"] and row["finished"] else None
        derived = {
            "progress": {"done": row["pairs"] or 0, "total": row["pairs"]},
            "error": json.loads(row["error"]) if row["error"] else None,
            "files": json.loads(row["files"] or "{}"),
            "scores": json.loads(row["scores"] or "{}"),
            "person": None if is_guest else row["person"],
            "expires": datetime.fromisoformat(row["finished"]) + kept_for if kept_for else None,
        }
        return complete(Job, dict(row) | derived)


def _belonging_to(person: Person | None) -> tuple[str, list[str]]:
    return ("WHERE person = ?", [person.name]) if person else ("", [])


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
