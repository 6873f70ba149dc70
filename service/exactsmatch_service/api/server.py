"""Runs the service as a process."""

import gc
import logging
import signal
import socket
import sys

import uvicorn

from exactsmatch.errors import InputError

from ..lab import open_lab
from ..settings import Settings
from .app import create_app
from .guard import is_loopback

GRACE_SECONDS = 20
log = logging.getLogger("exactsmatch")


def run(settings: Settings) -> None:
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    # uvicorn raises the signal again after its own graceful stop, and the lab is closed after that.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    listener = _listen(settings["host"], settings["port"])
    host, port = listener.getsockname()[:2]
    settings["require_tokens"] |= not is_loopback(host)
    with listener, open_lab(settings) as lab:
        if settings["new_admin_token"] or (
            settings["require_tokens"] and not lab.tokens.has_admin()
        ):
            print(
                f"Admin token, shown only now: {lab.tokens.create('admin', True).token}", flush=True
            )
        config = uvicorn.Config(
            create_app(lab),
            log_config=None,
            access_log=False,
            lifespan="off",
            ws="none",
            timeout_keep_alive=75,
            timeout_graceful_shutdown=GRACE_SECONDS,
        )
        # Threads that split corpora must hand the interpreter back to the event loop soon, and
        # collections among a large corpus's objects would stop it for longer still.
        sys.setswitchinterval(0.0002)
        gc.freeze()
        gc.set_threshold(20_000, 20, 100)
        log.info("Listening on http://%s:%d", f"[{host}]" if ":" in host else host, port)
        uvicorn.Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        raise InputError(f"cannot listen on {host} port {port}: {error.strerror}") from None
    # Accepted connections inherit this. Without it a kept-alive client can wait 40 ms a request.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
