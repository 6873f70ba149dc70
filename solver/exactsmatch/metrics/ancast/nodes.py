"""The nodes of two graphs: pairing those that no relation has paired, and the concept score."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from math import fsum

from ...align.problem import AlignmentProblem
from ...align.triples import Triples
from ...errors import PairLimitError, check_limit
from ...limits import MAX_GRADED_PAIRS
from ..metric import Counts
from .similarity import NodeContent, contents_of, node_similarity


class NodeComparer:
    """Serves for any number of alignments of one pair."""

    def __init__(self, problem: AlignmentProblem) -> None:
        self._pred, self._gold = problem.pred.triples, problem.gold.triples

    @cached_property
    def _contents(self) -> tuple[Sequence[NodeContent], Sequence[NodeContent]]:
        return contents_of(self._pred), contents_of(self._gold)

    def similarity(self, row: int, column: int) -> float:
        """That of a predicted and a gold node."""
        ours, theirs = self._contents
        return node_similarity(ours[row], theirs[column])

    def completed(self, columns: Sequence[int]) -> list[int]:
        """Pair a sentence's leftover nodes, the most similar first, unless they are not at all."""
        taken = set(columns)
        rows = _by_sentence(self._pred, (row for row, to in enumerate(columns) if to < 0))
        free = _by_sentence(self._gold, set(range(len(self._gold.names))) - taken)
        size = sum(len(rows[sentence]) * len(free[sentence]) for sentence in rows)
        check_limit(size, MAX_GRADED_PAIRS, "pairs of leftover nodes", kind=PairLimitError)
        candidates = [
            (-similarity, row, column)
            for sentence in rows
            for row in rows[sentence]
            for column in free[sentence]
            if (similarity := self.similarity(row, column))
        ]
        completed = list(columns)
        for _, row, column in sorted(candidates):
            if completed[row] < 0 and column not in taken:
                completed[row] = column
                taken.add(column)
        return completed

    def concept_counts(self, columns: Sequence[int]) -> Counts:
        """The summed similarity of the paired nodes, and each side's number of nodes."""
        earned = fsum(self.similarity(row, to) for row, to in enumerate(columns) if to >= 0)
        return Counts(earned, len(self._pred.names), len(self._gold.names))


def _by_sentence(triples: Triples, nodes: Iterable[int]) -> dict[object, list[int]]:
    found: dict[object, list[int]] = defaultdict(list)
    for node in nodes:
        found[triples.groups[node] if triples.groups else None].append(node)
    return found
