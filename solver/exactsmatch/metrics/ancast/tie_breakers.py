"""What chooses among the alignments that are equally good for the labelled score.

The other scores depend on that choice. Variable names have no say in it.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable

from ...align.triples import Triple, TripleLabel
from ...frameworks.umr import document_of
from ...graph import Graph
from .similarity import lexeme_of


def tie_breakers(graph: Graph) -> list[Triple]:
    """Each node's lemma and, in a document, its words and its parts in the document level."""
    lemmas = [lexeme_of(concept).lemma for concept in graph.concepts]
    found: list[Triple] = [(("lemma", lemma), node, node) for node, lemma in enumerate(lemmas)]
    if not graph.sentence_of:
        return found
    document = document_of(graph)
    found += [
        (("tokens", "", tokens), node, node)
        for node, tokens in enumerate(document.tokens)
        if tokens
    ]
    twins: Counter[Hashable] = Counter()
    for node, parts in sorted(_parts_in_document(graph, lemmas).items()):
        found += [(part, node, node) for part in parts]
        # Nodes that are alike in all this pair in the order in which they are written.
        likeness = graph.sentence_of[node], lemmas[node], frozenset(parts)
        twins[likeness] += 1
        found.append((("twin", "", likeness, twins[likeness]), node, node))
    return found


def _parts_in_document(graph: Graph, lemmas: list[str]) -> dict[int, dict[TripleLabel, None]]:
    """By node: each relation that it has, from which end, and to what in which sentence."""

    def described(end: int | str) -> Hashable:
        return end.lower() if isinstance(end, str) else (graph.sentence_of[end], lemmas[end])

    parts: dict[int, dict[TripleLabel, None]] = defaultdict(dict)
    for _, _, source, relation, target in document_of(graph).relations:
        if isinstance(source, int):
            parts[source][relation.lower(), "source", described(target)] = None
        if isinstance(target, int):
            parts[target][relation.lower(), "target", described(source)] = None
    return parts
