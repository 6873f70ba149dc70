"""What a metric asks the aligner to solve."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from .triples import EncodedGraph, Triple

# A predicted node, a gold node, and the part of a triple that they earn besides if they pair.
GradedGain = tuple[int, int, float]


class AlignmentProblem(NamedTuple):
    """Find the one-to-one mapping of nodes that gains most: 1 for each triple that it matches."""

    pred: EncodedGraph
    gold: EncodedGraph
    graded_gains: Sequence[GradedGain] = ()
    # What a predicted and a gold triple earn if they match, from 0 to 1, where that is not 1.
    credit: Callable[[Triple, Triple], float] | None = None

    @property
    def is_graded(self) -> bool:
        """Whether a score need not be a whole number."""
        return bool(self.graded_gains or self.credit)
