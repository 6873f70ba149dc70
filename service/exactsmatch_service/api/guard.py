"""What every request passes first: who sends it, from where, and how large and slow it is."""

import asyncio
import re
import time

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..owner import is_loopback
from ..runtime.state import ServerState
from ..schema.problems import ServiceError
from ..schema.records import GUEST, Person
from .responses import error_response
from .shares import SMALL_BYTES, Holding, Shares

# All other paths need a token where tokens are required, so a new route starts out closed.
PUBLIC = re.compile(r"/(|healthz|docs|openapi\.json|(web|web/[a-z]+|static-offline-docs)/[\w.-]+)")
_HOST = re.compile(r"\[(.+)\](?::\d+)?|([^:]+)(?::\d+)?")


class Guard:
    """Middleware that identifies the caller, and holds the request to their limits."""

    def __init__(self, app: ASGIApp, state: ServerState) -> None:
        self.app = app
        self.tokens = state.tokens
        self.settings = state.settings
        self.most_bytes = state.settings["max_body_mb"] << 20
        self.shares = Shares(self.most_bytes)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        try:
            if not self.settings["require_tokens"]:
                _check_origin(headers, scope["method"])
            if PUBLIC.fullmatch(scope["path"]):
                holding = None
            else:
                state = scope.setdefault("state", {})
                person = state["person"] = self._identify(headers)
                self._check_size(int(headers.get("content-length", 0)))
                holding = state["holding"] = Holding(self.shares, person.name)
        except ServiceError as error:
            return await error_response(error)(scope, receive, send)
        if holding is None:
            return await self.app(scope, receive, send)
        with holding:
            return await self.app(scope, self._within_limits(receive, holding), send)

    def _within_limits(self, receive: Receive, holding: Holding) -> Receive:
        received, is_complete = 0, False
        pause, whole = self.settings["stall_time_limit"], self.settings["request_time_limit"]
        deadline = time.monotonic() + whole

        async def receive_within_limits() -> Message:
            nonlocal received, is_complete
            if is_complete:  # so the caller is waiting for the client to leave
                return await receive()
            try:
                async with asyncio.timeout(min(pause, deadline - time.monotonic())):
                    message = await receive()
            except TimeoutError:
                cause = f"an upload may stand still for {pause:g} s, and take {whole:g} s in all"
                raise ServiceError(408, cause) from None
            is_complete = not message.get("more_body")
            received += (size := len(message.get("body", b"")))
            self._check_size(received)
            if size and received > SMALL_BYTES:
                holding.add_upload(min(size, received - SMALL_BYTES))
            return message

        return receive_within_limits

    def _identify(self, headers: Headers) -> Person:
        scheme, _, token = headers.get("authorization", "").partition(" ")
        if scheme.lower() == "bearer":
            if person := self.tokens.holder(token.strip()):
                return person
            raise ServiceError(401, "the token is unknown or revoked")
        if self.settings["require_tokens"]:
            raise ServiceError(401, "this server needs a token: send 'Authorization: Bearer TOKEN'")
        return GUEST

    def _check_size(self, size: int) -> None:
        if size > self.most_bytes:
            raise ServiceError(413, f"a request may have {self.most_bytes >> 20} MiB")


def _check_origin(headers: Headers, method: str) -> None:
    """A guest's only credential is being on this machine, and a browser would lend it."""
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
