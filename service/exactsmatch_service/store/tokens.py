"""Tokens. They are long and random, so a plain hash is enough to keep them."""

import hashlib
import secrets
import threading
from datetime import datetime

from exactsmatch.validation import complete

from ..schema.problems import ServiceError
from ..schema.records import OWNER, NewToken, Person, Token, now
from .database import Database


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


class Tokens:
    """`owners_token` is not stored, and so lasts only as long as the server runs."""

    def __init__(self, database: Database, owners_token: str | None) -> None:
        self._database = database
        self._unstored = {_hash(owners_token): OWNER} if owners_token else {}
        self._last_used: dict[str, datetime] = {}  # by hash
        self._reloading = threading.Lock()
        self._reload()

    def _reload(self) -> None:
        """The valid tokens stay in memory, so that checking one never waits for the disk."""
        with self._reloading:
            rows = self._database.rows("SELECT * FROM tokens")
            self._people = self._unstored | {
                row["sha256"]: Person(row["person"], bool(row["admin"]))
                for row in rows
                if not row["revoked"]
            }
            valid = {person.name for person in self._people.values()}
            self.shut_out = {row["person"] for row in rows} - valid  # all their tokens are revoked

    def holder(self, token: str) -> Person | None:
        """The person whose token this is, if it is valid."""
        digest = _hash(token)
        if person := self._people.get(digest):
            self._last_used[digest] = now()
        return person

    def has_admin(self) -> bool:
        """Whether any valid token is an admin's."""
        return any(person.admin for person in self._people.values())

    def create(self, person: str, admin: bool) -> NewToken:
        """Make and store a token."""
        secret = f"xsm_{secrets.token_urlsafe(32)}"
        token = NewToken(
            id=secrets.token_hex(6),
            person=person,
            admin=admin,
            created=now(),
            revoked=False,
            token=secret,
        )
        self._database.write(
            "INSERT INTO tokens (id, sha256, person, admin, created) VALUES (?, ?, ?, ?, ?)",
            *(token.id, _hash(secret), person, admin, token.created.isoformat()),
        )
        self._reload()
        return token

    def all(self) -> list[Token]:
        """Every token, oldest first, revoked or not."""
        rows = self._database.rows("SELECT * FROM tokens ORDER BY rowid")
        return [
            complete(Token, dict(row) | {"last_used": self._last_used.get(row["sha256"])})
            for row in rows
        ]

    def revoke(self, token_id: str) -> None:
        """End a token at once."""
        if not self._database.write("UPDATE tokens SET revoked = 1 WHERE id = ?", token_id):
            raise ServiceError(404, "there is no token with this id")
        self._reload()
