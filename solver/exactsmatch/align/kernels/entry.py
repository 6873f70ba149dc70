"""The one compiled function, and the layout of what goes in and comes out."""

from .branching import branch, new_branches
from .climbing import hill_climb, new_climber
from .memory import NONE, USED, Ints, abandoned, take, window
from .problem import (
    Index,
    Problem,
    Request,
    count_matches,
    fill_problem,
    index_gold,
    new_problem,
    number_pairs,
)
from .relaxation import start_relaxation
from .search import FULL_PACE, NO_BOUND, Search, new_search, room, tighten

# An order: these cells, then the triples' labels, sources and targets, then the graded gains.
(
    TASK,
    STARTS,  # of hill-climbing; none turns it off
    SEED,
    ENOUGH,  # a gain at which further starts are pointless
    BRANCH_BUDGET,
    ROWS,
    COLUMNS,
    PRED_COUNT,
    COUNT,
    GRADED_COUNT,
    TOLERANCE,
    MOST_MATCHES,
    ORDER_HEADER,
) = range(13)
ONLY_CLIMB, DESCRIBE, SOLVE, CERTIFY = range(4)

# The reply follows the heap's header: these cells, then the column of each row, first in the best
# alignment and then in hill-climbing's.
OUTCOME, BOUND, GAIN, CLIMBED_GAIN, TABLES, REPLY_HEADER = range(3, 9)
UNFINISHED, TOO_LARGE, BOUNDED, BRANCHED = range(4)

ROOT_ROUNDS = 150


def read_order(order: Ints) -> Request:
    count = int(order[COUNT])
    return Request(
        int(order[ROWS]),
        int(order[COLUMNS]),
        int(order[PRED_COUNT]),
        count,
        window(order, ORDER_HEADER, count),
        window(order, ORDER_HEADER + count, count),
        window(order, ORDER_HEADER + 2 * count, count),
        int(order[GRADED_COUNT]),
        window(order, ORDER_HEADER + 3 * count, 3 * order[GRADED_COUNT]),
    )


def write_columns(problem: Problem, held: Ints, columns: Ints) -> None:
    for row in range(problem.rows):
        columns[row] = NONE if held[row] == NONE else problem.column[held[row]]


def describe(heap: Ints, search: Search) -> None:
    """List the living pairs and their terms at TABLES, after the number of each.

    A pair is a row, a column and a gain. A term is two places in that list, a weight and the
    first pair's share.
    """
    problem, alive, place = search.problem, search.relaxation.alive, search.picks
    start = heap[USED]
    table = take(heap, 2 + 3 * search.living_count[0] + 2 * problem.ends, 0)
    if abandoned(heap):
        return
    heap[TABLES], cell = start, 2
    for pair in range(problem.pairs):
        if alive[pair]:
            place[pair] = table[0]
            table[cell], table[cell + 1] = problem.row[pair], problem.column[pair]
            table[cell + 2] = problem.gain[pair]
            table[0] += 1
            cell += 3
    for pair in range(problem.pairs):
        for end in range(problem.end_start[pair], problem.end_start[pair + 1]):
            far = problem.other[end]
            if pair < far and alive[pair] and alive[far]:
                table[cell], table[cell + 1] = place[pair], place[far]
                table[cell + 2], table[cell + 3] = problem.weight[end], search.relaxation.share[end]
                table[1] += 1
                cell += 4


def run(order: Ints, heap: Ints) -> None:
    request = read_order(order)
    heap[OUTCOME], heap[BOUND], heap[TABLES] = UNFINISHED, NO_BOUND, NONE
    heap[GAIN] = heap[CLIMBED_GAIN] = 0
    heap[USED] = REPLY_HEADER
    best_columns = take(heap, request.rows, NONE)
    climbed_columns = take(heap, request.rows, NONE)
    index = Index(take(heap, 2 * request.total + 1, 0), take(heap, request.total, 0))
    cursor = take(heap, 2 * request.total, 0)
    if abandoned(heap):
        return
    index_gold(request, index, cursor)
    matches, arcs = count_matches(request, index)
    if matches + request.graded_count > order[MOST_MATCHES]:
        heap[OUTCOME] = TOO_LARGE
        return

    pair_at = take(heap, request.rows * request.columns, NONE)
    if abandoned(heap):
        return
    problem = new_problem(heap, request, pair_at, number_pairs(request, index, pair_at), arcs)
    fill_problem(heap, request, index, problem)
    climber = new_climber(heap, problem)
    climbed = take(heap, request.rows, NONE)
    if abandoned(heap):
        return
    heap[CLIMBED_GAIN] = hill_climb(
        heap, problem, climber, request, order[STARTS], order[SEED], order[ENOUGH], climbed
    )
    write_columns(problem, climbed, climbed_columns)
    if order[TASK] == ONLY_CLIMB:
        return

    search = new_search(heap, request, problem, climber, int(order[TOLERANCE]))
    branches = new_branches(heap, problem)
    if abandoned(heap):
        return
    start_relaxation(problem, search.relaxation)
    for pair in range(problem.pairs):
        search.living[pair] = pair
    if order[TASK] != DESCRIBE:
        bound = heap[BOUND] = tighten(search, ROOT_ROUNDS, FULL_PACE, order[TASK] == SOLVE)
        if room(search, bound) < 0:
            heap[OUTCOME] = BOUNDED
        elif branch(search, branches, bound, order[BRANCH_BUDGET]):
            heap[OUTCOME] = BRANCHED
        heap[GAIN] = search.best.gain[0]
        write_columns(problem, search.best.held, best_columns)
    if order[TASK] != SOLVE or heap[OUTCOME] == UNFINISHED:
        describe(heap, search)
