"""The best assignment so far, improved by partition crossover with every other one that is found.

Two assignments often differ in places that have no bearing on each other, so the better side can
be taken in each place (Whitley, Hains and Howe, 2009).
"""

from typing import NamedTuple

from .layout import NO_ORDER
from .memory import NONE, Ints, allocate, copy, fill
from .problem import QuadraticProblem, breaks_order, gain_of, settle_stand_ins


class Incumbent(NamedTuple):
    """The best assignment, and scratch tables for `recombine`."""

    assigned: Ints  # by row: its pair, or NONE
    gain: Ints  # one cell
    offered: Ints  # by row: another assignment, once its stand-ins are settled
    group: Ints  # by row: its parent in a union-find forest of rows that bear on each other
    advantage: Ints  # by row: how much more the other assignment gains there
    claimant: Ints  # by column: the last row that either assignment gave it to


def new_incumbent(arena: Ints, problem: QuadraticProblem) -> Incumbent:
    """Allocate an empty assignment."""
    return Incumbent(
        assigned=allocate(arena, problem.rows, NONE),
        gain=allocate(arena, 1, 0),
        offered=allocate(arena, problem.rows, NONE),
        group=allocate(arena, problem.rows, 0),
        advantage=allocate(arena, problem.rows, 0),
        claimant=allocate(arena, problem.columns, NONE),
    )


def offer(problem: QuadraticProblem, best: Incumbent, assigned: Ints) -> None:
    """Take from another assignment whatever is better and allowed."""
    if problem.order.kind != NO_ORDER:  # parts of two assignments may break it together
        gain = gain_of(problem, assigned)
        if gain > best.gain[0] and worst_breaker(problem, assigned) == NONE:
            copy(assigned, best.assigned, problem.rows)
            best.gain[0] = gain
    elif problem.real_rows < problem.rows:
        copy(assigned, best.offered, problem.rows)
        settle_stand_ins(problem, best.offered)
        recombine(problem, best, best.offered)
    else:
        recombine(problem, best, assigned)


def worst_breaker(problem: QuadraticProblem, assigned: Ints) -> int:
    """The assigned pair that breaks the order with the most others. NONE if none does."""
    worst, most = NONE, 0
    for row in range(problem.rows):
        pair, broken = assigned[row], 0
        for far_row in range(problem.rows):
            if far_row != row and pair != NONE and assigned[far_row] != NONE:
                broken += breaks_order(problem, pair, assigned[far_row])
        if broken > most:
            worst, most = pair, broken
    return worst


def find_root(group: Ints, row: int) -> int:
    """The root of a row's group, with path halving."""
    while group[row] != row:
        group[row] = group[group[row]]
        row = group[row]
    return row


def gain_at_row(
    problem: QuadraticProblem, best: Incumbent, assigned: Ints, rival: Ints, row: int
) -> int:
    """What `assigned` gains at a row where `rival` differs. Groups the rows that this involves."""
    pair, group = assigned[row], best.group
    if pair == NONE:
        return 0
    column = problem.column[pair]
    if best.claimant[column] != NONE:
        group[find_root(group, row)] = find_root(group, best.claimant[column])
    best.claimant[column] = row
    gain = problem.gain[pair]
    for end in range(problem.end_start[pair], problem.end_start[pair + 1]):
        far = problem.other[end]
        far_row = problem.row[far]
        if assigned[far_row] != far:
            continue
        if rival[far_row] == far:
            gain += problem.weight[end]
        else:
            gain += problem.weight[end] // 2
            group[find_root(group, row)] = find_root(group, far_row)
    return gain


def recombine(problem: QuadraticProblem, best: Incumbent, assigned: Ints) -> None:
    """Split the differences from `assigned` into independent groups, and keep the best."""
    fill(best.claimant, problem.columns, NONE)
    for row in range(problem.rows):
        best.group[row] = row
        best.advantage[row] = 0
    for row in range(problem.rows):
        if assigned[row] != best.assigned[row]:
            best.advantage[row] += gain_at_row(problem, best, assigned, best.assigned, row)
            best.advantage[row] -= gain_at_row(problem, best, best.assigned, assigned, row)
    for row in range(problem.rows):
        if best.group[row] != row:
            best.advantage[find_root(best.group, row)] += best.advantage[row]
    for row in range(problem.rows):
        # Taking ties lets the alignment drift along plateaus.
        if best.advantage[find_root(best.group, row)] >= 0:
            best.assigned[row] = assigned[row]
    best.gain[0] = gain_of(problem, best.assigned)
