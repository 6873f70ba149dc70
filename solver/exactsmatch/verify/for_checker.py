"""Hands a problem to the checker, which knows none of this package's types."""

from collections.abc import Sequence

from ..align.problem import AlignmentProblem
from ..align.stand_ins import with_stand_ins
from ..align.triples import Triples
from .checker import CheckedGraph, CheckedProblem


def checked_problem(problem: AlignmentProblem) -> CheckedProblem:
    """The problem with its stand-ins, in the checker's own records."""
    posed, credit = with_stand_ins(problem), problem.credit
    pred, gold = posed.pred.triples, posed.gold.triples
    return CheckedProblem(
        pred=_checked_graph(pred),
        gold=_checked_graph(gold),
        credit=credit and (lambda ours, theirs: credit(pred.items[ours], gold.items[theirs])),
        bonuses=problem.graded_gains,
    )


def partners_in(columns: Sequence[int]) -> dict[int, int]:
    """An alignment as the checker takes it."""
    return {row: column for row, column in enumerate(columns) if column >= 0}


def _checked_graph(triples: Triples) -> CheckedGraph:
    return CheckedGraph(
        items=triples.items,
        first_stand_in=len(triples.names) - triples.stand_ins,
        groups=triples.groups,
        successors=triples.successors,
    )
