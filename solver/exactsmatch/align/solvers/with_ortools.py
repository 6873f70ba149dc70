"""Solves the integer program with OR-tools' CP-SAT."""

import math
import time
from collections.abc import Sequence

import numpy as np
from ortools.linear_solver.python import model_builder_helper as ortools

from ..deadline import run_until
from .program import CP_SAT_PARAMETERS, Program, Solution

PARAMETERS = " ".join(f"{name}:{value}".lower() for name, value in CP_SAT_PARAMETERS.items())


def build(program: Program, deadline: float = math.inf) -> ortools.ModelBuilderHelper | None:
    """The program as a model. None if the deadline passes while it is built."""
    model = ortools.ModelBuilderHelper()
    size = len(program.objective)
    model.add_var_array([size], 0, 1, True, "")
    model.set_objective_coefficients(list(range(size)), program.objective.tolist())
    model.set_maximize(True)
    for variables, limit in program.constraints():
        if time.monotonic() > deadline:
            return None
        index = model.add_linear_constraint()
        model.set_constraint_lower_bound(index, -math.inf)
        model.set_constraint_upper_bound(index, 1 if limit is None else 0)
        for variable in variables:
            model.add_term_to_constraint(index, variable, 1)
        if limit is not None:
            model.add_term_to_constraint(index, limit, -1)
    return model


def solve(program: Program, deadline: float, hint: Sequence[int] = ()) -> Solution:
    """The best solution that is found by `deadline`, starting from the pairs in `hint`."""
    model = build(program, deadline)
    if model is None:
        return Solution([], False)
    if hint:
        for variable, value in enumerate(program.values(hint).tolist()):
            model.add_hint(variable, value)
    solver = ortools.ModelSolverHelper("sat")
    solver.set_solver_specific_parameters(PARAMETERS)
    run_until(deadline, lambda: solver.solve(model), solver.interrupt_solve)
    if not solver.has_solution():
        return Solution([], False)
    chosen = np.flatnonzero(solver.variable_values()[: program.pairs] > 0.5).tolist()
    proven = solver.status() == ortools.SolveStatus.OPTIMAL
    bound = solver.best_objective_bound()
    return Solution(chosen, proven, bound if bound >= solver.objective_value() else None)
