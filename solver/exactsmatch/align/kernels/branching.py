"""Depth-first branch and bound, for the gap that the relaxation cannot close."""

from typing import NamedTuple

from .incumbent import worst_breaker
from .layout import PARTIAL_ORDER
from .memory import NONE, STOP, Ints, allocate, fill
from .problem import QuadraticProblem, clash
from .search import FULL_FACTOR, Search, deactivate, open_gap, tighten

ROUNDS_PER_BRANCH = 20
MOST_DEPTH = 10_000
# With more ends than this left, OR-tools does worse than branching on, so the budget is ignored.
MOST_ENDS_TO_HAND_OVER = 50_000


class Branches(NamedTuple):
    """The decisions on the path from the root to the current branch."""

    pair: Ints  # by depth: the pair that is decided on
    active_count: Ints  # by depth: the active pairs before the decision
    forbidden: Ints  # by depth: a pair is first forced, and then forbidden
    row_picks: Ints  # by row: scratch for `branching_pair`


def new_branches(arena: Ints, problem: QuadraticProblem) -> Branches:
    """Allocate an empty path."""
    depth = min(MOST_DEPTH, problem.pairs)
    return Branches(
        pair=allocate(arena, depth, 0),
        active_count=allocate(arena, depth, 0),
        forbidden=allocate(arena, depth, 0),
        row_picks=allocate(arena, problem.rows, 0),
    )


def branching_pair(search: Search, branches: Branches) -> int:
    """A pair that breaks the order, which the bound ignores. Else the most fractional one.

    That is one assigned about half the time, weighted by its value.
    """
    problem, state = search.problem, search.relaxation
    if problem.order.kind == PARTIAL_ORDER:
        for row in range(problem.rows):
            pair = state.rows.matched[row]
            search.best.offered[row] = pair if pair != NONE and state.is_active[pair] else NONE
        breaker = worst_breaker(problem, search.best.offered)
        if breaker != NONE:
            return breaker
    fill(branches.row_picks, problem.rows, 0)
    steps = 0
    for position in range(search.active_count[0]):
        pair = search.active[position]
        branches.row_picks[problem.row[pair]] += search.picks[pair]
        steps = max(steps, branches.row_picks[problem.row[pair]])
    choice, highest = NONE, 0
    for position in range(search.active_count[0]):
        pair = search.active[position]
        doubt = min(search.picks[pair], steps - search.picks[pair]) * state.value[pair]
        if doubt > highest:
            choice, highest = pair, doubt
    return choice


def active_ends(search: Search) -> int:
    """How many ends the active pairs have."""
    start, ends = search.problem.end_start, 0
    for position in range(search.active_count[0]):
        ends += start[search.active[position] + 1] - start[search.active[position]]
    return ends


def reactivate(search: Search, active_count: int) -> None:
    """Backtrack to when `active_count` pairs were active."""
    search.active_count[0] = active_count
    for position in range(active_count):
        search.relaxation.is_active[search.active[position]] = True
        search.picks[search.active[position]] = 0


def decide(search: Search, choice: int, forbidden: int) -> None:
    """Rule out the chosen pair or, to force it, those that clash with it."""
    for position in range(search.active_count[0] - 1, -1, -1):
        pair = search.active[position]
        if pair == choice:
            if forbidden:
                deactivate(search, position)
        elif not forbidden and clash(search.problem, pair, choice):
            deactivate(search, position)


def branch(search: Search, branches: Branches, bound: int, budget: int) -> bool:
    """Whether `budget` branches prove the incumbent. The same pairs are active afterwards."""
    at_root = search.active_count[0]
    depth, proven = 0, False
    endless = budget > 0 and active_ends(search) > MOST_ENDS_TO_HAND_OVER
    while budget > 0 or endless:
        budget -= 1
        if open_gap(search, bound) >= 0:
            choice = branching_pair(search, branches)
            if (
                choice == NONE
                or depth == min(MOST_DEPTH, search.problem.pairs)
                or search.arena[STOP]
            ):
                break
            branches.pair[depth] = choice
            branches.active_count[depth] = search.active_count[0]
            branches.forbidden[depth] = False
            depth += 1
        else:
            while depth > 0 and branches.forbidden[depth - 1]:
                depth -= 1
            if depth == 0:
                proven = True
                break
            branches.forbidden[depth - 1] = True
        reactivate(search, branches.active_count[depth - 1])
        decide(search, branches.pair[depth - 1], branches.forbidden[depth - 1])
        bound = tighten(search, ROUNDS_PER_BRANCH, FULL_FACTOR // 2, pruning=True)
    reactivate(search, at_root)
    return proven
