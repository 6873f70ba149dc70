"""The triples of a DocAMR document that tie its sentences together, and their score."""

from collections import defaultdict

from ...align.matches import count_matches
from ...align.triples import Triple
from ...frameworks.amr import CHAIN_CONCEPTS
from ...graph import Graph
from ..building_blocks import INSTANCE, counted, role_table
from ..metric import AlignedPair, Counts
from ..rules import Rules
from .sentences import BRIDGES, COREF

_LINKS = frozenset(role + suffix for role in (COREF, *BRIDGES) for suffix in ("", "-of"))


def coreference_items(graph: Graph, rules: Rules, sentences: list[int]) -> list[Triple]:
    """The items of the subscore, given each node's `sentences` as a bit mask."""
    chains = [node for node, concept in enumerate(graph.concepts) if concept in CHAIN_CONCEPTS]
    items: list[Triple] = [((INSTANCE, graph.concepts[node]), node, node) for node in chains]
    joining = _shared_nodes(graph, sentences).union(chains)
    for triple in map(role_table(rules.inversion).resolve, graph.edges):
        label, source, target = triple
        if (
            target in joining
            or (label[0] == COREF and source in joining)
            or (label[0] in BRIDGES and sentences[source] != sentences[target])
        ):
            items.append(triple)
    return counted(items, rules)


def _shared_nodes(graph: Graph, sentences: list[int]) -> set[int]:
    """Those where several sentences meet, unlike the nodes below, which only inherit them."""
    of_parents: dict[int, set[int]] = defaultdict(set)
    for parent, role, node in graph.edges:
        if sentences[parent] != sentences[node] and role not in _LINKS:
            of_parents[node].add(sentences[parent])
    return {
        node
        for node, different in of_parents.items()
        if len(different) > 1 and sentences[node].bit_count() > 1
    }


def count_coreference(pair: AlignedPair) -> Counts:
    """The gold items that the alignment turns into predicted ones."""
    pred, gold = pair.problem.pred.triples.tie_breakers, pair.problem.gold.triples.tie_breakers
    matched = count_matches(set(pred), gold, pair.columns)
    return Counts(matched=matched, pred_total=len(pred), gold_total=len(gold))
