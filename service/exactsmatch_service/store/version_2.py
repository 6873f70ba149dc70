"""From version 1 to 2: what is large moves into documents, and a reference can host a task."""

import json
import sqlite3
from collections.abc import Iterator

from exactsmatch.report.rendering import to_json

from ..schema.result_json import ResultJson, StoredPair
from . import results
from .documents import Draft, holder_of_job, holder_of_reference
from .version_1 import run_script

ADDITIONS = """
    CREATE TABLE documents (
        number INTEGER PRIMARY KEY AUTOINCREMENT, person TEXT NOT NULL, size INTEGER NOT NULL,
        touched REAL NOT NULL, holder TEXT, name TEXT, UNIQUE (holder, name)
    );
    CREATE INDEX documents_by_person ON documents (person, size);
    CREATE TABLE chunks (
        document INTEGER NOT NULL, position INTEGER NOT NULL, content BLOB NOT NULL,
        PRIMARY KEY (document, position)
    );

    ALTER TABLE refs ADD COLUMN options TEXT;
    ALTER TABLE refs ADD COLUMN deadline TEXT;
    ALTER TABLE refs ADD COLUMN best_only INTEGER NOT NULL DEFAULT 0;
    UPDATE refs SET options = '{}' WHERE hidden;

    ALTER TABLE jobs ADD COLUMN metrics TEXT;
    ALTER TABLE jobs ADD COLUMN paired_by TEXT;
    ALTER TABLE jobs ADD COLUMN starts INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE jobs ADD COLUMN expires INTEGER NOT NULL DEFAULT 0;
    CREATE INDEX jobs_by_person ON jobs (person);
    CREATE INDEX expiring_jobs ON jobs (finished) WHERE expires;
    CREATE INDEX runs_by_reference ON runs (reference);

    CREATE TABLE daily_counts (
        reference TEXT NOT NULL REFERENCES refs ON DELETE CASCADE,
        person TEXT NOT NULL, day TEXT NOT NULL, count INTEGER NOT NULL,
        PRIMARY KEY (reference, person, day)
    );
    INSERT INTO daily_counts
        SELECT name, submissions.person, day, count FROM submissions JOIN refs USING (sha256)
        WHERE hidden;
    DROP TABLE submissions;
    CREATE TABLE submissions (
        number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE,
        reference TEXT NOT NULL REFERENCES refs ON DELETE CASCADE,
        person TEXT NOT NULL, run TEXT, created TEXT NOT NULL, scores BLOB
    );
    CREATE INDEX submissions_by_reference ON submissions (reference);
    CREATE INDEX submissions_by_person ON submissions (person);
    INSERT INTO submissions (id, reference, person, run, created)
        SELECT id, reference, jobs.person, run, jobs.created FROM jobs
        JOIN refs ON name = reference AND refs.sha256 = reference_sha256
        WHERE jobs.hidden OR run IS NOT NULL ORDER BY number
"""
REMOVALS = """
    DROP TABLE requests;
    DROP TABLE pairs;
    ALTER TABLE refs DROP COLUMN content;
    ALTER TABLE runs DROP COLUMN counts;
    ALTER TABLE jobs DROP COLUMN totals;
    ALTER TABLE jobs DROP COLUMN invalid
"""


def migrate(connection: sqlite3.Connection) -> None:
    """Bring a store to version 2."""
    run_script(connection, ADDITIONS)
    for name, person, content in connection.execute("SELECT name, person, content FROM refs"):
        Draft(person, [content]).keep(connection, holder_of_reference(name), "gold")
    for (number,) in connection.execute("SELECT number FROM jobs").fetchall():
        job = connection.execute("SELECT * FROM jobs WHERE number = ?", [number]).fetchone()
        (body,) = connection.execute("SELECT body FROM requests WHERE job = ?", [number]).fetchone()
        Draft(job["person"], [body]).keep(connection, holder_of_job(job["id"]), "request")
        if job["status"] == "done":
            _move_result(connection, job)
    run_script(connection, REMOVALS)


def _move_result(connection: sqlite3.Connection, job: sqlite3.Row) -> None:
    totals = json.loads(job["totals"]) | {"invalid": json.loads(job["invalid"])}
    scores = totals.pop("scores")
    pairs = {metric: _pairs(connection, job, metric) for metric in scores}
    parts = results.parts_of(ResultJson(scores, totals, pairs), hidden=job["hidden"])
    for name, pieces in parts:
        Draft(job["person"], pieces).keep(connection, holder_of_job(job["id"]), name)
    connection.execute(
        "UPDATE jobs SET metrics = ?, paired_by = ? WHERE number = ?",
        [json.dumps(list(scores)), totals["paired_by"], job["number"]],
    )
    exact = to_json({metric: score["exact"] for metric, score in scores.items()})
    connection.execute("UPDATE submissions SET scores = ? WHERE id = ?", [exact, job["id"]])


def _pairs(connection: sqlite3.Connection, job: sqlite3.Row, metric: str) -> Iterator[StoredPair]:
    key = job["number"], metric
    if job["hidden"]:
        query = "SELECT counts FROM runs WHERE job = ? AND metric = ?"
        for (counts,) in connection.execute(query, key):
            for matched, pred_total, gold_total in json.loads(counts):
                yield StoredPair(b"", matched, pred_total, gold_total, gap=0)
        return
    query = "SELECT gap, score FROM pairs WHERE job = ? AND metric = ? ORDER BY position"
    for gap, score in connection.execute(query, key):
        exact = json.loads(score)["exact"]
        yield StoredPair(
            score, exact["matched"], exact["pred_total"], exact["gold_total"], gap or 0
        )
