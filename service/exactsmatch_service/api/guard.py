"""What every request passes first."""

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..problems import ServiceError
from ..settings import Settings
from .responses import error_response


class Guard:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self.app = app
        self.most_bytes = settings["max_body_mb"] << 20

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        received = 0

        async def receive_within_limit() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            self._check_size(received)
            return message

        try:
            self._check_size(int(Headers(scope=scope).get("content-length", 0)))
        except ServiceError as error:
            return await error_response(error)(scope, receive, send)
        return await self.app(scope, receive_within_limit, send)

    def _check_size(self, size: int) -> None:
        if size > self.most_bytes:
            raise ServiceError(413, f"a request may have {self.most_bytes >> 20} MiB")
