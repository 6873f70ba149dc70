"""Carries out a request about one pair of graphs, and writes the reply."""

from .branching import branch, new_branches
from .climber import Climber, new_climber
from .climbing import hill_climb
from .diving import dive_while_it_helps, new_dive
from .layout import (
    BOUND,
    BOUNDED,
    BRANCH_BUDGET,
    BRANCHED,
    CLIMBED_GAIN,
    DESCRIBE,
    ENOUGH,
    FLOOR,
    GAIN,
    LISTING,
    MASK_CELLS,
    MOST_MATCHES,
    NO_BOUND,
    ONLY_CLIMB,
    REPLY_HEADER,
    ROWS,
    SEED,
    SOLVE,
    STARTS,
    STATUS,
    TASK,
    TOLERANCE,
    TOO_LARGE,
    UNFINISHED,
    UNIT,
)
from .memory import NONE, USED, Ints, allocate, must_give_up
from .problem import QuadraticProblem, fill_problem, mark_pairs, new_problem
from .restrictions import FORBIDDEN, allow_groups
from .search import Schedule, Search, new_search, open_gap, start_search, tighten
from .triples import TripleTable, count_matches, index_gold, read_triples

AT_THE_ROOT = Schedule(
    rounds=150,
    step_factor=1000,
    patience=3,
    horizon=0,
    rounds_per_climb=5,
    first_step=UNIT,
    prunes=True,
)
FOR_A_CERTIFICATE = AT_THE_ROOT._replace(prunes=False)
# With this many rows a round is costly, and diving and branching make better use of the time.
HURRIED_ROWS, HURRIED = 400, AT_THE_ROOT._replace(patience=1, horizon=60)


def align_pair(request: Ints, arena: Ints) -> None:
    """Leave the reply to a request in the arena. `layout` describes both.

    If the arena is too small, its USED cell ends up above its CAPACITY.
    """
    arena[STATUS], arena[BOUND], arena[LISTING] = UNFINISHED, NO_BOUND, NONE
    arena[GAIN] = arena[CLIMBED_GAIN] = 0
    arena[USED] = REPLY_HEADER
    best_columns = allocate(arena, request[ROWS], NONE)
    climbed_columns = allocate(arena, request[ROWS], NONE)
    triples = read_triples(arena, request)
    index = index_gold(arena, triples)
    if must_give_up(arena):
        return
    is_masked = request[MASK_CELLS] > 0
    if not is_masked and count_matches(triples, index) > request[MOST_MATCHES]:
        arena[STATUS] = TOO_LARGE  # known at once, where marking the pairs would take seconds
        return

    pair_at = allocate(arena, triples.rows * triples.columns, FORBIDDEN if is_masked else NONE)
    if must_give_up(arena):
        return
    allow_groups(arena, request, pair_at)
    matches, arcs = mark_pairs(arena, triples, index, pair_at)
    if matches > request[MOST_MATCHES]:
        arena[STATUS] = TOO_LARGE
        return
    problem = new_problem(arena, request, triples, pair_at, arcs)
    fill_problem(arena, triples, index, problem)
    climber = new_climber(arena, problem)
    climbed = allocate(arena, triples.rows, NONE)
    if must_give_up(arena):
        return
    enough = request[ENOUGH]
    if request[TASK] != ONLY_CLIMB:
        solve(request, arena, triples, problem, climber, best_columns)
        if arena[STATUS] != UNFINISHED and triples.graded_count == 0:
            enough = arena[GAIN]  # no further start can pass the optimum
    arena[CLIMBED_GAIN] = hill_climb(
        arena, problem, climber, triples, request[STARTS], request[SEED], enough, climbed
    )
    write_columns(problem, climbed, climbed_columns)


def solve(
    request: Ints,
    arena: Ints,
    triples: TripleTable,
    problem: QuadraticProblem,
    climber: Climber,
    best_columns: Ints,
) -> None:
    """Search for the optimum, and list the problem if the task says so or that is not proven."""
    tolerance, floor = int(request[TOLERANCE]), int(request[FLOOR])
    search = new_search(arena, triples, problem, climber, tolerance, floor)
    branches, dive = new_branches(arena, problem), new_dive(arena, problem)
    if must_give_up(arena):
        return
    start_search(search)
    if request[TASK] != DESCRIBE:
        schedule = HURRIED if problem.rows > HURRIED_ROWS else AT_THE_ROOT
        bound = tighten(search, schedule if request[TASK] == SOLVE else FOR_A_CERTIFICATE)
        if request[TASK] == SOLVE:
            bound = dive_while_it_helps(search, dive, bound)
        arena[BOUND] = bound
        if open_gap(search, bound) < 0:
            arena[STATUS] = BOUNDED
        elif branch(search, branches, bound, request[BRANCH_BUDGET]):
            arena[STATUS] = BRANCHED
        arena[GAIN] = search.best.gain[0]
        write_columns(problem, search.best.assigned, best_columns)
    if request[TASK] != SOLVE or arena[STATUS] == UNFINISHED:
        list_problem(arena, search)


def write_columns(problem: QuadraticProblem, assigned: Ints, columns: Ints) -> None:
    """Turn each row's pair into its column."""
    for row in range(problem.rows):
        columns[row] = NONE if assigned[row] == NONE else problem.column[assigned[row]]


def list_problem(arena: Ints, search: Search) -> None:
    """Write the number of active pairs, the number of their terms, the pairs and the terms.

    A pair is a row, a column and a gain. A term is the places of its two pairs in that list, its
    weight and the first pair's share.
    """
    problem, is_active = search.problem, search.relaxation.is_active
    place = search.picks  # by pair. The search is over, so this table is free.
    start = arena[USED]
    table = allocate(arena, 2 + 3 * search.active_count[0] + 2 * problem.ends, 0)
    if must_give_up(arena):
        return
    arena[LISTING], cell = start, 2
    for pair in range(problem.pairs):
        if is_active[pair]:
            place[pair] = table[0]
            table[cell], table[cell + 1] = problem.row[pair], problem.column[pair]
            table[cell + 2] = problem.gain[pair]
            table[0] += 1
            cell += 3
    for pair in range(problem.pairs):
        for end in range(problem.end_start[pair], problem.end_start[pair + 1]):
            far = problem.other[end]
            if pair < far and is_active[pair] and is_active[far]:
                table[cell], table[cell + 1] = place[pair], place[far]
                table[cell + 2], table[cell + 3] = problem.weight[end], search.relaxation.share[end]
                table[1] += 1
                cell += 4
