"""The store's first schema."""

import sqlite3

SCHEMA = """
    CREATE TABLE tokens (
        id TEXT PRIMARY KEY, sha256 TEXT NOT NULL UNIQUE, person TEXT NOT NULL,
        admin INTEGER NOT NULL, created TEXT NOT NULL, revoked INTEGER NOT NULL DEFAULT 0
    );
    CREATE TABLE refs (
        name TEXT PRIMARY KEY, person TEXT NOT NULL, hidden INTEGER NOT NULL, daily_limit INTEGER,
        family TEXT NOT NULL, graphs INTEGER NOT NULL, sha256 TEXT NOT NULL, created TEXT NOT NULL,
        content BLOB NOT NULL
    );
    CREATE TABLE submissions (
        sha256 TEXT NOT NULL, person TEXT NOT NULL, day TEXT NOT NULL, count INTEGER NOT NULL,
        PRIMARY KEY (sha256, person, day)
    );
    CREATE TABLE jobs (
        number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, person TEXT NOT NULL,
        idempotency_key TEXT, sha256 TEXT NOT NULL, run TEXT,
        reference TEXT, reference_sha256 TEXT,
        status TEXT NOT NULL, created TEXT NOT NULL, finished TEXT,
        pairs INTEGER, hidden INTEGER NOT NULL, error BLOB, totals BLOB, invalid BLOB,
        UNIQUE (person, idempotency_key)
    );
    CREATE INDEX jobs_by_status ON jobs (status, person);
    CREATE TABLE requests (
        job INTEGER PRIMARY KEY REFERENCES jobs ON DELETE CASCADE, body BLOB NOT NULL
    );
    CREATE TABLE pairs (
        job INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE, metric TEXT NOT NULL,
        position INTEGER NOT NULL, f1 REAL NOT NULL, gap REAL, score BLOB NOT NULL,
        PRIMARY KEY (job, metric, position)
    );
    CREATE TABLE runs (
        job INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE,
        reference TEXT NOT NULL REFERENCES refs ON DELETE CASCADE,
        metric TEXT NOT NULL, signature TEXT NOT NULL, exact BLOB NOT NULL, interval BLOB NOT NULL,
        counts BLOB NOT NULL, PRIMARY KEY (job, metric)
    );
"""


def migrate(connection: sqlite3.Connection) -> None:
    """Bring a store to version 1."""
    run_script(connection, SCHEMA)


def run_script(connection: sqlite3.Connection, script: str) -> None:
    """Unlike `executescript`, this does not commit the transaction that is under way."""
    for statement in script.split(";"):
        connection.execute(statement)
