"""Errors as RFC 9457 problem documents."""

import errno
import sqlite3
from dataclasses import dataclass, replace
from http import HTTPStatus

from exactsmatch.errors import (
    ExactSmatchError,
    InputError,
    LimitError,
    OutOfMemoryError,
    SeveralGraphsError,
    SolverError,
    WorkerLostError,
    clipped,
)
from exactsmatch.limits import MAX_NAME_CHARACTERS

LONGEST_MESSAGE = 4000
NO_TYPE, SEVERAL_GRAPHS = "about:blank", "urn:exactsmatch:several-graphs"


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


class RelayedError(ExactSmatchError):
    """An error from another process, which has already cut it down to a problem document."""

    def __init__(self, document: Problem, retry_after: int | None) -> None:
        super().__init__(document, retry_after)
        self.document = document
        self.retry_after = retry_after


def problem(status: int, cause: str) -> Problem:
    """A problem document with just a status and a cause."""
    cause = clipped(cause, LONGEST_MESSAGE)
    return Problem(
        type=NO_TYPE, title=HTTPStatus(status).phrase, status=status, detail=cause, cause=cause
    )


def problem_of(error: BaseException) -> Problem:
    """The problem document that answers an error. An unexpected one gives nothing away."""
    if isinstance(error, RelayedError):
        return error.document
    if isinstance(error, ServiceError):
        return problem(error.status, str(error))
    if isinstance(error, OutOfMemoryError):
        return problem(413, str(error))
    if isinstance(error, WorkerLostError):
        return problem(503, "a worker process died on this request, perhaps for lack of memory")
    if isinstance(error, SolverError):
        return problem(422, str(error))
    if _sqlite_code(error) == sqlite3.SQLITE_BUSY:
        return problem(503, "the store is busy, perhaps with a backup")
    if _is_storage_fault(error):
        return problem(507, f"the server cannot write to its disk, which may be full: {error}")
    if not isinstance(error, InputError):
        return problem(500, "the server failed; its log has the details")
    status = 413 if isinstance(error, LimitError) else 422
    return replace(
        problem(status, str(error)),
        type=SEVERAL_GRAPHS if isinstance(error, SeveralGraphsError) else NO_TYPE,
        cause=clipped(error.cause, LONGEST_MESSAGE),
        side=clipped(error.side, MAX_NAME_CHARACTERS) if error.side else None,
        index=error.index,
        id=clipped(error.id, MAX_NAME_CHARACTERS) if error.id else None,
        line=error.line,
        column=error.column,
        file=error.file,
    )


def can_be_waited_out(error: BaseException) -> bool:
    """Whether the disk is full or the store is busy, neither of which should cost a job."""
    return _is_storage_fault(error) or _sqlite_code(error) == sqlite3.SQLITE_BUSY


def _is_storage_fault(error: BaseException) -> bool:
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    return _sqlite_code(error) in (
        sqlite3.SQLITE_FULL,
        sqlite3.SQLITE_IOERR,
        sqlite3.SQLITE_CANTOPEN,
    )


def _sqlite_code(error: BaseException) -> int:
    """The primary result code, or 0 for an error that is not SQLite's."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF
