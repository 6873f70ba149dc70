"""Under a total order an assignment is a chain, whose rows and columns both rise.

The best chain is found as in sequence alignment, and takes the place of the linear assignment.
"""

from typing import NamedTuple

from .layout import TOTAL_ORDER
from .memory import NONE, STOP, Ints, allocate, fill
from .problem import QuadraticProblem


class Chains(NamedTuple):
    """Tables that are empty for any other problem."""

    loss: Ints  # by pair: how far the best chain with it falls short of the best of all
    after: Ints  # by pair: the value of the best chain that could follow it
    reach: Ints  # by column: the best chain in the rows so far that stops short of it


def new_chains(arena: Ints, problem: QuadraticProblem) -> Chains:
    """Allocate the tables."""
    is_needed = problem.order.kind == TOTAL_ORDER
    return Chains(
        loss=allocate(arena, problem.pairs if is_needed else 0, 0),
        after=allocate(arena, problem.pairs if is_needed else 0, 0),
        reach=allocate(arena, problem.columns + 1 if is_needed else 0, 0),
    )


def sweep(
    arena: Ints,
    problem: QuadraticProblem,
    value: Ints,
    is_active: Ints,
    reach: Ints,
    leading_up: Ints,
    backwards: bool,
) -> int:
    """Give each pair the value of the best chain `leading_up` to it. Returns the best of all."""
    last_row, last_column = problem.rows - 1, problem.columns - 1
    fill(reach, problem.columns + 1, 0)
    for step in range(problem.rows):
        if arena[STOP]:
            break
        row = last_row - step if backwards else step
        for pair in range(problem.row_start[row], problem.row_start[row + 1]):
            place = last_column - problem.column[pair] if backwards else problem.column[pair]
            leading_up[pair] = reach[place]
        for pair in range(problem.row_start[row], problem.row_start[row + 1]):
            place = last_column - problem.column[pair] if backwards else problem.column[pair]
            if is_active[pair]:
                reach[place + 1] = max(reach[place + 1], leading_up[pair] + value[pair])
        for place in range(problem.columns):
            reach[place + 1] = max(reach[place + 1], reach[place])
    return reach[problem.columns]


def best_chain(
    arena: Ints,
    problem: QuadraticProblem,
    chains: Chains,
    value: Ints,
    is_active: Ints,
    assigned: Ints,
) -> int:
    """Leave the best chain of active pairs in `assigned`, and return its value."""
    sweep(arena, problem, value, is_active, chains.reach, chains.loss, backwards=False)
    best = sweep(arena, problem, value, is_active, chains.reach, chains.after, backwards=True)
    fill(assigned, problem.rows, NONE)
    left, last_row, last_column = best, NONE, NONE
    for pair in range(problem.pairs):
        onwards = value[pair] + chains.after[pair]
        chains.loss[pair] = best - chains.loss[pair] - onwards
        row, column = problem.row[pair], problem.column[pair]
        rises = row > last_row and column > last_column
        if rises and is_active[pair] and value[pair] > 0 and onwards == left:
            assigned[row] = pair
            left, last_row, last_column = left - value[pair], row, column
    return best
