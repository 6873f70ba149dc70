"""Puts the routes together."""

from typing import Any

from fastapi import FastAPI, Response
from fastapi_offline import FastAPIOffline
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, generate_latest

from exactsmatch.validation import adapter
from exactsmatch.version import __version__

from ..runtime.state import ServerState
from ..schema.problems import Problem, ServiceError
from . import analysis, job_pairs, jobs, options, page, references, scoring, tokens
from .guard import Guard
from .monitoring import Monitor
from .responses import PROBLEMS, handle_errors


def create_app(state: ServerState) -> FastAPI:
    """The web application of a server that has been started."""
    app = FastAPIOffline(
        title="exactsmatch",
        version=__version__,
        summary="Smatch and Align-smatch with a proof of the optimum.",
        redoc_url=None,
        responses=PROBLEMS,
        redirect_slashes=False,
        swagger_ui_parameters={"validatorUrl": None},
    )
    app.state.server = state
    registry = CollectorRegistry()
    for routes in scoring, options, analysis, jobs, job_pairs, references, tokens:
        app.include_router(routes.router)

    @app.get("/healthz", tags=["Service"])
    async def healthz() -> dict[str, str]:
        """200 if the service is warm and can score: `ok`, or `degraded` with a `detail`. Or 503."""
        if outage := state.outage():
            raise ServiceError(503, outage, 5)
        if shortage := state.shortage():
            return {"status": "degraded", "version": __version__, "detail": shortage}
        return {"status": "ok", "version": __version__}

    @app.get(
        "/metrics",
        tags=["Service"],
        response_class=Response,
        responses={200: {"content": {"text/plain": {}}}},
    )
    def metrics() -> Response:
        """For Prometheus."""
        return Response(generate_latest(registry), media_type=CONTENT_TYPE_LATEST)

    page.add_to(app)
    app.add_middleware(Guard, state)
    app.add_middleware(Monitor, state, registry)
    handle_errors(app)
    _extend_schema(app)
    return app


def _extend_schema(app: FastAPI) -> None:
    """Add what the guard and the error handlers do, which FastAPI cannot see."""
    generate = app.openapi

    def openapi() -> dict[str, Any]:
        schema = generate()
        schema["components"]["schemas"]["Problem"] = adapter(Problem).json_schema()
        schema["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        schema["security"] = [{"token": []}, {}]
        return schema

    app.openapi = openapi  # type: ignore[method-assign]
