"""Which arguments a sentence may leave out, though the SEM-I does not call them optional.

An MRS gives such an argument a variable that nothing else uses. An EDS or a DMRS has no link for
it, so only its surroundings tell it from an argument that a parser has lost.
"""

import re
from functools import cached_property

from ..anchors import extent_of
from ..graph import Graph
from .semi import normalised_predicate

_PART_OF_SPEECH = re.compile(r"_[^_]+_([a-z])(?:_|$)")


class Surroundings:
    """What stands around each node of a graph. Each fact is worked out when it is first needed."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph

    def may_leave_out(self, node: int, role: str) -> bool:
        """Whether the grammar can give this node without a link for `role`, such as ARG1."""
        named = _PART_OF_SPEECH.match(self._graph.concepts[node])
        part_of_speech = named[1] if named else None
        if part_of_speech == "n":  # "the company", of nothing in particular
            return True
        if part_of_speech == "v" and node in self._nominalised:  # "trading"
            return True
        if role != "ARG1":
            return part_of_speech == "a"  # "short", of nothing in particular
        if node in self._modifiers:  # "about ten" modifies a quantifier, which is no argument
            return True
        if part_of_speech == "v" and node in self._sources:  # "was named"
            return True
        if part_of_speech in ("v", "a", "p"):  # "it is easy to fight"
            return node in self._targets and node not in self._tensed
        if part_of_speech == "c":  # "But prices fell."
            return self._starts_sentence(node)
        return node in self._with_constant and node in self._targets  # "in 1988" counts nothing

    @cached_property
    def _sources(self) -> set[int]:
        return {source for source, _, _ in self._graph.edges}

    @cached_property
    def _targets(self) -> set[int]:
        return {target for _, _, target in self._graph.edges}

    @cached_property
    def _modifiers(self) -> set[int]:
        return {source for source, role, _ in self._graph.edges if role == ":mod"}

    @cached_property
    def _nominalised(self) -> set[int]:
        return {
            target
            for source, _, target in self._graph.edges
            if normalised_predicate(self._graph.concepts[source]) == "nominalization"
        }

    @cached_property
    def _tensed(self) -> set[int]:
        return {
            node
            for node, name, value in self._graph.properties
            if name == ":tense" and value not in ("untensed", "tense")
        }

    @cached_property
    def _with_constant(self) -> set[int]:
        return {node for node, role, _ in self._graph.attributes if role == ":carg"}

    @cached_property
    def _first_stop(self) -> int:
        return min((span[1] for span in map(extent_of, self._graph.anchors) if span), default=0)

    def _starts_sentence(self, node: int) -> bool:
        """Whether no other node is known to end before it."""
        span = extent_of(self._graph.anchors[node]) if self._graph.anchors else None
        return span is None or span[0] < self._first_stop
