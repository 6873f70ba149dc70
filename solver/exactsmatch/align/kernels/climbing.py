"""Hill-climbing after Cai and Knight (2013): the best move or swap, until none gains."""

from typing import NamedTuple

from .memory import NONE, STOP, Ints, copy, fill, take
from .problem import Problem, Request, score

MODULUS = (1 << 31) - 1  # of Park and Miller's generator


class Climber(NamedTuple):
    held: Ints  # each row's pair
    column: Ints  # each row's column, which a swap can leave without a pair
    holder: Ints  # each column's row
    support: Ints  # what each pair would gain beside the pairs held
    ceiling: Ints  # no pair of the row has more support


def new_climber(heap: Ints, problem: Problem) -> Climber:
    return Climber(
        take(heap, problem.rows, NONE),
        take(heap, problem.rows, NONE),
        take(heap, problem.columns, NONE),
        take(heap, problem.pairs, 0),
        take(heap, problem.rows, 0),
    )


def clear(problem: Problem, climber: Climber) -> None:
    fill(climber.held, problem.rows, NONE)
    fill(climber.column, problem.rows, NONE)
    fill(climber.holder, problem.columns, NONE)
    fill(climber.ceiling, problem.rows, MODULUS)
    copy(problem.gain, climber.support, problem.pairs)


def lend_support(problem: Problem, climber: Climber, pair: int, sign: int) -> None:
    if pair != NONE:
        for end in range(problem.end_start[pair], problem.end_start[pair + 1]):
            far = problem.other[end]
            climber.support[far] += sign * problem.weight[end]
            row = problem.row[far]
            climber.ceiling[row] = max(climber.ceiling[row], climber.support[far])


def pair_of(problem: Problem, row: int, column: int) -> int:
    return (
        NONE if row == NONE or column == NONE else problem.pair_at[row * problem.columns + column]
    )


def put(problem: Problem, climber: Climber, row: int, column: int) -> None:
    if row != NONE:
        lend_support(problem, climber, climber.held[row], -1)
        climber.column[row] = column
        climber.held[row] = pair_of(problem, row, column)
        lend_support(problem, climber, climber.held[row], 1)
    if column != NONE:
        climber.holder[column] = row


def place(problem: Problem, climber: Climber, row: int, column: int) -> None:
    """Give `row` the `column`. The row that had it gets this row's old one."""
    put(problem, climber, climber.holder[column], climber.column[row])
    put(problem, climber, row, column)


def support_of(climber: Climber, pair: int) -> int:
    return 0 if pair == NONE else climber.support[pair]


def term_weight(problem: Problem, pair: int, far: int) -> int:
    if pair == NONE or far == NONE:
        return 0
    low, high = problem.end_start[pair], problem.end_start[pair + 1]
    while low < high:
        middle = (low + high) // 2
        if problem.other[middle] == far:
            return problem.weight[middle]
        if problem.other[middle] < far:
            low = middle + 1
        else:
            high = middle
    return 0


def best_step(problem: Problem, climber: Climber, request: Request) -> tuple[int, int]:
    """The row and column of the move or swap that gains most, if any gains."""
    best, best_row, best_column = 0, NONE, NONE
    for row in range(problem.rows):
        own = support_of(climber, climber.held[row])
        # One of a swap's two rows brings at least half of its gain.
        if 2 * (climber.ceiling[row] - own) <= best:
            continue
        ceiling = 0
        for pair in range(problem.row_start[row], problem.row_start[row + 1]):
            ceiling = max(ceiling, climber.support[pair])
            gain = climber.support[pair] - own
            if 2 * gain > best:
                rival = climber.holder[problem.column[pair]]
                if rival != NONE:
                    gain += support_of(climber, pair_of(problem, rival, climber.column[row]))
                    gain -= support_of(climber, climber.held[rival])
                if gain > best:
                    best, best_row, best_column = gain, row, problem.column[pair]
        climber.ceiling[row] = ceiling
    # When two neighbours swap, the arcs between them are miscounted above, and never too high.
    for triple in range(request.pred_count):
        row, rival = request.source[triple], request.target[triple]
        if row == rival or climber.column[row] == NONE or climber.column[rival] == NONE:
            continue
        old, rival_old = climber.held[row], climber.held[rival]
        new = pair_of(problem, row, climber.column[rival])
        rival_new = pair_of(problem, rival, climber.column[row])
        gain = support_of(climber, new) + support_of(climber, rival_new)
        gain += term_weight(problem, new, rival_new) + term_weight(problem, old, rival_old)
        gain -= support_of(climber, old) + support_of(climber, rival_old)
        if gain > best:
            best, best_row, best_column = gain, row, climber.column[rival]
    return best_row, best_column


def climb(heap: Ints, problem: Problem, climber: Climber, request: Request) -> None:
    while not heap[STOP]:
        row, column = best_step(problem, climber, request)
        if row == NONE:
            return
        place(problem, climber, row, column)


def start_from(problem: Problem, climber: Climber, held: Ints) -> None:
    clear(problem, climber)
    for row in range(problem.rows):
        if held[row] != NONE:
            place(problem, climber, row, problem.column[held[row]])


def start_from_concepts(problem: Problem, climber: Climber, request: Request) -> None:
    """Give each row the first free column with its concept: the label of its first triple."""
    rows = min(problem.rows, request.pred_count)
    columns = min(problem.columns, request.total - request.pred_count)
    for row in range(rows):
        for column in range(columns):
            alike = request.label[row] == request.label[request.pred_count + column]
            if alike and climber.holder[column] == NONE:
                place(problem, climber, row, column)
                break


def fill_at_random(problem: Problem, climber: Climber, state: int) -> int:
    """Give each row without a column a free one that could gain something."""
    for row in range(problem.rows):
        if climber.column[row] != NONE:
            continue
        first, last = problem.row_start[row], problem.row_start[row + 1]
        free = 0
        for pair in range(first, last):
            free += climber.holder[problem.column[pair]] == NONE
        state = state * 48271 % MODULUS
        skip = state * free // MODULUS
        for pair in range(first, last):
            skip -= climber.holder[problem.column[pair]] == NONE
            if skip < 0:
                place(problem, climber, row, problem.column[pair])
                break
    return state


def hill_climb(
    heap: Ints,
    problem: Problem,
    climber: Climber,
    request: Request,
    starts: int,
    seed: int,
    enough: int,
    best: Ints,
) -> int:
    """Leave the best alignment of all starts in `best`, and return its gain."""
    # The size goes into the state so that the pairs of a corpus do not share their luck.
    state = (seed % MODULUS * 1103515245 + problem.pairs * 2654435761) % (MODULUS - 1) + 1
    record = 0
    for start in range(starts):
        clear(problem, climber)
        if start == 0:
            start_from_concepts(problem, climber, request)
        state = fill_at_random(problem, climber, state)
        climb(heap, problem, climber, request)
        gain = score(problem, climber.held)
        if gain > record:
            record = gain
            copy(climber.held, best, problem.rows)
        if record >= enough or heap[STOP]:
            break
    return record
