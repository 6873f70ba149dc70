"""Puts the routes together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from typing import Any

from fastapi import FastAPI
from fastapi_offline import FastAPIOffline

from exactsmatch.options import adapter
from exactsmatch.version import __version__

from .. import tasks
from ..problems import Problem
from ..settings import Settings
from . import scoring
from .dispatch import Dispatcher
from .guard import Guard
from .responses import PROBLEMS, handle_errors


async def healthz() -> dict[str, str]:
    """Answers once the service is warm and can score."""
    return {"status": "ok", "version": __version__}


def create_app(settings: Settings) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        with closing(Dispatcher(settings)) as app.state.dispatcher:
            app.state.dispatcher.warm_up(tasks.warm_up)
            yield

    app = FastAPIOffline(
        title="exactsmatch",
        version=__version__,
        summary="Smatch and Align-smatch with a proof of the optimum.",
        lifespan=lifespan,
        redoc_url=None,
        responses=PROBLEMS,
        swagger_ui_parameters={"validatorUrl": None},
    )
    app.include_router(scoring.router, prefix="/v1")
    app.get("/healthz", tags=["Service"])(healthz)
    app.add_middleware(Guard, settings)
    handle_errors(app)
    _add_problem_schema(app)
    return app


def _add_problem_schema(app: FastAPI) -> None:
    generate = app.openapi

    def openapi() -> dict[str, Any]:
        schema = generate()
        schema["components"]["schemas"]["Problem"] = adapter(Problem).json_schema()
        return schema

    app.openapi = openapi  # type: ignore[method-assign]
