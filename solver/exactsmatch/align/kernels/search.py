"""Subgradient optimisation: lowers the bound, and raises the incumbent, until the two meet."""

from typing import NamedTuple

from .climber import Climber
from .climbing import climb, start_from
from .incumbent import Incumbent, new_incumbent, offer
from .layout import NO_BOUND, UNIT
from .memory import NONE, STOP, Ints, allocate
from .problem import QuadraticProblem
from .relaxation import (
    Relaxation,
    add_to_core,
    belongs_in_core,
    check_prices,
    empty_core,
    evaluate,
    favour_unlikely_pairs,
    list_disagreements,
    new_relaxation,
    reduced_cost,
    shift_shares,
    solve_assignment,
    start_relaxation,
    unmatch,
)
from .triples import TripleTable

STEPS_PER_ROUND = 10
ROUNDS_PER_CLIMB = 5
# With a floor, pruning bites from the start, and a better alignment seldom helps.
STEPS_PER_ROUND_WITH_FLOOR, FIRST_CLIMB_WITH_FLOOR = 3, 2
# The factor on the step length of Polyak (1969), in thousandths.
FULL_FACTOR, LEAST_FACTOR = 1000, 10
PATIENCE = 3  # rounds without a lower bound before that factor drops


class Search(NamedTuple):
    """All that the search for one pair of graphs works on."""

    arena: Ints
    triples: TripleTable
    problem: QuadraticProblem
    relaxation: Relaxation
    climber: Climber
    best: Incumbent
    tolerance: int  # the least gain that counts as an improvement
    floor: int  # the least gain that is of any use
    active: Ints  # the active pairs, and then the others, the last to be deactivated first
    active_count: Ints  # one cell
    picks: Ints  # by pair: how often the linear assignment took it


def new_search(
    arena: Ints,
    triples: TripleTable,
    problem: QuadraticProblem,
    climber: Climber,
    tolerance: int,
    floor: int,
) -> Search:
    """Allocate a search, for `start_search` to start."""
    return Search(
        arena=arena,
        triples=triples,
        problem=problem,
        relaxation=new_relaxation(arena, problem),
        climber=climber,
        best=new_incumbent(arena, problem),
        tolerance=tolerance,
        floor=floor,
        active=allocate(arena, problem.pairs, 0),
        active_count=allocate(arena, 1, problem.pairs),
        picks=allocate(arena, problem.pairs, 0),
    )


def start_search(search: Search) -> None:
    """Start with every pair active. The shares are equal unless there is a floor to get below."""
    start_relaxation(search.problem, search.relaxation)
    if search.floor:
        favour_unlikely_pairs(search.problem, search.relaxation)
    for pair in range(search.problem.pairs):
        search.active[pair] = pair


def open_gap(search: Search, bound: int) -> int:
    """How far `bound` can drop and still allow a better alignment. Below zero is a proof."""
    return bound - max(search.best.gain[0] + search.tolerance, search.floor)


def deactivate(search: Search, position: int) -> None:
    """Rule out the pair at this position among the active ones."""
    last = search.active_count[0] - 1
    pair = search.active[position]
    search.relaxation.is_active[pair] = False
    search.active[position], search.active[last] = search.active[last], pair
    search.active_count[0] = last


def prune(search: Search, bound: int) -> bool:
    """Reduced-cost fixing: rule out the pairs that no better alignment has. True if any were."""
    before, allowance = search.active_count[0], open_gap(search, bound)
    for position in range(before - 1, -1, -1):
        if reduced_cost(search.problem, search.relaxation, search.active[position]) > allowance:
            deactivate(search, position)
    return search.active_count[0] < before


def bound_from_all(search: Search, margin: int, reevaluate: bool) -> int:
    """The bound from all active pairs, or NO_BOUND if the search is stopped.

    This builds a new core, of pairs with a reduced cost within `margin`. With `reevaluate`, the
    pairs' values are worked out anew first.
    """
    problem, state = search.problem, search.relaxation
    empty_core(problem, state)
    for row in range(problem.rows):
        if state.rows.matched[row] != NONE and not state.is_active[state.rows.matched[row]]:
            unmatch(problem, state, row)
    for position in range(search.active_count[0]):
        pair = search.active[position]
        if reevaluate:
            evaluate(problem, state, pair)
        check_prices(problem, state, pair)
        if belongs_in_core(problem, state, pair, margin):
            add_to_core(problem, state, pair)
        if search.arena[STOP]:
            return NO_BOUND
    while True:
        bound = solve_assignment(problem, state)
        if search.arena[STOP]:
            return NO_BOUND
        covered = True
        for position in range(search.active_count[0]):
            pair = search.active[position]
            if not state.in_core[pair] and reduced_cost(problem, state, pair) < 0:
                add_to_core(problem, state, pair)
                unmatch(problem, state, problem.row[pair])
                covered = False
        if covered:
            return bound


def take_steps(search: Search, bound: int, step_factor: int) -> int:
    """Subgradient steps on the core alone, which prove nothing. Returns the last step's length."""
    problem, state = search.problem, search.relaxation
    step = UNIT
    for _ in range(STEPS_PER_ROUND_WITH_FLOOR if search.floor else STEPS_PER_ROUND):
        for row in range(problem.rows):
            if state.rows.matched[row] != NONE:
                search.picks[state.rows.matched[row]] += 1
        count = list_disagreements(problem, state)
        if count == 0 or open_gap(search, bound) < 0 or search.arena[STOP]:
            break
        excess = open_gap(search, bound) + search.tolerance
        step = max(1, excess * step_factor // (FULL_FACTOR * count))
        shift_shares(problem, state, count, step)
        bound = solve_assignment(problem, state)
        offer(problem, search.best, state.rows.matched)
    return step


def tighten(search: Search, rounds: int, step_factor: int, pruning: bool) -> int:
    """Take up to `rounds` rounds of steps, and return the lowest bound for the active pairs.

    Without `pruning`, a bound that proves the incumbent is that of the shares left behind.
    """
    problem, state = search.problem, search.relaxation
    lowest, stalls, step, reevaluate = NO_BOUND, 0, UNIT, True
    first_climb = FIRST_CLIMB_WITH_FLOOR if search.floor else 0
    for round_number in range(rounds):
        bound = bound_from_all(search, min(UNIT // 2, 4 * step), reevaluate)
        offer(problem, search.best, state.rows.matched)
        if round_number % ROUNDS_PER_CLIMB == first_climb and open_gap(search, bound) >= 0:
            start_from(problem, search.climber, state.rows.matched)
            climb(search.arena, problem, search.climber, search.triples)
            offer(problem, search.best, search.climber.assigned)
        stalls = 0 if bound < lowest else stalls + 1
        lowest = min(lowest, bound)
        if open_gap(search, lowest if pruning else bound) < 0 or search.arena[STOP]:
            break
        if stalls == PATIENCE:
            stalls, step_factor = 0, step_factor * 7 // 10
            if step_factor < LEAST_FACTOR:
                break
        reevaluate = pruning and prune(search, bound)
        if not (search.floor and reevaluate):
            step = take_steps(search, bound, step_factor)
    return lowest
