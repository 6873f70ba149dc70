"""Depth-first branch and bound, for the gap that the relaxation cannot close."""

from typing import NamedTuple

from .incumbent import worst_breaker
from .layout import PARTIAL_ORDER, UNIT
from .memory import NONE, STOP, Ints, allocate, fill, reserve
from .problem import QuadraticProblem, clash
from .search import Schedule, Search, deactivate, most_picks, open_gap, reactivate, tighten

IN_A_BRANCH = Schedule(
    rounds=15,
    step_factor=700,
    patience=1,
    horizon=10,
    rounds_per_climb=15,
    first_step=UNIT // 16,
    prunes=True,
)
# How far branching on a pair is taken to lower the bound: until it is tried, and at most.
USUAL_DROP, MOST_DROP = UNIT // 10, UNIT // 2
MOST_DEPTH = 10_000
# With more ends than this left, OR-tools does worse than branching on, so the budget is ignored.
MOST_ENDS_TO_HAND_OVER = 50_000


class Branches(NamedTuple):
    """The decisions on the path from the root to the current branch."""

    pair: Ints  # by depth: the pair that is decided on
    active_count: Ints  # by depth: the active pairs before the decision
    forbidden: Ints  # by depth: a pair is first forced, and then forbidden
    bound: Ints  # by depth: the bound before the decision
    drop: Ints  # by pair: its pseudo-cost, which is how far deciding on it has lowered the bound


def new_branches(arena: Ints, problem: QuadraticProblem) -> Branches:
    """Allocate an empty path."""
    depth = min(MOST_DEPTH, problem.pairs)
    return Branches(
        pair=allocate(arena, depth, 0),
        active_count=allocate(arena, depth, 0),
        forbidden=allocate(arena, depth, 0),
        bound=allocate(arena, depth, 0),
        drop=reserve(arena, problem.pairs),
    )


def branching_pair(search: Search, branches: Branches) -> int:
    """A pair that breaks the order, which the bound ignores. Else the most fractional one.

    That is one assigned about half the time, weighted by what deciding on it has brought so far.
    Many such pairs just tie with others, and deciding on those brings nothing.
    """
    problem, state = search.problem, search.relaxation
    if problem.order.kind == PARTIAL_ORDER:
        for row in range(problem.rows):
            pair = state.rows.matched[row]
            search.best.offered[row] = pair if pair != NONE and state.is_active[pair] else NONE
        breaker = worst_breaker(problem, search.best.offered)
        if breaker != NONE:
            return breaker
    steps, choice, highest = most_picks(search), NONE, 0
    for position in range(search.active_count[0]):
        pair = search.active[position]
        doubt = min(search.picks[pair], steps - search.picks[pair]) * branches.drop[pair]
        if search.best.assigned[problem.row[pair]] == pair:  # these make for smaller trees
            doubt *= 2
        if doubt > highest:
            choice, highest = pair, doubt
    return choice if choice != NONE else pair_with_a_rival(search)


def pair_with_a_rival(search: Search) -> int:
    """Where the steps showed no doubt: an assigned pair that clashes with an active one, if any."""
    problem, state = search.problem, search.relaxation
    for position in range(search.active_count[0]):
        rival = search.active[position]
        for pair in (
            state.rows.matched[problem.row[rival]],
            state.columns.matched[problem.column[rival]],
        ):
            if pair != NONE and pair != rival and state.is_active[pair]:
                return pair
    return NONE


def active_ends(search: Search) -> int:
    """How many ends the active pairs have."""
    start, ends = search.problem.end_start, 0
    for position in range(search.active_count[0]):
        ends += start[search.active[position] + 1] - start[search.active[position]]
    return ends


def decide(search: Search, choice: int, forbidden: int) -> None:
    """Rule out the chosen pair or, to force it, those that clash with it."""
    for position in range(search.active_count[0] - 1, -1, -1):
        pair = search.active[position]
        if pair == choice:
            if forbidden:
                deactivate(search, position)
        elif not forbidden and clash(search.problem, pair, choice):
            deactivate(search, position)


def note_drop(search: Search, branches: Branches, depth: int, bound: int) -> None:
    """Take the `bound` after a decision into its pair's pseudo-cost."""
    drop, pair = max(0, branches.bound[depth] - bound), branches.pair[depth]
    if open_gap(search, bound) < 0:  # the steps ended early, and would have gone further
        drop *= 2
    branches.drop[pair] = (branches.drop[pair] + min(drop, MOST_DROP)) // 2 + 1


def branch(search: Search, branches: Branches, bound: int, budget: int) -> bool:
    """Whether `budget` branches prove the incumbent. The same pairs are active afterwards."""
    at_root = search.active_count[0]
    depth, proven = 0, False
    endless = budget > 0 and active_ends(search) > MOST_ENDS_TO_HAND_OVER
    fill(branches.drop, search.problem.pairs, USUAL_DROP)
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
            branches.pair[depth], branches.bound[depth] = choice, bound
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
        bound = tighten(search, IN_A_BRANCH)
        note_drop(search, branches, depth - 1, bound)
    reactivate(search, at_root)
    return proven
