"""The request log and the Prometheus metrics."""

import logging
import time
from typing import Any

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..runtime.state import ServerState

METHODS = ("GET", "POST", "PATCH", "DELETE", "HEAD")
BUCKETS = (0.001, 0.0025, 0.01, 0.05, 0.25, 1, 5, 30, 120)
log = logging.getLogger("exactsmatch.requests")


class Monitor:
    """Records the route's pattern, never the address as sent, where a token could have strayed."""

    def __init__(self, app: ASGIApp, state: ServerState, registry: CollectorRegistry) -> None:
        self.app = app
        shared: dict[str, Any] = {"namespace": "exactsmatch", "registry": registry}
        self.requests = Counter(
            "requests", "Requests answered.", ["method", "route", "status"], **shared
        )
        self.seconds = Histogram(
            "request_seconds", "Time to answer.", ["route"], buckets=BUCKETS, **shared
        )
        jobs = Gauge("jobs", "Unfinished jobs.", ["status"], **shared)
        jobs.labels("queued").set_function(
            lambda: max(0, state.runner.unfinished - len(state.runner.states()))
        )
        jobs.labels("running").set_function(lambda: len(state.runner.states()))
        ProcessCollector(registry=registry)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        start, status = time.perf_counter(), 500

        async def send_and_note(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            await self.app(scope, receive, send_and_note)
        finally:
            seconds = time.perf_counter() - start
            route = getattr(scope.get("route"), "path", "-")
            method = scope["method"] if scope["method"] in METHODS else "OTHER"
            person = getattr(scope.get("state", {}).get("person"), "name", None) or "-"
            self.requests.labels(method, route, status).inc()
            self.seconds.labels(route).observe(seconds)
            log.info("%s %s %s %d %.1f ms", person, method, route, status, 1000 * seconds)
