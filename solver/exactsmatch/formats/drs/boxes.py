"""Checks how the boxes of a DRS stand to each other: which declares what, and which is above."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from ...errors import check_limit, quote
from ...frameworks.drs import DECLARATION, Clause
from ...limits import MAX_NESTING_STEPS
from . import ordering
from .ordering import NodePair

_NESTING = frozenset({"NOT", "POS", "NEC", "IMP", "DIS", "DUP", "PRP", "Proposition"})
_FIRST_ABOVE_SECOND = frozenset({"IMP", "DUP"})


class ClauseError(Exception):
    """Why a DRS is ill-formed, with the number of a clause that shows it, from 0."""

    def __init__(self, cause: str, clause: int) -> None:
        super().__init__(cause)
        self.clause = clause


def check_boxes(clauses: Sequence[Clause], names: Sequence[str], are_boxes: Sequence[bool]) -> None:
    """Raise a `ClauseError` unless all referents are declared and the boxes have one order."""
    arcs, nestings = _arcs(clauses, names, are_boxes)
    if not arcs:
        return
    order = ordering.in_order(len(names), arcs)
    if len(order) < len(names):
        cycle = ordering.cycle_in(arcs, order)
        path = ordering.shown([names[node] for node in cycle])
        raise ClauseError(f"a box comes to be above itself: {path}", arcs[cycle[-2], cycle[-1]])
    joined = _joined_to(clauses[0].box, arcs)
    if any(is_box and node not in joined for node, is_box in enumerate(are_boxes)):
        number = next(number for number, one in enumerate(clauses) if one.box not in joined)
        apart, first = (quote(names[clauses[at].box]) for at in (number, 0))
        raise ClauseError(f"nothing connects the box {apart} with {first}", number)
    if nestings:
        _check_nestings(nestings, _boxes_above(arcs, order, are_boxes), names)


def _arcs(
    clauses: Sequence[Clause], names: Sequence[str], are_boxes: Sequence[bool]
) -> tuple[dict[NodePair, int], dict[NodePair, int]]:
    """The arcs from a box to one below it, and those of them that nest, each with its clause.

    A box that declares a referent reaches those that use it through the referent's node. Direct
    arcs would be as many as the two kinds of box multiplied.
    """
    declared = {
        (one.box, one.first): at for at, one in enumerate(clauses) if one.name == DECLARATION
    }
    referents = {referent for _, referent in declared}
    arcs: dict[NodePair, int] = {}
    nestings: dict[NodePair, int] = {}
    borrowed = set()
    for number, (box, name, first, second, _) in enumerate(clauses):
        for term in first, second:
            if not isinstance(term, int) or (box, term) in declared:
                continue
            if are_boxes[term]:
                arcs[box, term] = number
                if name in _NESTING:
                    nestings[box, term] = number
            elif term in referents:
                arcs[term, box] = number
                borrowed.add(term)
            else:
                raise ClauseError(f"no box has a {DECLARATION} for {quote(names[term])}", number)
        if name in _FIRST_ABOVE_SECOND and isinstance(first, int) and isinstance(second, int):
            arcs[first, second] = nestings[first, second] = number
    for (box, referent), number in declared.items():
        if referent in borrowed:
            arcs[box, int(referent)] = number
    return arcs, nestings


def _joined_to(start: int, arcs: Collection[NodePair]) -> set[int]:
    neighbours: dict[int, list[int]] = defaultdict(list)
    for source, target in arcs:
        neighbours[source].append(target)
        neighbours[target].append(source)
    found, waiting = {start}, [start]
    while waiting:
        for node in neighbours[waiting.pop()]:
            if node not in found:
                found.add(node)
                waiting.append(node)
    return found


def _boxes_above(
    arcs: Collection[NodePair], order: Sequence[int], are_boxes: Sequence[bool]
) -> dict[int, int]:
    """For each box, a bit for every box above it."""
    place = {node: number for number, node in enumerate(order)}
    above = [0] * len(order)
    for source, target in sorted(arcs, key=lambda arc: place[arc[0]]):
        above[target] |= above[source] | are_boxes[source] << source
    return {node: bits for node, bits in enumerate(above) if are_boxes[node]}


def _check_nestings(
    nestings: dict[NodePair, int], above: dict[int, int], names: Sequence[str]
) -> None:
    """What is above a nested box, and not below the box that nests it, is above that one too.

    Each round finds all that follows from the last before it adds any, so two additions can clash.
    """
    steps = 0

    def spend(more: int) -> None:
        nonlocal steps
        steps += more
        check_limit(steps, MAX_NESTING_STEPS, "steps in putting nested boxes in order")

    while True:
        additions = []
        for (outer, inner), number in nestings.items():
            candidates = above[inner] & ~above[outer] & ~(1 << outer)
            spend(1 + candidates.bit_count())
            if lifted := [box for box in _members(candidates) if not above[box] >> outer & 1]:
                additions.append((outer, lifted, number))
        if not additions:
            return
        for outer, lifted, number in additions:
            spend(len(above))
            bits = 0
            for box in lifted:
                if above[box] >> outer & 1:
                    both = f"{quote(names[outer])} and {quote(names[box])}"
                    raise ClauseError(f"the nesting puts each of {both} above the other", number)
                bits |= above[box] | 1 << box
            for box, own in above.items():
                if box == outer or own >> outer & 1:
                    above[box] = own | bits


def _members(bits: int) -> Iterator[int]:
    while bits:
        highest = bits.bit_length() - 1
        yield highest
        bits ^= 1 << highest
