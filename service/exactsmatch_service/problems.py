"""Errors as RFC 9457 problem documents."""

import errno
import sqlite3
from dataclasses import dataclass
from http import HTTPStatus

from exactsmatch.errors import (
    ExactSmatchError,
    InputError,
    LimitError,
    SolverError,
    WorkerLostError,
)


@dataclass(slots=True)
class Problem:
    """For bad input, as much of `side`, `index`, `id`, `file`, `line` and `column` as is known."""

    type: str
    title: str
    status: int
    detail: str
    cause: str
    side: str | None = None
    index: int | None = None
    id: str | None = None
    line: int | None = None
    column: int | None = None
    file: str | None = None


class ServiceError(ExactSmatchError):
    """A request that the service turns down."""

    def __init__(self, status: int, cause: str, retry_after: int | None = None) -> None:
        super().__init__(cause)
        self.status = status
        self.retry_after = retry_after


def problem(status: int, cause: str) -> Problem:
    return Problem("about:blank", HTTPStatus(status).phrase, status, cause, cause)


def problem_of(error: BaseException) -> Problem:
    if isinstance(error, ServiceError):
        return problem(error.status, str(error))
    if isinstance(error, WorkerLostError):
        return problem(503, "a worker process died on this request, perhaps for lack of memory")
    if isinstance(error, SolverError):
        return problem(422, str(error))
    if _is_storage_fault(error):
        return problem(507, f"the server cannot write to its disk, which may be full: {error}")
    if not isinstance(error, InputError):
        return problem(500, "the server failed; its log has the details")
    status = 413 if isinstance(error, LimitError) else 422
    place = error.side, error.index, error.id, error.line, error.column, error.file
    return Problem(
        "about:blank", HTTPStatus(status).phrase, status, str(error), error.cause, *place
    )


def _is_storage_fault(error: BaseException) -> bool:
    if isinstance(error, sqlite3.OperationalError):
        kinds = sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN
        return error.sqlite_errorcode & 0xFF in kinds
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
