"""From a graph to labelled triples: a file for each family of metrics, and their table."""

from collections.abc import Callable, Collection
from functools import partial
from typing import NamedTuple

from ..align import Triples
from ..graph import Family, Graph
from . import camr, smatch
from .rules import Rules


class Metric(NamedTuple):
    triples: Callable[[Graph, Rules], Triples]
    families: Collection[Family]


def _camr(*, words: bool, strict: bool) -> Metric:
    return Metric(partial(camr.with_alignments, words=words, strict=strict), [Family.CAMR])


METRICS = {
    "smatch": Metric(smatch.smatch, list(Family)),
    "align-smatch": _camr(words=True, strict=True),
    "align-smatch-camrp": Metric(camr.shared_task, [Family.CAMR]),
    "concept-smatch": _camr(words=False, strict=True),
    "align-smatch-loose": _camr(words=True, strict=False),
    "concept-smatch-loose": _camr(words=False, strict=False),
}
DEFAULT_METRICS = {
    Family.AMR: ["smatch"],
    Family.CAMR: ["smatch", "align-smatch", "align-smatch-camrp"],
}
