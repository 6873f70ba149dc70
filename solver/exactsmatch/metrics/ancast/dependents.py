"""What is counted under the alignment that is best for the labelled score."""

import functools
from math import fsum

from ..metric import AlignedPair, Counts
from . import relations
from .document import COREFERENCE, MODAL, TEMPORAL, DocumentComparer
from .nodes import NodeComparer


class _SharedWork:
    """What the scores of one pair have in common, so that `comprehensive` costs little more."""

    def __init__(self, pair: AlignedPair) -> None:
        self.nodes = NodeComparer(pair.problem)
        self.completed = functools.cache(self.nodes.completed)
        self.document_counts = functools.cache(DocumentComparer(pair.pred, pair.gold).counts)


def _completed(pair: AlignedPair) -> list[int]:
    return pair.once(_SharedWork).completed(tuple(pair.columns))


def unlabeled(pair: AlignedPair) -> Counts:
    """The relations without their roles."""
    return relations.unlabeled(pair.problem, _completed(pair))


def weighted(pair: AlignedPair) -> Counts:
    """The relations by weight."""
    return relations.weighted(pair.problem, pair.columns)


def concept(pair: AlignedPair) -> Counts:
    """The nodes."""
    return pair.once(_SharedWork).nodes.concept_counts(_completed(pair))


def document_level(group: str, pair: AlignedPair) -> Counts:
    """One group of the document level."""
    return pair.once(_SharedWork).document_counts(group, tuple(_completed(pair)))


def comprehensive(pair: AlignedPair) -> Counts:
    """The sums of the labelled, modal, temporal and coreference counts."""
    parts = [relations.labeled(pair.problem, pair.columns)]
    parts += [document_level(group, pair) for group in (MODAL, TEMPORAL, COREFERENCE)]
    return Counts(
        matched=fsum(part.matched for part in parts),
        pred_total=sum(part.pred_total for part in parts),
        gold_total=sum(part.gold_total for part in parts),
        recalled=fsum(part.matched if part.recalled is None else part.recalled for part in parts),
    )
