"""Which triples match under an alignment, given as each predicted node's gold node or -1."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from .triples import Triple, Within


def images(triple: Triple, columns: Sequence[int]) -> list[Triple]:
    """What a predicted triple would match. Only a symmetric arc has more than one image."""
    label, source, target = triple
    if len(label) < 3 or not isinstance(label[2], Within):
        return [(label, columns[source], columns[target])]
    node, is_symmetric = label[2]
    label = label[0], label[1], Within(columns[node], is_symmetric), *label[3:]
    forward = label, columns[source], columns[target]
    return [forward, (label, columns[target], columns[source])] if is_symmetric else [forward]


def matches(
    pred: Iterable[Triple], gold: Iterable[Triple], columns: Sequence[int]
) -> Iterator[tuple[Triple, Triple]]:
    """Each predicted triple that matches, with each copy of its gold partner."""
    copies = Counter(gold)
    for triple in pred:
        for image in images(triple, columns):
            for _ in range(copies.get(image, 0)):
                yield triple, image


def count_matches(pred: Iterable[Triple], gold: Iterable[Triple], columns: Sequence[int]) -> int:
    """How many `matches` there are."""
    return sum(1 for _ in matches(pred, gold, columns))
