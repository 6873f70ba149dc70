"""The triples of two graphs under one alignment, in the graphs' own names."""

import hashlib
import json
from collections import Counter

from ..align.triples import Graded, Triple, Triples
from .results import Comparison, WrittenTriple


def written(triples: Triples, triple: Triple) -> WrittenTriple:
    label, source, target = triple
    role, value = label[:2]
    if value is None:
        if triples.arc_roles and (arc := triples.arc_roles.get((role, source, target))):
            role = f"{role} {arc}"
        return triples.names[source], role, triples.names[target]
    # As in PENMAN, quotes tell a constant from a node.
    return triples.names[source], role, f'"{value}"' if role[0] == ":" else value


def named(pred: Triples, gold: Triples, columns: list[int], graded: Graded = ()) -> dict[str, str]:
    """The alignment, without the nodes that it pairs to no purpose."""
    present = set(gold.items)
    useful = {
        node
        for label, source, target in pred.items
        if (label, columns[source], columns[target]) in present
        for node in (source, target)
    }
    useful.update(row for row, column, _ in graded if columns[row] == column)
    return {pred.names[row]: gold.names[columns[row]] for row in sorted(useful)}


def numbered(pred: Triples, gold: Triples, alignment: dict[str, str]) -> list[int] | None:
    """Each predicted node's gold node, or None if this is no one-to-one mapping of their nodes."""
    numbers = {name: number for number, name in enumerate(gold.names)}
    partners = set(alignment.values())
    if len(partners) < len(alignment) or partners - numbers.keys() or alignment.keys() - pred.names:
        return None
    return [numbers[alignment[name]] if name in alignment else -1 for name in pred.names]


def compare(pred: Triples, gold: Triples, columns: list[int]) -> Comparison:
    copies = Counter(gold.items)
    matched, extra, found = [], [], set()
    for triple in pred.items:
        label, source, target = triple
        image = label, columns[source], columns[target]
        if image in copies:
            found.add(image)
            matched += [(written(pred, triple), written(gold, image))] * copies[image]
        else:
            extra.append(written(pred, triple))
    missing = [written(gold, triple) for triple in gold.items if triple not in found]
    return Comparison(named(pred, gold, columns), matched, missing, extra)


def common(pred: list[WrittenTriple], gold: list[WrittenTriple]) -> int:
    for one, other in (pred, gold), (gold, pred):
        if len(distinct := set(one)) == len(one):
            return len(distinct.intersection(other))
    return (Counter(pred) & Counter(gold)).total()


def compare_facts(pred: list[WrittenTriple], gold: list[WrittenTriple]) -> Comparison:
    ours, theirs = Counter(pred), Counter(gold)
    matched = [(fact, fact) for fact in (ours & theirs).elements()]
    return Comparison(
        {}, matched, list((theirs - ours).elements()), list((ours - theirs).elements())
    )


def digest(pred: Triples, gold: Triples) -> str:
    """The same for the same triples, however they were laid out."""
    sides = [
        sorted(
            json.dumps([label, side.names[source], side.names[target]])
            for label, source, target in side.items
        )
        for side in (pred, gold)
    ]
    return hashlib.sha256(json.dumps(sides).encode()).hexdigest()
