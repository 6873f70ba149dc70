"""The relations of the sentence graphs: their triples, what a match earns, and their scores."""

from collections import Counter
from collections.abc import Sequence
from math import fsum, sqrt

from ...align.matches import matches
from ...align.problem import AlignmentProblem
from ...align.triples import Triple, Triples
from ...frameworks.framework import Inversion
from ...graph import Graph
from ..building_blocks import relations, role_table
from ..metric import Counts
from ..rules import Rules
from .reach import after_one_step, gathered
from .similarity import concept_similarity
from .tie_breakers import tie_breakers

# Every role in -of is an inverse. So is :mod, but of a role of its own and not of :domain.
_RULES = Rules(
    inversion=Inversion(by_suffix=True, renamed=((":mod", ":mod-of"), (":mod-of", ":mod-of")))
)


def ancast_triples(graph: Graph, rules: Rules) -> Triples:
    """The set of edges and attributes. There is no triple for a concept or for the top."""
    return Triples(
        graph.names,
        list(dict.fromkeys(relations(graph, _RULES))),
        groups=[(sentence,) for sentence in graph.sentence_of],
        tie_breakers=tie_breakers(graph),
        concepts=graph.concepts,
    )


def credit(pred: Sequence[str], gold: Sequence[str], ours: Triple, theirs: Triple) -> float:
    """What two triples that match earn, given each side's concepts: their ends' mean similarity."""
    label, head, dependent = ours
    heads = concept_similarity(pred[head], gold[theirs[1]])
    if label[1] is not None:  # equal constants
        return (heads + 1) / 2
    return (heads + concept_similarity(pred[dependent], gold[theirs[2]])) / 2


def labeled(problem: AlignmentProblem, columns: Sequence[int]) -> Counts:
    """The score that the alignment is chosen for."""
    pred, gold = problem.pred.triples, problem.gold.triples
    earned = fsum(amount for _, _, amount in _earnings(pred, gold, columns))
    return Counts(earned, len(pred.items), len(gold.items))


def unlabeled(problem: AlignmentProblem, columns: Sequence[int]) -> Counts:
    """Any relation matches any other between the same two ends in the same order."""
    pred, gold = _without_roles(problem.pred.triples), _without_roles(problem.gold.triples)
    earned = fsum(amount for _, _, amount in _earnings(pred, gold, columns))
    return Counts(earned, len(pred.items), len(gold.items))


def weighted(problem: AlignmentProblem, columns: Sequence[int]) -> Counts:
    """Relations high in a graph weigh more. Each side goes by its own weights."""
    pred, gold = problem.pred.triples, problem.gold.triples
    pred_weights, gold_weights = _weights(pred), _weights(gold)
    earnings = _earnings(pred, gold, columns)
    return Counts(
        matched=fsum(pred_weights[ours] * amount for ours, _, amount in earnings),
        pred_total=fsum(pred_weights.values()),
        gold_total=fsum(gold_weights.values()),
        recalled=fsum(gold_weights[theirs] * amount for _, theirs, amount in earnings),
    )


def _earnings(
    pred: Triples, gold: Triples, columns: Sequence[int]
) -> list[tuple[Triple, Triple, float]]:
    return [
        (ours, theirs, credit(pred.concepts, gold.concepts, ours, theirs))
        for ours, theirs in matches(pred.items, gold.items, columns)
    ]


def _without_roles(triples: Triples) -> Triples:
    """Relations between the same ends are numbered, so that each matches at most one."""
    seen: Counter[tuple[object, ...]] = Counter()
    items: list[Triple] = []
    for label, head, dependent in triples.items:
        role, value = label[:2]
        # An attribute keeps the role that it was written with, which may make its value the head.
        direction = "from" if value is not None and _is_reversed(role) else "to"
        ends = direction, value, head, dependent
        seen[ends] += 1
        items.append(((f"{direction} {seen[ends]}", value), head, dependent))
    return triples._replace(items=items)


def _is_reversed(role: str) -> bool:
    return role_table(_RULES.inversion)[role][1]


def _weights(triples: Triples) -> dict[Triple, float]:
    """1 + √(ab), where a and b nodes can be reached from a relation's ends."""
    edges = [(head, dependent) for label, head, dependent in triples.items if label[1] is None]
    bits = [1 << node for node in range(len(triples.names))]
    below = [nodes.bit_count() for nodes in after_one_step(edges, gathered(edges, bits))]
    return {
        (label, head, dependent): 1 + sqrt(below[head] * below[dependent])
        if label[1] is None
        else 1
        for label, head, dependent in triples.items
    }
