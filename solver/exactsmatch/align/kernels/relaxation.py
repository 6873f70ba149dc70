"""The Lagrangian relaxation, which gives an upper bound (Klau, 2009).

Each term's weight is split into two *shares*, one for each end. They are the Lagrange multipliers.
A pair's *value* is its gain plus the best matching of its own shares. However the weights are
split, no alignment gains more than the best linear assignment of those values.

Two subsets of the pairs keep this quick. The *active* pairs may still be part of a better
alignment. The *core* pairs are the active ones that the linear assignment looks at. Others join
the core when their reduced cost shows that they could improve it.
"""

from typing import NamedTuple

from .chains import Chains, best_chain, new_chains
from .layout import TOTAL_ORDER
from .matching import MatchingSide, Paths, augment, new_paths, new_side, revalue_link, write_link
from .memory import NONE, STOP, Ints, allocate, copy, counts_to_starts, fill
from .problem import STAND_IN_COST, QuadraticProblem, share_a_node

ENOUGH_CORE_PAIRS = 48  # for one row or column


class Neighbours(NamedTuple):
    """Scratch tables for matching one pair's shares. Each usable end of the pair is a link."""

    rows: MatchingSide
    columns: MatchingSide
    end: Ints  # by link


class Relaxation(NamedTuple):
    """The shares, and the best linear assignment under them. Its links are the core pairs."""

    arena: Ints
    share: Ints  # by end
    chosen: Ints  # by end: whether its share is part of its pair's value
    value: Ints  # by pair
    is_active: Ints  # by pair
    in_core: Ints  # by pair
    rows: MatchingSide
    columns: MatchingSide
    unpriced: Ints  # by row: whether it must be matched anew
    neighbours: Neighbours
    paths: Paths
    chains: Chains
    disagreeing: Ints  # the ends that `list_disagreements` found


def new_relaxation(arena: Ints, problem: QuadraticProblem) -> Relaxation:
    """Allocate a relaxation in which every pair is active."""
    degree = 0
    for pair in range(problem.pairs):
        degree = max(degree, problem.end_start[pair + 1] - problem.end_start[pair])
    neighbours = Neighbours(
        rows=new_side(arena, problem.rows, degree, allocate(arena, degree, 0)),
        columns=new_side(arena, problem.columns, 0, allocate(arena, degree, 0)),
        end=allocate(arena, degree, 0),
    )
    return Relaxation(
        arena=arena,
        share=allocate(arena, problem.ends, 0),
        chosen=allocate(arena, problem.ends, 0),
        value=allocate(arena, problem.pairs, 0),
        is_active=allocate(arena, problem.pairs, 1),
        in_core=allocate(arena, problem.pairs, 0),
        rows=new_side(arena, problem.rows, problem.pairs, problem.row),
        columns=new_side(arena, problem.columns, problem.pairs, problem.column),
        unpriced=allocate(arena, problem.rows, 1),
        neighbours=neighbours,
        paths=new_paths(arena, max(problem.rows, problem.columns)),
        chains=new_chains(arena, problem),
        disagreeing=allocate(arena, problem.ends, 0),
    )


def evaluate(problem: QuadraticProblem, state: Relaxation, pair: int) -> None:
    """Work out a pair's value. Most pairs have one or two ends, and need no matching."""
    first, last = problem.end_start[pair], problem.end_start[pair + 1] - 1
    if last - first > 1:
        evaluate_by_matching(problem, state, pair)
        return
    one = other = 0
    if last >= first:
        one = state.share[first] * state.is_active[problem.other[first]]
    if last > first:
        far, other_far = problem.other[first], problem.other[last]
        other = state.share[last] * state.is_active[other_far]
        if one > 0 and other > 0 and share_a_node(problem, far, other_far):
            one, other = (one, 0) if one >= other else (0, other)
        state.chosen[last] = other > 0
    if last >= first:
        state.chosen[first] = one > 0
    state.value[pair] = problem.gain[pair] + one + other


def evaluate_by_matching(problem: QuadraticProblem, state: Relaxation, pair: int) -> None:
    """The same for any pair. The matching is solved only if two ends lead to one row or column."""
    rows, columns, ends = state.neighbours
    count, total, last_row, contested = 0, 0, NONE, False
    for end in range(problem.end_start[pair], problem.end_start[pair + 1]):
        far = problem.other[end]
        usable = state.is_active[far] and state.share[end] > 0
        state.chosen[end] = usable
        if usable:
            row, column = problem.row[far], problem.column[far]
            contested |= row == last_row or columns.matched[column] != NONE
            if row != last_row:
                rows.start[row] = count
            rows.stop[row] = count + 1
            write_link(rows, count, count, column, state.share[end])
            columns.matched[column] = count
            rows.node[count], columns.node[count] = row, column
            ends[count] = end
            total += state.share[end]
            count += 1
            last_row = row
    for link in range(count):
        columns.matched[columns.node[link]] = NONE
    if contested:
        for link in range(count):
            if link == rows.start[rows.node[link]] and not state.arena[STOP]:
                augment(rows.node[link], rows, columns, state.paths)
        for link in range(count):
            if rows.matched[rows.node[link]] != link:
                state.chosen[ends[link]] = False
                total -= rows.value[link]
        for link in range(count):
            rows.matched[rows.node[link]] = columns.matched[columns.node[link]] = NONE
            columns.price[columns.node[link]] = 0
    state.value[pair] = problem.gain[pair] + total


def reduced_cost(problem: QuadraticProblem, state: Relaxation, pair: int) -> int:
    """At least how far the bound drops if the pair is forced into the assignment."""
    if problem.order.kind == TOTAL_ORDER:
        return state.chains.loss[pair]
    price = state.rows.price[problem.row[pair]] + state.columns.price[problem.column[pair]]
    return price - state.value[pair]


def unmatch(problem: QuadraticProblem, state: Relaxation, row: int) -> None:
    """Unmatch a row, so that `solve_assignment` matches it anew."""
    state.unpriced[row] = True
    pair = state.rows.matched[row]
    if pair != NONE:
        state.rows.matched[row] = state.columns.matched[problem.column[pair]] = NONE


def check_prices(problem: QuadraticProblem, state: Relaxation, pair: int) -> None:
    """Unmatch the pair's row if the dual prices no longer fit the pair's value."""
    margin = reduced_cost(problem, state, pair)
    if margin < 0 or (margin > 0 and state.rows.matched[problem.row[pair]] == pair):
        unmatch(problem, state, problem.row[pair])


def add_to_core(problem: QuadraticProblem, state: Relaxation, pair: int) -> None:
    """Make a pair a link of the linear assignment."""
    state.in_core[pair] = True
    rows, columns, row, column = state.rows, state.columns, problem.row[pair], problem.column[pair]
    write_link(rows, rows.stop[row], pair, column, state.value[pair])
    write_link(columns, columns.stop[column], pair, row, state.value[pair])
    rows.stop[row] += 1
    columns.stop[column] += 1


def belongs_in_core(problem: QuadraticProblem, state: Relaxation, pair: int, margin: int) -> bool:
    """Whether a pair is assigned, would improve the assignment, or is within `margin` of that.

    Look-alike nodes tie by the thousand, and a few for each node are enough to choose from.
    """
    rows, columns, row, column = state.rows, state.columns, problem.row[pair], problem.column[pair]
    cost = reduced_cost(problem, state, pair)
    if cost < 0 or rows.matched[row] == pair:
        return True
    core_pairs = max(rows.stop[row] - rows.start[row], columns.stop[column] - columns.start[column])
    return cost <= margin and core_pairs < ENOUGH_CORE_PAIRS


def start_relaxation(problem: QuadraticProblem, state: Relaxation) -> None:
    """Start from equal shares, with room in each node's list for all its pairs."""
    for end in range(problem.end_start[problem.pairs]):
        state.share[end] = problem.weight[end] // 2
    # A pair of stand-ins takes enough to cover its cost, which leaves each of its nodes a third.
    first_stand_in = problem.row_start[problem.real_rows]
    for end in range(problem.end_start[first_stand_in], problem.end_start[problem.pairs]):
        state.share[end] = STAND_IN_COST // 3
        state.share[problem.twin[end]] = problem.weight[end] - STAND_IN_COST // 3
    copy(problem.row_start, state.rows.start, problem.rows)
    for pair in range(problem.pairs):
        state.columns.start[problem.column[pair]] += 1
    counts_to_starts(state.columns.start, problem.columns)


def favour_unlikely_pairs(problem: QuadraticProblem, state: Relaxation) -> None:
    """Before the first assignment, move shares to the pairs that it is less likely to take.

    A pair's regret is how far its value is below the best of its row, plus that for its column.
    """
    row_best, column_best, regret = state.rows.price, state.columns.price, state.value
    for pair in range(problem.pairs):
        evaluate(problem, state, pair)
        row, column = problem.row[pair], problem.column[pair]
        row_best[row] = max(row_best[row], state.value[pair])
        column_best[column] = max(column_best[column], state.value[pair])
    for pair in range(problem.pairs):
        regret[pair] = reduced_cost(problem, state, pair) - state.value[pair]
    for pair in range(problem.pairs):
        for end in range(problem.end_start[pair], problem.end_start[pair + 1]):
            # Both ends round alike, so the two shares still add up to the weight.
            shift = regret[pair] // 4 - regret[problem.other[end]] // 4
            state.share[end] = max(0, min(problem.weight[end], state.share[end] + shift))
    fill(row_best, problem.rows, 0)
    fill(column_best, problem.columns, 0)


def core_size(problem: QuadraticProblem, state: Relaxation) -> int:
    """How many pairs the core has."""
    size = 0
    for row in range(problem.rows):
        size += state.rows.stop[row] - state.rows.start[row]
    return size


def empty_core(problem: QuadraticProblem, state: Relaxation) -> None:
    """Take every pair out of the core."""
    copy(state.rows.start, state.rows.stop, problem.rows)
    copy(state.columns.start, state.columns.stop, problem.columns)
    fill(state.in_core, problem.pairs, 0)


def solve_assignment(problem: QuadraticProblem, state: Relaxation) -> int:
    """Bring the linear assignment of the core pairs up to date, and return its value."""
    rows, columns = state.rows, state.columns
    if problem.order.kind == TOTAL_ORDER:
        return best_chain(
            state.arena, problem, state.chains, state.value, state.is_active, rows.matched
        )
    for row in range(problem.rows):
        if state.unpriced[row] and not state.arena[STOP]:
            state.unpriced[row] = False
            augment(row, rows, columns, state.paths)
    for column in range(problem.columns):
        if columns.matched[column] == NONE and columns.price[column] > 0 and not state.arena[STOP]:
            augment(column, columns, rows, state.paths)
    total = 0
    for row in range(problem.rows):
        if rows.matched[row] != NONE:
            total += state.value[rows.matched[row]]
    return total


def list_disagreements(problem: QuadraticProblem, state: Relaxation) -> int:
    """List the ends that the assignment counts while it does not count their twins.

    These are the subgradient. Returns how many there are.
    """
    count = 0
    for row in range(problem.rows):
        pair = state.rows.matched[row]
        if pair == NONE:
            continue
        for end in range(problem.end_start[pair], problem.end_start[pair + 1]):
            if state.chosen[end]:
                far, twin = problem.other[end], problem.twin[end]
                counted = state.chosen[twin] or state.share[twin] == 0
                if not (counted and state.rows.matched[problem.row[far]] == far):
                    state.disagreeing[count] = end
                    count += 1
    return count


def update_value(problem: QuadraticProblem, state: Relaxation, pair: int) -> None:
    """Take in a change to the shares of a pair."""
    if not state.arena[STOP]:
        evaluate(problem, state, pair)
        check_prices(problem, state, pair)
        if state.in_core[pair]:
            revalue_link(state.rows, pair, state.value[pair])
            revalue_link(state.columns, pair, state.value[pair])
        else:
            add_to_core(problem, state, pair)


def shift_shares(problem: QuadraticProblem, state: Relaxation, count: int, step: int) -> None:
    """Move `step` from each of the `count` disagreeing ends to its twin."""
    for position in range(count):
        end = state.disagreeing[position]
        amount = min(step, state.share[end])
        state.share[end] -= amount
        state.share[problem.twin[end]] += amount
    last = NONE
    for position in range(count):
        end = state.disagreeing[position]
        update_value(problem, state, problem.other[end])
        pair = problem.other[problem.twin[end]]
        if pair != last:
            update_value(problem, state, pair)
            last = pair
