"""From version 3 to 4: a run has the mean that ranks it, where its framework publishes one."""

import sqlite3


def migrate(connection: sqlite3.Connection) -> None:
    """Bring a store to version 4."""
    connection.execute("ALTER TABLE runs ADD COLUMN mean REAL")
