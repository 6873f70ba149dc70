"""Gives the nodes of a parse their predicates, under a SEM-I if there is one.

The network is left to build the graph that it expects. Refusing its transitions one by one puts it
in states that it never saw in training, and it then makes many more mistakes than were refused.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import numpy.typing as npt

from exactsmatch.frameworks.semi import allowed_roles

from ..sentences import Token
from .graphs import MODIFIER, Link, Node, TokenGraph, role_of
from .lexicon import LEMMA, Lexicon

# For each of a grammar's predicates, the roles that it takes.
type Roles = Mapping[str, frozenset[str]]

LOST_LINK_COST = 2.0  # in the unit of a template's score, a natural logarithm


class UnnamedNode(NamedTuple):
    """A span of tokens, and the network's score for each template."""

    first: int
    last: int
    scores: npt.NDArray[np.float32]


class Namer(NamedTuple):
    """Chooses among the `templates`. With `roles`, it gives only what that SEM-I allows."""

    templates: Sequence[str]
    lexicon: Lexicon
    roles: Roles | None

    def graph(
        self, tokens: list[Token], unnamed: list[UnnamedNode], links: list[Link], tops: list[int]
    ) -> TokenGraph:
        """The graph without what has no possible name. `tops` has the likeliest top first."""
        roles_out = defaultdict(list)
        for link in links:
            roles_out[link.source].append(role_of(link.label))
        named = {
            number: node
            for number, one in enumerate(unnamed)
            if (node := self._best_node(tokens, one, roles_out[number]))
        }
        position = {number: place for place, number in enumerate(named)}
        kept = [
            Link(position[source], label, position[target])
            for source, label, target in links
            if source in named and target in named and self._takes(named[source], role_of(label))
        ]
        top = next((position[number] for number in tops if number in named), None)
        return TokenGraph(list(named.values()), kept, top)

    def _best_node(self, tokens: list[Token], node: UnnamedNode, roles: list[str]) -> Node | None:
        """The best score wins, less a cost for each link that the predicate cannot take."""
        words = tokens[node.first : node.last + 1]
        best, best_score = None, -np.inf
        for template, score in self._ranked(node):
            if score <= best_score:
                break
            if predicate := self.lexicon.predicate(template, words, self._is_possible):
                constant = self.lexicon.constant(template, words)
                named = Node(predicate, node.first, node.last, constant)
                score -= LOST_LINK_COST * sum(not self._takes(named, role) for role in roles)
                if score > best_score:
                    best, best_score = named, score
        return best

    def _ranked(self, node: UnnamedNode) -> Iterator[tuple[str, float]]:
        """The likeliest template, and then those for a word, so that no word loses its node."""
        likeliest = int(node.scores.argmax())
        yield self.templates[likeliest], node.scores[likeliest]
        for number in np.argsort(-node.scores, stable=True)[1:]:
            if LEMMA in self.templates[number]:
                yield self.templates[number], node.scores[number]

    def _is_possible(self, predicate: str) -> bool:
        return self.roles is None or allowed_roles(self.roles, predicate) is not None

    def _takes(self, node: Node, role: str) -> bool:
        if self.roles is None or role == MODIFIER:
            return True
        return role in (allowed_roles(self.roles, node.predicate) or ())
