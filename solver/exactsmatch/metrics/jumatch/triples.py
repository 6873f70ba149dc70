"""A document's triples, as they are written: case matters, and no role is turned round.

Each label has its sentence's number, since a triple matches only within that sentence.
"""

from ...align.triples import Triple, Triples
from ...frameworks.umr import document_of
from ...graph import Graph
from ..building_blocks import CONSTANT_TOP, INSTANCE, counted
from ..rules import Rules
from .groups import extended_concepts, groups_of
from .selection import CONCEPT, Selection

_DOCUMENT_LEVEL = "document level"  # ends the label of such a triple
_AS_MULTISETS = Rules(repeats="min")


def jumatch_triples(graph: Graph, rules: Rules, selection: Selection) -> Triples:
    """After the graph's own nodes comes one for each keyword, which pairs only with its like."""
    selection = selection.under(rules)
    items = _sentence_level(graph, selection.top)
    keywords = keyword_nodes(graph, selection)
    if selection.document_level:
        items += _document_level(graph, keywords)
    if not selection.keeps_every_role:
        roles = {label[0] for label, _, _ in items}
        kept = {role for role in roles if selection.keeps(CONCEPT if role == INSTANCE else role)}
        items = [triple for triple in items if triple[0][0] in kept]
    groups = [*groups_of(graph, extended_concepts(graph)), *([word] for word in keywords)]
    return Triples([*graph.names, *keywords], items, groups=groups)


def keyword_nodes(graph: Graph, selection: Selection) -> dict[str, int]:
    """The node that stands for each keyword of the document level, such as author."""
    relations = document_of(graph).relations if selection.document_level else ()
    ends = [end for one in relations for end in (one.source, one.target) if isinstance(end, str)]
    return {keyword: node for node, keyword in enumerate(dict.fromkeys(ends), len(graph.names))}


def is_sentence_level(triple: Triple) -> bool:
    """Whether a triple is of a sentence's graph."""
    return _DOCUMENT_LEVEL not in triple[0][2:]


def _sentence_level(graph: Graph, with_tops: bool) -> list[Triple]:
    _, concepts, edges, attributes = document_of(graph).written
    sentence_of = graph.sentence_of
    items: list[Triple] = [
        ((INSTANCE, concept, sentence_of[node]), node, node)
        for node, concept in enumerate(concepts)
    ]
    if with_tops:
        items += [((*CONSTANT_TOP, sentence_of[node]), node, node) for node in graph.tops]
    roles: list[Triple] = [
        ((role, value, sentence_of[node]), node, node) for node, role, value in attributes
    ]
    roles += [((role, None, sentence_of[source]), source, target) for source, role, target in edges]
    return items + (roles if len(set(roles)) == len(roles) else counted(roles, _AS_MULTISETS))


def _document_level(graph: Graph, keywords: dict[str, int]) -> list[Triple]:
    """Each sentence's set of triples, in whichever of its groups they stand."""

    def node(end: int | str) -> int:
        return end if isinstance(end, int) else keywords[end]

    items: list[Triple] = [
        ((relation, None, sentence, _DOCUMENT_LEVEL), node(source), node(target))
        for sentence, _, source, relation, target in document_of(graph).relations
    ]
    return list(dict.fromkeys(items))
