"""Which nodes may pair: those of one sentence that share a word, or have none and are alike."""

import re
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Sequence

from ...frameworks.umr import document_of
from ...graph import Graph

Groups = Sequence[Collection[Hashable]]  # by node
_OPERAND = re.compile(r":op[0-9]+")


def extended_concepts(graph: Graph) -> list[str]:
    """Each node's concept, which for a name goes on with its parts."""
    written = document_of(graph).written
    concepts = list(written.concepts)
    of_names = [one for one in written.attributes if concepts[one[0]] == "name"]
    for node, role, value in sorted(of_names, key=lambda attribute: attribute[1]):
        if _OPERAND.fullmatch(role):
            concepts[node] += f" {value}"
    return concepts


def groups_of(graph: Graph, concepts: Sequence[str]) -> Groups:
    """The groups, given the extended concepts. Two nodes may pair if they have one in common."""
    nodes = zip(graph.sentence_of, document_of(graph).tokens, concepts, strict=True)
    return [
        [(sentence, token) for token in sorted(tokens)] if tokens else [(sentence, concept)]
        for sentence, tokens, concept in nodes
    ]


def members_of(groups: Groups, nodes: Iterable[int]) -> dict[Hashable, list[int]]:
    """Which of the `nodes` each group has."""
    members: dict[Hashable, list[int]] = defaultdict(list)
    for node in nodes:
        for group in groups[node]:
            members[group].append(node)
    return members
