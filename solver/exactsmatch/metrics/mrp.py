"""The metric of the MRP shared tasks, for frameworks without constraints."""

from ..align.triples import Triple, Triples
from ..anchors import NOWHERE, normalised
from ..graph import Family, Graph
from .rules import Rules
from .smatch import TOP, relations

_NOT_INVERSES = frozenset({":consist-of", ":subset-of"})


def mrp(graph: Graph, rules: Rules) -> Triples:
    prepositions = {role for _, role, _ in graph.edges if role.startswith(":prep-")}
    kept = prepositions if rules.reverse_consist_of else prepositions | _NOT_INVERSES
    rules = rules._replace(
        not_inverted=frozenset(role for role in kept if role.endswith("-of")),
        domain_spellings=frozenset({":mod"}),
    )
    items: list[Triple] = [
        (("instance", concept), node, node)
        for node, concept in enumerate(graph.concepts)
        if concept
    ]
    items += [(TOP, node, node) for node in graph.tops]
    items += [
        (("anchor", normalised(place, graph.sentence)), node, node)
        for node, place in enumerate(graph.places)
        if place != NOWHERE
    ]
    items += relations(graph._replace(family=Family.AMR), rules)
    return Triples(graph.names, list(dict.fromkeys(items)))
