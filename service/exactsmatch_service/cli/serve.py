"""The commands that start a server, and ask how it is."""

import os
from http.client import HTTPConnection, HTTPException

import click

from exactsmatch.report.tables import printable
from exactsmatch.validation import complete

from ..schema.settings import Address, Settings
from . import parameters, terminal

# For a service named exactsmatch, Kubernetes puts its address in the variable for our port.
if os.environ.get("EXACTSMATCH_PORT", "").startswith("tcp://"):
    del os.environ["EXACTSMATCH_PORT"]

ON_LOOPBACK = {"0.0.0.0": "127.0.0.1", "": "127.0.0.1", "::": "::1"}


@click.command()
@parameters.flags(Settings, variables="EXACTSMATCH_")
def serve(**settings: object) -> None:
    """Start the REST service."""
    from ..api.server import run  # FastAPI is slow to import, and --help does not need it

    run(complete(Settings, settings))


@click.command()
@parameters.flags(Address, variables="EXACTSMATCH_")
def health(host: str, port: int) -> None:
    """Exit with 0 if the server on this machine can score, and otherwise with 1."""
    connection = HTTPConnection(ON_LOOPBACK.get(host, host), port, timeout=5)  # through no proxy
    try:
        connection.request("GET", "/healthz")
        answer = connection.getresponse()
    except (OSError, HTTPException) as error:
        raise click.ClickException(f"the server does not answer: {error}") from None
    terminal.write(printable(answer.read().decode(errors="replace")) + "\n")
    if answer.status != 200:
        raise SystemExit(1)
