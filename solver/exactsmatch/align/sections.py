"""Splits a problem whose groups have no bearing on each other, such as a document's sentences."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from typing import NamedTuple

from .problem import AlignmentProblem, GradedGain
from .triples import Triple, Triples, Vocabulary


class Section(NamedTuple):
    """A problem of its own, and for each of its nodes the number that it has in the whole."""

    problem: AlignmentProblem
    rows: list[int]
    columns: list[int]

    def write(self, columns: list[int], into: list[int]) -> None:
        """Put an alignment of the section into one of the whole."""
        for row, column in zip(self.rows, columns, strict=True):
            if column >= 0:
                into[row] = self.columns[column]


class _Side(NamedTuple):
    """One graph's part of a group, numbered anew."""

    nodes: list[int]
    items: list[Triple]
    tie_breakers: list[Triple]


def sections_of(problem: AlignmentProblem) -> list[Section] | None:
    """A section for each group that both graphs have. None if the problem does not split."""
    pred, gold = problem.pred.triples, problem.gold.triples
    if not (pred.groups and gold.groups and _splits(pred) and _splits(gold)):
        return None
    (ours, row_in_group), (theirs, column_in_group) = _by_group(pred), _by_group(gold)
    gains: dict[Hashable, list[GradedGain]] = defaultdict(list)
    for row, column, amount in problem.graded_gains:
        (group,) = pred.groups[row]
        if group in gold.groups[column]:
            gains[group].append((row_in_group[row], column_in_group[column], amount))
    vocabulary, sections = Vocabulary(), []
    for group, side in ours.items():
        if other := theirs.get(group):
            part = AlignmentProblem(
                pred=vocabulary.encode(_triples(pred, side)),
                gold=vocabulary.encode(_triples(gold, other)),
                graded_gains=gains[group],
                credit=problem.credit and _renumbered(problem.credit, side.nodes, other.nodes),
            )
            sections.append(Section(part, rows=side.nodes, columns=other.nodes))
    return sections


def _splits(triples: Triples) -> bool:
    groups = triples.groups
    if triples.successors or triples.has_third_nodes or set(map(len, groups)) != {1}:
        return False
    listed = (*triples.items, *triples.tie_breakers)
    return all(groups[source] == groups[target] for _, source, target in listed)


def _by_group(triples: Triples) -> tuple[dict[Hashable, _Side], list[int]]:
    """Each group's part, and each node's number within its group."""
    sides: dict[Hashable, _Side] = defaultdict(lambda: _Side([], [], []))
    side_of, number = [], []
    for node, (group,) in enumerate(triples.groups):
        side = sides[group]
        side_of.append(side)
        number.append(len(side.nodes))
        side.nodes.append(node)
    for label, source, target in triples.items:
        side_of[source].items.append((label, number[source], number[target]))
    for label, source, target in triples.tie_breakers:
        side_of[source].tie_breakers.append((label, number[source], number[target]))
    return sides, number


def _triples(whole: Triples, side: _Side) -> Triples:
    return Triples(
        names=[whole.names[node] for node in side.nodes],
        items=side.items,
        tie_breakers=side.tie_breakers,
        concepts=[whole.concepts[node] for node in side.nodes] if whole.concepts else (),
    )


def _renumbered(
    credit: Callable[[Triple, Triple], float], rows: list[int], columns: list[int]
) -> Callable[[Triple, Triple], float]:
    def in_section(ours: Triple, theirs: Triple) -> float:
        return credit(
            (ours[0], rows[ours[1]], rows[ours[2]]),
            (theirs[0], columns[theirs[1]], columns[theirs[2]]),
        )

    return in_section
