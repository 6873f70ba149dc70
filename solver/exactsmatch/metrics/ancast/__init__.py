"""AnCast and AnCast++: relations earn the similarity of their ends, under the best alignment."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from ...align.problem import AlignmentProblem
from ...align.triples import EncodedGraph
from ...frameworks.amr import AMR
from ...frameworks.umr import UMR
from ..metric import AlignedMetric, AlignedPair, Counts, DependentMetric
from . import dependents
from .document import COREFERENCE, MODAL, TEMPORAL
from .relations import ancast_triples, credit


@dataclass(frozen=True, kw_only=True)
class Ancast(AlignedMetric):
    """The labelled relation score."""

    is_graded: ClassVar[bool] = True

    def problem(self, pred: EncodedGraph, gold: EncodedGraph) -> AlignmentProblem:
        by_concepts = partial(credit, pred.triples.concepts, gold.triples.concepts)
        return AlignmentProblem(pred, gold, credit=by_concepts)


def _of_documents(name: str, count: Callable[[AlignedPair], Counts]) -> DependentMetric:
    return DependentMetric(name=name, frameworks=(UMR,), base="ancast", count=count)


def _of_sentences(name: str, count: Callable[[AlignedPair], Counts]) -> DependentMetric:
    return DependentMetric(name=name, frameworks=(AMR, UMR), base="ancast", count=count)


ANCAST = Ancast(
    name="ancast",
    frameworks=(AMR, UMR),
    uses=("wiki",),
    triples=ancast_triples,
    parts=(
        _of_documents("ancast-modal", partial(dependents.document_level, MODAL)),
        _of_documents("ancast-temporal", partial(dependents.document_level, TEMPORAL)),
        _of_documents("ancast-coref", partial(dependents.document_level, COREFERENCE)),
        _of_documents("ancast++", dependents.comprehensive),
    ),
)
ON_REQUEST = (
    _of_sentences("ancast-unlabeled", dependents.unlabeled),
    _of_sentences("ancast-weighted", dependents.weighted),
    _of_sentences("ancast-concept", dependents.concept),
)
