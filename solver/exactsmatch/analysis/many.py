"""Every graph against every other, and the nearest graphs in a bank."""

from typing import Unpack

from ..corpus.loading import CorpusInput
from ..formats.lengths import Lengths
from ..options import USUAL_K, NearestOptions, UnpairedOptions, for_one_metric
from ..parallel.runner import Progress, Workers
from ..scoring.many.counts import check_cells, count_all, count_nearest
from ..scoring.many.graph_sets import totals_of
from ..scoring.many.sides import ReadCorpus, load_unpaired, read_sides
from ..scoring.many.tiles import Grid
from ..validation import complete
from .many_results import GraphList, Matrix, Nearest


def matrix(
    graphs: CorpusInput,
    others: CorpusInput | None = None,
    *,
    lengths: Lengths | None = None,
    jobs: Workers = 0,
    progress: Progress | None = None,
    **options: Unpack[UnpairedOptions],
) -> Matrix:
    """The F1 of each of `graphs` against each of `others`, or else against each other.

    An invalid graph scores 0 against all, and is listed.
    """
    scoring = for_one_metric(complete(UnpairedOptions, options))
    inputs = {"graphs": graphs} if others is None else {"graphs": graphs, "others": others}
    corpora = load_unpaired(inputs, lengths, scoring)
    sizes = [len(corpus.entries) for corpus in corpora.values()]
    check_cells(sizes[0], sizes[-1])
    sides = read_sides(corpora, scoring, jobs, progress)
    if others is None:
        grid = Grid.within(sides.plan, sides.rows.graphs)
    else:
        grid = Grid(sides.plan, sides.rows.graphs, sides.columns.graphs)
    counts = count_all(grid, jobs, progress)
    rows = _listed(sides.rows)
    return Matrix(
        f1=counts.f1,
        matched=counts.matched,
        optimal=not counts.unproven,
        unproven=counts.unproven,
        signature=sides.signature,
        unreadable=sides.unreadable,
        graphs=rows,
        others=rows if others is None else _listed(sides.columns),
    )


def nearest(
    queries: CorpusInput,
    bank: CorpusInput,
    k: int = USUAL_K,
    *,
    lengths: Lengths | None = None,
    jobs: Workers = 0,
    progress: Progress | None = None,
    **options: Unpack[UnpairedOptions],
) -> Nearest:
    """For each query, the `k` graphs of the bank with the highest F1, or all if there are fewer.

    The earlier graph is first in a tie. An invalid graph scores 0 against all, and is listed.
    """
    checked = complete(NearestOptions, {**options, "k": k})
    scoring = for_one_metric(checked)
    corpora = load_unpaired({"queries": queries, "bank": bank}, lengths, scoring)
    entries = corpora["bank"].entries
    wanted = min(checked["k"], len(entries))
    check_cells(len(corpora["queries"].entries), wanted)
    sides = read_sides(corpora, scoring, jobs, progress)
    grid = Grid(sides.plan, sides.rows.graphs, sides.columns.graphs, wanted)
    counts = count_nearest(grid, jobs, progress)
    return Nearest(
        f1=counts.f1,
        matched=counts.matched,
        optimal=not counts.unproven,
        unproven=counts.unproven,
        signature=sides.signature,
        unreadable=sides.unreadable,
        indices=counts.columns,
        ids=[[entries[index].id for index in row.tolist()] for row in counts.columns],
        queries=_listed(sides.rows),
        invalid_in_bank=sides.columns.invalid,
    )


def _listed(side: ReadCorpus) -> GraphList:
    ids = [entry.id for entry in side.entries]
    return GraphList(ids=ids, totals=totals_of(side.graphs), invalid=side.invalid)
