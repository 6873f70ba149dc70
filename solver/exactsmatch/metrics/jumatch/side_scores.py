"""The three scores that the shared task's script prints beside jumatch."""

from ...align.matches import count_matches
from ...frameworks.umr import document_of
from ...graph import Graph
from ..metric import AlignedPair, Counts, WrittenTriple
from ..rules import Rules
from .groups import members_of
from .triples import is_sentence_level


def token_sets(graph: Graph, _rules: Rules) -> list[WrittenTriple]:
    """For each sentence, the different sets of words that its nodes are aligned with."""
    found = dict.fromkeys(zip(graph.sentence_of, document_of(graph).tokens, strict=True))
    return [
        (f"sentence {sentence + 1}", "words", ",".join(map(str, sorted(tokens))))
        for sentence, tokens in found
        if tokens
    ]


def mapped_nodes(pair: AlignedPair) -> Counts:
    """The nodes that have a partner, of all nodes."""
    return Counts(len(_partners(pair)), len(pair.pred.names), len(pair.gold.names))


def triples_in_mapped_nodes(pair: AlignedPair) -> Counts:
    """The sentence-level triples that match, of those whose first node has a partner."""
    partners = _partners(pair)
    sides = (pair.problem.pred, set(partners)), (pair.problem.gold, set(partners.values()))
    ours, theirs = (
        [one for one in graph.triples.items if one[1] in mapped and is_sentence_level(one)]
        for graph, mapped in sides
    )
    return Counts(count_matches(ours, theirs, pair.columns), len(ours), len(theirs))


def sentence_level_triples(pair: AlignedPair) -> int:
    """How many the prediction has, whether or not their nodes have partners."""
    return sum(map(is_sentence_level, pair.problem.pred.triples.items))


def _partners(pair: AlignedPair) -> dict[int, int]:
    """Each predicted node's gold node, once no two nodes that may pair are both left over.

    The aligner leaves out the pairs that gain nothing. The greedy choice has them already.
    """
    columns = pair.columns[: len(pair.pred.names)]
    partners = {node: partner for node, partner in enumerate(columns) if partner >= 0}
    taken = set(partners.values())
    free = [node for node in reversed(range(len(pair.gold.names))) if node not in taken]
    waiting = members_of(pair.problem.gold.triples.groups, free)
    for node in range(len(pair.pred.names)):
        for group in pair.problem.pred.triples.groups[node]:
            while node not in partners and waiting.get(group):
                if (partner := waiting[group].pop()) not in taken:
                    partners[node] = partner
                    taken.add(partner)
    return partners
