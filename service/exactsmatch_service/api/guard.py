"""What every request passes first: who sends it, from where, and how large it is."""

import ipaddress
import re

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..lab import Lab
from ..problems import ServiceError
from ..records import Person
from .responses import error_response

LARGEST_BODIES_AT_ONCE = 4
LOCAL = Person("local", admin=True)
# All other paths need a token where tokens are required, so a new route starts out closed.
PUBLIC = re.compile(r"/(|healthz|docs|openapi\.json|(web|web/vendor|static-offline-docs)/[\w.-]+)")
_HOST = re.compile(r"\[(.+)\](?::\d+)?|([^:]+)(?::\d+)?")


def is_loopback(host: str) -> bool:
    try:
        return host.lower() == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


class Guard:
    def __init__(self, app: ASGIApp, lab: Lab) -> None:
        self.app = app
        self.tokens = lab.tokens
        self.tokens_required = lab.settings["require_tokens"]
        self.most_bytes = lab.settings["max_body_mb"] << 20
        self.held_bytes = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        received = 0

        async def receive_within_limit() -> Message:
            nonlocal received
            message = await receive()
            received += (size := len(message.get("body", b"")))
            self.held_bytes += size
            self._check_size(received)
            if size and self.held_bytes > LARGEST_BODIES_AT_ONCE * self.most_bytes:
                raise ServiceError(503, "the server is holding as many uploads as it can", 5)
            return message

        headers = Headers(scope=scope)
        try:
            if not self.tokens_required:
                _check_origin(headers, scope["method"])
            if not PUBLIC.fullmatch(scope["path"]):
                scope.setdefault("state", {})["person"] = self._identify(headers)
            self._check_size(int(headers.get("content-length", 0)))
        except ServiceError as error:
            return await error_response(error)(scope, receive, send)
        try:
            return await self.app(scope, receive_within_limit, send)
        finally:
            self.held_bytes -= received

    def _identify(self, headers: Headers) -> Person:
        scheme, _, token = headers.get("authorization", "").partition(" ")
        if scheme.lower() == "bearer":
            if person := self.tokens.holder(token.strip()):
                return person
            raise ServiceError(401, "the token is unknown or revoked")
        if self.tokens_required:
            raise ServiceError(401, "this server needs a token: send 'Authorization: Bearer TOKEN'")
        return LOCAL

    def _check_size(self, size: int) -> None:
        if size > self.most_bytes:
            raise ServiceError(413, f"a request may have {self.most_bytes >> 20} MiB")


def _check_origin(headers: Headers, method: str) -> None:
    """Without tokens, being on this machine is the credential, and a browser would lend it."""
    host = headers.get("host", "")
    parts = _HOST.fullmatch(host)
    if not parts or not is_loopback(parts[1] or parts[2]):
        raise ServiceError(
            403, "the Host is not this machine; behind a proxy, use --require-tokens"
        )
    followed_link = method == "GET" and headers.get("sec-fetch-dest") == "document"
    foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site") and not followed_link
    if foreign or headers.get("origin", f"http://{host}") != f"http://{host}":
        raise ServiceError(403, "a page from another origin may not use this server")
