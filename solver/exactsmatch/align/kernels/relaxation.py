"""The Lagrangian relaxation: an upper bound from one assignment problem.

Each term's weight is split into two *shares*, one per end. A pair is *worth* its gain plus the
best matching of its own shares, and no alignment gains more than the best assignment of worths.
"""

from typing import NamedTuple

from .matching import Paths, Side, augment, new_paths, new_side
from .memory import NONE, STOP, Ints, copy, counts_to_starts, fill, take
from .problem import Problem

ENOUGH_AWAKE = 48


class Neighbours(NamedTuple):
    """Room for the matching of one pair's shares."""

    rows: Side
    columns: Side
    share: Ints
    end: Ints


class Relaxation(NamedTuple):
    heap: Ints
    share: Ints  # by end
    chosen: Ints  # by end: whether its share is part of its pair's worth
    worth: Ints
    alive: Ints  # by pair: whether it may still be part of a better alignment
    awake: Ints  # by pair: whether the assignment looks at it
    rows: Side
    columns: Side
    unpriced: Ints  # by row: whether it must be matched anew
    neighbours: Neighbours
    paths: Paths
    moving: Ints  # the ends whose share is about to shrink


def new_relaxation(heap: Ints, problem: Problem) -> Relaxation:
    degree = 0
    for pair in range(problem.pairs):
        degree = max(degree, problem.end_start[pair + 1] - problem.end_start[pair])
    neighbours = Neighbours(
        new_side(heap, problem.rows, degree, take(heap, degree, 0)),
        new_side(heap, problem.columns, 0, take(heap, degree, 0)),
        take(heap, degree, 0),
        take(heap, degree, 0),
    )
    return Relaxation(
        heap,
        take(heap, problem.ends, 0),
        take(heap, problem.ends, 0),
        take(heap, problem.pairs, 0),
        take(heap, problem.pairs, 1),
        take(heap, problem.pairs, 0),
        new_side(heap, problem.rows, problem.pairs, problem.row),
        new_side(heap, problem.columns, problem.pairs, problem.column),
        take(heap, problem.rows, 1),
        neighbours,
        new_paths(heap, max(problem.rows, problem.columns)),
        take(heap, problem.ends, 0),
    )


def appraise(problem: Problem, state: Relaxation, pair: int) -> None:
    """Work out a pair's worth from its shares."""
    rows, columns, share, ends = state.neighbours
    count, total, last_row, contested = 0, 0, NONE, False
    for end in range(problem.end_start[pair], problem.end_start[pair + 1]):
        far = problem.other[end]
        usable = state.alive[far] and state.share[end] > 0
        state.chosen[end] = usable
        if usable:
            row, column = problem.row[far], problem.column[far]
            contested |= row == last_row or columns.held[column] != NONE
            if row != last_row:
                rows.start[row] = count
            rows.stop[row] = count + 1
            rows.link[count] = columns.held[column] = count
            rows.node[count], columns.node[count] = row, column
            share[count], ends[count] = state.share[end], end
            total += share[count]
            count += 1
            last_row = row
    for link in range(count):
        columns.held[columns.node[link]] = NONE
    if contested:
        for link in range(count):
            if link == rows.start[rows.node[link]] and not state.heap[STOP]:
                augment(rows.node[link], rows, columns, share, state.paths)
        for link in range(count):
            if rows.held[rows.node[link]] != link:
                state.chosen[ends[link]] = False
                total -= share[link]
        for link in range(count):
            rows.held[rows.node[link]] = columns.held[columns.node[link]] = NONE
            columns.price[columns.node[link]] = 0
    state.worth[pair] = problem.gain[pair] + total


def slack(problem: Problem, state: Relaxation, pair: int) -> int:
    """At least how far the bound drops if the pair is forced into the assignment."""
    price = state.rows.price[problem.row[pair]] + state.columns.price[problem.column[pair]]
    return price - state.worth[pair]


def release(problem: Problem, state: Relaxation, row: int) -> None:
    state.unpriced[row] = True
    pair = state.rows.held[row]
    if pair != NONE:
        state.rows.held[row] = state.columns.held[problem.column[pair]] = NONE


def check_prices(problem: Problem, state: Relaxation, pair: int) -> None:
    """Release the pair's row if the prices no longer fit its worth."""
    margin = slack(problem, state, pair)
    if margin < 0 or (margin > 0 and state.rows.held[problem.row[pair]] == pair):
        release(problem, state, problem.row[pair])


def wake(problem: Problem, state: Relaxation, pair: int) -> None:
    state.awake[pair] = True
    for side in (state.rows, state.columns):
        node = side.node[pair]
        side.link[side.stop[node]] = pair
        side.stop[node] += 1


def worth_waking(problem: Problem, state: Relaxation, pair: int, margin: int) -> bool:
    """Look-alike nodes tie by the thousand, and a few for each node are enough to choose from."""
    rows, columns, row, column = state.rows, state.columns, problem.row[pair], problem.column[pair]
    spare = slack(problem, state, pair)
    if spare < 0 or rows.held[row] == pair:
        return True
    awake = max(rows.stop[row] - rows.start[row], columns.stop[column] - columns.start[column])
    return spare <= margin and awake < ENOUGH_AWAKE


def start_relaxation(problem: Problem, state: Relaxation) -> None:
    """Start from equal shares, with room in each node's list for all its pairs."""
    for end in range(problem.end_start[problem.pairs]):
        state.share[end] = problem.weight[end] // 2
    copy(problem.row_start, state.rows.start, problem.rows)
    for pair in range(problem.pairs):
        state.columns.start[problem.column[pair]] += 1
    counts_to_starts(state.columns.start, problem.columns)


def put_all_to_sleep(problem: Problem, state: Relaxation) -> None:
    copy(state.rows.start, state.rows.stop, problem.rows)
    copy(state.columns.start, state.columns.stop, problem.columns)
    fill(state.awake, problem.pairs, 0)


def assign(problem: Problem, state: Relaxation) -> int:
    """Mend the assignment of the pairs that are awake, and return its worth."""
    rows, columns = state.rows, state.columns
    for row in range(problem.rows):
        if state.unpriced[row] and not state.heap[STOP]:
            state.unpriced[row] = False
            augment(row, rows, columns, state.worth, state.paths)
    for column in range(problem.columns):
        if columns.held[column] == NONE and columns.price[column] > 0 and not state.heap[STOP]:
            augment(column, columns, rows, state.worth, state.paths)
    total = 0
    for row in range(problem.rows):
        if rows.held[row] != NONE:
            total += state.worth[rows.held[row]]
    return total


def list_disagreements(problem: Problem, state: Relaxation) -> int:
    """List the ends that the assignment counts while it does not count their twins."""
    count = 0
    for row in range(problem.rows):
        pair = state.rows.held[row]
        if pair == NONE:
            continue
        for end in range(problem.end_start[pair], problem.end_start[pair + 1]):
            if state.chosen[end]:
                far, twin = problem.other[end], problem.twin[end]
                counted = state.chosen[twin] or state.share[twin] == 0
                if not (counted and state.rows.held[problem.row[far]] == far):
                    state.moving[count] = end
                    count += 1
    return count


def revalue(problem: Problem, state: Relaxation, pair: int) -> None:
    if not state.heap[STOP]:
        appraise(problem, state, pair)
        check_prices(problem, state, pair)
        if not state.awake[pair]:
            wake(problem, state, pair)


def shift_shares(problem: Problem, state: Relaxation, count: int, step: int) -> None:
    """Move `step` from each listed end to its twin."""
    for position in range(count):
        end = state.moving[position]
        amount = min(step, state.share[end])
        state.share[end] -= amount
        state.share[problem.twin[end]] += amount
    last = NONE
    for position in range(count):
        end = state.moving[position]
        revalue(problem, state, problem.other[end])
        pair = problem.other[problem.twin[end]]
        if pair != last:
            revalue(problem, state, pair)
            last = pair
