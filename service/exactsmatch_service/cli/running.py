"""Runs a library function for a command: on its workers, with a progress bar."""

import os
import subprocess
from collections.abc import Callable
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any

import click

from exactsmatch.errors import InputError, blame
from exactsmatch.formats.text import read_text

from . import terminal
from .parameters import DEFAULT_SERVER, SERVER_VARIABLE, InputArgument

if TYPE_CHECKING:
    from ..client import Client

CLUSTER_PATIENCE_SECONDS = 120


def call[Result](function: Callable[..., Result], *inputs: object, **options: object) -> Result:
    """Call one of the library's corpus functions, on a Dask cluster if `options` name one."""
    with ExitStack() as stack:
        if cluster := options.pop("cluster", None):
            from ..runtime.cluster import cluster_pool

            options["jobs"], _ = stack.enter_context(
                cluster_pool(str(cluster), CLUSTER_PATIENCE_SECONDS)
            )
        return function(*inputs, progress=stack.enter_context(terminal.progress_bar()), **options)


def client_for(options: dict[str, Any], reference: str | None) -> Client | None:
    """The client of the server that is to do the work, if any. Its options are taken out."""
    server, token = options.pop("server"), options.pop("token")
    if not (server or reference):
        return None
    if options.pop("cluster") or options.pop("jobs"):
        raise click.UsageError("With --server, the server chooses the workers.")
    from ..client import Client

    return Client(server or os.environ.get(SERVER_VARIABLE) or DEFAULT_SERVER, token)


def parsed(pred: InputArgument, options: dict[str, object]) -> InputArgument:
    """The prediction, through the user's parser if `options` name one."""
    command = options.pop("parser")
    if not command:
        return pred
    with blame("pred"):
        sentences = read_text(pred).rstrip("\n") + "\n"
    done = subprocess.run(
        str(command), shell=True, input=sentences.encode(), stdout=subprocess.PIPE
    )
    if done.returncode:
        raise InputError(f"the parser ended with the exit status {done.returncode}")
    if options["pair_by"] == "auto":
        options["pair_by"] = "position"  # a parser numbers the sentences in its own way
    return done.stdout
