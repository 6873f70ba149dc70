"""The facts that follow from temporal or coreference links, and their score by cluster.

A chain of n links has about n²/2 facts, so facts are never listed: each node has a bit for every
node that it has a fact with.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import fsum
from operator import or_
from typing import NamedTuple

from .reach import Arc, after_one_step, connected_parts, gathered

Link = tuple[int, str, int]
ORDER, INCLUSION, OVERLAP, DEPENDENCE = "order", "inclusion", "overlap", "dependence"
SAME_ENTITY, SAME_EVENT = "same entity", "same event"
# The kind of fact that a relation states. Other relations state none.
KINDS = {
    ":after": ORDER,
    ":before": ORDER,
    ":contained": INCLUSION,
    ":includes": INCLUSION,
    ":subset-of": INCLUSION,
    ":same-entity": SAME_ENTITY,
    ":same-event": SAME_EVENT,
    ":overlap": OVERLAP,
    ":depends-on": DEPENDENCE,
}


class ClusteredFacts(NamedTuple):
    """One side's facts. A symmetric one is kept only by the lower of its nodes."""

    by_kind: dict[str, list[int]]  # and then by node: a bit for the other node of each fact
    clusters: list[list[int]]

    def size(self) -> int:
        """How many nodes have facts."""
        return sum(map(len, self.clusters))

    def earnings(self, other: ClusteredFacts) -> float:
        """Each cluster earns its size times the share of its facts that the other side has."""
        kinds = [(ours, other.by_kind.get(kind)) for kind, ours in self.by_kind.items()]
        earned = []
        for cluster in self.clusters:
            facts = shared = 0
            for ours, theirs in kinds:
                for node in cluster:
                    if ours[node]:
                        facts += ours[node].bit_count()
                        if theirs:
                            shared += (ours[node] & theirs[node]).bit_count()
            earned.append(len(cluster) * shared / facts)
        return fsum(earned)


def derive_facts(links: Iterable[Link], nodes: int) -> ClusteredFacts:
    """All that follows from links among so many nodes. No node has a fact with itself."""
    arcs: dict[str, list[Arc]] = defaultdict(list)
    for source, relation, target in links:
        if relation in KINDS and source != target:
            arc = (target, source) if relation == ":before" else (source, target)
            arcs[KINDS[relation]].append(arc)
    clusters = connected_parts(arc for of_kind in arcs.values() for arc in of_kind)
    bits = [1 << node for node in range(nodes)]
    chains = connected_parts(arcs[SAME_ENTITY] + arcs[SAME_EVENT])
    by_kind = {}
    if arcs[INCLUSION]:
        by_kind[INCLUSION] = _through_inclusion(arcs[INCLUSION], chains, bits)
    if arcs[ORDER]:
        by_kind[ORDER] = _order(arcs[ORDER], arcs[INCLUSION], chains, bits)
    for kind in SAME_ENTITY, SAME_EVENT:
        if arcs[kind]:
            by_kind[kind] = _sameness(arcs[kind], chains, bits)
    if arcs[OVERLAP]:
        by_kind[OVERLAP] = after_one_step([(min(arc), max(arc)) for arc in arcs[OVERLAP]], bits)
    if arcs[DEPENDENCE]:
        by_kind[DEPENDENCE] = after_one_step(arcs[DEPENDENCE], bits)
    for kind in by_kind.keys() & {INCLUSION, ORDER}:  # which a cycle leads back to a node
        by_kind[kind] = [row and row & ~bit for row, bit in zip(by_kind[kind], bits, strict=True)]
    return ClusteredFacts(by_kind, clusters)


def _through_inclusion(
    inclusions: list[Arc], chains: list[list[int]], marks: Sequence[int]
) -> list[int]:
    """For each node, the marks at the ends of its paths of Up and Same that have an Up."""
    rings = [(chain[at - 1], node) for chain in chains for at, node in enumerate(chain)]
    return gathered(rings, after_one_step(inclusions, gathered(inclusions + rings, marks)))


def _order(
    orders: list[Arc], inclusions: list[Arc], chains: list[list[int]], bits: list[int]
) -> list[int]:
    """A path may start with Up, and once it has an R, it goes on by R or Down."""
    downward = [(target, source) for source, target in inclusions]
    direct = after_one_step(orders, gathered(orders + downward, bits))
    if not inclusions:
        return direct
    return list(map(or_, direct, _through_inclusion(inclusions, chains, direct), strict=True))


def _sameness(links: list[Arc], chains: list[list[int]], bits: list[int]) -> list[int]:
    """A path has the kind of its first link, so a node with such a link has it with its chain."""
    linked = {node for link in links for node in link}
    rows = [0] * len(bits)
    for chain in chains:
        higher = higher_linked = 0
        for node in sorted(chain, reverse=True):
            if node in linked:
                rows[node] = higher
                higher_linked |= bits[node]
            else:
                rows[node] = higher_linked
            higher |= bits[node]
    return rows
