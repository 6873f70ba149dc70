"""Clocks and memory meters."""

import contextlib
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import psutil

SCRIPTS = Path(sys.executable).parent


class Usage(NamedTuple):
    seconds: float
    megabytes: int
    status: int


def seconds(work: Callable[[], object], runs: int = 5) -> float:
    """The median of several runs."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def command_seconds(*command: object, runs: int = 5) -> float:
    words = list(map(str, command))
    return seconds(lambda: subprocess.run(words, check=True, capture_output=True), runs)


def megabytes(pid: int) -> int:
    """The resident memory of a process and all its descendants."""
    total = 0
    with contextlib.suppress(psutil.Error):
        for process in [psutil.Process(pid), *psutil.Process(pid).children(recursive=True)]:
            total += process.memory_info().rss
    return total // 10**6


def usage(*command: object) -> Usage:
    start, peak = time.perf_counter(), 0
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, megabytes(process.pid))
            time.sleep(0.02)
    return Usage(time.perf_counter() - start, peak, process.returncode)


def shown(time_taken: float) -> str:
    if time_taken < 0.1:
        return f"{time_taken * 1000:.3g} ms"
    return f"{time_taken:.3g} s"


def ratio(theirs: float, ours: float) -> str:
    return f"{shown(theirs)}, {theirs / ours:,.1f}x"
