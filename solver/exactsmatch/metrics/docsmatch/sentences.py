"""Which sentences of a DocAMR document each node belongs to."""

import re
from typing import NamedTuple

from ...frameworks.amr import AMR
from ...graph import Graph
from ..reachability import gathered_bits

COREF = ":coref"
BRIDGES = (":part", ":subset")
_SENTENCE_ROLE = re.compile(r":snt([0-9]+)")
# Though they end in -of, these lead only from parent to child.
_ONE_WAY = AMR.inversion.not_inverses | {":domain-of", ":coref-of"}
# The root's own. Nodes that no sentence reaches are given this one too.
_ROOT_SENTENCE = 0


class SentenceSets(NamedTuple):
    """Each node's sentences as a bit mask, and the number of the sentence that each bit is."""

    masks: list[int]
    numbers: list[int]

    def by_node(self) -> list[tuple[int, ...]]:
        """Each node's sentences by their numbers."""
        listed = {mask: self._listed(mask) for mask in set(self.masks)}
        return [listed[mask] for mask in self.masks]

    def _listed(self, mask: int) -> tuple[int, ...]:
        found = []
        while mask:
            bit = mask.bit_length() - 1
            found.append(self.numbers[bit])
            mask ^= 1 << bit
        return tuple(found)


def sentence_sets(graph: Graph) -> SentenceSets:
    """A node has sentence k if steps lead to it from the target of the root's `:sntk`."""
    bits, own, roots = {_ROOT_SENTENCE: 1}, [0] * len(graph.names), set(graph.tops)
    for source, role, target in graph.edges:
        if source in roots and (found := _SENTENCE_ROLE.fullmatch(role)):
            own[target] |= bits.setdefault(int(found[1]), 1 << len(bits))
    backwards: list[list[int]] = [[] for _ in graph.names]
    for node, targets in enumerate(_steps(graph)):
        for target in targets:
            backwards[target].append(node)
    masks = [mask or bits[_ROOT_SENTENCE] for mask in gathered_bits(backwards, own)]
    for root in roots:
        masks[root] |= bits[_ROOT_SENTENCE]
    return SentenceSets(masks, list(bits))


def _steps(graph: Graph) -> list[list[int]]:
    """By node: those that it passes its sentences to."""
    steps: list[list[int]] = [[] for _ in graph.names]
    mentions: list[tuple[int, int]] = []  # each with its chain first
    for source, role, target in graph.edges:
        if role == COREF:
            steps[target].append(source)
            mentions.append((source, target))
            continue
        steps[source].append(target)
        if role == ":coref-of":
            mentions.append((target, source))
        elif role in BRIDGES or (role.endswith("-of") and role not in _ONE_WAY):
            steps[target].append(source)
    if mentions:
        _add_steps_to_mentions(steps, mentions, graph)
    return steps


def _add_steps_to_mentions(
    steps: list[list[int]], mentions: list[tuple[int, int]], graph: Graph
) -> None:
    """In the flipped form a mention hangs below its chain, and is reached only from there."""
    reached: set[int] = set()

    def reach(waiting: list[int]) -> None:
        while waiting:
            if (node := waiting.pop()) not in reached:
                reached.add(node)
                waiting += steps[node]

    reach(list(graph.tops))
    # Chains take their turns as they are written, so an outer one comes before those inside it.
    for chain, mention in sorted(mentions, key=lambda link: link[0]):
        if chain in reached and mention not in reached:
            steps[chain].append(mention)
            reach([mention])
