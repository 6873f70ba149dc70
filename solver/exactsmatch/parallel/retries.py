"""Trying work again when its worker process was lost."""

from types import TracebackType

from ..errors import WorkerLostError

ATTEMPTS = 3


class Retries:
    """Swallows the loss of a worker while attempts are left, so that a loop around it goes on.

    retries = Retries()
    while True:
        with retries:
            return pool.submit(work).result()
    """

    def __init__(self, attempts: float = ATTEMPTS) -> None:
        self._left = attempts

    def __enter__(self) -> None:
        self._left -= 1

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None
    ) -> bool:
        return isinstance(error, WorkerLostError) and error.is_worth_retrying and self._left > 0
