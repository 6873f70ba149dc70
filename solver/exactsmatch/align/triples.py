"""A graph as the aligner sees it: triples, of which those with equal labels can match."""

import struct
from collections import Counter
from collections.abc import Collection, Hashable, Mapping, Sequence
from itertools import count
from typing import NamedTuple

# A role, a value or None, and then whatever else two triples must have in common to match.
TripleLabel = tuple[str, str | None, *tuple[Hashable, ...]]
# A label, a source node and a target node. A triple about one node names it twice.
Triple = tuple[TripleLabel, int, int]


class WordOnArc(NamedTuple):
    """What is shown of a function word's triple. It takes no part in matching."""

    text: str
    arc_role: str


class Within(NamedTuple):
    """As a label's third part: a third node, which must be aligned too for the arc to match.

    The three nodes differ. A symmetric arc matches either way round, and is listed only one way.
    """

    node: int
    is_symmetric: bool = False


def within_of(label: TripleLabel) -> Within | None:
    """A label's third node, if it has one."""
    return label[2] if len(label) > 2 and isinstance(label[2], Within) else None


class Triples(NamedTuple):
    """A graph's triples. Hill-climbing's first start takes `items[node]` for the node's concept.

    Where only one graph of a pair has `groups` or `successors`, they restrict nothing.
    """

    names: Sequence[str]  # by node
    items: list[Triple]
    words: Mapping[tuple[str, int, int], WordOnArc] | None = None  # by role, source and target
    # By node. Two nodes may pair only if they have a group in common.
    groups: Sequence[Collection[Hashable]] = ()
    # By node: a bit for each node that follows it. If a gold node follows another and both are
    # paired, its partner must follow the other's partner.
    successors: Sequence[int] = ()
    has_third_nodes: bool = False  # whether any label has a `Within`
    # Of the best alignments, one that matches the most of these is taken. They earn nothing.
    tie_breakers: Sequence[Triple] = ()
    concepts: Sequence[str] = ()  # by node, where the metric's `credit` needs them
    stand_ins: int = 0  # how many of the last nodes `with_stand_ins` has added


class EncodedGraph(NamedTuple):
    """Triples with the numbers that the kernels read. They serve for any number of pairs."""

    triples: Triples
    cells: bytes  # 32-bit integers: the labels, then the sources, then the targets


class Vocabulary:
    """A number for each label. Graphs can be aligned only if the same one has encoded them."""

    def __init__(self) -> None:
        self._numbers: dict[TripleLabel, int] = {}
        self._unused = count()

    @property
    def numbers(self) -> Mapping[TripleLabel, int]:
        """Each label's number. There are gaps between them."""
        return self._numbers

    def encode(self, triples: Triples) -> EncodedGraph:
        """Number a graph's labels, and remember those that are new."""
        if not triples.items:
            return EncodedGraph(triples, b"")
        labels, sources, targets = zip(*triples.items, strict=True)
        numbers = map(self._numbers.setdefault, labels, self._unused, strict=False)
        return EncodedGraph(
            triples, struct.pack(f"{3 * len(labels)}i", *numbers, *sources, *targets)
        )


def label_bound(pred: Sequence[Triple], gold: Sequence[Triple]) -> int:
    """An upper bound that ignores structure. A repeated triple matches each copy of its partner."""
    totals: list[Counter[TripleLabel]] = [Counter(), Counter()]
    repeats: list[Counter[TripleLabel]] = [Counter(), Counter()]
    for side, total, most in zip((pred, gold), totals, repeats, strict=True):
        for (label, _, _), copies in Counter(side).items():
            total[label] += copies
            most[label] = max(most[label], copies)
    return sum(
        min(count * repeats[1][label], totals[1][label] * repeats[0][label])
        for label, count in totals[0].items()
    )
