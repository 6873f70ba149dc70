"""Hill-climbing after Cai and Knight (2013): the best move or swap, until none gains."""

from typing import NamedTuple

from .layout import NO_BOUND
from .memory import NONE, STOP, Ints, allocate, copy, fill
from .problem import QuadraticProblem, gain_of
from .triples import TripleTable

MODULUS = (1 << 31) - 1  # of Park and Miller's random number generator


class Climber(NamedTuple):
    """An assignment, with what it takes to find its best neighbour quickly."""

    assigned: Ints  # by row: its pair, or NONE
    column: Ints  # by row: its column. A swap can give it one with which it forms no pair.
    row_of: Ints  # by column: its row, or NONE
    support: Ints  # by pair: what it would gain beside the assigned pairs
    ceiling: Ints  # by row: no pair of the row has more support


def new_climber(arena: Ints, problem: QuadraticProblem) -> Climber:
    """Allocate a climber. Each start clears it."""
    return Climber(
        assigned=allocate(arena, problem.rows, NONE),
        column=allocate(arena, problem.rows, NONE),
        row_of=allocate(arena, problem.columns, NONE),
        support=allocate(arena, problem.pairs, 0),
        ceiling=allocate(arena, problem.rows, 0),
    )


def clear(problem: QuadraticProblem, climber: Climber) -> None:
    """Make the assignment empty."""
    fill(climber.assigned, problem.rows, NONE)
    fill(climber.column, problem.rows, NONE)
    fill(climber.row_of, problem.columns, NONE)
    fill(climber.ceiling, problem.rows, NO_BOUND)
    copy(problem.gain, climber.support, problem.pairs)


def update_support(problem: QuadraticProblem, climber: Climber, pair: int, sign: int) -> None:
    """Add a pair's terms to the support of the pairs at their far ends, or with -1 remove them."""
    if pair != NONE:
        for end in range(problem.end_start[pair], problem.end_start[pair + 1]):
            far = problem.other[end]
            climber.support[far] += sign * problem.weight[end]
            row = problem.row[far]
            climber.ceiling[row] = max(climber.ceiling[row], climber.support[far])


def pair_of(problem: QuadraticProblem, row: int, column: int) -> int:
    """The pair of a row and a column. NONE if either is NONE, or if they can gain nothing."""
    return (
        NONE if row == NONE or column == NONE else problem.pair_at[row * problem.columns + column]
    )


def set_column(problem: QuadraticProblem, climber: Climber, row: int, column: int) -> None:
    """Set the column of one row, either of which may be NONE, and update the support."""
    if row != NONE:
        update_support(problem, climber, climber.assigned[row], -1)
        climber.column[row] = column
        climber.assigned[row] = pair_of(problem, row, column)
        update_support(problem, climber, climber.assigned[row], 1)
    if column != NONE:
        climber.row_of[column] = row


def move_or_swap(problem: QuadraticProblem, climber: Climber, row: int, column: int) -> None:
    """Give `row` the `column`. The row that had it gets this row's old one."""
    set_column(problem, climber, climber.row_of[column], climber.column[row])
    set_column(problem, climber, row, column)


def support_of(climber: Climber, pair: int) -> int:
    """A pair's support, or 0 for NONE."""
    return 0 if pair == NONE else climber.support[pair]


def term_weight(problem: QuadraticProblem, pair: int, far: int) -> int:
    """The weight of the term between two pairs, by binary search. 0 if there is none."""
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


def best_step(problem: QuadraticProblem, climber: Climber, triples: TripleTable) -> tuple[int, int]:
    """The row and column of the move or swap that gains most, if any gains."""
    best, best_row, best_column = 0, NONE, NONE
    for row in range(problem.rows):
        own = support_of(climber, climber.assigned[row])
        # One of a swap's two rows brings at least half of its gain.
        if 2 * (climber.ceiling[row] - own) <= best:
            continue
        ceiling = 0
        for pair in range(problem.row_start[row], problem.row_start[row + 1]):
            ceiling = max(ceiling, climber.support[pair])
            gain = climber.support[pair] - own
            if 2 * gain > best:
                rival = climber.row_of[problem.column[pair]]
                if rival != NONE:
                    gain += support_of(climber, pair_of(problem, rival, climber.column[row]))
                    gain -= support_of(climber, climber.assigned[rival])
                if gain > best:
                    best, best_row, best_column = gain, row, problem.column[pair]
        climber.ceiling[row] = ceiling
    # When two neighbours swap, the arcs between them are miscounted above, and never too high.
    for triple in range(triples.pred_count):
        row, rival = triples.source[triple], triples.target[triple]
        if row == rival or climber.column[row] == NONE or climber.column[rival] == NONE:
            continue
        old, rival_old = climber.assigned[row], climber.assigned[rival]
        new = pair_of(problem, row, climber.column[rival])
        rival_new = pair_of(problem, rival, climber.column[row])
        gain = support_of(climber, new) + support_of(climber, rival_new)
        gain += term_weight(problem, new, rival_new) + term_weight(problem, old, rival_old)
        gain -= support_of(climber, old) + support_of(climber, rival_old)
        if gain > best:
            best, best_row, best_column = gain, row, climber.column[rival]
    return best_row, best_column


def climb(arena: Ints, problem: QuadraticProblem, climber: Climber, triples: TripleTable) -> None:
    """Take the best step until none gains."""
    while not arena[STOP]:
        row, column = best_step(problem, climber, triples)
        if row == NONE:
            return
        move_or_swap(problem, climber, row, column)


def start_from(problem: QuadraticProblem, climber: Climber, assigned: Ints) -> None:
    """Set the assignment to `assigned`, which has each row's pair."""
    clear(problem, climber)
    for row in range(problem.rows):
        if assigned[row] != NONE:
            move_or_swap(problem, climber, row, problem.column[assigned[row]])


def start_from_concepts(problem: QuadraticProblem, climber: Climber, triples: TripleTable) -> None:
    """Give each row the first free column with its concept, which triple number `row` holds."""
    rows = min(problem.rows, triples.pred_count)
    columns = min(problem.columns, triples.total - triples.pred_count)
    for row in range(rows):
        for column in range(columns):
            alike = triples.label[row] == triples.label[triples.pred_count + column]
            if alike and climber.row_of[column] == NONE:
                move_or_swap(problem, climber, row, column)
                break


def fill_at_random(problem: QuadraticProblem, climber: Climber, state: int) -> int:
    """Give each row without a column a random free one. Returns the generator's next `state`."""
    for row in range(problem.rows):
        if climber.column[row] != NONE:
            continue
        first, last = problem.row_start[row], problem.row_start[row + 1]
        free = 0
        for pair in range(first, last):
            free += climber.row_of[problem.column[pair]] == NONE
        state = state * 48271 % MODULUS
        skip = state * free // MODULUS
        for pair in range(first, last):
            skip -= climber.row_of[problem.column[pair]] == NONE
            if skip < 0:
                move_or_swap(problem, climber, row, problem.column[pair])
                break
    return state


def hill_climb(
    arena: Ints,
    problem: QuadraticProblem,
    climber: Climber,
    triples: TripleTable,
    starts: int,
    seed: int,
    enough: int,
    best: Ints,
) -> int:
    """Climb from the concepts and then from random starts, until one gains `enough`.

    Leaves the best assignment in `best`, as each row's pair, and returns its gain.
    """
    # The size goes into the state so that the pairs of a corpus do not share their luck.
    state = (seed % MODULUS * 1103515245 + problem.pairs * 2654435761) % (MODULUS - 1) + 1
    record = 0
    for start in range(starts):
        clear(problem, climber)
        if start == 0:
            start_from_concepts(problem, climber, triples)
        state = fill_at_random(problem, climber, state)
        climb(arena, problem, climber, triples)
        gain = gain_of(problem, climber.assigned)
        if gain > record:
            record = gain
            copy(climber.assigned, best, problem.rows)
        if record >= enough or arena[STOP]:
            break
    return record
