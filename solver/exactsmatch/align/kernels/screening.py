"""Quick bounds on a query's matches with a graph of the bank, and a quick alignment.

They settle most pairs without the search. Near-alike graphs have a greedy alignment that reaches
a bound, and most graphs of a bank have a bound below the scores that are to be beaten.
"""

from typing import NamedTuple

from .bank_layout import MOST_SCREENED_MATCHES, MOST_SCREENED_PAIRS
from .matching import augment, new_paths, new_side, write_link
from .memory import NONE, STOP, USED, Ints, fill, reserve
from .packed import GraphTable, size_of


class Screen(NamedTuple):
    """A query, with its triples listed by key. Its nodes are rows, and the other's are columns."""

    queries: GraphTable
    query: int
    bank: GraphTable
    keys: int
    key_count: Ints  # by key: how many triples the query has. All are 0 between queries.
    first: Ints  # by key: where those triples start in the four tables below
    source: Ints
    target: Ints
    source_rank: Ints
    target_rank: Ints
    value: Ints  # by row * columns + column: in half triples, the most that the pair can gain
    row_best: Ints  # by row: its highest value
    column_best: Ints  # by column
    column_of: Ints  # by row: its column in the greedy alignment, or NONE


def new_screen(arena: Ints, queries: GraphTable, query: int, bank: GraphTable, keys: int) -> Screen:
    """List a query's triples by key. `clear_screen` must follow before the arena is used again."""
    triples, rows = size_of(queries, query), queries.nodes[query]
    screen = Screen(
        queries=queries,
        query=query,
        bank=bank,
        keys=keys,
        key_count=reserve(arena, keys),
        first=reserve(arena, keys),
        source=reserve(arena, triples),
        target=reserve(arena, triples),
        source_rank=reserve(arena, triples),
        target_rank=reserve(arena, triples),
        value=reserve(arena, MOST_SCREENED_PAIRS),
        row_best=reserve(arena, rows),
        column_best=reserve(arena, MOST_SCREENED_PAIRS),
        column_of=reserve(arena, rows),
    )
    for triple in range(queries.start[query], queries.start[query + 1]):
        if queries.key[triple] < keys:
            screen.key_count[queries.key[triple]] += 1
    listed = 0
    for triple in range(queries.start[query], queries.start[query + 1]):
        key = queries.key[triple]
        if key >= keys:
            continue
        if queries.rank[triple] == 0:
            screen.first[key] = listed
            listed += screen.key_count[key]
        place = screen.first[key] + queries.rank[triple]
        screen.source[place], screen.target[place] = queries.source[triple], queries.target[triple]
        screen.source_rank[place] = queries.source_rank[triple]
        screen.target_rank[place] = queries.target_rank[triple]
    return screen


def clear_screen(screen: Screen) -> None:
    """Set the counts back to 0, which is far quicker than filling a whole vocabulary's table."""
    queries = screen.queries
    for triple in range(queries.start[screen.query], queries.start[screen.query + 1]):
        if queries.key[triple] < screen.keys:
            screen.key_count[queries.key[triple]] = 0


def surplus_of(screen: Screen, graph: int) -> int:
    """What a bound must allow for the repeated triples of both graphs."""
    return screen.queries.surplus[screen.query] + screen.bank.surplus[graph]


def bound_from_labels(screen: Screen, graph: int) -> int:
    """How many triples could match if nodes did not matter."""
    bank, common = screen.bank, 0
    for triple in range(bank.start[graph], bank.start[graph + 1]):
        common += bank.rank[triple] < screen.key_count[bank.key[triple]]
    return common + surplus_of(screen, graph) if common else 0


def can_screen(screen: Screen, graph: int) -> bool:
    """Whether the pair is small enough for the functions below."""
    pairs = screen.queries.nodes[screen.query] * screen.bank.nodes[graph]
    matches = size_of(screen.queries, screen.query) * size_of(screen.bank, graph)
    return pairs <= MOST_SCREENED_PAIRS and matches <= MOST_SCREENED_MATCHES


def add_value(screen: Screen, columns: int, row: int, column: int, halves: int) -> None:
    """Raise a pair's value, and with it the best values of its row and its column."""
    value = screen.value[row * columns + column] + halves
    screen.value[row * columns + column] = value
    screen.row_best[row] = max(screen.row_best[row], value)
    screen.column_best[column] = max(screen.column_best[column], value)


def bound_from_values(screen: Screen, graph: int) -> int:
    """Work out the pairs' values, which are those of the relaxation at equal shares.

    No assignment gains more than each row's best value, or than each column's.
    """
    bank, value = screen.bank, screen.value
    rows, columns = screen.queries.nodes[screen.query], bank.nodes[graph]
    fill(value, rows * columns, 0)
    fill(screen.row_best, rows, 0)
    fill(screen.column_best, columns, 0)
    for triple in range(bank.start[graph], bank.start[graph + 1]):
        key = bank.key[triple]
        source, source_rank = bank.source[triple], bank.source_rank[triple]
        target, target_rank = bank.target[triple], bank.target_rank[triple]
        for own in range(screen.first[key], screen.first[key] + screen.key_count[key]):
            add_value(
                screen, columns, screen.source[own], source, screen.source_rank[own] == source_rank
            )
            add_value(
                screen, columns, screen.target[own], target, screen.target_rank[own] == target_rank
            )
    by_rows = by_columns = 0
    for row in range(rows):
        by_rows += screen.row_best[row]
    for column in range(columns):
        by_columns += screen.column_best[column]
    return min(by_rows, by_columns) // 2 + surplus_of(screen, graph)


def bound_from_assignment(screen: Screen, graph: int, floor: int, scratch: Ints) -> int:
    """The best linear assignment of the values that `bound_from_values` has left.

    It settles for any bound below `floor`. `scratch` is an arena, which it starts anew.
    """
    rows, columns = screen.queries.nodes[screen.query], screen.bank.nodes[graph]
    scratch[USED], most_links = STOP + 1, rows * columns
    near = new_side(scratch, rows, most_links, reserve(scratch, most_links))
    far = new_side(scratch, columns, 0, reserve(scratch, most_links))
    paths = new_paths(scratch, columns)
    links, halves = 0, 2 * surplus_of(screen, graph)
    for row in range(rows):
        halves += screen.row_best[row]
    for row in range(rows):
        near.start[row] = links
        for column in range(columns):
            value = screen.value[row * columns + column]
            write_link(near, links, links, column, value)
            near.node[links], far.node[links] = row, column
            links += value > 0
        near.stop[row] = links
        augment(row, near, far, paths)
        halves -= screen.row_best[row] - near.price[row]  # the price is what the row has added
        if halves < 2 * floor:
            break
    return halves // 2


def greedy_matches(screen: Screen, graph: int) -> int:
    """The matches of an alignment that follows the values which `bound_from_values` has left.

    Rows and columns that are each other's best pair first. Then each row takes the best left.
    """
    bank, value, column_of = screen.bank, screen.value, screen.column_of
    rows, columns = screen.queries.nodes[screen.query], bank.nodes[graph]
    column_best = screen.column_best  # NONE once the column is taken
    for row in range(rows):
        column_of[row], best = NONE, screen.row_best[row]
        for column in range(columns):
            if value[row * columns + column] == best and column_best[column] == best:
                column_of[row], column_best[column] = column, NONE
                break
    for row in range(rows):
        if column_of[row] != NONE:
            continue
        best = 0
        for column in range(columns):
            if value[row * columns + column] > best and column_best[column] != NONE:
                column_of[row], best = column, value[row * columns + column]
        if column_of[row] != NONE:
            column_best[column_of[row]] = NONE
    matches = 0
    for triple in range(bank.start[graph], bank.start[graph + 1]):
        key, source, target = bank.key[triple], bank.source[triple], bank.target[triple]
        for own in range(screen.first[key], screen.first[key] + screen.key_count[key]):
            matches += (column_of[screen.source[own]] == source) & (
                column_of[screen.target[own]] == target
            )
    return matches
