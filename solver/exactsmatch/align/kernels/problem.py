"""Alignment as a sparse quadratic assignment problem.

Predicted nodes are *rows* and gold nodes are *columns*. A *pair* is a row with a column, and gains
the one-node triples that they share. A *term* joins two pairs, and gains the arcs that they share
if both are chosen. Each term is stored twice, as an *end* at either pair. An *assignment* gives
each row at most one pair, and uses no column twice.
"""

from typing import NamedTuple

from .layout import UNIT
from .memory import NONE, Ints, allocate, copy, counts_to_starts, fill, must_give_up
from .triples import GoldIndex, TripleTable, match_key


class QuadraticProblem(NamedTuple):
    """Pairs are numbered row by row, and only those that can gain something exist."""

    rows: int
    columns: int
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


def number_pairs(triples: TripleTable, index: GoldIndex, pair_at: Ints) -> int:
    """Fill `pair_at` with the pairs that can gain something, and return how many there are."""
    source, target, columns = triples.source, triples.target, triples.columns
    for triple in range(triples.pred_count):
        key = match_key(triples, triple)
        for position in range(index.start[key], index.start[key + 1]):
            partner = index.triple[position]
            pair_at[source[triple] * columns + source[partner]] = 0
            pair_at[target[triple] * columns + target[partner]] = 0
    for entry in range(triples.graded_count):
        pair_at[triples.graded[3 * entry] * columns + triples.graded[3 * entry + 1]] = 0
    pairs = 0
    for cell in range(triples.rows * columns):
        if pair_at[cell] != NONE:
            pair_at[cell] = pairs
            pairs += 1
    return pairs


def new_problem(
    arena: Ints, triples: TripleTable, pair_at: Ints, pairs: int, arcs: int
) -> QuadraticProblem:
    """Allocate a problem with `arcs` pairs of matching arcs, for `fill_problem` to fill."""
    return QuadraticProblem(
        rows=triples.rows,
        columns=triples.columns,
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
    for entry in range(triples.graded_count):
        cell = triples.graded[3 * entry] * problem.columns + triples.graded[3 * entry + 1]
        problem.gain[problem.pair_at[cell]] += triples.graded[3 * entry + 2]
    list_matches(triples, index, problem, cursor, counting=True)
    counts_to_starts(problem.end_start, problem.pairs)
    copy(problem.end_start, cursor, problem.pairs)
    if not must_give_up(arena):
        list_matches(triples, index, problem, cursor, counting=False)
    if not must_give_up(arena):
        merge_ends(problem, cursor)


def list_matches(
    triples: TripleTable, index: GoldIndex, problem: QuadraticProblem, cursor: Ints, counting: bool
) -> None:
    """Go through all pairs of triples that could match.

    While `counting`, this adds up each pair's gain and counts its ends. The second time it lists
    the far pair of each end in `twin`, at the pair's `cursor`.
    """
    source, target, columns = triples.source, triples.target, triples.columns
    for triple in range(triples.pred_count):
        key = match_key(triples, triple)
        for position in range(index.start[key], index.start[key + 1]):
            partner = index.triple[position]
            tail = problem.pair_at[source[triple] * columns + source[partner]]
            head = problem.pair_at[target[triple] * columns + target[partner]]
            if tail == head:
                if counting:
                    problem.gain[tail] += UNIT
            elif counting:
                problem.end_start[tail] += 1
                problem.end_start[head] += 1
            else:
                problem.twin[cursor[tail]] = head
                problem.twin[cursor[head]] = tail
                cursor[tail] += 1
                cursor[head] += 1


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
