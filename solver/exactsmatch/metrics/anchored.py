"""EDM and SDP, where a node is known by its place in the sentence and nothing is searched."""

import re
from collections import Counter

from ..graph import Graph, components
from ..scoring.results import WrittenTriple
from .rules import Rules

Facts = list[WrittenTriple]
_CORE_ROLE = re.compile(r"arg\d$|-arg$")


def predicates(graph: Graph, _rules: Rules) -> Facts:
    return [
        (place, "instance", name) for place, name in zip(graph.places, graph.concepts, strict=True)
    ]


def arguments(graph: Graph, _rules: Rules) -> Facts:
    places, edges = graph.places, graph.edges
    if graph.framework == "dmrs":
        edges = [edge for edge in edges if edge[1] != ":mod"]
    elif graph.in_mrp:  # native EDS holds one target for a role: the last
        edges = list({edge[:2]: edge for edge in edges}.values())
    return [(places[source], role, places[target]) for source, role, target in edges]


def properties(graph: Graph, _rules: Rules) -> Facts:
    return [(graph.places[node], role, f'"{value}"') for node, role, value in graph.properties]


def constants(graph: Graph, _rules: Rules) -> Facts:
    return [(graph.places[node], ":carg", f'"{value}"') for node, value in graph.constants]


def top(graph: Graph, _rules: Rules) -> Facts:
    return [(graph.places[node], "top", "top") for node in graph.tops]


def edm(graph: Graph, rules: Rules) -> Facts:
    parts = [predicates, arguments, constants, top] + [properties] * rules.properties
    return [fact for part in parts for fact in part(graph, rules)]


def sdp(graph: Graph, rules: Rules, *, labels: bool, tops: bool) -> Facts:
    places = graph.places
    arcs = [(places[s], role if labels else ":role", places[t]) for s, role, t in graph.edges]
    return list(dict.fromkeys(arcs + top(graph, rules) if tops else arcs))


def well_formedness(graph: Graph) -> dict[str, bool]:
    edges = set(graph.edges)
    core = Counter((source, role) for source, role, _ in edges if _CORE_ROLE.search(role))
    return {
        "connected": components(graph) == 1,
        "unique_core_arguments": max(core.values(), default=1) == 1,
        "single_arcs": len({frozenset((s, t)) for s, _, t in edges}) == len(edges),
    }
