"""The SQLite file: its schema, its transactions and its backup."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from exactsmatch.errors import InputError

FILE_NAME = "exactsmatch.sqlite3"
# A store's version is the number of these that it has run. Add to the list; never edit it.
MIGRATIONS = [
    """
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
]


def now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


class Database:
    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        try:
            # Hidden references are in here.
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.path.touch(mode=0o600)
            self._lock = _lock(folder)
            # An open connection keeps the log file, which a full disk could not make again.
            self._keeper = self._connect()
            self._keeper.execute("PRAGMA journal_mode = WAL")
            self._migrate()
        except (OSError, sqlite3.Error) as error:
            raise InputError(f"cannot open the store in {folder}: {error}") from None

    def close(self) -> None:
        self._keeper.close()
        self._lock.close()

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self.path, 120, isolation_level=None, check_same_thread=False)
        connection.row_factory = sqlite3.Row
        connection.executescript("PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL")
        return connection

    def _migrate(self) -> None:
        (version,) = self._keeper.execute("PRAGMA user_version").fetchone()
        if version > len(MIGRATIONS):
            raise InputError(f"{self.path} has version {version}, from a newer exactsmatch")
        for number, script in enumerate(MIGRATIONS[version:], version + 1):
            self._keeper.executescript(f"BEGIN; {script}; PRAGMA user_version = {number}; COMMIT")

    @contextmanager
    def transaction(self, *, writing: bool = False) -> Iterator[sqlite3.Connection]:
        """What is written inside is on the disk when this ends, or else not written at all."""
        with closing(self._connect()) as connection, connection:
            connection.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            yield connection

    def rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        with self.transaction() as connection:
            return connection.execute(query, values).fetchall()

    def write(self, statement: str, *values: object) -> int:
        with self.transaction(writing=True) as connection:
            return connection.execute(statement, values).rowcount


def _lock(folder: Path) -> sqlite3.Connection:
    """One server to a store. The lock ends with the process, however that ends."""
    lock = sqlite3.connect(folder / "server.lock", 2, isolation_level=None, check_same_thread=False)
    try:
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        raise InputError(f"another server is using {folder}; choose another --data-dir") from None
    return lock


def back_up(folder: Path, target: Path) -> None:
    """Copy the store as it is at one moment, even while a server writes to it."""
    source = folder / FILE_NAME
    if not source.is_file():
        raise InputError(f"there is no store in {folder}")
    try:
        target.touch(mode=0o600, exist_ok=False)
        with closing(sqlite3.connect(source, 120)) as connection:
            connection.execute("VACUUM INTO ?", [str(target)])
    except (OSError, sqlite3.Error) as error:
        raise InputError(f"cannot back up to {target}: {error}") from None
