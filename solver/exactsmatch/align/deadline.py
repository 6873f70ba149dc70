"""Runs native code so that a deadline or Ctrl-C can end it."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait


def run_until(deadline: float, work: Callable[[], object], stop: Callable[[], object]) -> bool:
    """Whether `work` ended by itself. Otherwise `stop` is called until it does."""
    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(work)
        try:
            finished = bool(wait([running], max(0, deadline - time.monotonic())).done)
        finally:
            while not running.done():
                stop()
                wait([running], 0.01)
        running.result()
        return finished
