"""Reads the two graphs of a request, and finds which of their triples could match."""

from typing import NamedTuple

from .layout import (
    COLUMNS,
    GOLD_TRIPLES,
    GRADED_CELLS,
    GRADED_GAINS,
    PRED_TRIPLES,
    REQUEST_HEADER,
    ROWS,
)
from .memory import NONE, Ints, allocate, copy, counts_to_starts, must_give_up, window


class TripleTable(NamedTuple):
    """The triples of both graphs, the predicted ones first."""

    rows: int
    columns: int
    pred_count: int
    total: int
    label: Ints  # by triple: the first triple with the same label
    source: Ints  # by triple: a node of its own graph
    target: Ints  # by triple: equal to `source` if the triple is about one node
    graded_count: int
    graded: Ints  # as in the request


class GoldIndex(NamedTuple):
    """The gold triples by `match_key`. Those of a key are `triple[start[key]:start[key + 1]]`."""

    start: Ints
    triple: Ints


def read_triples(arena: Ints, request: Ints) -> TripleTable:
    """Copy the request's two graphs into one table."""
    pred_count, gold_count = int(request[PRED_TRIPLES]), int(request[GOLD_TRIPLES])
    total, graded_count = pred_count + gold_count, int(request[GRADED_GAINS])
    triples = TripleTable(
        rows=int(request[ROWS]),
        columns=int(request[COLUMNS]),
        pred_count=pred_count,
        total=total,
        label=allocate(arena, total, 0),
        source=allocate(arena, total, 0),
        target=allocate(arena, total, 0),
        graded_count=graded_count,
        graded=window(request, REQUEST_HEADER + 3 * total, GRADED_CELLS * graded_count),
    )
    given_label = allocate(arena, total, 0)
    if must_give_up(arena):
        return triples
    for side in range(2):
        first, count = (0, pred_count) if side == 0 else (pred_count, gold_count)
        graph = window(request, REQUEST_HEADER + 3 * first, 3 * count)
        for triple in range(count):
            given_label[first + triple] = graph[triple]
            triples.source[first + triple] = graph[count + triple]
            triples.target[first + triple] = graph[2 * count + triple]
    renumber_labels(arena, given_label, triples)
    return triples


def renumber_labels(arena: Ints, given_label: Ints, triples: TripleTable) -> None:
    """Number the labels anew for this pair, since those of a whole corpus can index no table."""
    slots = 2
    while slots < 2 * triples.total:
        slots *= 2
    first_triple = allocate(arena, slots, NONE)  # a hash table with linear probing
    if must_give_up(arena):
        return
    for triple in range(triples.total):
        slot = (given_label[triple] * 2654435761 >> 12) & (slots - 1)
        while first_triple[slot] != NONE and given_label[first_triple[slot]] != given_label[triple]:
            slot = (slot + 1) & (slots - 1)
        if first_triple[slot] == NONE:
            first_triple[slot] = triple
        triples.label[triple] = first_triple[slot]


def match_key(triples: TripleTable, triple: int) -> int:
    """Equal for triples that can match. It is odd for an arc, which joins two nodes."""
    return 2 * triples.label[triple] + (triples.source[triple] != triples.target[triple])


def index_gold(arena: Ints, triples: TripleTable) -> GoldIndex:
    """Group the gold triples by counting sort."""
    keys = 2 * triples.total
    index = GoldIndex(start=allocate(arena, keys + 1, 0), triple=allocate(arena, triples.total, 0))
    cursor = allocate(arena, keys, 0)
    if must_give_up(arena):
        return index
    for triple in range(triples.pred_count, triples.total):
        index.start[match_key(triples, triple)] += 1
    counts_to_starts(index.start, keys)
    copy(index.start, cursor, keys)
    for triple in range(triples.pred_count, triples.total):
        key = match_key(triples, triple)
        index.triple[cursor[key]] = triple
        cursor[key] += 1
    return index


def count_matches(triples: TripleTable, index: GoldIndex) -> int:
    """How many pairs of triples could match if there were no mask."""
    matches = 0
    for triple in range(triples.pred_count):
        key = match_key(triples, triple)
        matches += index.start[key + 1] - index.start[key]
    return matches
