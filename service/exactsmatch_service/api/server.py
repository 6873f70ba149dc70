"""Runs the service as a process."""

import logging
import socket
import sys

import uvicorn

from exactsmatch.errors import InputError

from ..settings import Settings
from .app import create_app

GRACE_SECONDS = 20
log = logging.getLogger("exactsmatch")


def run(settings: Settings) -> None:
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    # Threads that split corpora hand the interpreter back to the event loop this soon.
    sys.setswitchinterval(0.0002)
    host = settings["host"]
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, settings["port"]), family=family, backlog=2048)
    except OSError as error:
        raise InputError(
            f"cannot listen on {host} port {settings['port']}: {error.strerror}"
        ) from None
    # Accepted connections inherit this. Without it a kept-alive client can wait 40 ms a request.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    address = f"[{host}]" if ":" in host else host
    log.info("Listening on http://%s:%d", address, listener.getsockname()[1])
    config = uvicorn.Config(
        create_app(settings),
        log_config=None,
        access_log=False,
        lifespan="on",
        ws="none",
        timeout_keep_alive=75,
        timeout_graceful_shutdown=GRACE_SECONDS,
    )
    uvicorn.Server(config).run([listener])
