"""What an organiser sees: each use of a hidden reference, and each named run against any."""

import json
import sqlite3
from datetime import datetime, timedelta
from typing import NamedTuple

from exactsmatch.report.rendering import to_json
from exactsmatch.scoring.results import CorpusResult, TotalsResult
from exactsmatch.validation import complete

from ..schema.problems import ServiceError
from ..schema.records import Caller, Reference, Submission
from .database import Database


class Scored(NamedTuple):
    """`shown` is all that the submitter may see of `whole`."""

    shown: TotalsResult
    whole: CorpusResult


def next_midnight(moment: datetime) -> datetime:
    """When the day of this moment ends."""
    return moment.replace(hour=0, minute=0, second=0) + timedelta(days=1)


def _is_submission(reference: Reference, run: str | None) -> bool:
    return reference.hidden or bool(run)


def check_still_stored(connection: sqlite3.Connection, reference: Reference) -> None:
    """Refuse if the reference was deleted or replaced since it was looked up."""
    query = "SELECT 1 FROM refs WHERE name = ? AND sha256 = ?"
    if not connection.execute(query, [reference.name, reference.sha256]).fetchone():
        raise ServiceError(404, "the reference has just been deleted")


def check_open(reference: Reference, caller: Caller, run: str | None) -> None:
    """Refuse a submission that comes after the deadline, or past the day's limit."""
    if (
        _is_submission(reference, run)
        and reference.deadline
        and caller.received > reference.deadline
    ):
        raise ServiceError(403, f"the deadline was {reference.deadline.isoformat()}")
    if reference.submissions_left == 0:
        raise _none_left(reference, caller)


def record(
    connection: sqlite3.Connection, reference: Reference, caller: Caller, run: str | None
) -> None:
    """Count a submission, within the caller's transaction. Doing so twice changes nothing."""
    check_still_stored(connection, reference)
    if not _is_submission(reference, run):
        return
    is_new = connection.execute(
        "INSERT OR IGNORE INTO submissions (id, reference, person, run, created) "
        "VALUES (?, ?, ?, ?, ?)",
        [caller.id, reference.name, caller.person.name, run, caller.received.isoformat()],
    ).rowcount
    if is_new and reference.daily_limit is not None:
        ((count,),) = connection.execute(
            "INSERT INTO daily_counts VALUES (?, ?, ?, 1) "
            "ON CONFLICT DO UPDATE SET count = count + 1 RETURNING count",
            [reference.name, caller.person.name, caller.received.date().isoformat()],
        ).fetchall()
        if count > reference.daily_limit:
            raise _none_left(reference, caller)


def _none_left(reference: Reference, caller: Caller) -> ServiceError:
    reset = next_midnight(caller.received)
    cause = f"this reference takes {reference.daily_limit} submissions a day from a person"
    if reference.submissions_reset:
        cause += f"; you have more from {reset.isoformat()}"
    return ServiceError(429, cause, int((reset - caller.received).total_seconds()))


def add_scores(connection: sqlite3.Connection, submission_id: str, shown: TotalsResult) -> None:
    """To the submission and to its job, which has the same id. Either may not exist."""
    scores = to_json({metric: score.exact for metric, score in shown.scores.items()})
    for table in "submissions", "jobs":
        connection.execute(f"UPDATE {table} SET scores = ? WHERE id = ?", [scores, submission_id])


def listed(
    database: Database, reference: str, person: str | None, offset: int, limit: int
) -> list[Submission]:
    """The submissions of one person, or of everyone, newest first."""
    rows = database.rows(
        "SELECT submissions.*, status FROM submissions LEFT JOIN jobs USING (id) "
        "WHERE submissions.reference = ?1 "
        "AND submissions.person = coalesce(?2, submissions.person) "
        "ORDER BY submissions.number DESC LIMIT ?3 OFFSET ?4",
        *(reference, person, limit, offset),
    )
    return list(map(_submission, rows))


def count(database: Database, reference: str, person: str | None) -> int:
    """How many submissions one person has made, or everyone."""
    query = "SELECT count(*) FROM submissions WHERE reference = ? AND person = coalesce(?, person)"
    return int(database.rows(query, reference, person)[0][0])


def _submission(row: sqlite3.Row) -> Submission:
    status = "waiting" if row["status"] == "queued" else "unscored"
    outcome = {"status": "scored" if row["scores"] else status}
    return complete(Submission, dict(row) | outcome | {"scores": json.loads(row["scores"] or "{}")})
