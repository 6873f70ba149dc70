"""Solves the integer program with any solver that PuLP can call."""

import functools
import math
import tempfile
import time
import warnings
from pathlib import Path

import pulp

from ...errors import InputError, SolverError
from ...parallel.pool import Pool
from .program import CP_SAT_PARAMETERS, Program, Solution

CBC, CP_SAT, GLPK = "COIN_CMD", "CPSAT", "GLPK_CMD"
AUTOMATIC = "auto", "PULP_CBC_CMD"  # stored jobs name the second, which PuLP no longer has
SURELY_BRIEF = 2000  # variables
WRAPPING_UP = 0.1  # the share of the time that a solver gets to write its answer


@functools.cache
def _available() -> list[str]:
    return list(pulp.listSolvers(onlyAvailable=True))


def solve(program: Program, deadline: float, name: str) -> Solution:
    """The best solution that the solver with this `name` finds by `deadline`."""
    if name in AUTOMATIC:
        name = CBC if CBC in _available() else CP_SAT
    if name not in _available():
        raise InputError(f"PuLP finds no solver {name!r}; it finds {', '.join(_available())}")
    with tempfile.TemporaryDirectory() as scratch:
        if len(program.objective) <= SURELY_BRIEF:
            return _solve(program, deadline, name, scratch)
        # Solvers look at the clock only now and then, and PuLP has no way to stop them.
        with Pool(1) as pool:
            wanted = deadline - WRAPPING_UP * (deadline - time.monotonic())
            running = pool.submit(_solve, program, wanted, name, scratch)
            try:
                return running.result(deadline - time.monotonic())
            except TimeoutError:
                return Solution([], False)


def _solve(program: Program, deadline: float, name: str, scratch: str) -> Solution:
    model = pulp.LpProblem("alignment", pulp.LpMaximize)
    variables = [
        model.add_variable(
            f"v{index}", 0, 1, pulp.LpInteger if index < program.pairs else pulp.LpContinuous
        )
        for index in range(len(program.objective))
    ]
    model += pulp.lpDot(program.objective.tolist(), variables)
    for members, limit in program.constraints():
        if time.monotonic() > deadline:
            return Solution([], False)
        total = pulp.lpSum(variables[member] for member in members)
        model += total <= (1 if limit is None else variables[limit])
    seconds = max(0.01, deadline - time.monotonic())
    try:
        # PuLP calls OR-tools by names that version 10 warns of.
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            outcome = model.solve(_solver(name, seconds, scratch))
    except OSError:
        raise
    except Exception as error:  # each of PuLP's drivers fails in its own way
        raise SolverError(f"PuLP could not run {name}: {error}") from None
    if not outcome.has_solution:
        return Solution([], False)
    values = [variable.varValue or 0 for variable in variables[: program.pairs]]
    if any(0.01 < value < 0.99 for value in values):
        raise SolverError(f"{name} gave fractions, so it cannot solve an integer program")
    chosen = [pair for pair, value in enumerate(values) if value > 0.5]
    is_optimal = outcome.status == pulp.LpSolveStatus.Optimal
    # CBC often says this of a gap of 0. It allows 1e-6, and the objective is a whole number.
    has_closed_gap = name == CBC and outcome.status == pulp.LpSolveStatus.GapLimit
    # Some of PuLP's drivers report a run that hit its time limit as optimal.
    return Solution(chosen, (is_optimal or has_closed_gap) and time.monotonic() < deadline)


def _solver(name: str, seconds: float, scratch: str) -> pulp.LpSolver:
    if name == GLPK:
        # It takes whole seconds. Rounded down, a run that was cut short would look finished.
        settings: dict[str, float | str] = {"timeLimit": math.ceil(seconds)}
    elif name == CP_SAT:
        settings = {"timeLimit": seconds, **CP_SAT_PARAMETERS}
    else:
        # Most solvers would otherwise call a solution optimal within a small relative gap.
        settings = {"timeLimit": seconds, "gapRel": 0}
    if name in (CBC, CP_SAT):
        settings["logPath"] = str(Path(scratch, "log"))  # or a stopped run leaves one behind
    solver = pulp.getSolver(name, msg=False, **settings)
    solver.tmpDir = scratch
    return solver
