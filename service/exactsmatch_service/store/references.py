"""Stored gold corpora.

A hidden one's graphs leave this module by no route: `resolve` refuses them, and `score` gives back
a result that only `Scored.shown` may show.
"""

import json
import sqlite3
import threading
from concurrent.futures import Executor
from datetime import timedelta
from typing import Any, NamedTuple

import exactsmatch
from exactsmatch.corpus.loading import Corpus
from exactsmatch.errors import InputError, SentenceError, quote
from exactsmatch.options import GoldFormat, complete
from exactsmatch.results import CorpusResult, TotalsResult
from exactsmatch.running import Progress
from exactsmatch.tables import to_json

from ..bodies import CorpusBody, ReferenceBody, arguments
from ..problems import ServiceError
from ..records import Person, Reference
from .database import Database, now

MOST_GRAPHS_KEPT_PARSED = 500_000
_COLUMNS = "name, person, hidden, daily_limit, family, graphs, sha256, created"


class Scored(NamedTuple):
    result: CorpusResult
    hidden: bool

    def shown(self) -> TotalsResult:
        return self.result.totals() if self.hidden else self.result


class References:
    def __init__(self, database: Database, vectors: str | None) -> None:
        self._vectors = vectors
        self._database = database
        self._parsed: dict[str, Corpus] = {}  # by hash, the one used longest ago first
        self._caching = threading.Lock()

    def all(self) -> list[Reference]:
        rows = self._database.rows(f"SELECT {_COLUMNS} FROM refs ORDER BY name")
        return [complete(Reference, dict(row)) for row in rows]

    def get(self, name: str) -> Reference:
        for row in self._database.rows(f"SELECT {_COLUMNS} FROM refs WHERE name = ?", name):
            return complete(Reference, dict(row))
        raise ServiceError(404, f"there is no reference named {quote(name)}")

    def add(self, body: ReferenceBody, person: Person, lane: Executor) -> tuple[Reference, bool]:
        """The reference, and whether it is new. Uploading the same again changes nothing."""
        content: dict[str, Any] = {
            key: body.get(key) for key in ("gold", "lengths", *GoldFormat.__annotations__)
        }
        corpus = exactsmatch.prepare(**content, jobs=lane)
        limit = body["daily_limit"] if body["hidden"] else None
        added = self._database.write(
            f"INSERT OR IGNORE INTO refs ({_COLUMNS}, content) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            *(body["name"], person.name, body["hidden"], limit, corpus.family, len(corpus.entries)),
            *(corpus.digest, now().isoformat(), to_json(content)),
        )
        stored = self.get(body["name"])
        if (stored.sha256, stored.daily_limit) != (corpus.digest, limit):
            raise ServiceError(409, "a reference never changes, and this name is taken")
        self._keep(stored, corpus)
        return stored, bool(added)

    def delete(self, name: str, person: Person) -> None:
        reference = self.get(name)
        if reference.person != person.name and not person.admin:
            raise ServiceError(403, "only its owner or an admin may delete a reference")
        with self._database.transaction(writing=True) as connection:
            waiting = "SELECT 1 FROM jobs WHERE status = 'queued' AND reference = ?"
            if connection.execute(waiting, [name]).fetchone():
                raise ServiceError(409, "unfinished jobs need this reference")
            connection.execute("DELETE FROM refs WHERE name = ?", [name])

    def named_in(self, body: Any) -> Reference | None:
        """The reference that a request has in place of gold graphs."""
        name = body.get("reference")
        if name is None and body.get("gold") is None:
            raise InputError("gold: give the gold graphs, or the name of a reference")
        if name is not None and (body.get("gold"), body.get("lengths")) != (None, None):
            raise InputError("a reference has its own gold graphs and lengths; leave those out")
        return None if name is None else self.get(name)

    def charge(self, connection: sqlite3.Connection, reference: Reference, person: Person) -> None:
        """Count a submission, within the caller's transaction."""
        current = "SELECT 1 FROM refs WHERE name = ? AND sha256 = ?"
        if not connection.execute(current, [reference.name, reference.sha256]).fetchone():
            raise ServiceError(404, "the reference has just been deleted")
        if reference.daily_limit is None:
            return
        moment = now()
        (count,) = connection.execute(
            "INSERT INTO submissions VALUES (?, ?, ?, 1) "
            "ON CONFLICT DO UPDATE SET count = count + 1 RETURNING count",
            [reference.sha256, person.name, moment.date().isoformat()],
        ).fetchall()[0]
        if count > reference.daily_limit:
            midnight = moment.replace(hour=0, minute=0, second=0) + timedelta(days=1)
            cause = f"this reference takes {reference.daily_limit} submissions a day from a person"
            raise ServiceError(429, cause, int((midnight - moment).total_seconds()))

    def resolve(self, body: Any, lane: Executor | None) -> dict[str, Any]:
        """A request's arguments, with an open reference's graphs: parsed, given a lane to do it."""
        if not body.get("reference"):
            return arguments(body, self._vectors)
        reference = self.named_in(body)
        if reference and reference.hidden:
            raise ServiceError(403, "a hidden reference gives corpus totals and nothing else")
        return self._arguments(body, reference, lane)

    def submit(self, body: CorpusBody, person: Person, lane: Executor) -> TotalsResult:
        """Score for a client that waits."""
        reference = self.named_in(body)
        if reference and reference.hidden:
            with self._database.transaction(writing=True) as connection:
                self.charge(connection, reference, person)
        return self.score(body, reference, lane).shown()

    def score(
        self,
        body: CorpusBody,
        reference: Reference | None,
        lane: Executor,
        progress: Progress | None = None,
    ) -> Scored:
        """Score a submission that has been charged for."""
        hidden = bool(reference and reference.hidden)
        if hidden and body["pair_by"] == "sentence":
            raise InputError("pair_by: a hidden reference does not tell which sentences it has")
        try:
            given = self._arguments(body, reference, lane)
            return Scored(exactsmatch.score_corpus(**given, jobs=lane, progress=progress), hidden)
        except InputError as error:
            if not hidden:
                raise
            raise _without_gold(error) from None

    def _arguments(
        self, body: Any, reference: Reference | None, lane: Executor | None
    ) -> dict[str, Any]:
        given = arguments(body, self._vectors)
        if reference is None:
            return given
        if lane is None:
            content = self._content(reference)
            # The reference's field is gold's alone.
            content["gold_field"] = content.pop("field", None)
            return given | {key: given.get(key) or value for key, value in content.items()}
        with self._caching:
            corpus = self._parsed.get(reference.sha256)
        corpus = corpus or exactsmatch.prepare(**self._content(reference), jobs=lane)
        self._keep(reference, corpus)
        return given | {"gold": corpus}

    def _content(self, reference: Reference) -> dict[str, Any]:
        query = "SELECT content FROM refs WHERE name = ? AND sha256 = ?"
        for row in self._database.rows(query, reference.name, reference.sha256):
            return dict(json.loads(row["content"]))
        raise ServiceError(404, "the reference has just been deleted")

    def _keep(self, reference: Reference, corpus: Corpus) -> None:
        with self._caching:
            self._parsed.pop(reference.sha256, None)
            while (
                sum(len(kept.entries) for kept in self._parsed.values()) > MOST_GRAPHS_KEPT_PARSED
            ):
                del self._parsed[next(iter(self._parsed))]
            self._parsed[reference.sha256] = corpus


def _without_gold(error: InputError) -> InputError:
    """The error with no word of the gold graphs: not an id, a place or a quotation."""
    if error.side == "gold":
        return type(error)("the reference cannot be used with these options")
    if isinstance(error, SentenceError):
        return InputError(
            "the predictions' sentences are out of order; put them in order, or use ids"
        )
    told = type(error)(error.cause)
    if error.side == "pred":
        told.side, told.file = error.side, error.file
        told.line, told.column = error.line, error.column
    return told
