"""Depth-first branch and bound, for the gap that the relaxation cannot close."""

from typing import NamedTuple

from .memory import NONE, STOP, Ints, fill, take
from .problem import Problem
from .search import FULL_PACE, Search, kill, room, tighten

ROUNDS_PER_BRANCH = 20
MOST_DEPTH = 10_000
# With more ends than this left, OR-tools does worse than branching on, so the budget is ignored.
MOST_ENDS_TO_HAND_OVER = 50_000


class Branches(NamedTuple):
    """The open decisions, by depth."""

    pair: Ints
    living_count: Ints  # before the decision
    forbidden: Ints  # the pair is first forced, then forbidden
    row_picks: Ints


def new_branches(heap: Ints, problem: Problem) -> Branches:
    depth = min(MOST_DEPTH, problem.pairs)
    return Branches(
        take(heap, depth, 0),
        take(heap, depth, 0),
        take(heap, depth, 0),
        take(heap, problem.rows, 0),
    )


def most_doubtful(search: Search, branches: Branches) -> int:
    """The pair of most worth among those that the assignment took about half the time."""
    problem = search.problem
    fill(branches.row_picks, problem.rows, 0)
    steps = 0
    for position in range(search.living_count[0]):
        pair = search.living[position]
        branches.row_picks[problem.row[pair]] += search.picks[pair]
        steps = max(steps, branches.row_picks[problem.row[pair]])
    choice, highest = NONE, 0
    for position in range(search.living_count[0]):
        pair = search.living[position]
        doubt = min(search.picks[pair], steps - search.picks[pair]) * search.relaxation.worth[pair]
        if doubt > highest:
            choice, highest = pair, doubt
    return choice


def living_ends(search: Search) -> int:
    start, ends = search.problem.end_start, 0
    for position in range(search.living_count[0]):
        ends += start[search.living[position] + 1] - start[search.living[position]]
    return ends


def revive(search: Search, living_count: int) -> None:
    search.living_count[0] = living_count
    for position in range(living_count):
        search.relaxation.alive[search.living[position]] = True
        search.picks[search.living[position]] = 0


def decide(search: Search, choice: int, forbidden: int) -> None:
    """Kill the chosen pair or, to force it, the others in its row and column."""
    row, column = search.problem.row, search.problem.column
    for position in range(search.living_count[0] - 1, -1, -1):
        pair = search.living[position]
        if pair == choice:
            if forbidden:
                kill(search, position)
        elif not forbidden and (row[pair] == row[choice] or column[pair] == column[choice]):
            kill(search, position)


def branch(search: Search, branches: Branches, bound: int, budget: int) -> bool:
    """Whether `budget` branches prove the incumbent. Leaves alive the pairs that it found alive."""
    at_root = search.living_count[0]
    depth, proven = 0, False
    endless = budget > 0 and living_ends(search) > MOST_ENDS_TO_HAND_OVER
    while budget > 0 or endless:
        budget -= 1
        if room(search, bound) >= 0:
            choice = most_doubtful(search, branches)
            if (
                choice == NONE
                or depth == min(MOST_DEPTH, search.problem.pairs)
                or search.heap[STOP]
            ):
                break
            branches.pair[depth] = choice
            branches.living_count[depth] = search.living_count[0]
            branches.forbidden[depth] = False
            depth += 1
        else:
            while depth > 0 and branches.forbidden[depth - 1]:
                depth -= 1
            if depth == 0:
                proven = True
                break
            branches.forbidden[depth - 1] = True
        revive(search, branches.living_count[depth - 1])
        decide(search, branches.pair[depth - 1], branches.forbidden[depth - 1])
        bound = tighten(search, ROUNDS_PER_BRANCH, FULL_PACE // 2, True)
    revive(search, at_root)
    return proven
