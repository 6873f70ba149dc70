"""The SQLite file: its transactions, and its backup.

It has a rollback journal, since SQLite's write-ahead log does not work on a network file system.
A writer and the readers then wait for each other, so every transaction must be short.
"""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path

from exactsmatch.errors import InputError

FILE_NAME = "exactsmatch.sqlite3"
LONGEST_WAIT_SECONDS = 120


class Database:
    """Opens a connection for each transaction, so any thread or process can use it."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME

    def connect(self) -> sqlite3.Connection:
        """A connection that starts no transaction by itself."""
        connection = sqlite3.connect(self.path, timeout=LONGEST_WAIT_SECONDS, isolation_level=None)
        connection.row_factory = sqlite3.Row
        return connection

    @contextmanager
    def transaction(self, *, writing: bool = False) -> Iterator[sqlite3.Connection]:
        """What is written inside is on the disk when this ends, or else not written at all."""
        with closing(self.connect()) as connection, connection:
            if writing:
                connection.executescript("PRAGMA foreign_keys = ON; PRAGMA synchronous = EXTRA")
            connection.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            yield connection

    def rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        """The rows of one query."""
        with self.transaction() as connection:
            return connection.execute(query, values).fetchall()

    def write(self, statement: str, *values: object) -> int:
        """Run one statement, and return how many rows it changed."""
        with self.transaction(writing=True) as connection:
            return connection.execute(statement, values).rowcount


def insert_if_new(connection: sqlite3.Connection, table: str, row: Mapping[str, object]) -> bool:
    """Whether the row was added. It is not if one of its unique keys is taken."""
    statement = f"INSERT OR IGNORE INTO {table} ({', '.join(row)}) VALUES (:{', :'.join(row)})"
    return bool(connection.execute(statement, row).rowcount)


def back_up(folder: Path, target: Path) -> None:
    """Copy the store as it is at one moment, even while a server uses it."""
    database = Database(folder)
    if not database.path.is_file():
        raise InputError(f"there is no store in {folder}")
    try:
        target.touch(mode=0o600, exist_ok=False)
        with closing(database.connect()) as connection:
            connection.execute("VACUUM INTO ?", [str(target)])
    except (OSError, sqlite3.Error) as error:
        raise InputError(f"cannot back up to {target}: {error}") from None
