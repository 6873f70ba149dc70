"""A chore that is done now and then, and whenever it is asked for."""

import logging
import threading
from collections.abc import Callable

log = logging.getLogger("exactsmatch")


class Repeater:
    """Runs `chore` in a thread of its own, every so many `seconds`."""

    def __init__(self, chore: Callable[[], None], seconds: float) -> None:
        self._chore, self._seconds = chore, seconds
        self._woken = threading.Event()
        self._closed = False
        self._thread = threading.Thread(target=self._repeat, daemon=True)
        self._thread.start()

    def wake(self) -> None:
        """Run the chore now."""
        self._woken.set()

    def close(self) -> None:
        self._closed = True
        self._woken.set()
        self._thread.join()

    def _repeat(self) -> None:
        while not self._closed:
            try:
                self._chore()
            except Exception:
                log.exception("a chore failed, and is tried again")
            self._woken.wait(self._seconds)
            self._woken.clear()
