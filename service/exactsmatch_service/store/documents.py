"""Requests, results and gold corpora: bytes of any size, stored as compressed chunks.

Each transaction touches only a few chunks, so a large document keeps nobody waiting. A document
has a name within its holder, which is a job or a reference. Until it has one it is a draft.
"""

import contextlib
import sqlite3
import time
import zlib
from collections.abc import Iterable, Iterator
from itertools import islice

from ..schema.problems import ServiceError
from .database import Database

CHUNK_BYTES = 256 << 10
CHUNKS_AT_ONCE = 16
ABANDONED_AFTER_SECONDS = 300
# So that a share of the storage bounds the number of rows too.
SMALLEST_DOCUMENT_BYTES, SUBMISSION_BYTES = 4096, 1024
_IS_GARBAGE = "holder IS NULL AND touched < ?"


def holder_of_job(job_id: str) -> str:
    """The name under which a job holds its documents."""
    return f"job {job_id}"


def holder_of_reference(name: str) -> str:
    """The name under which a reference holds its documents."""
    return f"reference {name}"


class Draft:
    """A document that is being written. It takes `pieces` only as it needs them."""

    def __init__(self, person: str, pieces: Iterable[bytes]) -> None:
        self.person = person
        self.number: int | None = None
        self._chunks = enumerate(chunked(pieces))
        self._size = 0
        self._unwritten: list[tuple[int, bytes]] = []

    def compress_more(self) -> bool:
        """Get the next chunks ready, and tell whether there may be more after them."""
        for position, chunk in islice(self._chunks, CHUNKS_AT_ONCE):
            self._size += len(chunk)
            self._unwritten.append((position, zlib.compress(chunk, 1)))
        return len(self._unwritten) == CHUNKS_AT_ONCE

    def write(self, connection: sqlite3.Connection) -> None:
        """Store the chunks that are ready."""
        if self.number is None:
            self.number = connection.execute(
                "INSERT INTO documents (person, size, touched) VALUES (?, ?, ?)",
                [self.person, self._size, time.time()],
            ).lastrowid
        elif not connection.execute(
            "UPDATE documents SET size = ?, touched = ? WHERE number = ? AND touched > 0",
            [self._size, time.time(), self.number],
        ).rowcount:
            raise ServiceError(503, "storing this took too long, and it was given up")
        connection.executemany(
            "INSERT INTO chunks VALUES (?, ?, ?)",
            [(self.number, *chunk) for chunk in self._unwritten],
        )
        self._unwritten = []

    def keep(self, connection: sqlite3.Connection, holder: str, name: str) -> None:
        """Write all that is left, and give the document to its holder."""
        while self.compress_more():
            self.write(connection)
        self.write(connection)
        connection.execute(
            "UPDATE documents SET holder = ?, name = ? WHERE number = ?",
            [holder, name, self.number],
        )


def chunked(pieces: Iterable[bytes]) -> Iterator[bytes]:
    """The same bytes, in chunks of which only the last is short."""
    chunk = bytearray()
    for piece in pieces:
        rest = memoryview(piece)
        while len(rest) >= (room := CHUNK_BYTES - len(chunk)):
            yield bytes(chunk + rest[:room])
            chunk, rest = bytearray(), rest[room:]
        chunk += rest
    if chunk:
        yield bytes(chunk)


class Document:
    """A stored document, to be read."""

    def __init__(self, database: Database, number: int, size: int) -> None:
        self._database, self._number, self._size = database, number, size

    def chunks(self) -> Iterator[bytes]:
        """Its bytes, fetched a chunk at a time."""
        return map(self._chunk, range(-(-self._size // CHUNK_BYTES)))

    def read(self) -> bytes:
        """All its bytes."""
        return b"".join(self.chunks())

    def read_spans(self, spans: list[tuple[int, int]]) -> list[bytes]:
        """The bytes from each start to its end. Spans must not overlap."""
        found = {}
        loaded, chunk = None, b""
        for start, end in sorted(spans):
            pieces = []
            for position in range(start // CHUNK_BYTES, (end - 1) // CHUNK_BYTES + 1):
                if position != loaded:
                    loaded, chunk = position, self._chunk(position)
                offset = position * CHUNK_BYTES
                pieces.append(chunk[max(0, start - offset) : end - offset])
            found[start] = b"".join(pieces)
        return [found[start] for start, _ in spans]

    def _chunk(self, position: int) -> bytes:
        query = "SELECT content FROM chunks WHERE document = ? AND position = ?"
        for row in self._database.rows(query, self._number, position):
            return zlib.decompress(row["content"])
        raise _deleted()


class Documents:
    """All documents. Each person may store up to `bytes_each`."""

    def __init__(self, database: Database, bytes_each: int) -> None:
        self._database = database
        self.bytes_each = bytes_each

    def open(self, holder: str, name: str) -> Document:
        """A holder's document with this name."""
        query = "SELECT number, size FROM documents WHERE holder = ? AND name = ?"
        for number, size in self._database.rows(query, holder, name):
            return Document(self._database, number, size)
        raise _deleted()

    @contextlib.contextmanager
    def drafting(self, person: str, pieces: Iterable[bytes]) -> Iterator[Draft]:
        """Write all but a document's end. Unless it is kept inside, it is thrown away."""
        draft = Draft(person, pieces)
        written = None
        try:
            while draft.compress_more():
                with self._database.transaction(writing=True) as connection:
                    draft.write(connection)
                    self.check_share(connection, person)
                written = draft.number
            yield draft
        finally:
            if written:
                with contextlib.suppress(sqlite3.Error):  # then it counts as abandoned later
                    self._database.write(
                        "UPDATE documents SET touched = 0 WHERE number = ? AND holder IS NULL",
                        written,
                    )

    def used_by(self, connection: sqlite3.Connection, person: str) -> int:
        """How many bytes count against a person's share."""
        (used,) = connection.execute(
            "SELECT total(max(size, :smallest)) "
            "+ :submission * (SELECT count(*) FROM submissions WHERE person = :person) "
            "FROM documents WHERE person = :person",
            {"person": person, "smallest": SMALLEST_DOCUMENT_BYTES, "submission": SUBMISSION_BYTES},
        ).fetchone()
        return int(used)

    def check_share(self, connection: sqlite3.Connection, person: str) -> None:
        """Call this after writing, so that a refusal undoes the transaction."""
        if self.used_by(connection, person) > self.bytes_each:
            cause = f"a person may store {self.bytes_each >> 20:,} MiB; delete jobs or references"
            raise ServiceError(429, cause, 3600)

    def release(self, connection: sqlite3.Connection, holder: str) -> None:
        """Give up a holder's documents. Small ones go at once, and `sweep` takes the rest."""
        connection.execute(
            "UPDATE documents SET holder = NULL, touched = 0 WHERE holder = ?", [holder]
        )
        _remove_some_garbage(connection)

    def abandon_drafts(self) -> None:
        """Give up what was being written when the server last stopped."""
        self._database.write("UPDATE documents SET touched = 0 WHERE holder IS NULL")

    def has_garbage(self) -> bool:
        """Whether there is anything for `sweep` to do."""
        query = f"SELECT 1 FROM documents WHERE {_IS_GARBAGE} LIMIT 1"
        return bool(self._database.rows(query, _abandoned_before()))

    def sweep(self) -> None:
        """Remove the documents that nobody holds, a little at a time."""
        while self.has_garbage():
            start = time.monotonic()
            with self._database.transaction(writing=True) as connection:
                _remove_some_garbage(connection)
            time.sleep(time.monotonic() - start)  # SQLite has no queue, so others need a gap


def _remove_some_garbage(connection: sqlite3.Connection) -> None:
    allowance = CHUNKS_AT_ONCE
    query = f"SELECT number FROM documents WHERE {_IS_GARBAGE} ORDER BY size LIMIT ?"
    for (number,) in connection.execute(query, [_abandoned_before(), allowance]).fetchall():
        allowance -= connection.execute(
            "DELETE FROM chunks WHERE rowid IN "
            "(SELECT rowid FROM chunks WHERE document = ? LIMIT ?)",
            [number, allowance],
        ).rowcount
        if not allowance:
            connection.execute("UPDATE documents SET touched = 0 WHERE number = ?", [number])
            return
        connection.execute("DELETE FROM documents WHERE number = ?", [number])


def _abandoned_before() -> float:
    return time.time() - ABANDONED_AFTER_SECONDS


def _deleted() -> ServiceError:
    return ServiceError(404, "this has just been deleted")
