"""Runs a library function for a command: on its workers, with a progress bar."""

import subprocess
from collections.abc import Callable
from contextlib import ExitStack
from typing import TypeVar

from exactsmatch.errors import InputError, blame
from exactsmatch.formats.text import read_text

from . import terminal
from .parameters import InputArgument

Result = TypeVar("Result")
CLUSTER_PATIENCE_SECONDS = 120


def call(function: Callable[..., Result], *inputs: object, **options: object) -> Result:
    """Call one of the library's corpus functions, on a Dask cluster if `options` name one."""
    with ExitStack() as stack:
        if cluster := options.pop("cluster", None):
            from ..runtime.cluster import cluster_pool

            options["jobs"], _ = stack.enter_context(
                cluster_pool(str(cluster), CLUSTER_PATIENCE_SECONDS)
            )
        return function(*inputs, progress=stack.enter_context(terminal.progress_bar()), **options)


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
