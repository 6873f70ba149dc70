"""Smatch: an instance for each node, the top, the attributes and the edges."""

import functools
from collections import Counter

from ..align.triples import Label, Triple, Triples
from ..errors import check_limit
from ..graph import Family, Graph
from ..limits import MAX_TRIPLES
from .rules import Part, Rules

TOP: Label = ("top", "top")
_CAMR_NOT_INVERTED = frozenset({":consist-of"})


class RoleTable(dict[str, tuple[Label, bool]]):
    """A written role's label, and whether its edge is to be reversed.

    Where `not_inverted` is None, no role is an inverse.
    """

    def __init__(
        self, not_inverted: frozenset[str] | None, domain_spellings: frozenset[str]
    ) -> None:
        self.not_inverted = not_inverted
        self.domain_spellings = domain_spellings

    def __missing__(self, written: str) -> tuple[Label, bool]:
        inverts = self.not_inverted is not None and written not in self.not_inverted
        reverse = inverts and written.endswith("-of")
        role = written.removesuffix("-of") if reverse else written
        if written in self.domain_spellings:
            role, reverse = ":domain", not reverse
        if len(self) > 4096:
            self.clear()
        self[written] = resolved = (role, None), reverse
        return resolved


@functools.lru_cache(maxsize=256)
def role_table(family: Family, rules: Rules) -> RoleTable:
    if family == Family.AMR:
        return RoleTable(rules.not_inverted, rules.domain_spellings)
    return RoleTable(_CAMR_NOT_INVERTED if family == Family.CAMR else None, frozenset())


def instances(graph: Graph) -> list[Triple]:
    return [(("instance", concept), node, node) for node, concept in enumerate(graph.concepts)]


def tops(graph: Graph, rules: Rules) -> list[Triple]:
    return [
        (("top", graph.concepts[node]) if rules.top_concept else TOP, node, node)
        for node in dict.fromkeys(graph.tops)
    ]


def relations(graph: Graph, rules: Rules) -> list[Triple]:
    """The attributes and the edges, with inverses resolved and repeats kept."""
    roles = role_table(graph.family, rules)
    found: list[Triple] = [((role, value), node, node) for node, role, value in graph.attributes]
    if rules.properties and graph.properties:
        found += [((role, value), node, node) for node, role, value in graph.properties]
    for source, role, target in graph.edges:
        label, reverse = roles[role]
        found.append((label, target, source) if reverse else (label, source, target))
    return found


def counted(triples: list[Triple], rules: Rules) -> list[Triple]:
    if rules.repeats == "once":
        return list(dict.fromkeys(triples))
    copies = Counter(triples)
    if rules.repeats == "product":
        # What the graph would score against itself.
        check_limit(sum(n * n for n in copies.values()), MAX_TRIPLES, "triples, counting repeats")
        return triples
    # A second copy can match only a second copy.
    return [
        ((*label, copy) if copy else label, source, target)
        for (label, source, target), total in copies.items()
        for copy in range(total)
    ]


def part_of(label: Label) -> Part:
    return (
        "instances"
        if label[0] == "instance"
        else "attributes"
        if label[1] is not None
        else "relations"
    )


def smatch(graph: Graph, rules: Rules) -> Triples:
    items = instances(graph) + tops(graph, rules) + counted(relations(graph, rules), rules)
    return Triples(graph.names, items)
