"""From two lists of labelled triples to the pairs and terms of the alignment problem.

Predicted nodes are rows and gold nodes are columns. A *pair* is a row with a column, and gains
the one-node triples they share. A *term* joins two pairs, and gains the arcs they share. Each
term is stored twice, as an *end* at either pair.
"""

from typing import NamedTuple

from .memory import NONE, Ints, abandoned, copy, counts_to_starts, fill, take

# One triple's gain. The fine unit lets a bound split a triple and still be exact.
UNIT = 1 << 14


class Request(NamedTuple):
    rows: int
    columns: int
    pred_count: int  # the predicted triples come first
    total: int
    label: Ints  # below `total`
    source: Ints
    target: Ints  # equal to `source` in a one-node triple
    graded_count: int
    graded: Ints  # further gains: row, column and amount in turn


class Problem(NamedTuple):
    rows: int
    columns: int
    pairs: int
    ends: int
    pair_at: Ints  # by row * columns + column
    row_start: Ints
    row: Ints
    column: Ints
    gain: Ints
    end_start: Ints
    other: Ints  # the pair at the term's far end, ascending within a pair
    twin: Ints  # the far end itself
    weight: Ints


class Index(NamedTuple):
    """The gold triples, grouped by what a predicted triple needs to match them."""

    start: Ints
    triple: Ints


def kind(request: Request, triple: int) -> int:
    return 2 * request.label[triple] + (request.source[triple] != request.target[triple])


def index_gold(request: Request, index: Index, cursor: Ints) -> None:
    for triple in range(request.pred_count, request.total):
        index.start[kind(request, triple)] += 1
    counts_to_starts(index.start, 2 * request.total)
    copy(index.start, cursor, 2 * request.total)
    for triple in range(request.pred_count, request.total):
        key = kind(request, triple)
        index.triple[cursor[key]] = triple
        cursor[key] += 1


def count_matches(request: Request, index: Index) -> tuple[int, int]:
    """How many pairs of triples could match, and how many of those are arcs."""
    matches = arcs = 0
    for triple in range(request.pred_count):
        key = kind(request, triple)
        alike = index.start[key + 1] - index.start[key]
        matches += alike
        arcs += alike * (key % 2)
    return matches, arcs


def number_pairs(request: Request, index: Index, pair_at: Ints) -> int:
    """Number the pairs that can gain something, row by row."""
    source, target, columns = request.source, request.target, request.columns
    for triple in range(request.pred_count):
        key = kind(request, triple)
        for position in range(index.start[key], index.start[key + 1]):
            partner = index.triple[position]
            pair_at[source[triple] * columns + source[partner]] = 0
            pair_at[target[triple] * columns + target[partner]] = 0
    for entry in range(request.graded_count):
        pair_at[request.graded[3 * entry] * columns + request.graded[3 * entry + 1]] = 0
    pairs = 0
    for cell in range(request.rows * columns):
        if pair_at[cell] != NONE:
            pair_at[cell] = pairs
            pairs += 1
    return pairs


def new_problem(heap: Ints, request: Request, pair_at: Ints, pairs: int, arcs: int) -> Problem:
    return Problem(
        request.rows,
        request.columns,
        pairs,
        2 * arcs,
        pair_at,
        take(heap, request.rows + 1, 0),
        take(heap, pairs, 0),
        take(heap, pairs, 0),
        take(heap, pairs, 0),
        take(heap, pairs + 1, 0),
        take(heap, 2 * arcs, 0),
        take(heap, 2 * arcs, 0),
        take(heap, 2 * arcs, 0),
    )


def fill_problem(heap: Ints, request: Request, index: Index, problem: Problem) -> None:
    cursor = take(heap, problem.pairs + 1, 0)
    if abandoned(heap):
        return
    for row in range(problem.rows):
        for column in range(problem.columns):
            pair = problem.pair_at[row * problem.columns + column]
            if pair != NONE:
                problem.row[pair] = row
                problem.column[pair] = column
                problem.row_start[row] += 1
    counts_to_starts(problem.row_start, problem.rows)
    for entry in range(request.graded_count):
        cell = request.graded[3 * entry] * problem.columns + request.graded[3 * entry + 1]
        problem.gain[problem.pair_at[cell]] += request.graded[3 * entry + 2]
    list_matches(request, index, problem, cursor, True)
    counts_to_starts(problem.end_start, problem.pairs)
    copy(problem.end_start, cursor, problem.pairs)
    if not abandoned(heap):
        list_matches(request, index, problem, cursor, False)
    if not abandoned(heap):
        merge_ends(problem, cursor)


def list_matches(
    request: Request, index: Index, problem: Problem, cursor: Ints, counting: bool
) -> None:
    """Add up gains and count each pair's ends or, the second time, list those in `twin`."""
    source, target, columns = request.source, request.target, request.columns
    for triple in range(request.pred_count):
        key = kind(request, triple)
        for position in range(index.start[key], index.start[key + 1]):
            partner = index.triple[position]
            tail = problem.pair_at[source[triple] * columns + source[partner]]
            head = problem.pair_at[target[triple] * columns + target[partner]]
            if tail == head:
                problem.gain[tail] += UNIT * counting
            elif counting:
                problem.end_start[tail] += 1
                problem.end_start[head] += 1
            else:
                problem.twin[cursor[tail]] = head
                problem.twin[cursor[head]] = tail
                cursor[tail] += 1
                cursor[head] += 1


def merge_ends(problem: Problem, cursor: Ints) -> None:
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


def score(problem: Problem, held: Ints) -> int:
    """The gain of an alignment, given as each row's pair."""
    twice = 0
    for row in range(problem.rows):
        pair = held[row]
        if pair != NONE:
            twice += 2 * problem.gain[pair]
            for end in range(problem.end_start[pair], problem.end_start[pair + 1]):
                far = problem.other[end]
                if held[problem.row[far]] == far:
                    twice += problem.weight[end]
    return twice // 2
