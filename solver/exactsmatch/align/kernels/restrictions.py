"""What a request can forbid: pairs outside a mask, and two pairs that break an order together."""

from typing import NamedTuple

from .layout import (
    COLUMNS,
    GOLD_TRIPLES,
    GRADED_CELLS,
    GRADED_GAINS,
    MASK_CELLS,
    NO_ORDER,
    ORDER,
    PRED_TRIPLES,
    REQUEST_HEADER,
    ROWS,
)
from .memory import NONE, STOP, Ints, window

FORBIDDEN = -2


class Order(NamedTuple):
    """Which nodes follow which. If a gold node follows another, so must their partners."""

    kind: int
    successors: Ints  # as in the request


def mask_start(request: Ints) -> int:
    """The cell of a request where its mask starts."""
    triples = request[PRED_TRIPLES] + request[GOLD_TRIPLES]
    return REQUEST_HEADER + 3 * triples + GRADED_CELLS * request[GRADED_GAINS]


def allow_groups(arena: Ints, request: Ints, pair_at: Ints) -> None:
    """Turn FORBIDDEN into NONE for each row and column that have a group in common."""
    mask, cell = window(request, mask_start(request), request[MASK_CELLS]), 0
    while cell < request[MASK_CELLS] and not arena[STOP]:
        first_row = cell + 2
        first_column = first_row + mask[cell]
        cell = first_column + mask[cell + 1]
        for row in range(first_row, first_column):
            for column in range(first_column, cell):
                pair_at[mask[row] * request[COLUMNS] + mask[column]] = NONE


def cells_for_bits(bits: int) -> int:
    """How many cells hold this many bits."""
    return (bits + 31) >> 5


def read_order(request: Ints) -> Order:
    """The order of a request."""
    rows, columns, size = request[ROWS], request[COLUMNS], 0
    if request[ORDER] != NO_ORDER:
        size = rows * cells_for_bits(rows) + columns * cells_for_bits(columns)
    successors = window(request, mask_start(request) + request[MASK_CELLS], size)
    return Order(kind=int(request[ORDER]), successors=successors)


def follows(order: Order, first_cell: int, nodes: int, later: int, earlier: int) -> int:
    """1 if a node follows another, on the side whose `nodes` start at `first_cell`."""
    cell = first_cell + earlier * cells_for_bits(nodes) + (later >> 5)
    return (order.successors[cell] >> (later & 31)) & 1
