"""The kinds of triple that metrics are put together from."""

import functools
from collections import Counter

from ..align.triples import Triple, TripleLabel
from ..errors import check_limit
from ..frameworks.framework import Inversion
from ..graph import Edge, Graph
from ..limits import MAX_TRIPLES
from .rules import Rules, TripleKind

# The roles of the triples that are about a node itself. All other roles have a colon or a space.
INSTANCE, TOP, ANCHOR = "instance", "top", "anchor"
CONSTANT_TOP: TripleLabel = (TOP, TOP)


class RoleTable(dict[str, tuple[TripleLabel, bool]]):
    """For a role as it is written: its label, and whether its edge is to be reversed."""

    def __init__(self, inversion: Inversion) -> None:
        self._inversion = inversion

    def __missing__(self, written: str) -> tuple[TripleLabel, bool]:
        by_suffix, not_inverses, renamed = self._inversion
        reverse = by_suffix and written.endswith("-of") and written not in not_inverses
        role = written.removesuffix("-of") if reverse else written
        if new_role := dict(renamed).get(written):
            role, reverse = new_role, not reverse
        if len(self) > 4096:  # roles are users' text, and a server sees any number of them
            self.clear()
        self[written] = resolved = (role, None), reverse
        return resolved

    def resolve(self, edge: Edge) -> Triple:
        """An edge's triple, pointing the way that it is scored."""
        source, written, target = edge
        label, reverse = self[written]
        return (label, target, source) if reverse else (label, source, target)

    def turned_round(self, edge: Edge) -> Edge:
        """The edge as it is written from its other end, if there is a role for that."""
        source, written, target = edge
        (role, *_), _ = self[written]
        ways = (target, role, source), (target, f"{written}-of", source)
        return next((way for way in ways if self.resolve(way) == self.resolve(edge)), edge)


role_table = functools.lru_cache(maxsize=256)(RoleTable)


def instances(graph: Graph) -> list[Triple]:
    """A triple for each node, with its concept."""
    return [((INSTANCE, concept), node, node) for node, concept in enumerate(graph.concepts)]


def tops(graph: Graph, rules: Rules) -> list[Triple]:
    """A triple for each top node."""
    return [
        ((TOP, graph.concepts[node]) if rules.top_concept else CONSTANT_TOP, node, node)
        for node in dict.fromkeys(graph.tops)
    ]


def relations(graph: Graph, rules: Rules) -> list[Triple]:
    """The attributes and the edges, with inverses resolved and repeats kept."""
    roles = role_table(rules.inversion)
    found: list[Triple] = [((role, value), node, node) for node, role, value in graph.attributes]
    if rules.properties and graph.properties:
        found += [((role, value), node, node) for node, role, value in graph.properties]
    for source, role, target in graph.edges:  # `roles.resolve`, without a call for each edge
        label, reverse = roles[role]
        found.append((label, target, source) if reverse else (label, source, target))
    return found


def counted(triples: list[Triple], rules: Rules) -> list[Triple]:
    """The triples, with their repeats dropped, kept or told apart as the rules say."""
    if rules.repeats == "once":
        return list(dict.fromkeys(triples))
    if rules.repeats == "product":
        if len(triples) ** 2 > MAX_TRIPLES:
            against_itself = sum(copies**2 for copies in Counter(triples).values())
            check_limit(against_itself, MAX_TRIPLES, "triples, counting repeats")
        return triples
    # A second copy can match only a second copy.
    return [
        ((*label, copy) if copy else label, source, target)
        for (label, source, target), total in Counter(triples).items()
        for copy in range(total)
    ]


def kind_of(label: TripleLabel) -> TripleKind:
    """Which value of the `only` option keeps a triple."""
    role, value = label[:2]
    if role == INSTANCE:
        return "instances"
    return "relations" if value is None else "attributes"
