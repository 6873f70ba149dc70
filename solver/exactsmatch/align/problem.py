"""What a metric asks the aligner to solve."""

from collections.abc import Sequence
from typing import NamedTuple

from .triples import EncodedGraph

# A predicted node, a gold node, and the part of a triple that they earn besides if they pair.
GradedGain = tuple[int, int, float]


class AlignmentProblem(NamedTuple):
    """Find the one-to-one mapping of nodes that gains most: 1 for each triple that it matches."""

    pred: EncodedGraph
    gold: EncodedGraph
    graded_gains: Sequence[GradedGain] = ()
