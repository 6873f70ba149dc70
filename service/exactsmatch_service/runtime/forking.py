"""Starts a server's processes as copies of one that has imported everything. For Linux.

A copy takes milliseconds and shares most of its memory, so a newcomer gets a process at once, and
stopping one costs next to nothing. multiprocessing's fork server would run the main module again
in each copy, and stop working if its file in the temporary folder were cleaned away.
"""

import contextlib
import gc
import importlib
import os
import pkgutil
import select
import signal
import socket
import subprocess
import sys
import threading

from exactsmatch.parallel import processes
from exactsmatch.parallel.operating_system import run_python
from exactsmatch.parallel.processes import Pipes

from .. import handlers
from ..handlers import quick

# The system libraries of macOS break in a forked process, and Windows cannot fork.
IS_SAFE = sys.platform == "linux"


class Copy:
    """A process that the template has forked."""

    def __init__(self, line: socket.socket) -> None:
        self._line = line
        self.pipes = _pipes_over(line)
        self.pid: int = self.pipes.receive()

    def is_alive(self) -> bool:
        watcher = select.poll()
        watcher.register(self._line, select.POLLHUP)
        return not watcher.poll(0)

    def close(self) -> None:
        self.pipes.close()
        self._line.close()


class Template:
    """The process that is copied. It is started at the first need, and again if it dies."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None

    def fork(self) -> Copy:
        """A new copy, which waits for its orders."""
        ours, theirs = socket.socketpair()
        with self._lock, theirs:
            if not self._process or self._process.poll() is not None:
                self._start()
            socket.send_fds(self._orders, [b"!"], [theirs.fileno()])
        return Copy(ours)

    def close(self) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()

    def _start(self) -> None:
        self._orders, theirs = socket.socketpair()
        with theirs:
            self._process = run_python(main, stdin=theirs.fileno(), stdout=sys.stderr.fileno())


def _pipes_over(line: socket.socket) -> Pipes:
    # Plain files, since a socket's own `makefile` reads and writes through Python code.
    return Pipes(os.fdopen(os.dup(line.fileno()), "rb"), os.fdopen(os.dup(line.fileno()), "wb"))


def main() -> None:
    """The template's life. It and all its copies end when the server does."""
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    for module in pkgutil.iter_modules(handlers.__path__, f"{handlers.__name__}."):
        importlib.import_module(module.name)
    importlib.import_module(".coordinator", __package__)
    quick.warm_up()
    gc.freeze()  # or each copy's collections would write to the pages that they share
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # so that no copy needs waiting for
    orders = socket.socket(fileno=sys.stdin.fileno())
    while descriptors := socket.recv_fds(orders, 1, 1)[1]:
        with socket.socket(fileno=descriptors[0]) as line, contextlib.suppress(OSError):
            if os.fork() == 0:
                try:
                    _live_as_copy(line)
                finally:
                    os._exit(1)


def _live_as_copy(line: socket.socket) -> None:
    os.setpgid(0, 0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    line.set_inheritable(False)
    pipes = _pipes_over(line)
    pipes.send(os.getpid())
    processes.run_as_worker(pipes)
