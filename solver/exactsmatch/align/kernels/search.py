"""Lowers the relaxation's bound, and raises the incumbent, until the two meet."""

from typing import NamedTuple

from .climbing import Climber, climb, start_from
from .incumbent import Incumbent, absorb, new_incumbent
from .memory import NONE, STOP, Ints, take
from .problem import UNIT, Problem, Request
from .relaxation import (
    Relaxation,
    appraise,
    assign,
    check_prices,
    list_disagreements,
    new_relaxation,
    put_all_to_sleep,
    release,
    shift_shares,
    slack,
    wake,
    worth_waking,
)

NO_BOUND = (1 << 31) - 1
STEPS_PER_ROUND = 10
ROUNDS_PER_CLIMB = 5
FULL_PACE = 1000  # Polyak's step length, in thousandths
SLOWEST_PACE = 10
PATIENCE = 3  # rounds without a lower bound before the pace drops


class Search(NamedTuple):
    heap: Ints
    request: Request
    problem: Problem
    relaxation: Relaxation
    climber: Climber
    best: Incumbent
    tolerance: int  # the least gain that counts as an improvement
    living: Ints  # the pairs alive, then the dead ones, latest first
    living_count: Ints  # one cell
    picks: Ints  # by pair: how often the assignment took it


def new_search(
    heap: Ints, request: Request, problem: Problem, climber: Climber, tolerance: int
) -> Search:
    return Search(
        heap,
        request,
        problem,
        new_relaxation(heap, problem),
        climber,
        new_incumbent(heap, problem),
        tolerance,
        take(heap, problem.pairs, 0),
        take(heap, 1, problem.pairs),
        take(heap, problem.pairs, 0),
    )


def room(search: Search, bound: int) -> int:
    """How far `bound` can drop and still allow a better alignment. Below zero is a proof."""
    return bound - search.best.gain[0] - search.tolerance


def kill(search: Search, position: int) -> None:
    last = search.living_count[0] - 1
    pair = search.living[position]
    search.relaxation.alive[pair] = False
    search.living[position], search.living[last] = search.living[last], pair
    search.living_count[0] = last


def prune(search: Search, bound: int) -> bool:
    """Kill the pairs that no better alignment can hold. Returns whether there were any."""
    before, allowance = search.living_count[0], room(search, bound)
    for position in range(before - 1, -1, -1):
        if slack(search.problem, search.relaxation, search.living[position]) > allowance:
            kill(search, position)
    return search.living_count[0] < before


def true_bound(search: Search, margin: int, reappraise: bool) -> int:
    """Assign among all living pairs, and leave awake some with a slack within `margin`."""
    problem, state = search.problem, search.relaxation
    put_all_to_sleep(problem, state)
    for row in range(problem.rows):
        if state.rows.held[row] != NONE and not state.alive[state.rows.held[row]]:
            release(problem, state, row)
    for position in range(search.living_count[0]):
        pair = search.living[position]
        if reappraise:
            appraise(problem, state, pair)
        check_prices(problem, state, pair)
        if worth_waking(problem, state, pair, margin):
            wake(problem, state, pair)
        if search.heap[STOP]:
            return NO_BOUND
    while True:
        bound = assign(problem, state)
        if search.heap[STOP]:
            return NO_BOUND
        covered = True
        for position in range(search.living_count[0]):
            pair = search.living[position]
            if not state.awake[pair] and slack(problem, state, pair) < 0:
                wake(problem, state, pair)
                release(problem, state, problem.row[pair])
                covered = False
        if covered:
            return bound


def take_steps(search: Search, bound: int, pace: int) -> int:
    """Subgradient steps among the pairs awake, which prove nothing. Returns the last length."""
    problem, state = search.problem, search.relaxation
    step = UNIT
    for _ in range(STEPS_PER_ROUND):
        for row in range(problem.rows):
            if state.rows.held[row] != NONE:
                search.picks[state.rows.held[row]] += 1
        count = list_disagreements(problem, state)
        if count == 0 or room(search, bound) < 0 or search.heap[STOP]:
            break
        step = max(1, (bound - search.best.gain[0]) * pace // (FULL_PACE * count))
        shift_shares(problem, state, count, step)
        bound = assign(problem, state)
        absorb(problem, search.best, state.rows.held)
    return step


def tighten(search: Search, rounds: int, pace: int, pruning: bool) -> int:
    """The lowest bound found for the living pairs.

    Without `pruning`, a bound that proves the incumbent is that of the shares left behind.
    """
    problem, state = search.problem, search.relaxation
    lowest, stalls, step, reappraise = NO_BOUND, 0, UNIT, True
    for round_number in range(rounds):
        bound = true_bound(search, min(UNIT // 2, 4 * step), reappraise)
        absorb(problem, search.best, state.rows.held)
        if round_number % ROUNDS_PER_CLIMB == 0 and room(search, bound) >= 0:
            start_from(problem, search.climber, state.rows.held)
            climb(search.heap, problem, search.climber, search.request)
            absorb(problem, search.best, search.climber.held)
        stalls = 0 if bound < lowest else stalls + 1
        lowest = min(lowest, bound)
        if room(search, lowest if pruning else bound) < 0 or search.heap[STOP]:
            break
        if stalls == PATIENCE:
            stalls, pace = 0, pace * 7 // 10
            if pace < SLOWEST_PACE:
                break
        reappraise = pruning and prune(search, bound)
        step = take_steps(search, bound, pace)
    return lowest
