"""Judges a graph with no gold graph, by how usual its parts are in a bank of graphs."""

import math
from collections import Counter
from collections.abc import Iterable
from statistics import fmean

from ..frameworks import framework_of
from ..graph import Graph
from ..metrics.building_blocks import relations
from ..metrics.rules import standard_rules

# An outcome, and what it is conditioned on, the most general context first.
Event = tuple[str, tuple[tuple[str, ...], ...]]
UNSEEN_OUTCOMES = 10_000


def events(graph: Graph) -> list[Event]:
    """A node's concept; an edge's role given its source; and its target given both."""
    found: list[Event] = [(concept, (("node",),)) for concept in graph.concepts]
    for label, source, target in dict.fromkeys(
        relations(graph, standard_rules(framework_of(graph)))
    ):
        role, head = label[0], graph.concepts[source]
        value = graph.concepts[target] if label[1] is None else label[1]
        found.append((role, (("role",), ("role", head))))
        found.append((value, (("target",), ("target", role), ("target", role, head))))
    return found


class LocalWeights:
    """Probabilities with Witten and Bell's smoothing, which has nothing to tune."""

    def __init__(self, bank: Iterable[list[Event]]) -> None:
        self._seen = Counter(
            (context, outcome)
            for graph in bank
            for outcome, contexts in graph
            for context in contexts
        )
        self._kinds = Counter(context for context, _ in self._seen)
        self._total: Counter[tuple[str, ...]] = Counter()
        for (context, _), count in self._seen.items():
            self._total[context] += count

    def weight(self, event: Event) -> float:
        """The logarithm of the event's probability in the bank."""
        outcome, contexts = event
        probability = 1 / UNSEEN_OUTCOMES
        for context in contexts:
            if kinds := self._kinds[context]:
                seen = self._seen[context, outcome]
                probability = (seen + kinds * probability) / (self._total[context] + kinds)
        return math.log(probability)

    def score(self, graph: list[Event]) -> float:
        """A graph's mean weight. A sum would always favour the smallest graph."""
        return fmean(map(self.weight, graph))
