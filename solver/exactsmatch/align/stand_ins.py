"""Turns triples of three nodes into arcs, which is all that the solvers know."""

from .problem import AlignmentProblem
from .triples import Triple, Triples, Vocabulary, within_of


def with_stand_ins(problem: AlignmentProblem) -> AlignmentProblem:
    """The problem with a further node for each such triple, and an arc to each of its three nodes.

    The solvers charge two triples for pairing two of these stand-ins, so that a pair earns one if
    all three arcs match, and is of no use otherwise.
    """
    pred, gold = problem.pred.triples, problem.gold.triples
    if not (pred.has_third_nodes or gold.has_third_nodes):
        return problem
    vocabulary = Vocabulary()
    return problem._replace(
        pred=vocabulary.encode(_expanded(pred, both_ways=True)),
        gold=vocabulary.encode(_expanded(gold, both_ways=False)),
    )


def _expanded(triples: Triples, both_ways: bool) -> Triples:
    """With `both_ways`, a symmetric arc has two stand-ins. No alignment can complete both."""
    names = list(triples.names)
    kept: list[Triple] = []
    arcs: list[Triple] = []
    for triple in triples.items:
        label, source, target = triple
        if not (within := within_of(label)):
            kept.append(triple)
            continue
        third, is_symmetric = within
        role, rest = label[0], (is_symmetric, *label[2:][1:])
        ends = [(source, target)]
        if is_symmetric:
            ends = sorted([(source, target), (target, source)], key=lambda way: names[way[0]])
        for first, second in ends if both_ways else ends[:1]:
            stand_in = len(names)
            names.append(f"{names[third]} {role} {names[first]} {names[second]} {rest}")
            arcs += (
                ((role, None, "within", rest), stand_in, third),
                ((role, None, "source", rest), stand_in, first),
                ((role, None, "target", rest), stand_in, second),
            )
    return Triples(names, kept + arcs, stand_ins=len(names) - len(triples.names))
