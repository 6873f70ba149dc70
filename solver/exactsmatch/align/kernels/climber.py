"""The assignment that hill-climbing changes, and what each change to it would gain."""

from typing import NamedTuple

from .layout import NO_BOUND, NO_ORDER, UNIT
from .memory import NONE, Ints, allocate, copy, fill
from .problem import QuadraticProblem, clash, end_between


class Climber(NamedTuple):
    """An assignment, with what it takes to find its best neighbour quickly."""

    assigned: Ints  # by row: its pair, or NONE
    column: Ints  # by row: its column. A swap can give it one with which it forms no pair.
    row_of: Ints  # by column: its row, or NONE
    support: Ints  # by pair: what it would gain beside the assigned pairs
    ceiling: Ints  # by row: no pair of the row has more support


def new_climber(arena: Ints, problem: QuadraticProblem) -> Climber:
    """Allocate a climber. Each start clears it."""
    return Climber(
        assigned=allocate(arena, problem.rows, NONE),
        column=allocate(arena, problem.rows, NONE),
        row_of=allocate(arena, problem.columns, NONE),
        support=allocate(arena, problem.pairs, 0),
        ceiling=allocate(arena, problem.rows, 0),
    )


def clear(problem: QuadraticProblem, climber: Climber) -> None:
    """Make the assignment empty."""
    fill(climber.assigned, problem.rows, NONE)
    fill(climber.column, problem.rows, NONE)
    fill(climber.row_of, problem.columns, NONE)
    fill(climber.ceiling, problem.rows, NO_BOUND)
    copy(problem.gain, climber.support, problem.pairs)


def update_support(problem: QuadraticProblem, climber: Climber, pair: int, sign: int) -> None:
    """Add a pair's terms to the support of the pairs at their far ends, or with -1 remove them."""
    if pair != NONE:
        for end in range(problem.end_start[pair], problem.end_start[pair + 1]):
            far = problem.other[end]
            if problem.row[far] < problem.real_rows:
                add_support(problem, climber, far, sign * problem.weight[end])
            else:
                support_third_pair(problem, climber, problem.twin[end], sign)


def add_support(problem: QuadraticProblem, climber: Climber, pair: int, amount: int) -> None:
    """Change a pair's support, and keep its row's ceiling above it."""
    climber.support[pair] += amount
    row = problem.row[pair]
    climber.ceiling[row] = max(climber.ceiling[row], climber.support[pair])


def support_third_pair(problem: QuadraticProblem, climber: Climber, end: int, sign: int) -> None:
    """One `end` of a pair of stand-ins changes. With a second assigned, the third would gain."""
    first = problem.end_start[problem.other[problem.twin[end]]]
    for step in range(1, 3):
        second = problem.other[first + (end - first + step) % 3]
        if climber.assigned[problem.row[second]] == second:
            third = problem.other[first + (end - first + 2 * step) % 3]
            add_support(problem, climber, third, sign * UNIT)


def pair_of(problem: QuadraticProblem, row: int, column: int) -> int:
    """The pair of a row and a column. NONE if either is NONE, or if they can gain nothing."""
    return (
        NONE if row == NONE or column == NONE else problem.pair_at[row * problem.columns + column]
    )


def set_column(problem: QuadraticProblem, climber: Climber, row: int, column: int) -> None:
    """Set the column of one row, either of which may be NONE, and update the support."""
    if row != NONE:
        update_support(problem, climber, climber.assigned[row], -1)
        climber.column[row] = column
        climber.assigned[row] = pair_of(problem, row, column)
        update_support(problem, climber, climber.assigned[row], 1)
    if column != NONE:
        climber.row_of[column] = row


def move_or_swap(problem: QuadraticProblem, climber: Climber, row: int, column: int) -> None:
    """Give `row` the `column`. The row that had it gets this row's old one."""
    set_column(problem, climber, climber.row_of[column], climber.column[row])
    set_column(problem, climber, row, column)


def support_of(climber: Climber, pair: int) -> int:
    """A pair's support, or 0 for NONE."""
    return 0 if pair == NONE else climber.support[pair]


def term_weight(problem: QuadraticProblem, pair: int, far: int) -> int:
    """The weight of the term between two pairs. 0 if there is none."""
    end = end_between(problem, pair, far)
    return 0 if end == NONE else problem.weight[end]


def gain_by_insertion(problem: QuadraticProblem, climber: Climber, pair: int) -> int:
    """At least what a pair gains if the assigned pairs that clash with it are dropped."""
    gain = climber.support[pair]
    for row in range(problem.rows):
        rival = climber.assigned[row]
        if rival != NONE and clash(problem, pair, rival):
            gain -= climber.support[rival]
    return gain


def take(problem: QuadraticProblem, climber: Climber, row: int, column: int) -> None:
    """Give `row` the `column`. Under an order, the pairs that clash are dropped, if that pays."""
    if problem.order.kind == NO_ORDER:
        move_or_swap(problem, climber, row, column)
        return
    pair = pair_of(problem, row, column)
    if pair == NONE or gain_by_insertion(problem, climber, pair) < 0:
        return
    for rival_row in range(problem.rows):
        rival = climber.assigned[rival_row]
        if rival != NONE and clash(problem, pair, rival):
            climber.row_of[problem.column[rival]] = NONE
            set_column(problem, climber, rival_row, NONE)
    set_column(problem, climber, row, column)
