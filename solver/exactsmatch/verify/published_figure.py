"""The F1 that papers give for a framework, which is what an audit takes a claim for."""

import statistics
from collections.abc import Sequence
from typing import NamedTuple

from ..scoring.breakdown import Grouping
from ..scoring.pairs import EntryPair, Pairs
from ..scoring.results import Exact

SUMMED = "F1"


class Figure(NamedTuple):
    """The mean F1 of some groups of pairs, each of which has its counts summed."""

    name: str
    groups: list[tuple[list[int], Exact]]  # the places of a group's pairs, and their total

    @classmethod
    def summed(cls, scores: Sequence[Exact]) -> Figure:
        """The F1 of all counts together."""
        return cls(SUMMED, [(list(range(len(scores))), Exact.total(scores))])

    @classmethod
    def published(cls, pairs: Pairs, scored: list[EntryPair], scores: Sequence[Exact]) -> Figure:
        """The figure for these pairs, of which those that were not skipped have these scores."""
        framework = pairs.kind.framework
        if framework.is_averaged_over_pairs:
            name, members = "macro F1", [[place] for place in range(len(scores))]
        elif grouping := Grouping.usual(pairs):
            name = f"mean F1 over {framework.averaged_over}"
            members = [group.places for group in grouping.groups_by_key(scored)]
        else:
            return cls.summed(scores)
        totals = [(places, Exact.total(scores[place] for place in places)) for places in members]
        groups = [(places, total) for places, total in totals if total.gold_total]
        return cls(name, groups) if groups else cls.summed(scores)

    def of(self, matched: Sequence[float]) -> float:
        """Its value if each pair matches so much."""
        return statistics.fmean(
            total.f1_of(sum(matched[place] for place in places)) for places, total in self.groups
        )
