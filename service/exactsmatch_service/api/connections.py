"""Limits on a connection that uvicorn does not have. They hold before anyone has a name."""

import asyncio
from typing import ClassVar

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

KEEP_ALIVE_SECONDS = 75
LARGEST_HEAD_BYTES = 65_536


class WatchedConnection(HttpToolsProtocol):
    """Drops a client that sends no request, or an endless head, or stops reading its answer."""

    stall_seconds: ClassVar[float]

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._alarms: dict[str, asyncio.TimerHandle] = {}
        self._head_bytes = 0
        self._set_alarm("request", KEEP_ALIVE_SECONDS)

    def data_received(self, data: bytes | memoryview) -> None:
        self._head_bytes += len(data)
        super().data_received(data)
        if self._head_bytes > LARGEST_HEAD_BYTES:
            self.transport.abort()

    def on_headers_complete(self) -> None:
        self._head_bytes = 0
        self._clear_alarm("request")
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._head_bytes = 0
        super().on_body(body)

    def on_response_complete(self) -> None:
        super().on_response_complete()
        if self.cycle.response_complete:  # or else the next request has come already
            self._set_alarm("request", KEEP_ALIVE_SECONDS + 1)

    def pause_writing(self) -> None:
        super().pause_writing()
        self._set_alarm("reading", self.stall_seconds)

    def resume_writing(self) -> None:
        self._clear_alarm("reading")
        super().resume_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        for awaited in list(self._alarms):
            self._clear_alarm(awaited)
        super().connection_lost(exc)

    def _set_alarm(self, awaited: str, seconds: float) -> None:
        self._clear_alarm(awaited)
        self._alarms[awaited] = self.loop.call_later(seconds, self.transport.abort)

    def _clear_alarm(self, awaited: str) -> None:
        if alarm := self._alarms.pop(awaited, None):
            alarm.cancel()
