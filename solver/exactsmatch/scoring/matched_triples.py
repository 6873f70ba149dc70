"""Which triples of two graphs match under one alignment, in numbers and in the graphs' own names.

In numbers an alignment is `columns`: each predicted node's gold node, or -1.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ..align.matches import matches
from ..align.problem import AlignmentProblem, GradedGain
from ..align.triples import Triple, Triples, within_of
from ..metrics.metric import WrittenTriple
from .results import Comparison


class Matching(NamedTuple):
    """The triples by what became of them. A match is a predicted triple and its gold partner."""

    matched: list[tuple[Triple, Triple]]
    missing: list[Triple]
    extra: list[Triple]


def match_triples(problem: AlignmentProblem, columns: list[int]) -> Matching:
    """Sort both graphs' triples. Where repeats are kept, one matches each copy of its partner."""
    pred, gold = problem.pred.triples.items, problem.gold.triples.items
    matched = list(matches(pred, gold, columns))
    ours, theirs = {triple for triple, _ in matched}, {image for _, image in matched}
    extra = [triple for triple in pred if triple not in ours]
    missing = [triple for triple in gold if triple not in theirs]
    return Matching(matched=matched, missing=missing, extra=extra)


def compare_triples(problem: AlignmentProblem, columns: list[int]) -> Comparison:
    """What `match_triples` finds, as a result shows it."""
    pred, gold = problem.pred.triples, problem.gold.triples
    matched, missing, extra = match_triples(problem, columns)
    return Comparison(
        alignment=named(problem, columns),
        matched=[(written(pred, triple), written(gold, image)) for triple, image in matched],
        missing=[written(gold, triple) for triple in missing],
        extra=[written(pred, triple) for triple in extra],
    )


def written(triples: Triples, triple: Triple) -> WrittenTriple:
    """One of a graph's triples as users see it."""
    label, source, target = triple
    role, value = label[:2]
    if value is None:
        if triples.words and (word := triples.words.get((role, source, target))):
            role = f"{role} {word.arc_role}"
        if triples.has_third_nodes and (within := within_of(label)):
            role = f"{role} in {triples.names[within.node]}"
        return triples.names[source], role, triples.names[target]
    return triples.names[source], role, f'"{value}"' if role[0] == ":" else value


def named(
    problem: AlignmentProblem, columns: list[int], graded_gains: Sequence[GradedGain] = ()
) -> dict[str, str]:
    """The alignment by name, without the nodes that match no triple and earn no graded gain."""
    pred, gold = problem.pred.triples, problem.gold.triples
    useful = set()
    for (label, source, target), _ in matches(pred.items, gold.items, columns):
        useful.add(source)
        useful.add(target)
        if pred.has_third_nodes and (within := within_of(label)):
            useful.add(within.node)
    useful.update(row for row, column, _ in graded_gains if columns[row] == column)
    return {pred.names[row]: gold.names[columns[row]] for row in sorted(useful)}


def named_in_full(problem: AlignmentProblem, columns: list[int]) -> dict[str, str]:
    """The alignment by name, with all its pairs."""
    pred, gold = problem.pred.triples, problem.gold.triples
    return {pred.names[row]: gold.names[to] for row, to in enumerate(columns) if to >= 0}


def numbered(problem: AlignmentProblem, alignment: dict[str, str]) -> list[int] | None:
    """An alignment by name as `columns`. None if it is no one-to-one mapping of these nodes."""
    pred, gold = problem.pred.triples, problem.gold.triples
    numbers = {name: number for number, name in enumerate(gold.names)}
    partners = set(alignment.values())
    if len(partners) < len(alignment) or partners - numbers.keys() or alignment.keys() - pred.names:
        return None
    return [numbers[alignment[name]] if name in alignment else -1 for name in pred.names]


def count_common(pred: list[WrittenTriple], gold: list[WrittenTriple]) -> int:
    """How many facts two multisets share."""
    for one, other in (pred, gold), (gold, pred):
        if len(distinct := set(one)) == len(one):
            return len(distinct.intersection(other))
    return (Counter(pred) & Counter(gold)).total()


def compare_facts(pred: list[WrittenTriple], gold: list[WrittenTriple]) -> Comparison:
    """Which facts two multisets share, and which are left on either side."""
    ours, theirs = Counter(pred), Counter(gold)
    matched = [(fact, fact) for fact in (ours & theirs).elements()]
    return Comparison(
        alignment={},
        matched=matched,
        missing=list((theirs - ours).elements()),
        extra=list((ours - theirs).elements()),
    )
