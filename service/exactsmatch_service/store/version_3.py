"""From version 2 to 3: a job's row has its files' names and its scores, for lists of jobs."""

import json
import sqlite3
import zlib

from exactsmatch.report.rendering import to_json

from .documents import holder_of_job
from .results import WITHOUT_PAIRS
from .version_1 import run_script

ADDITIONS = """
    ALTER TABLE jobs ADD COLUMN files BLOB;
    ALTER TABLE jobs ADD COLUMN scores BLOB
"""
_CHUNKS = (
    "SELECT content FROM chunks JOIN documents ON number = document "
    "WHERE holder = ? AND name = ? ORDER BY position"
)


def migrate(connection: sqlite3.Connection) -> None:
    """Bring a store to version 3."""
    run_script(connection, ADDITIONS)
    for (job_id,) in connection.execute("SELECT id FROM jobs WHERE status = 'done'").fetchall():
        chunks = connection.execute(_CHUNKS, [holder_of_job(job_id), WITHOUT_PAIRS])
        totals = json.loads(b"".join(zlib.decompress(content) for (content,) in chunks))
        exact = {metric: score["exact"] for metric, score in totals["scores"].items()}
        connection.execute("UPDATE jobs SET scores = ? WHERE id = ?", [to_json(exact), job_id])
