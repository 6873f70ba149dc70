"""What each kind of graph means: a file for each framework, and the table of them all."""

from ..errors import InputError
from ..graph import Graph
from .amr import AMR
from .camr import CAMR
from .drs import DRS
from .framework import Framework, GrammarFiles
from .mrp import DRG, PTG, UCCA
from .mrs import MRS
from .sbn import SBN
from .sdp import SDP
from .umr import UMR

# For graphs whose file names a framework that has no record of its own.
OTHER = Framework(name="another MRP framework", default_metrics=("smatch",), main_metric="smatch")
FRAMEWORKS = {
    framework.name: framework
    for framework in (AMR, CAMR, MRS, SDP, UCCA, PTG, DRG, UMR, DRS, SBN, OTHER)
}
_BY_VARIANT = {variant: one for one in FRAMEWORKS.values() for variant in one.variants}


def framework_of(graph: Graph) -> Framework:
    """The record of a graph's framework."""
    return FRAMEWORKS[graph.framework]


def framework_with_variant(variant: str | None) -> Framework:
    """The framework that a file means by a name such as `eds`."""
    return _BY_VARIANT.get(variant or "", OTHER)


def grammar_version(files: GrammarFiles) -> str:
    """Text that changes whenever a grammar's files do, for those who keep results."""
    if not (semi := files.get("semi")):
        return "none"
    from .semi import SemiFile  # most runs never need it

    try:
        return str(SemiFile.at(semi))
    except InputError:  # which is raised again for the graphs that need the grammar
        return "broken"
