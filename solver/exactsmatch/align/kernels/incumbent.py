"""The best alignment so far, improved with the good parts of every other one."""

from typing import NamedTuple

from .memory import NONE, Ints, fill, take
from .problem import Problem, score


class Incumbent(NamedTuple):
    held: Ints  # each row's pair
    gain: Ints  # one cell
    group: Ints  # union-find over the rows where two alignments differ
    advantage: Ints
    claimant: Ints  # by column


def new_incumbent(heap: Ints, problem: Problem) -> Incumbent:
    return Incumbent(
        take(heap, problem.rows, NONE),
        take(heap, 1, 0),
        take(heap, problem.rows, 0),
        take(heap, problem.rows, 0),
        take(heap, problem.columns, NONE),
    )


def leader(group: Ints, row: int) -> int:
    while group[row] != row:
        group[row] = group[group[row]]
        row = group[row]
    return row


def stake(problem: Problem, best: Incumbent, held: Ints, rival: Ints, row: int) -> int:
    """What `held` gains at a row where `rival` differs. Groups the rows that this depends on."""
    pair, group = held[row], best.group
    if pair == NONE:
        return 0
    column = problem.column[pair]
    if best.claimant[column] != NONE:
        group[leader(group, row)] = leader(group, best.claimant[column])
    best.claimant[column] = row
    gain = problem.gain[pair]
    for end in range(problem.end_start[pair], problem.end_start[pair + 1]):
        far = problem.other[end]
        far_row = problem.row[far]
        if held[far_row] != far:
            continue
        if rival[far_row] == far:
            gain += problem.weight[end]
        else:
            gain += problem.weight[end] // 2
            group[leader(group, row)] = leader(group, far_row)
    return gain


def absorb(problem: Problem, best: Incumbent, held: Ints) -> None:
    """Split the differences from `held` into independent groups, and keep the better of each."""
    fill(best.claimant, problem.columns, NONE)
    for row in range(problem.rows):
        best.group[row] = row
        best.advantage[row] = 0
    for row in range(problem.rows):
        if held[row] != best.held[row]:
            best.advantage[row] += stake(problem, best, held, best.held, row)
            best.advantage[row] -= stake(problem, best, best.held, held, row)
    for row in range(problem.rows):
        if best.group[row] != row:
            best.advantage[leader(best.group, row)] += best.advantage[row]
    for row in range(problem.rows):
        # Taking ties lets the alignment drift along plateaus.
        if best.advantage[leader(best.group, row)] >= 0:
            best.held[row] = held[row]
    best.gain[0] = score(problem, best.held)
