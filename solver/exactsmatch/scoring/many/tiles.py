"""Cuts the pairs of two sets of graphs into rectangles, and has threads or workers score them."""

import math
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import islice
from typing import NamedTuple

from ...align.bank_search import Matches
from ...align.deadline import search_threads
from ...align.packing import PackedGraphs
from ...parallel.runner import Progress, Runner, Workers, count_of_workers, scaled
from ..encoding import is_symmetric
from ..plan import Plan
from .graph_sets import GraphSet, searcher_for, totals_of

# The effort of a pair is the product of its graphs' triples, about 800 for two sentences. A tile
# that is sent away has up to this much, which takes under a second.
EFFORT_OF_TILE, EFFORT_OF_NEAREST_TILE, EFFORT_PAIR_BY_PAIR = 20e6, 400e6, 1e6
# Less than this is not worth handing to a thread.
LEAST_EFFORT = 4e6
TILES_FOR_EACH_THREAD = 32
# The most columns of a tile that is sent away, since its graphs go with it.
WIDEST_PACKED, WIDEST_PAIR_BY_PAIR = 50_000, 200
# A query rules out most of a wide tile, so it takes many to be worth sending all those graphs.
COLUMNS_SENT_FOR_A_QUERY = 200
# A few queries search a large bank in less time than it would take to send the bank away.
FEW_QUERIES, LARGE_BANK = 8, 5_000
# Results are taken in after this many tiles, so that they never pile up.
TILES_AT_ONCE = 1024


class Grid(NamedTuple):
    """Every row against every column. If `wanted`, just that many nearest columns matter."""

    plan: Plan
    rows: GraphSet
    columns: GraphSet
    wanted: int = 0
    is_triangle: bool = False  # the rows are the columns, so those left of the diagonal are skipped

    @classmethod
    def within(cls, plan: Plan, graphs: GraphSet) -> Grid:
        """Graphs against each other. Two meet just once, unless it matters which is gold."""
        is_triangle = isinstance(graphs, PackedGraphs) or is_symmetric(plan, graphs)
        return cls(plan, graphs, graphs, is_triangle=is_triangle)


class _Tile(NamedTuple):
    grid: Grid
    first_row: int
    first_column: int


def matches_in(
    grid: Grid, jobs: Workers, progress: Progress | None
) -> Iterator[tuple[int, Matches]]:
    """Each row with its matches, perhaps in several pieces. `jobs` never changes them."""
    is_packed = isinstance(grid.rows, PackedGraphs)
    if is_packed and not isinstance(jobs, int) and _is_quick_lookup(grid):
        jobs = 1
    effort = float(totals_of(grid.rows).sum()) * float(totals_of(grid.columns).sum())
    height, width = _tile_shape(grid, effort, jobs)
    corners = [
        (row, column)
        for column in range(0, len(grid.columns), width)
        for row in range(0, len(grid.rows), height)
        if not (grid.is_triangle and column + width <= row)
    ]
    tiles = _tiles(grid, corners, height, width)
    with ExitStack() as stack:
        if is_packed and isinstance(jobs, int):  # the kernels leave the interpreter free
            threads = min(count_of_workers(jobs), len(corners))
            jobs = stack.enter_context(search_threads(threads)) if threads > 1 else 1
        pairs = len(grid.rows) * len(grid.columns)
        runner = stack.enter_context(Runner(jobs, scaled(progress, len(corners), pairs)))
        while some := list(islice(tiles, TILES_AT_ONCE)):
            for tile, rows in zip(some, runner.map_tasks(_score, some, effort), strict=True):
                yield from enumerate(rows, tile.first_row)


def _is_quick_lookup(grid: Grid) -> bool:
    return bool(grid.wanted) and len(grid.rows) <= FEW_QUERIES and len(grid.columns) >= LARGE_BANK


def _tile_shape(grid: Grid, effort: float, jobs: Workers) -> tuple[int, int]:
    rows, columns = len(grid.rows), len(grid.columns)
    most_effort = EFFORT_OF_NEAREST_TILE if grid.wanted else EFFORT_OF_TILE
    is_sent = not isinstance(jobs, int)
    if not isinstance(grid.rows, PackedGraphs):
        width, most_effort = WIDEST_PAIR_BY_PAIR, EFFORT_PAIR_BY_PAIR
    elif isinstance(jobs, int):
        # Threads share the whole bank, and the more of it a query sees, the more it rules out.
        even_share = effort / (TILES_FOR_EACH_THREAD * count_of_workers(jobs))
        width, most_effort = columns, min(most_effort, max(LEAST_EFFORT, even_share))
    else:
        width = WIDEST_PACKED
    width = math.ceil(columns / math.ceil(columns / width))
    effort_of_row = max(1, effort / rows * width / columns)
    fewest_rows = width // COLUMNS_SENT_FOR_A_QUERY if grid.wanted and is_sent else 0
    return max(1, fewest_rows, int(most_effort / effort_of_row)), width


def _tiles(grid: Grid, corners: list[tuple[int, int]], height: int, width: int) -> Iterator[_Tile]:
    """Tiles above each other follow each other, and share one copy of their columns."""
    columns, first_column = grid.columns[:width], 0
    for row, column in corners:
        if column != first_column:
            columns, first_column = grid.columns[column : column + width], column
        yield _Tile(grid._replace(rows=grid.rows[row : row + height], columns=columns), row, column)


def _score(tile: _Tile) -> list[Matches]:
    """The matches of each row, with the columns numbered as in the whole grid."""
    grid, shift = tile.grid, tile.first_column
    searcher = searcher_for(grid.plan, grid.rows, grid.columns)
    found = []
    for row in range(len(grid.rows)):
        if grid.wanted:
            matches = searcher.against_nearest(row, grid.wanted)
        else:
            diagonal = tile.first_row + row - shift if grid.is_triangle else 0
            matches = searcher.against_all(row, min(max(0, diagonal), len(grid.columns)))
        found.append(matches.shifted(shift))
    return found
