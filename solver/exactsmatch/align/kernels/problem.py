"""Alignment as a sparse quadratic assignment problem.

Predicted nodes are *rows* and gold nodes are *columns*. A *pair* is a row with a column, and gains
the one-node triples that they share. A *term* joins two pairs, and gains the arcs that they share
if both are chosen. Each term is stored twice, as an *end* at either pair. An *assignment* gives
each row at most one pair, and uses no column twice.

A *stand-in* is a row or a column for a triple of three nodes, with an arc to each of them. A pair
of stand-ins costs two triples, so it gains one with all three of its terms, and else nothing.
"""

from typing import NamedTuple

from .layout import GRADED_CELLS, NO_ORDER, STAND_INS, UNIT
from .memory import NONE, STOP, Ints, allocate, copy, counts_to_starts, fill, must_give_up, window
from .restrictions import FORBIDDEN, Order, cells_for_bits, follows, read_order
from .triples import GoldIndex, TripleTable, match_key

STAND_IN_COST = 2 * UNIT


class QuadraticProblem(NamedTuple):
    """Pairs are numbered row by row, and only those that can gain something exist."""

    rows: int
    real_rows: int  # those before the stand-ins
    columns: int
    order: Order
    pairs: int
    ends: int  # the size of the tables by end. Where arcs are parallel, fewer are in use.
    pair_at: Ints  # by row * columns + column: the pair, or NONE
    row_start: Ints  # by row: its pairs are row_start[row] up to row_start[row + 1]
    row: Ints  # by pair
    column: Ints  # by pair
    gain: Ints  # by pair
    end_start: Ints  # by pair: its ends are end_start[pair] up to end_start[pair + 1]
    other: Ints  # by end: the pair at the term's far end, ascending within a pair
    twin: Ints  # by end: the far end itself
    weight: Ints  # by end: the whole term's gain


def mark_pairs(
    arena: Ints, triples: TripleTable, index: GoldIndex, pair_at: Ints
) -> tuple[int, int]:
    """Put 0 in `pair_at` for each pair that can gain something and is not FORBIDDEN.

    Returns how many matches and graded gains are allowed, and how many of those join two pairs.
    """
    source, target, columns = triples.source, triples.target, triples.columns
    matches = arcs = 0
    for triple in range(triples.pred_count):
        key = match_key(triples, triple)
        if arena[STOP]:
            break
        for position in range(index.start[key], index.start[key + 1]):
            partner = index.triple[position]
            tail = source[triple] * columns + source[partner]
            head = target[triple] * columns + target[partner]
            if pair_at[tail] != FORBIDDEN and pair_at[head] != FORBIDDEN:
                pair_at[tail] = pair_at[head] = 0
                matches += 1
                arcs += key % 2
    for entry in range(triples.graded_count):
        tail, head, _ = graded_gain(triples, entry)
        if pair_at[tail] != FORBIDDEN and pair_at[head] != FORBIDDEN:
            pair_at[tail] = pair_at[head] = 0
            matches += 1
            arcs += tail != head
    return matches, arcs


def graded_gain(triples: TripleTable, entry: int) -> tuple[int, int, int]:
    """Where a graded gain's two pairs are in `pair_at`, and its amount."""
    cells = window(triples.graded, GRADED_CELLS * entry, GRADED_CELLS)
    return cells[0] * triples.columns + cells[1], cells[2] * triples.columns + cells[3], cells[4]


def number_pairs(triples: TripleTable, pair_at: Ints) -> int:
    """Number the pairs that are marked in `pair_at`, and return how many there are."""
    pairs = 0
    for cell in range(triples.rows * triples.columns):
        is_marked = pair_at[cell] == 0
        pair_at[cell] = pairs if is_marked else NONE
        pairs += is_marked
    return pairs


def new_problem(
    arena: Ints, request: Ints, triples: TripleTable, pair_at: Ints, arcs: int
) -> QuadraticProblem:
    """Allocate a problem with the marked pairs and `arcs` matches of arcs, for `fill_problem`."""
    pairs = number_pairs(triples, pair_at)
    return QuadraticProblem(
        rows=triples.rows,
        real_rows=triples.rows - request[STAND_INS],
        columns=triples.columns,
        order=read_order(request),
        pairs=pairs,
        ends=2 * arcs,
        pair_at=pair_at,
        row_start=allocate(arena, triples.rows + 1, 0),
        row=allocate(arena, pairs, 0),
        column=allocate(arena, pairs, 0),
        gain=allocate(arena, pairs, 0),
        end_start=allocate(arena, pairs + 1, 0),
        other=allocate(arena, 2 * arcs, 0),
        twin=allocate(arena, 2 * arcs, 0),
        weight=allocate(arena, 2 * arcs, 0),
    )


def fill_problem(
    arena: Ints, triples: TripleTable, index: GoldIndex, problem: QuadraticProblem
) -> None:
    """Work out the gains of the pairs, and the terms between them."""
    cursor = allocate(arena, problem.pairs + 1, 0)
    if must_give_up(arena):
        return
    for row in range(problem.rows):
        for column in range(problem.columns):
            pair = problem.pair_at[row * problem.columns + column]
            if pair != NONE:
                problem.row[pair] = row
                problem.column[pair] = column
                problem.row_start[row] += 1
    counts_to_starts(problem.row_start, problem.rows)
    for pair in range(problem.row_start[problem.real_rows], problem.pairs):
        problem.gain[pair] = -STAND_IN_COST
    list_matches(triples, index, problem, cursor, counting=True)
    counts_to_starts(problem.end_start, problem.pairs)
    copy(problem.end_start, cursor, problem.pairs)
    if not must_give_up(arena):
        list_matches(triples, index, problem, cursor, counting=False)
    if not must_give_up(arena):
        merge_ends(problem, cursor)
        grade(triples, problem)


def list_matches(
    triples: TripleTable, index: GoldIndex, problem: QuadraticProblem, cursor: Ints, counting: bool
) -> None:
    """Go through all pairs of triples that could match, and the graded gains as if they were."""
    source, target, columns = triples.source, triples.target, triples.columns
    for triple in range(triples.pred_count):
        key = match_key(triples, triple)
        for position in range(index.start[key], index.start[key + 1]):
            partner = index.triple[position]
            tail = problem.pair_at[source[triple] * columns + source[partner]]
            head = problem.pair_at[target[triple] * columns + target[partner]]
            list_match(problem, cursor, tail, head, counting)
    for entry in range(triples.graded_count):
        tail, head, _ = graded_gain(triples, entry)
        list_match(problem, cursor, problem.pair_at[tail], problem.pair_at[head], counting)


def list_match(
    problem: QuadraticProblem, cursor: Ints, tail: int, head: int, counting: bool
) -> None:
    """While `counting`, add to a pair's gain or count a term's ends.

    The second time, list the far pair of each end in `twin`, at the pair's `cursor`.
    """
    if tail == NONE or head == NONE:
        return
    if tail == head:
        if counting:
            problem.gain[tail] += UNIT
    elif problem.order.kind != NO_ORDER and breaks_order(problem, tail, head):
        return
    elif counting:
        problem.end_start[tail] += 1
        problem.end_start[head] += 1
    else:
        problem.twin[cursor[tail]] = head
        problem.twin[cursor[head]] = tail
        cursor[tail] += 1
        cursor[head] += 1


def grade(triples: TripleTable, problem: QuadraticProblem) -> None:
    """Give each graded gain its own amount, in place of the whole triple that it was listed as."""
    for entry in range(triples.graded_count):
        tail, head, amount = graded_gain(triples, entry)
        pair, far = problem.pair_at[tail], problem.pair_at[head]
        end = end_between(problem, pair, far)
        if end != NONE:
            problem.weight[end] += amount - UNIT
            problem.weight[problem.twin[end]] += amount - UNIT
        elif pair == far and pair != NONE:
            problem.gain[pair] += amount - UNIT


def end_between(problem: QuadraticProblem, pair: int, far: int) -> int:
    """The end at `pair` of its term with `far`, by binary search. NONE if there is none."""
    if pair == NONE or far == NONE:
        return NONE
    low, high = problem.end_start[pair], problem.end_start[pair + 1]
    while low < high:
        middle = (low + high) // 2
        if problem.other[middle] == far:
            return middle
        if problem.other[middle] < far:
            low = middle + 1
        else:
            high = middle
    return NONE


def breaks_order(problem: QuadraticProblem, pair: int, far: int) -> bool:
    """Whether the order forbids two pairs together. They share no row and no column."""
    order, rows, columns = problem.order, problem.rows, problem.columns
    row, far_row = problem.row[pair], problem.row[far]
    column, far_column = problem.column[pair], problem.column[far]
    gold = rows * cells_for_bits(rows)
    if follows(order, gold, columns, far_column, column) > follows(order, 0, rows, far_row, row):
        return True
    return follows(order, gold, columns, column, far_column) > follows(order, 0, rows, row, far_row)


def share_a_node(problem: QuadraticProblem, pair: int, far: int) -> bool:
    """Whether two pairs have their row or their column in common."""
    return problem.row[pair] == problem.row[far] or problem.column[pair] == problem.column[far]


def clash(problem: QuadraticProblem, pair: int, far: int) -> bool:
    """Whether no alignment has both of two different pairs."""
    if share_a_node(problem, pair, far):
        return True
    return problem.order.kind != NO_ORDER and breaks_order(problem, pair, far)


def merge_ends(problem: QuadraticProblem, cursor: Ints) -> None:
    """Sort the ends listed in `twin`, merge parallel arcs into one term and link its ends."""
    start, other = problem.end_start, problem.other
    copy(start, cursor, problem.pairs)
    for pair in range(problem.pairs):
        for end in range(start[pair], start[pair + 1]):
            far = problem.twin[end]
            other[cursor[far]] = pair
            cursor[far] += 1
    fill(problem.weight, problem.ends, 0)
    kept = 0
    for pair in range(problem.pairs):
        first, start[pair] = start[pair], kept
        for end in range(first, start[pair + 1]):
            if end == first or other[end] != other[kept - 1]:
                other[kept] = other[end]
                kept += 1
            problem.weight[kept - 1] += UNIT
    start[problem.pairs] = kept
    copy(start, cursor, problem.pairs)
    for end in range(kept):
        problem.twin[end] = cursor[other[end]]
        cursor[other[end]] += 1


def gain_of(problem: QuadraticProblem, assigned: Ints) -> int:
    """The gain of an assignment, given as each row's pair or NONE."""
    twice = 0
    for row in range(problem.rows):
        pair = assigned[row]
        if pair != NONE:
            twice += 2 * problem.gain[pair]
            for end in range(problem.end_start[pair], problem.end_start[pair + 1]):
                far = problem.other[end]
                if assigned[problem.row[far]] == far:
                    twice += problem.weight[end]
    return twice // 2


def settle_stand_ins(problem: QuadraticProblem, assigned: Ints) -> None:
    """Assign just those pairs of stand-ins whose three pairs of nodes are assigned."""
    for row in range(problem.real_rows, problem.rows):
        assigned[row] = NONE
        for pair in range(problem.row_start[row], problem.row_start[row + 1]):
            held = 0
            for end in range(problem.end_start[pair], problem.end_start[pair + 1]):
                held += assigned[problem.row[problem.other[end]]] == problem.other[end]
            if held == 3:
                assigned[row] = pair
