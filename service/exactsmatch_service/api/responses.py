"""Results and errors as HTTP responses."""

import logging
import sqlite3
from collections.abc import Mapping
from functools import partial
from typing import IO, Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import StreamingResponse
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from exactsmatch.errors import ExactSmatchError
from exactsmatch.report.rendering import to_json

from ..handlers.context import JSON, MEDIA_TYPES
from ..schema.problems import Problem, ServiceError, problem, problem_of
from ..store.documents import CHUNK_BYTES

PROBLEM_JSON = "application/problem+json"
# For the OpenAPI schema.
TABLES: dict[int | str, dict[str, Any]] = {
    200: {"content": {media: {} for media in MEDIA_TYPES.values() if media != JSON}}
}
PROBLEMS: dict[int | str, dict[str, Any]] = {
    status: {
        "description": description,
        "content": {PROBLEM_JSON: {"schema": {"$ref": "#/components/schemas/Problem"}}},
    }
    for status, description in [
        ("4XX", "422 for bad input, 413 past a size limit, 429 with Retry-After past a quota."),
        ("5XX", "503 with Retry-After when full, 504 past the time limit, 507 with no disk."),
    ]
}


def json_response(value: object, status: int = 200) -> Response:
    """A small value as a response."""
    return Response(to_json(value), status, media_type=JSON)


class FileAnswer(StreamingResponse):
    """Sends an open file from where it stands, no faster than the client reads."""

    def __init__(self, file: IO[bytes], size: int, status: int, media_type: str) -> None:
        chunks = iter(partial(file.read, CHUNK_BYTES), b"")
        super().__init__(chunks, status, {"Content-Length": str(size)}, media_type)


def error_response(error: BaseException) -> Response:
    """An error as a problem document, with the headers that its status calls for."""
    document = problem_of(error)
    headers = {}
    if document.status in (429, 503):
        headers["Retry-After"] = str(getattr(error, "retry_after", None) or 1)
    if document.status == 408:
        headers["Connection"] = "close"
    if document.status == 401:
        headers["WWW-Authenticate"] = "Bearer"
    return _problem_response(document, headers)


def _problem_response(document: Problem, headers: Mapping[str, str] | None = None) -> Response:
    return Response(to_json(document), document.status, headers, PROBLEM_JSON)


async def _handle(_request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return _problem_response(problem(error.status_code, error.detail), error.headers)
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        error = ServiceError(422, f"{first['loc'][-1]}: {first['msg']}")
    elif isinstance(error, ClientDisconnect):
        error = ServiceError(408, "the client left")
    elif isinstance(error, sqlite3.Error | OSError):
        logging.getLogger("exactsmatch").error("a request failed", exc_info=error)
    return error_response(error)


def handle_errors(app: FastAPI) -> None:
    """Make every error of the app a problem document."""
    expected = ExactSmatchError, HTTPException, RequestValidationError, ClientDisconnect
    for kind in (*expected, sqlite3.OperationalError, OSError, Exception):
        app.add_exception_handler(kind, _handle)
