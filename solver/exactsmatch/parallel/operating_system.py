"""All that running worker processes needs and that differs between Linux, macOS and Windows."""

import contextlib
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable

_PARENT_VARIABLE = "EXACTSMATCH_PARENT"


def available_cores() -> int:
    """How many processors this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_python(function: Callable[[], None], stdin: int, stdout: int) -> subprocess.Popen[bytes]:
    """Start an interpreter that calls a function of this package, in a process group of its own.

    That keeps Ctrl-C for the parent, and lets `kill_with_children` reach a solver's process. A
    session would too, but Linux weighs niceness only within a session.
    """
    program = f"import {function.__module__} as module; module.{function.__name__}()"
    command = [sys.executable, "-P", "-X", "faulthandler", "-c", program]
    environment = os.environ | {
        "PYTHONPATH": os.pathsep.join(filter(None, sys.path)),
        "OPENBLAS_NUM_THREADS": "1",  # each thread would reserve memory, and none is needed
        _PARENT_VARIABLE: str(os.getpid()),
    }
    if sys.platform == "win32":
        return subprocess.Popen(
            command,
            stdin=stdin,
            stdout=stdout,
            stderr=None if sys.stderr else subprocess.DEVNULL,  # a program with a window has none
            env=environment,
            creationflags=subprocess.CREATE_NEW_PROCESS_GROUP,
        )
    return subprocess.Popen(command, stdin=stdin, stdout=stdout, env=environment, process_group=0)


def kill_with_children(pid: int) -> None:
    """End a process that `run_python` started, and all that it has started itself."""
    if sys.platform == "win32":
        import psutil

        with contextlib.suppress(psutil.Error):
            process = psutil.Process(pid)
            for member in [*process.children(recursive=True), process]:
                with contextlib.suppress(psutil.Error):
                    member.kill()
    else:
        with contextlib.suppress(OSError):
            os.killpg(pid, signal.SIGKILL)


def parent_id() -> int:
    """The process that this worker works for."""
    # On Windows a virtual environment's launcher stands between the two.
    return int(os.environ[_PARENT_VARIABLE]) if sys.platform == "win32" else os.getppid()


def wait_for_end_of_parent(parent: int) -> None:
    """Return once the process that `parent_id` gave has ended."""
    if sys.platform == "win32":
        import psutil

        with contextlib.suppress(psutil.NoSuchProcess):
            psutil.Process(parent).wait()
    else:
        while os.getppid() == parent:
            time.sleep(0.5)


def lower_priority(niceness: int) -> None:
    """Let other processes go before this one."""
    if sys.platform == "win32":
        import psutil

        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(niceness)


def limit_memory(size: int) -> None:
    """Make allocations fail beyond `size` bytes. Only Linux has a limit that can be relied on."""
    if sys.platform == "linux":
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_DATA)
        size = size if most == resource.RLIM_INFINITY else min(size, most)
        resource.setrlimit(resource.RLIMIT_DATA, (size, most))
