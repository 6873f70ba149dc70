"""The metric of the MRP shared tasks, for frameworks without constraints."""

from ..align.triples import Triple, Triples
from ..anchors import NOWHERE, normalised
from ..frameworks.amr import AMR
from ..frameworks.framework import Inversion
from ..frameworks.mrs import MRS
from ..graph import Graph
from .building_blocks import ANCHOR, CONSTANT_TOP, INSTANCE, relations
from .metric import AlignedMetric
from .rules import Rules

_NOT_INVERSES = frozenset({":consist-of", ":subset-of"})


def mrp(graph: Graph, rules: Rules) -> Triples:
    """A graph's triples. As in mtool, inverses are resolved the same way in every framework."""
    prepositions = {role for _, role, _ in graph.edges if role.startswith(":prep-")}
    kept = prepositions if rules.reverse_consist_of else prepositions | _NOT_INVERSES
    inversion = Inversion(
        by_suffix=True,
        not_inverses=frozenset(role for role in kept if role.endswith("-of")),
        renamed=((":mod", ":domain"),),
    )
    items: list[Triple] = [
        ((INSTANCE, concept), node, node) for node, concept in enumerate(graph.concepts) if concept
    ]
    items += [(CONSTANT_TOP, node, node) for node in graph.tops]
    items += [
        ((ANCHOR, normalised(anchor, graph.sentence.text)), node, node)
        for node, anchor in enumerate(graph.anchors)
        if anchor != NOWHERE
    ]
    items += relations(graph, rules._replace(inversion=inversion))
    return Triples(graph.names, list(dict.fromkeys(items)))


MRP_METRIC = AlignedMetric(
    name="mrp",
    frameworks=(AMR, MRS),
    uses=("properties", "wiki"),
    triples=mrp,
    why_not_others=", for which it has further constraints",
)
