"""Jobs and their results. A stored job is `queued` until it ends, so a restart loses nothing."""

import hashlib
import json
import secrets
import sqlite3
from typing import Literal

from exactsmatch.errors import InputError
from exactsmatch.options import adapter, complete
from exactsmatch.tables import to_json

from ..bodies import JobBody
from ..problems import Problem, ServiceError
from ..records import Histogram, Job, Person, Reference
from ..settings import Settings
from . import leaderboard
from .database import Database, now
from .references import References, Scored

PairOrder = Literal["index", "-index", "f1", "-f1", "gap", "-gap"]
HISTOGRAM_STEPS = 20
# A pair with nothing on either side has no F1. Only the few with 0 need their JSON looked into.
_HAS_F1 = (
    "(f1 > 0 OR json_extract(CAST(score AS TEXT), '$.exact.pred_total', '$.exact.gold_total') "
    "!= '[0,0]')"
)
_COLUMNS = "number, id, status, reference, run, created, finished, pairs, hidden, error"


class Jobs:
    def __init__(self, database: Database, references: References, settings: Settings) -> None:
        self._database = database
        self._references = references
        self._settings = settings

    def add(self, body: JobBody, person: Person, key: str | None) -> tuple[str, bool]:
        """The job's id, and whether it is new."""
        reference = self._references.named_in(body)
        if body["run"] and not reference:
            raise InputError("run: a named run goes on a leaderboard, so it needs a reference")
        content = to_json(body)
        digest = hashlib.sha256(content).hexdigest()
        with self._database.transaction(writing=True) as connection:
            query = "SELECT id, sha256 FROM jobs WHERE person = ? AND idempotency_key = ?"
            if earlier := connection.execute(query, [person.name, key]).fetchone():
                # A request stored by an earlier release lacks the defaults of later options.
                if earlier["sha256"] != digest and to_json(self.request(earlier["id"])) != content:
                    raise InputError("this Idempotency-Key was used for another request")
                return earlier["id"], False
            self._check_room(connection, person)
            if reference:
                self._references.charge(connection, reference, person)
            job_id = secrets.token_hex(12)
            against = (
                (reference.name, reference.sha256, reference.hidden)
                if reference
                else (None, None, False)
            )
            number = connection.execute(
                "INSERT INTO jobs (id, person, idempotency_key, sha256, run, created, status, "
                "reference, reference_sha256, hidden) VALUES (?, ?, ?, ?, ?, ?, 'queued', ?, ?, ?)",
                [job_id, person.name, key, digest, body["run"], now().isoformat(), *against],
            ).lastrowid
            connection.execute("INSERT INTO requests VALUES (?, ?)", [number, content])
        return job_id, True

    def _check_room(self, connection: sqlite3.Connection, person: Person) -> None:
        query = "SELECT count(*), total(person = ?) FROM jobs WHERE status = 'queued'"
        everyones, own = connection.execute(query, [person.name]).fetchone()
        if own >= self._settings["max_jobs_each"]:
            raise ServiceError(429, f"you have {own:g} unfinished jobs already", 10)
        if everyones >= self._settings["max_jobs"]:
            raise ServiceError(503, "the queue is full", 10)

    def unfinished(self) -> list[tuple[str, str]]:
        query = "SELECT id, person FROM jobs WHERE status = 'queued' ORDER BY number"
        return [(row["id"], row["person"]) for row in self._database.rows(query)]

    def request(self, job_id: str) -> JobBody:
        query = "SELECT body FROM requests JOIN jobs ON number = job WHERE id = ?"
        for row in self._database.rows(query, job_id):
            body: JobBody = adapter(JobBody).validate_json(row["body"])
            return body
        raise _unknown()

    def was_paired_by_position(self, job_id: str) -> bool:
        rows = self._database.rows("SELECT totals FROM jobs WHERE id = ?", job_id)
        return any(
            row["totals"] and json.loads(row["totals"])["paired_by"] == "position" for row in rows
        )

    def was_scored_against(self, job_id: str, reference: Reference) -> bool:
        query = "SELECT 1 FROM jobs WHERE id = ? AND reference_sha256 = ?"
        return bool(self._database.rows(query, job_id, reference.sha256))

    def end(self, job_id: str, error: Problem | None) -> None:
        """Fail the job with `error` or, without one, cancel it."""
        self._database.write(
            "UPDATE jobs SET status = ?, error = ?, finished = ? "
            "WHERE id = ? AND status = 'queued'",
            *(
                "failed" if error else "cancelled",
                error and to_json(error),
                now().isoformat(),
                job_id,
            ),
        )

    def finish(self, job_id: str, body: JobBody, scored: Scored) -> None:
        result = scored.result
        totals = result.totals()
        invalid = totals.invalid if scored.hidden else result.invalid
        totals.invalid = []
        if not scored.hidden:
            totals.take_notes(result)
        size = len(next(iter(result.scores.values())).pairs)
        runs = leaderboard.entries(result) if body["run"] else []
        with self._database.transaction(writing=True) as connection:
            ended = connection.execute(
                "UPDATE jobs SET status = 'done', finished = ?, pairs = ?, totals = ?, invalid = ? "
                "WHERE id = ? AND status = 'queued' RETURNING number",
                [now().isoformat(), size, to_json(totals), to_json(invalid), job_id],
            ).fetchall()
            if not ended:
                return  # cancelled or deleted meanwhile
            number = ended[0]["number"]
            rows = (
                (number, metric, pair.index, pair.exact.f1, pair.gap, to_json(pair))
                for metric, score in result.scores.items()
                for pair in score.pairs
            )
            if not scored.hidden:
                connection.executemany("INSERT INTO pairs VALUES (?, ?, ?, ?, ?, ?)", rows)
            connection.executemany(
                "INSERT INTO runs VALUES (?, ?, ?, ?, ?, ?, ?)",
                [(number, body["reference"], *run) for run in runs],
            )

    def delete(self, job_id: str) -> None:
        self._database.write("DELETE FROM jobs WHERE id = ?", job_id)

    def of(self, person: Person, offset: int, limit: int) -> list[Job]:
        query = (
            f"SELECT {_COLUMNS} FROM jobs WHERE person = ? ORDER BY number DESC LIMIT ? OFFSET ?"
        )
        return list(map(_job, self._database.rows(query, person.name, limit, offset)))

    def get(self, job_id: str, person: Person) -> Job:
        return _job(self._own(job_id, person))

    def _own(self, job_id: str, person: Person, columns: str = _COLUMNS) -> sqlite3.Row:
        query = f"SELECT {columns} FROM jobs WHERE id = ? AND person = ?"
        for row in self._database.rows(query, job_id, person.name):
            return row
        raise _unknown()

    def _done(self, job_id: str, person: Person) -> sqlite3.Row:
        row = self._own(job_id, person, "*")
        if row["status"] != "done":
            raise ServiceError(409, "the job has no result: it is not done")
        return row

    def result(self, job_id: str, person: Person, with_pairs: bool) -> bytes:
        """The result as JSON, put together from stored pieces without parsing the large ones."""
        row = self._done(job_id, person)
        totals = json.loads(row["totals"])
        scores = []
        for metric, score in totals.pop("scores").items():
            text = to_json(score)
            if with_pairs and not row["hidden"]:
                text = extended(text, "pairs", self._pairs(row, metric, "index", 0, -1))
            scores.append(b"%s:%s" % (to_json(metric), text))
        del totals["invalid"]
        text = extended(to_json(totals), "scores", b"{%s}" % b",".join(scores))
        return extended(text, "invalid", row["invalid"])

    def with_pairs(
        self, job_id: str, person: Person, metric: str | None
    ) -> tuple[sqlite3.Row, str]:
        """A done job whose pairs may be seen, and the metric meant: its first by default."""
        row = self._done(job_id, person)
        if row["hidden"]:
            raise ServiceError(403, "a hidden reference gives corpus totals and nothing else")
        metrics = list(json.loads(row["totals"])["scores"])
        if metric not in (None, *metrics):
            raise ServiceError(404, f"the job's metrics are {', '.join(metrics)}")
        return row, metric or metrics[0]

    def page(
        self,
        job_id: str,
        person: Person,
        metric: str | None,
        order: PairOrder,
        offset: int,
        limit: int,
    ) -> bytes:
        row, metric = self.with_pairs(job_id, person, metric)
        counting = f"SELECT count(*) FROM pairs WHERE job = ? AND metric = ?{_listed_in(order)}"
        ((total,),) = self._database.rows(counting, row["number"], metric)
        head = to_json({"total": total, "offset": offset})
        return extended(head, "pairs", self._pairs(row, metric, order, offset, limit))

    def histogram(self, job_id: str, person: Person, metric: str | None) -> Histogram:
        job, metric = self.with_pairs(job_id, person, metric)
        rows = self._database.rows(
            "SELECT min(CAST(f1 * ?1 + 1e-9 AS INTEGER), ?1 - 1) AS step, count(*), total(gap > 0) "
            f"FROM pairs WHERE job = ?2 AND metric = ?3 AND {_HAS_F1} GROUP BY step",
            *(HISTOGRAM_STEPS, job["number"], metric),
        )
        counts = {step: count for step, count, _ in rows}
        missed = int(sum(row[2] for row in rows))
        return Histogram([counts.get(step, 0) for step in range(HISTOGRAM_STEPS)], missed)

    def _pairs(
        self, job: sqlite3.Row, metric: str, order: PairOrder, offset: int, limit: int
    ) -> bytes:
        column = {"index": "position", "f1": "f1", "gap": "gap"}[order.removeprefix("-")]
        rows = self._database.rows(
            f"SELECT score FROM pairs WHERE job = ? AND metric = ?{_listed_in(order)} "
            f"ORDER BY {column} {'DESC' if order[0] == '-' else 'ASC'}, position LIMIT ? OFFSET ?",
            *(job["number"], metric, limit, offset),
        )
        return b"[%s]" % b",".join(row["score"] for row in rows)


def _listed_in(order: PairOrder) -> str:
    return f" AND {_HAS_F1}" if order in ("f1", "-f1") else ""


def extended(json_object: bytes, key: str, json_value: bytes) -> bytes:
    return b'%s,"%s":%s}' % (json_object[:-1], key.encode(), json_value)


def _unknown() -> ServiceError:
    return ServiceError(404, "you have no job with this id")


def _job(row: sqlite3.Row) -> Job:
    progress = {"done": row["pairs"] or 0, "total": row["pairs"]}
    error = row["error"] and json.loads(row["error"])
    return complete(Job, dict(row) | {"progress": progress, "error": error})
