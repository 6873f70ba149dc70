from typing import Any

import click

from exactsmatch.options import complete

from ..settings import Settings
from . import parameters, terminal


@click.command()
@parameters.flags(Settings, variables="EXACTSMATCH_")
def serve(**settings: Any) -> None:
    """Start the REST service."""
    terminal.announce_compiling()
    from ..api.server import run  # FastAPI is slow to import, and --help does not need it

    run(complete(Settings, settings))
