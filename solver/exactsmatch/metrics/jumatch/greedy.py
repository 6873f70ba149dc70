"""The shared task's own choice among the allowed pairs, which gives its official number.

Every allowed pair starts as a link. While a node has several links, the best link of any such node
is kept, and the others at both its ends are deleted.
"""

import heapq
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from ...errors import PairLimitError, check_limit
from ...frameworks.umr import document_of
from ...graph import Graph
from ...limits import MAX_LINKS
from ..rules import Rules
from .groups import extended_concepts, groups_of, members_of
from .selection import CONCEPT, Selection
from .triples import keyword_nodes

_GOLD, _PRED = 0, 1  # in the order that breaks the last tie


class _Link(NamedTuple):
    """A link as it is seen from `node`, which is on `side`. The least is the best."""

    concepts_differ: bool
    minus_shared_items: int
    minus_shared_roles: int
    minus_characters: int
    variables_differ: bool
    variables: str
    side: int
    node: int
    partner: int


class _Features(NamedTuple):
    """What ranking looks at in a node."""

    constants: Counter[Hashable]  # its concept, and its attributes as role and value
    targets: dict[str, list[int]]  # by role, of its edges
    roles: Counter[Hashable]
    characters: int


class _Side:
    """One document, with each node's links to the nodes of the other."""

    def __init__(self, graph: Graph, selection: Selection) -> None:
        self.graph, self.document, self.selection = graph, document_of(graph), selection
        self.concepts = extended_concepts(graph)
        self.members = members_of(groups_of(graph, self.concepts), range(len(graph.names)))
        self.links: list[set[int]] = [set() for _ in graph.names]
        self._branches: list[list[tuple[str, int | str]]] = [[] for _ in graph.names]
        for node, role, target in self.document.written.edges:
            self._branches[node].append((role, target))
        for node, role, value in self.document.written.attributes:
            self._branches[node].append((role, value))
        self._features: dict[int, _Features] = {}

    def features(self, node: int) -> _Features:
        """Worked out on first use, since most nodes never have a rival."""
        if node not in self._features:
            branches = self._branches[node]
            kept = [(CONCEPT, self.document.written.concepts[node]), *branches]
            if not self.selection.keeps_every_role:
                kept = [(role, target) for role, target in kept if self.selection.keeps(role)]
            words = self.document.words[self.graph.sentence_of[node]]
            aligned = [words[at - 1] for at in self.document.tokens[node] if at <= len(words)]
            targets: dict[str, list[int]] = {}
            for role, target in kept:
                if isinstance(target, int):
                    targets.setdefault(role, []).append(target)
            self._features[node] = _Features(
                constants=Counter([(role, to) for role, to in kept if isinstance(to, str)]),
                targets=targets,
                roles=Counter([role for role, _ in branches]),
                characters=len(" ".join(aligned)),
            )
        return self._features[node]


def greedy_choice(pred: Graph, gold: Graph, rules: Rules, selection: Selection) -> list[int]:
    """Each predicted node's gold node, or -1."""
    selection = selection.under(rules)
    sides = _Side(gold, selection), _Side(pred, selection)
    _link_allowed_pairs(*sides)
    queue = list(_rival_links(sides))
    heapq.heapify(queue)
    while queue:
        link = heapq.heappop(queue)
        own, other = sides[link.side], sides[1 - link.side]
        if len(own.links[link.node]) < 2 or link.partner not in own.links[link.node]:
            continue
        # Deleting links can only make another one worse, so it is enough to rank the best again.
        current = _ranked(sides, link.side, link.node, link.partner)
        if current == link:
            _delete_rivals(own, link.node, other, link.partner)
            _delete_rivals(other, link.partner, own, link.node)
        else:
            heapq.heappush(queue, current)
    columns = [min(links, default=-1) for links in sides[_PRED].links]
    return columns + _keyword_partners(pred, gold, selection)


def _link_allowed_pairs(gold: _Side, pred: _Side) -> None:
    shared = [
        (nodes, pred.members[group])
        for group, nodes in gold.members.items()
        if group in pred.members
    ]
    links = sum(len(gold_nodes) * len(pred_nodes) for gold_nodes, pred_nodes in shared)
    check_limit(links, MAX_LINKS, "pairs of nodes to choose from greedily", kind=PairLimitError)
    for gold_nodes, pred_nodes in shared:
        for node in gold_nodes:
            gold.links[node].update(pred_nodes)
        for node in pred_nodes:
            pred.links[node].update(gold_nodes)


def _rival_links(sides: Sequence[_Side]) -> Iterator[_Link]:
    for side in _GOLD, _PRED:
        for node, partners in enumerate(sides[side].links):
            if len(partners) > 1:
                yield from (_ranked(sides, side, node, partner) for partner in partners)


def _ranked(sides: Sequence[_Side], side: int, node: int, partner: int) -> _Link:
    own, other = sides[side], sides[1 - side]
    ours, theirs = own.features(node), other.features(partner)
    shared_items = _in_common(ours.constants, theirs.constants)
    for role in ours.targets.keys() & theirs.targets.keys():
        # Our edge stands for one to each node that its target is still linked to.
        wanted = theirs.targets[role]
        reached = [end for to in ours.targets[role] for end in own.links[to].intersection(wanted)]
        shared_items += _in_common(Counter(reached), Counter(wanted))
    variable = own.document.written.names[node]
    other_variable = other.document.written.names[partner]
    return _Link(
        concepts_differ=own.concepts[node] != other.concepts[partner],
        minus_shared_items=-shared_items,
        minus_shared_roles=-_in_common(ours.roles, theirs.roles),
        minus_characters=-(ours.characters + theirs.characters),
        variables_differ=variable != other_variable,
        variables=variable + other_variable,
        side=side,
        node=node,
        partner=partner,
    )


def _in_common(one: Counter[Hashable], other: Counter[Hashable]) -> int:
    return sum([min(one[item], other[item]) for item in one.keys() & other.keys()])


def _delete_rivals(own: _Side, node: int, other: _Side, partner: int) -> None:
    for rival in own.links[node] - {partner}:
        other.links[rival].remove(node)
    own.links[node] = {partner}


def _keyword_partners(pred: Graph, gold: Graph, selection: Selection) -> list[int]:
    theirs = keyword_nodes(gold, selection)
    return [theirs.get(keyword, -1) for keyword in keyword_nodes(pred, selection)]
