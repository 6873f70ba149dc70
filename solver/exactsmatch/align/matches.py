"""Which triples match under an alignment, given as each predicted node's gold node or -1."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from .problem import AlignmentProblem
from .triples import Triple, within_of


def matches(
    pred: Iterable[Triple], gold: Iterable[Triple], columns: Sequence[int]
) -> Iterator[tuple[Triple, Triple]]:
    """Each predicted triple that matches, with each copy of its gold partner."""
    copies = Counter(gold)
    for triple in pred:
        label, source, target = triple
        image = label, columns[source], columns[target]
        if len(label) > 2 and (within := within_of(label)):
            label = *label[:2], within._replace(node=columns[within.node]), *label[3:]
            image = label, columns[source], columns[target]
            if within.is_symmetric and image not in copies:
                image = label, columns[target], columns[source]
        if image in copies:
            yield from [(triple, image)] * copies[image]


def count_matches(pred: Iterable[Triple], gold: Iterable[Triple], columns: Sequence[int]) -> int:
    """How many `matches` there are."""
    return sum(1 for _ in matches(pred, gold, columns))


def earned(problem: AlignmentProblem, columns: Sequence[int]) -> float:
    """An alignment's score, in triples."""
    pred, gold = problem.pred.triples.items, problem.gold.triples.items
    if problem.credit:
        matched = math.fsum(problem.credit(*match) for match in matches(pred, gold, columns))
    else:
        matched = count_matches(pred, gold, columns)
    besides = [amount for row, column, amount in problem.graded_gains if columns[row] == column]
    return matched + math.fsum(besides) if problem.graded_gains else matched
