"""Whether OR-tools can be used in this process."""

import functools
import importlib

from ...errors import SolverError


@functools.cache
def ortools_fault() -> str | None:
    """Why OR-tools does not load, if it does not. Its libraries clash with other solvers'."""
    try:
        importlib.import_module("ortools.linear_solver.python.model_builder_helper")
    except (ImportError, OSError) as error:
        return str(error)
    return None


def require_ortools() -> None:
    """Raise a `SolverError` if OR-tools does not load."""
    if fault := ortools_fault():
        raise SolverError(
            "this needs OR-tools, which does not load here. That happens in a process that has "
            f"loaded highspy or python-mip's CBC, as smatchpp does ({fault})"
        )
