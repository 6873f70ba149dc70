"""Subgradient optimisation: lowers the bound, and raises the incumbent, until the two meet."""

from typing import NamedTuple

from .climber import Climber
from .climbing import FEW_ROWS, polish, start_from
from .incumbent import Incumbent, new_incumbent, offer
from .layout import NO_BOUND, NO_ORDER, UNIT
from .memory import NONE, STOP, Ints, allocate
from .problem import QuadraticProblem
from .relaxation import (
    Relaxation,
    add_to_core,
    belongs_in_core,
    check_prices,
    core_size,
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

STEPS_PER_ROUND, MOST_FURTHER_STEPS = 10, 40
# With a floor, pruning bites from the start, and a better alignment seldom helps.
STEPS_PER_ROUND_WITH_FLOOR, FIRST_CLIMB_WITH_FLOOR = 3, 2
LEAST_FACTOR = 10
WIDE_GAP = 40 * UNIT  # beyond this the incumbent is a poor target, and makes the steps too long
MANY_ROWS = 1000
CROWDED_CORE = 100  # pairs for each row


class Schedule(NamedTuple):
    """How `tighten` goes about it. A round is a pass through all active pairs, and some steps."""

    rounds: int
    step_factor: int  # on the step length of Polyak (1969), in thousandths
    patience: int  # rounds without a lower bound before that factor drops
    # It stops if the gap would take more rounds than this to close, and shortens its steps while
    # the gap is wide. 0 for neither.
    horizon: int
    rounds_per_climb: int
    first_step: int  # about how long that will be
    prunes: bool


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
    """Start with every pair active. Equal shares do, but for a floor or a long document."""
    start_relaxation(search.problem, search.relaxation)
    if search.floor or (search.problem.rows > MANY_ROWS and search.problem.order.kind == NO_ORDER):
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


def reactivate(search: Search, active_count: int) -> None:
    """Backtrack to when `active_count` pairs were active, and forget the picks."""
    search.active_count[0] = active_count
    for position in range(active_count):
        search.relaxation.is_active[search.active[position]] = True
        search.picks[search.active[position]] = 0


def most_picks(search: Search) -> int:
    """How often the most picked pair was picked, which is about the number of steps."""
    most = 0
    for position in range(search.active_count[0]):
        most = max(most, search.picks[search.active[position]])
    return most


def prune(search: Search, allowance: int) -> None:
    """Rule out the pairs whose reduced cost is higher. Up to `open_gap`, no better one is lost."""
    for position in range(search.active_count[0] - 1, -1, -1):
        if reduced_cost(search.problem, search.relaxation, search.active[position]) > allowance:
            deactivate(search, position)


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


def steps_in_round(search: Search) -> int:
    """The more a pass through the active pairs costs beside a step, the more steps follow it."""
    if search.floor:
        return STEPS_PER_ROUND_WITH_FLOOR
    core = core_size(search.problem, search.relaxation)
    return STEPS_PER_ROUND + min(MOST_FURTHER_STEPS, search.active_count[0] // (core + 1))


def take_steps(search: Search, bound: int, step_factor: int) -> int:
    """Subgradient steps on the core alone, which prove nothing. Returns the last step's length."""
    problem, state = search.problem, search.relaxation
    if core_size(problem, state) > CROWDED_CORE * problem.rows:  # as it is before there are prices
        bound_from_all(search, 0, reevaluate=False)
    step, steps_per_offer = UNIT, 1 + problem.rows // FEW_ROWS
    for step_number in range(steps_in_round(search)):
        for row in range(problem.rows):
            if state.rows.matched[row] != NONE:
                search.picks[state.rows.matched[row]] += 1
        count = list_disagreements(problem, state)
        if count == 0 or open_gap(search, bound) < 0 or search.arena[STOP]:
            break
        excess = open_gap(search, bound) + search.tolerance
        step = max(1, excess * step_factor // (1000 * count))
        shift_shares(problem, state, count, step)
        bound = solve_assignment(problem, state)
        if (step_number + 1) % steps_per_offer == 0:
            offer(problem, search.best, state.rows.matched)
    return step


def improve_incumbent(search: Search, bound: int, may_climb: bool) -> None:
    """Offer the linear assignment, and then what hill-climbing makes of it if a gap is left."""
    problem, assigned = search.problem, search.relaxation.rows.matched
    offer(problem, search.best, assigned)
    if may_climb and open_gap(search, bound) >= 0:
        start_from(problem, search.climber, assigned)
        polish(search.arena, problem, search.climber, search.triples)
        offer(problem, search.best, search.climber.assigned)


def tighten(search: Search, schedule: Schedule) -> int:
    """Take rounds of steps, and return the lowest bound for the active pairs.

    Without pruning, a bound that proves the incumbent is that of the shares left behind.
    """
    step, step_factor = schedule.first_step, schedule.step_factor
    lowest, stalls, progress = NO_BOUND, 0, 0
    active_when_evaluated = NO_BOUND
    first_climb = FIRST_CLIMB_WITH_FLOOR if search.floor else 0
    for round_number in range(schedule.rounds):
        # Pruning lowers the values of the pairs that are left. The old ones are still bounds.
        active = search.active_count[0]
        reevaluate = active + (0 if search.floor else active // 10) < active_when_evaluated
        if reevaluate:
            active_when_evaluated = active
        bound = bound_from_all(search, min(UNIT // 2, 4 * step), reevaluate)
        improve_incumbent(search, bound, round_number % schedule.rounds_per_climb == first_climb)
        if round_number == 0:
            progress = open_gap(search, bound) // 2
        else:
            progress = (3 * progress + max(0, lowest - bound)) // 4
        stalls = 0 if bound < lowest else stalls + 1
        lowest = min(lowest, bound)
        gap = open_gap(search, lowest if schedule.prunes else bound)
        if gap < 0 or search.arena[STOP]:
            break
        if stalls == schedule.patience:
            stalls, step_factor = 0, step_factor * 7 // 10
        elif gap > WIDE_GAP and schedule.horizon:
            step_factor = step_factor * 93 // 100
        if schedule.prunes:
            prune(search, open_gap(search, bound))
        if step_factor < LEAST_FACTOR or 0 < schedule.horizon * (progress + 1) < gap:
            break
        if not (search.floor and search.active_count[0] < active):
            step = take_steps(search, bound, step_factor)
    return lowest
