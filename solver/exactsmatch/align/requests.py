"""Writes a problem as the table of integers that the kernels take. `layout` describes that."""

import math
from array import array
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence

from ..errors import PairLimitError
from ..limits import MAX_GRADED_PAIRS, MAX_MATCHES, MAX_PROGRAM_MATCHES
from .kernels import layout
from .kernels.layout import NO_BOUND, UNIT
from .kernels.restrictions import cells_for_bits
from .problem import AlignmentProblem
from .triples import Triple, Triples

type Request = array[int]
GRADED_TOLERANCE = UNIT // 1024
_USUAL_CELLS = {layout.ENOUGH: NO_BOUND, layout.TOLERANCE: UNIT, layout.MOST_MATCHES: MAX_MATCHES}
_USUAL_HEADER = array("i", [_USUAL_CELLS.get(cell, 0) for cell in range(layout.REQUEST_HEADER)])


def new_request(
    problem: AlignmentProblem,
    task: int = layout.SOLVE,
    starts: int = 0,
    seed: int = 0,
    tie_bonus: int = 0,
) -> Request:
    """A request with no budget for branching. `layout` names its cells, which can be changed.

    A tie-breaker that matches earns `tie_bonus`, a power of two below `UNIT`.
    """
    pred, gold = problem.pred.triples, problem.gold.triples
    request = array("i", _USUAL_HEADER)
    request[layout.TASK], request[layout.STARTS], request[layout.SEED] = task, starts, seed
    request[layout.ROWS], request[layout.COLUMNS] = len(pred.names), len(gold.names)
    request[layout.STAND_INS] = pred.stand_ins
    if task == layout.DESCRIBE:
        request[layout.MOST_MATCHES] = MAX_PROGRAM_MATCHES
    if not problem.credit:
        request[layout.PRED_TRIPLES] = len(pred.items)
        request[layout.GOLD_TRIPLES] = len(gold.items)
        request.frombytes(problem.pred.cells + problem.gold.cells)
    if problem.graded_gains or problem.credit or tie_bonus:
        cells = _graded_gains(problem, tie_bonus)
        request[layout.GRADED_GAINS] = len(cells) // layout.GRADED_CELLS
        request[layout.TOLERANCE] = GRADED_TOLERANCE if problem.is_graded else tie_bonus
        request.extend(cells)
    if pred.groups and gold.groups:
        cells = _mask(pred, gold)
        request[layout.MASK_CELLS] = len(cells)
        request.extend(cells)
    if pred.successors and gold.successors:
        request[layout.ORDER] = order_of(problem)
        request.extend(_bits(pred.successors) + _bits(gold.successors))
    return request


def in_units(amount: float) -> int:
    """A graded gain as the kernels get it: rounded up, so that a bound stays one."""
    return math.ceil(amount * UNIT)


def order_of(problem: AlignmentProblem) -> int:
    """Which kind of order an alignment must keep."""
    sides = problem.pred.triples.successors, problem.gold.triples.successors
    if not all(sides):
        return layout.NO_ORDER
    is_total = all(
        later == (1 << len(side)) - (2 << node) for side in sides for node, later in enumerate(side)
    )
    return layout.TOTAL_ORDER if is_total else layout.PARTIAL_ORDER


def _graded_gains(problem: AlignmentProblem, tie_bonus: int) -> array[int]:
    pred, gold, credit = problem.pred.triples, problem.gold.triples, problem.credit
    cells = array("i")
    for row, column, amount in problem.graded_gains:
        cells.extend((row, column, row, column, in_units(amount)))
    if credit:
        for ours, theirs in _could_match(problem, pred.items, gold.items):
            if amount := credit(ours, theirs):
                cells.extend((ours[1], theirs[1], ours[2], theirs[2], 2 * in_units(amount / 2)))
    if tie_bonus:
        for ours, theirs in _could_match(problem, pred.tie_breakers, gold.tie_breakers):
            cells.extend((ours[1], theirs[1], ours[2], theirs[2], tie_bonus))
    return cells


def _could_match(
    problem: AlignmentProblem, pred: Sequence[Triple], gold: Sequence[Triple]
) -> Iterator[tuple[Triple, Triple]]:
    """The pairs of triples with one label, but for those whose sources the mask keeps apart."""
    our_groups, their_groups = problem.pred.triples.groups, problem.gold.triples.groups
    is_masked = our_groups and their_groups
    alike: dict[Hashable, list[int]] = defaultdict(list)
    for place, (label, source, target) in enumerate(gold):
        for group in their_groups[source] if is_masked else [None]:
            alike[label, source == target, group].append(place)
    count = 0
    for triple in pred:
        label, source, target = triple
        places: set[int] = set()
        for group in our_groups[source] if is_masked else [None]:
            places.update(alike.get((label, source == target, group), ()))
        count += len(places)
        if count > MAX_GRADED_PAIRS:
            raise PairLimitError(
                f"more than {MAX_GRADED_PAIRS:,} pairs of triples could match, "
                "which is the limit for this metric"
            )
        for place in places:
            yield triple, gold[place]


def _mask(pred: Triples, gold: Triples) -> array[int]:
    rows: dict[Hashable, list[int]] = defaultdict(list)
    columns: dict[Hashable, list[int]] = defaultdict(list)
    for members, side in (rows, pred), (columns, gold):
        for node, groups in enumerate(side.groups):
            for group in groups:
                members[group].append(node)
    cells = array("i", [0, 0])  # an empty group, so that a mask that allows nothing is still one
    for group, ours in rows.items():
        if theirs := columns.get(group):
            cells.extend((len(ours), len(theirs), *ours, *theirs))
    return cells


def _bits(successors: Sequence[int]) -> array[int]:
    size = 4 * cells_for_bits(len(successors))
    return array("i", b"".join(later.to_bytes(size, "little") for later in successors))
