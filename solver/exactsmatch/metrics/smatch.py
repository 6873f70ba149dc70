"""Smatch (Cai and Knight, 2013): an instance for each node, the top, attributes and edges."""

from ..align.triples import Triples
from ..frameworks import FRAMEWORKS
from ..graph import Graph
from .building_blocks import counted, instances, relations, tops
from .metric import AlignedMetric
from .rules import Rules


def smatch(graph: Graph, rules: Rules) -> Triples:
    """A graph's triples."""
    items = instances(graph) + tops(graph, rules) + counted(relations(graph, rules), rules)
    if graph.sentence_of:
        return Triples(graph.names, items, groups=[(number,) for number in graph.sentence_of])
    return Triples(graph.names, items)


SMATCH = AlignedMetric(
    name="smatch",
    frameworks=tuple(FRAMEWORKS.values()),
    uses=("top", "properties", "wiki"),
    triples=smatch,
)
