"""Elementary Dependency Match (Dridan and Oepen, 2011). A node is known by its anchor."""

from ..frameworks.mrs import MRS
from ..graph import Graph
from .building_blocks import INSTANCE, TOP
from .metric import CountedMetric, WrittenTriple
from .rules import Rules


def predicates(graph: Graph, _rules: Rules) -> list[WrittenTriple]:
    """Each node's predicate."""
    named = zip(graph.anchors, graph.concepts, strict=True)
    return [(anchor, INSTANCE, predicate) for anchor, predicate in named]


def arguments(graph: Graph, _rules: Rules) -> list[WrittenTriple]:
    """The edges that `delphin edm` would see."""
    anchors, edges = graph.anchors, graph.edges
    if graph.notation.variant == "dmrs":
        edges = [edge for edge in edges if edge[1] != ":mod"]
    else:  # EDS holds one target for a role: the last
        edges = list({edge[:2]: edge for edge in edges}.values())
    return [(anchors[source], role, anchors[target]) for source, role, target in edges]


def properties(graph: Graph, _rules: Rules) -> list[WrittenTriple]:
    """The morphosyntactic properties."""
    return [(graph.anchors[node], role, f'"{value}"') for node, role, value in graph.properties]


def constants(graph: Graph, _rules: Rules) -> list[WrittenTriple]:
    """The constants, in their own case."""
    constants = graph.notation.constants
    return [(graph.anchors[node], ":carg", f'"{value}"') for node, value in constants]


def top(graph: Graph, _rules: Rules) -> list[WrittenTriple]:
    """The top nodes."""
    return [(graph.anchors[node], TOP, TOP) for node in graph.tops]


def edm(graph: Graph, rules: Rules) -> list[WrittenTriple]:
    """The facts of all the parts."""
    parts = [predicates, arguments, constants, top]
    if rules.properties:
        parts.append(properties)
    return [fact for part in parts for fact in part(graph, rules)]


EDM = CountedMetric(
    name="edm",
    frameworks=(MRS,),
    uses=("properties",),
    facts=edm,
    parts=(
        CountedMetric(name="edm-predicates", frameworks=(MRS,), facts=predicates),
        CountedMetric(name="edm-arguments", frameworks=(MRS,), facts=arguments),
        CountedMetric(name="edm-properties", frameworks=(MRS,), facts=properties),
        CountedMetric(name="edm-constants", frameworks=(MRS,), facts=constants),
        CountedMetric(name="edm-top", frameworks=(MRS,), facts=top),
    ),
)
