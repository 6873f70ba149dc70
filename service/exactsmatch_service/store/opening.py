"""Takes a data folder for one server, and brings its store up to date."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from exactsmatch.errors import InputError

from . import version_1, version_2, version_3, version_4
from .database import Database

# A store's version is the number of these that it has run. Add to the list; never edit it.
MIGRATIONS = [version_1.migrate, version_2.migrate, version_3.migrate, version_4.migrate]


@contextmanager
def claim(folder: Path) -> Iterator[None]:
    """Lock the folder and migrate its store, which is made if there is none."""
    with ExitStack() as stack:
        try:
            # Hidden references are in here.
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            stack.enter_context(closing(_lock(folder)))
            database = Database(folder)
            database.path.touch(mode=0o600)
            with closing(database.connect()) as connection:
                _migrate(connection, database.path)
        except (OSError, sqlite3.Error) as error:
            raise InputError(f"cannot open the store in {folder}: {error}") from None
        yield


def _lock(folder: Path) -> sqlite3.Connection:
    """One server to a store. The lock ends with the process, however that ends."""
    lock = sqlite3.connect(
        folder / "server.lock", timeout=2, isolation_level=None, check_same_thread=False
    )
    try:
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        raise InputError(f"another server is using {folder}; choose another --data-dir") from None
    return lock


def _migrate(connection: sqlite3.Connection, path: Path) -> None:
    # With this, the write-ahead log of a version 1 store is read without shared memory.
    connection.execute("PRAGMA locking_mode = EXCLUSIVE")
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if version > len(MIGRATIONS):
        raise InputError(f"{path} has version {version}, from a newer exactsmatch")
    connection.execute("PRAGMA journal_mode = DELETE")
    if version < len(MIGRATIONS):
        with connection:
            connection.execute("BEGIN")
            for migrate in MIGRATIONS[version:]:
                migrate(connection)
            connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
