"""What the aligner knows of a graph."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

# A role, a value or None, and then whatever else two triples must have in common to match.
Label = tuple[str, str | None, *tuple[Hashable, ...]]
# A label, a source node and a target node. A triple about one node names it twice.
Triple = tuple[Label, int, int]
# A predicted node, a gold node, and the part of a triple that they earn besides if they pair.
Graded = Sequence[tuple[int, int, float]]


class Triples(NamedTuple):
    """Hill-climbing's first start takes `items[node]` for the node's concept."""

    names: Sequence[str]
    items: list[Triple]
    # The role of the arc that a function word is on. It is shown, and takes no part in matching.
    arc_roles: Mapping[tuple[str, int, int], str] | None = None


def label_bound(pred: Triples, gold: Triples) -> int:
    """An upper bound that ignores structure. A repeated triple matches each copy of its partner."""
    totals: list[Counter[Label]] = [Counter(), Counter()]
    repeats: list[Counter[Label]] = [Counter(), Counter()]
    for side, total, most in zip((pred, gold), totals, repeats, strict=True):
        for (label, _, _), copies in Counter(side.items).items():
            total[label] += copies
            most[label] = max(most[label], copies)
    return sum(
        min(count * repeats[1][label], totals[1][label] * repeats[0][label])
        for label, count in totals[0].items()
    )
