"""What can go wrong, under one base class."""

import errno
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import accumulate, islice
from typing import Self

# What Python says when it has no room for a thread's stack, or for a library.
_SIGNS_OF_NO_MEMORY = ("can't start new thread", "failed to map segment", "allocate memory")
_LONGEST_ID_SHOWN = 200


class ExactSmatchError(Exception):
    """The base of every error that is raised on purpose."""


class InputError(ExactSmatchError, ValueError):
    """Input or options that cannot be used, with as much of the place as is known."""

    def __init__(self, cause: str, *, line: int | None = None, column: int | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.line = line
        self.column = column
        self.side: str | None = None
        self.file: str | None = None  # where a corpus has several
        self.index: int | None = None  # of the graph in its corpus, from 0
        self.id: str | None = None

    @classmethod
    def at(cls, cause: str, text: str, offset: int, first_line: int = 1) -> Self:
        """An error at an `offset` in a text that starts on `first_line`."""
        line = first_line + text.count("\n", 0, offset)
        return cls(cause, line=line, column=offset - text.rfind("\n", 0, offset))

    def __str__(self) -> str:
        place = [self.side] if self.side else []
        if self.index is not None:
            name = f" (id {clipped(self.id, _LONGEST_ID_SHOWN)})" if self.id else ""
            place.append(f"graph {self.index + 1}{name}")
        if self.file:
            place.append(self.file)
        if self.line is not None:
            place.append(f"line {self.line}")
        if self.column is not None:
            place.append(f"column {self.column}")
        return f"{', '.join(place)}: {self.cause}" if place else self.cause


class GraphError(InputError):
    """A graph is not well formed."""


class SeveralGraphsError(GraphError):
    """A corpus was given where one graph belongs."""


class SentenceError(InputError):
    """Predictions cannot be paired with gold, going by their sentences."""


class LimitError(InputError):
    """Input is past one of `limits`."""


class PairLimitError(LimitError):
    """Two graphs are each within the limits, but together too large to align."""


class SolverError(ExactSmatchError):
    """OR-tools, or a solver that PuLP calls, could not be run."""


class WorkerLostError(ExactSmatchError):
    """A worker process died during a task."""

    is_worth_retrying = True


class OutOfMemoryError(WorkerLostError):
    """A task needs more memory than its worker process may have."""

    is_worth_retrying = False


def is_out_of_memory(error: BaseException) -> bool:
    """Whether an error, of whatever class, means that the process has run out of memory."""
    if isinstance(error, RuntimeError | ImportError):
        return any(sign in str(error) for sign in _SIGNS_OF_NO_MEMORY)
    if isinstance(error, OSError):
        return error.errno == errno.ENOMEM
    return isinstance(error, MemoryError)


class Locator:
    """Finds the line and column of many offsets in one text, without counting from its start."""

    def __init__(self, text: str, first_line: int) -> None:
        self._text, self._first_line = text, first_line
        self._line_starts: list[int] = []  # once they are needed

    def place(self, offset: int) -> tuple[int, int]:
        """The line and the column of an offset, both from 1."""
        if not self._line_starts:
            lengths = (len(line) + 1 for line in self._text.split("\n"))
            self._line_starts = list(accumulate(lengths, initial=0))
        lines_before = bisect_right(self._line_starts, offset) - 1
        return self._first_line + lines_before, offset - self._line_starts[lines_before] + 1


class blame:
    """In a `with`, names the input that errors inside come from.

    It is a class since scoring one pair enters it eight times, and `contextmanager` is slow.
    """

    def __init__(self, side: str) -> None:
        self.side = side

    def __enter__(self) -> None:
        pass

    def __exit__(self, _type: object, error: BaseException | None, _traceback: object) -> None:
        if isinstance(error, InputError):
            error.side = self.side


@contextmanager
def blame_file(file: str | None) -> Iterator[None]:
    """Name the file, among a corpus's several, that errors inside come from."""
    try:
        yield
    except InputError as error:
        error.file = file
        raise


def at_most[Item](limit: int, what: str, found: Iterable[Item]) -> list[Item]:
    """A list of what is `found`, refused as soon as it passes the limit."""
    items = list(islice(found, limit + 1))
    if len(items) > limit:
        raise LimitError(f"there are more {what} than the limit of {limit:,}")
    return items


def check_limit(
    size: int, limit: int, what: str, line: int | None = None, kind: type[LimitError] = LimitError
) -> None:
    """Raise a `LimitError` if there are more of `what` than the limit."""
    if size > limit:
        raise kind(f"{size:,} {what}, and the limit is {limit:,}", line=line)


def quote(text: object) -> str:
    """A piece of input, short enough for a message."""
    return repr(clipped(str(text), 40))


def clipped(text: str, longest: int) -> str:
    """The text, cut to `longest` characters and an ellipsis if it is longer."""
    return text if len(text) <= longest else text[:longest] + "…"
