"""From a graph to what is counted: a file for each family of metrics, and their table."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Literal, NamedTuple

from ..align.triples import Triples
from ..graph import Family, Graph
from ..scoring.results import WrittenTriple
from . import anchored, camr, fine_grained, mrp, smatch
from .rules import Rules

ALL, AMRS = tuple(Family), (Family.AMR, Family.CAMR)
CAMR, MRS, SDP = (Family.CAMR,), (Family.MRS,), (Family.SDP,)
# What can change a metric's counts, besides the convention. Its signature has only these.
Setting = Literal["top", "lengths", "properties", "wiki"]
_SMATCH: tuple[Setting, ...] = ("top", "properties", "wiki")
# Where the top needs equal concepts anyway, the `top` option changes nothing.
_STRICT: tuple[Setting, ...] = ("lengths", "wiki")
_LOOSE: tuple[Setting, ...] = ("top", "lengths", "wiki")


class Aligned(NamedTuple):
    """The most triples that match under any alignment of nodes."""

    triples: Callable[[Graph, Rules], Triples]
    families: Collection[Family]
    uses: Collection[Setting] = ()
    graded: bool = False  # whether similar concepts earn part of a match
    collapses_names: bool = False  # whether a name's words are counted as its concept


class Counted(NamedTuple):
    """The facts that two multisets have in common."""

    facts: Callable[[Graph, Rules], list[WrittenTriple]]
    families: Collection[Family]
    uses: Collection[Setting] = ()
    parts: Sequence[str] = ()  # the metrics that are reported with it
    inspect: Callable[[Graph], dict[str, bool]] | None = None  # a prediction's well-formedness
    collapses_names: bool = False


_EDM_PARTS = {
    "edm-predicates": Counted(anchored.predicates, MRS),
    "edm-arguments": Counted(anchored.arguments, MRS),
    "edm-properties": Counted(anchored.properties, MRS),
    "edm-constants": Counted(anchored.constants, MRS),
    "edm-top": Counted(anchored.top, MRS),
}
_SDP_PARTS = {
    "sdp-unlabeled": Counted(partial(anchored.sdp, labels=False, tops=True), SDP),
    "sdp-no-tops": Counted(partial(anchored.sdp, labels=True, tops=False), SDP),
    "sdp-unlabeled-no-tops": Counted(partial(anchored.sdp, labels=False, tops=False), SDP),
}
FINE_GRAINED: dict[str, Aligned | Counted] = {
    "unlabeled": Aligned(fine_grained.unlabeled, AMRS, _SMATCH),
    "no-wsd": Aligned(fine_grained.no_wsd, AMRS, _SMATCH),
    "concepts": Counted(fine_grained.concepts, AMRS),
    "named-entities": Counted(partial(fine_grained.carrying, ":name"), AMRS),
    "negations": Counted(partial(fine_grained.carrying, ":polarity"), AMRS),
    "wikification": Counted(fine_grained.wikification, AMRS, ["wiki"]),
    "reentrancies": Aligned(fine_grained.reentrancies, AMRS, ["wiki"]),
    "srl": Aligned(fine_grained.srl, AMRS),
    "concept-alignment": Counted(
        fine_grained.concept_alignment, CAMR, ["lengths"], collapses_names=True
    ),
    "relation-alignment": Counted(fine_grained.relation_alignment, CAMR, collapses_names=True),
    "added-concepts": Counted(fine_grained.added_concepts, CAMR, ["lengths"], collapses_names=True),
}
METRICS: dict[str, Aligned | Counted] = {
    "smatch": Aligned(smatch.smatch, ALL, _SMATCH),
    "align-smatch": Aligned(partial(camr.with_alignments, words=True, strict=True), CAMR, _STRICT),
    "align-smatch-camrp": Aligned(camr.shared_task, CAMR, _STRICT, collapses_names=True),
    "concept-smatch": Aligned(
        partial(camr.with_alignments, words=False, strict=True), CAMR, _STRICT
    ),
    "align-smatch-loose": Aligned(
        partial(camr.with_alignments, words=True, strict=False), CAMR, _LOOSE
    ),
    "concept-smatch-loose": Aligned(
        partial(camr.with_alignments, words=False, strict=False), CAMR, _LOOSE
    ),
    "s2match": Aligned(smatch.smatch, ALL, _SMATCH, graded=True),
    "mrp": Aligned(mrp.mrp, (Family.AMR, Family.MRS), ["properties", "wiki"]),
    "edm": Counted(anchored.edm, MRS, ["properties"], parts=list(_EDM_PARTS)),
    "sdp": Counted(
        partial(anchored.sdp, labels=True, tops=True),
        SDP,
        parts=list(_SDP_PARTS),
        inspect=anchored.well_formedness,
    ),
    **FINE_GRAINED,
    **_EDM_PARTS,
    **_SDP_PARTS,
}
DEFAULT_METRICS = {
    Family.AMR: ["smatch"],
    Family.CAMR: ["smatch", "align-smatch", "align-smatch-camrp"],
    Family.MRS: ["edm", "smatch"],
    Family.SDP: ["sdp", "smatch"],
    Family.OTHER: ["smatch"],
}
