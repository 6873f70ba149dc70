"""Aligns two graphs that are given as smatch's lists of triples."""

import time
from collections import Counter
from collections.abc import Sequence
from math import isqrt
from typing import NamedTuple

from ..align.aligner import align
from ..align.problem import AlignmentProblem
from ..align.records import Method
from ..align.triples import Triple, TripleLabel, Triples, Vocabulary
from ..errors import check_limit
from ..limits import MAX_NODES, MAX_TRIPLES
from ..metrics.scripts.smatch_py import normalize
from ..scoring.matched_triples import named

# Each triple is a role, a node's name, and a value or another node's name.
TripleList = Sequence[Sequence[str]]
_Labelled = tuple[TripleLabel, str, str]


class TripleLists(NamedTuple):
    """One graph. A node's name is the prefix and its index."""

    instances: TripleList
    attributes: TripleList
    relations: TripleList
    prefix: str


class BestMatch(NamedTuple):
    """`mapping` has each predicted node's gold node, or -1 if it matches nothing."""

    mapping: list[int]
    matched: int
    upper_bound: int
    is_proven: bool


def best_match(
    pred: TripleLists, gold: TripleLists, kinds: Sequence[bool], seconds: float
) -> BestMatch:
    """The best alignment. `kinds` says whether instances, attributes and relations count."""
    ours, theirs = _labelled(pred, kinds), _labelled(gold, kinds)
    # As in smatch, the names in a triple that cannot match are never looked at.
    shared = {label for label, _, _ in ours} & {label for label, _, _ in theirs}
    mapping = [-1] * len(pred.instances)
    if not shared:
        return BestMatch(mapping, matched=0, upper_bound=0, is_proven=True)
    vocabulary = Vocabulary()
    problem = AlignmentProblem(
        vocabulary.encode(_numbered(ours, shared)), vocabulary.encode(_numbered(theirs, shared))
    )
    _check_repeats(problem)
    found = align(problem, Method(), time.monotonic() + seconds)
    for node, partner in named(problem, found.columns).items():
        mapping[int(node[len(pred.prefix) :])] = int(partner[len(gold.prefix) :])
    return BestMatch(mapping, int(found.matched), int(found.upper_bound), bool(found.proof))


def _check_repeats(problem: AlignmentProblem) -> None:
    """No two graphs match more than the geometric mean of what each matches of itself."""
    ours, theirs = (
        sum(copies**2 for copies in Counter(graph.triples.items).values())
        for graph in (problem.pred, problem.gold)
    )
    check_limit(isqrt(ours * theirs), MAX_TRIPLES, "triples that could match, counting repeats")


def _labelled(graph: TripleLists, kinds: Sequence[bool]) -> list[_Labelled]:
    """Triples from different lists never match, so a label says which list it is from."""
    found: list[_Labelled] = []
    for kind, listed in enumerate((graph.instances, graph.attributes)):
        if kinds[kind]:
            found += [((normalize(t[0]), normalize(t[2]), kind), t[1], t[1]) for t in listed]
    if kinds[2]:
        found += [((normalize(t[0]), None), t[1], t[2]) for t in graph.relations]
    return found


def _numbered(labelled: list[_Labelled], shared: set[TripleLabel]) -> Triples:
    """The kernels check no index, so nodes are numbered here and not by their names."""
    numbers: dict[str, int] = {}
    number = numbers.setdefault
    items: list[Triple] = [
        (label, number(source, len(numbers)), number(target, len(numbers)))
        for label, source, target in labelled
        if label in shared
    ]
    check_limit(len(numbers), MAX_NODES, "nodes in one graph")
    check_limit(len(items), MAX_TRIPLES, "triples in one graph")
    return Triples(list(numbers), items)
