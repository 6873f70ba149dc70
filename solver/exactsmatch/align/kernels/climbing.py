"""Hill-climbing after Cai and Knight (2013): the best move or swap, until none gains."""

from .climber import Climber, clear, gain_by_insertion, pair_of, support_of, take, term_weight
from .layout import NO_ORDER
from .memory import NONE, STOP, Ints, copy
from .problem import QuadraticProblem, gain_of, settle_stand_ins
from .triples import TripleTable

MODULUS = (1 << 31) - 1  # of Park and Miller's random number generator
FEW_ROWS = 100


def best_in_row(
    problem: QuadraticProblem, climber: Climber, row: int, best: int
) -> tuple[int, int]:
    """The gain and the column of a row's best move or swap, or NONE if none gains over `best`."""
    own, best_column = support_of(climber, climber.assigned[row]), NONE
    # One of a swap's two rows brings at least half of its gain.
    if 2 * (climber.ceiling[row] - own) <= best:
        return best, NONE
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
                best, best_column = gain, problem.column[pair]
    climber.ceiling[row] = ceiling
    return best, best_column


def best_step(problem: QuadraticProblem, climber: Climber, triples: TripleTable) -> tuple[int, int]:
    """The row and column of the move or swap that gains most, if any gains."""
    best, best_row, best_column = 0, NONE, NONE
    for row in range(problem.real_rows):
        best, column = best_in_row(problem, climber, row, best)
        if column != NONE:
            best_row, best_column = row, column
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


def best_insertion(problem: QuadraticProblem, climber: Climber) -> tuple[int, int]:
    """The same under an order, which hardly any swap keeps."""
    best, best_row, best_column = 0, NONE, NONE
    for pair in range(problem.pairs):
        row = problem.row[pair]
        if climber.support[pair] - support_of(climber, climber.assigned[row]) > best:
            gain = gain_by_insertion(problem, climber, pair)
            if gain > best:
                best, best_row, best_column = gain, row, problem.column[pair]
    return best_row, best_column


def climb(arena: Ints, problem: QuadraticProblem, climber: Climber, triples: TripleTable) -> None:
    """Take the best step until none gains."""
    while not arena[STOP]:
        if problem.order.kind == NO_ORDER:
            row, column = best_step(problem, climber, triples)
        else:
            row, column = best_insertion(problem, climber)
        if row == NONE:
            break
        take(problem, climber, row, column)
    settle_stand_ins(problem, climber.assigned)


def polish(arena: Ints, problem: QuadraticProblem, climber: Climber, triples: TripleTable) -> None:
    """Climb, but on a large problem first take each row's best step as it is found.

    Looking for the best step of all takes a pass through every row.
    """
    is_rising = problem.order.kind == NO_ORDER and problem.rows > FEW_ROWS
    while is_rising and not arena[STOP]:
        is_rising = False
        for row in range(problem.real_rows):
            _, column = best_in_row(problem, climber, row, 0)
            if column != NONE:
                take(problem, climber, row, column)
                is_rising = True
    climb(arena, problem, climber, triples)


def start_from(problem: QuadraticProblem, climber: Climber, assigned: Ints) -> None:
    """Set the assignment to `assigned`, which has each row's pair."""
    clear(problem, climber)
    for row in range(problem.real_rows):
        if assigned[row] != NONE:
            take(problem, climber, row, problem.column[assigned[row]])


def start_from_concepts(problem: QuadraticProblem, climber: Climber, triples: TripleTable) -> None:
    """Give each row the first free column with its concept, which triple number `row` holds."""
    rows = min(problem.real_rows, triples.pred_count)
    columns = min(problem.columns, triples.total - triples.pred_count)
    for row in range(rows):
        for column in range(columns):
            alike = triples.label[row] == triples.label[triples.pred_count + column]
            if alike and climber.row_of[column] == NONE and pair_of(problem, row, column) != NONE:
                take(problem, climber, row, column)
                break


def fill_at_random(problem: QuadraticProblem, climber: Climber, state: int) -> int:
    """Give each row without a column a random free one. Returns the generator's next `state`."""
    for row in range(problem.real_rows):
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
                take(problem, climber, row, problem.column[pair])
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
