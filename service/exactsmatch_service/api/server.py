"""Runs the service as a process."""

import contextlib
import gc
import logging
import os
import signal
import socket
import stat
import sys

import uvicorn

from exactsmatch.errors import InputError

from .. import owner
from ..runtime.state import open_state
from ..schema.settings import Settings
from .app import create_app
from .connections import KEEP_ALIVE_SECONDS, WatchedConnection

GRACE_SECONDS = 20
MOST_OPEN_FILES = 65_536
log = logging.getLogger("exactsmatch")


def run(settings: Settings) -> None:
    """Serve until a signal says to stop."""
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    # uvicorn raises the signal again after its own graceful stop, and the state is closed then.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    _allow_many_open_files()
    with contextlib.ExitStack() as stack:
        listener = stack.enter_context(_listen(settings["host"], settings["port"]))
        host, port = listener.getsockname()[:2]
        url = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
        settings["require_tokens"] |= not owner.is_loopback(host)
        owners_token = None if settings["require_tokens"] else owner.new_token()
        if owners_token:
            stack.enter_context(owner.leaving_token(host, port, owners_token))
        state = stack.enter_context(open_state(settings, owners_token))
        if owners_token:
            _show_page_link(url, owners_token)
        if settings["new_admin_token"] or not state.tokens.has_admin():
            print(
                f"Admin token, shown only now: {state.tokens.create('admin', True).token}",
                flush=True,
            )
        WatchedConnection.stall_seconds = settings["stall_time_limit"]
        config = uvicorn.Config(
            create_app(state),
            http=WatchedConnection,
            log_config=None,
            access_log=False,
            lifespan="off",
            ws="none",
            timeout_keep_alive=KEEP_ALIVE_SECONDS,
            timeout_graceful_shutdown=GRACE_SECONDS,
        )
        # Threads that pass on batches must hand the interpreter back to the event loop soon.
        sys.setswitchinterval(0.0002)
        gc.freeze()
        gc.set_threshold(700, 10, 10)  # unlike other commands, a server does make garbage
        log.info("Listening on %s", url)
        uvicorn.Server(config).run([listener])


def _show_page_link(url: str, token: str) -> None:
    mode = os.fstat(sys.stdout.fileno()).st_mode
    if stat.S_ISREG(mode) and mode & (stat.S_IRGRP | stat.S_IROTH):  # a log that others can read
        print(f"For your link to the page, run: exactsmatch page --server {url}", flush=True)
    else:
        print(f"Your link to the page: {owner.page_link(url, token)}", flush=True)


def _allow_many_open_files() -> None:
    """The usual limit of 1,024 would let a few idle clients use up the connections."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = MOST_OPEN_FILES if most == resource.RLIM_INFINITY else min(most, MOST_OPEN_FILES)
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), most))


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        raise InputError(f"cannot listen on {host} port {port}: {error.strerror}") from None
    # Accepted connections inherit this. Without it a kept-alive client can wait 40 ms a request.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
