"""Each candidate's mean F1 against the others."""

from collections.abc import Iterable
from itertools import combinations, permutations
from math import fsum

from ..metrics.metric import DependentMetric
from ..scoring.encoding import ScorableGraph, is_symmetric
from ..scoring.graph_reader import GraphReader
from ..scoring.outcomes import score_scorables
from ..scoring.results import Exact

# Fewer graphs than this are scored pair by pair in less time than it takes to set up a matrix.
FEWEST_FOR_A_MATRIX = 5
# For each graph its F1s against the others, and whether all of those are proven.
_Mutual = tuple[Iterable[list[float]], bool]


def consensus(reader: GraphReader, graphs: list[ScorableGraph]) -> tuple[list[float], bool]:
    """The means, and whether all are proven."""
    if len(graphs) < 2:
        return [1.0] * len(graphs), True
    # A matrix takes each graph's total for fixed, which under a dependent metric it is not.
    is_dependent = isinstance(reader.plan.metrics[0], DependentMetric)
    score = _pair_by_pair if is_dependent or len(graphs) < FEWEST_FOR_A_MATRIX else _as_matrix
    rows, proven = score(reader, graphs)
    # An exact sum, since candidates that are alike must tie.
    return [fsum(row) / (len(graphs) - 1) for row in rows], proven


def f1_for_choosing(exact: Exact) -> float:
    """Two graphs with nothing to count agree in full, which matters for choosing."""
    return 1.0 if exact.is_empty else exact.f1


def _pair_by_pair(reader: GraphReader, graphs: list[ScorableGraph]) -> _Mutual:
    rows: list[list[float]] = [[] for _ in graphs]
    proven = True
    is_mutual = is_symmetric(reader.plan, graphs)
    for one, other in (combinations if is_mutual else permutations)(range(len(graphs)), 2):
        exact = score_scorables(reader.plan, graphs[one], graphs[other])[0].exact()
        rows[one].append(f1_for_choosing(exact))
        if is_mutual:
            rows[other].append(f1_for_choosing(exact))
        proven &= exact.optimal
    return rows, proven


def _as_matrix(reader: GraphReader, graphs: list[ScorableGraph]) -> _Mutual:
    # Imported here, since numpy takes longer to load than a few candidates take to score.
    import numpy as np

    from ..scoring.many.counts import count_all
    from ..scoring.many.graph_sets import graph_set, totals_of
    from ..scoring.many.tiles import Grid

    ready = graph_set(reader, graphs)
    counts = count_all(Grid.within(reader.plan, ready))
    f1, is_empty = counts.f1, totals_of(ready) == 0
    f1[np.ix_(is_empty, is_empty)] = 1  # as in `f1_for_choosing`
    np.fill_diagonal(f1, 0)
    proven = all(pair.row == pair.column for pair in counts.unproven)
    return (row.tolist() for row in f1), proven
