"""Runs a library function for a command: on its workers, with a progress bar."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any, TypeVar

from . import terminal

Result = TypeVar("Result")


def call(
    function: Callable[..., Result], *inputs: Any, cluster: str | None = None, **options: Any
) -> Result:
    terminal.announce_compiling()
    with ExitStack() as stack:
        if cluster:
            from ..cluster import cluster_pool

            options["jobs"] = stack.enter_context(cluster_pool(cluster))
        return function(*inputs, progress=stack.enter_context(terminal.progress_bar()), **options)
