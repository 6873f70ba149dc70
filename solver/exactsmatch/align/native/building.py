"""Builds the kernels' library, for a wheel or for an editable install."""

import contextlib
import logging
import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from ...errors import SolverError
from .naming import FOLDER, file_name
from .platforms import this_platform

BUILD_TOOLS = ("numba", "ziglang")
_PACKAGE_ROOT = FOLDER.parents[2]  # so that it is this copy of the sources that gets compiled


def build(folder: Path, platforms: Sequence[str]) -> None:
    """Write the library for each of `platforms` into `folder`."""
    with tempfile.TemporaryDirectory(prefix="kernels-", dir=folder) as scratch:
        # In a process of its own, so that the caller's numba and its settings play no part.
        environment = {
            name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")
        }
        environment |= {
            "NUMBA_OPT": "0",  # it would optimise for this very processor
            "PYTHONPATH": os.pathsep.join([str(_PACKAGE_ROOT), *filter(None, sys.path)]),
        }
        command = [sys.executable, "-P", "-m", f"{__package__}.compiler", scratch, *platforms]
        if subprocess.run(command, env=environment, stdout=subprocess.DEVNULL).returncode:
            raise SolverError("the kernels cannot be compiled, for the reason that is shown above")
        for name in map(file_name, platforms):
            Path(scratch, name).replace(folder / name)


def build_in_place(library: Path) -> None:
    """Build this platform's library beside the sources, and remove those of older sources."""
    if not all(map(find_spec, BUILD_TOOLS)) or not os.access(library.parent, os.W_OK):
        raise SolverError(
            f"{library} is missing, so the kernels have changed or were built for another "
            "platform; install exactsmatch again"
        )
    logging.getLogger("exactsmatch").warning("Compiling the kernels, since their sources changed.")
    build(library.parent, [this_platform()])
    for older in library.parent.glob(f"kernels-{this_platform()}-*"):
        if older != library:
            with contextlib.suppress(OSError):  # Windows keeps a library that is in use
                older.unlink()
