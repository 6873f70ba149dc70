"""Recomputes an alignment's score, and a certificate's bound, with none of the search code.

Take any alignment. Each arc that it matches joins two of its pairs of nodes, and the certificate
splits that arc's credit between the two. So the alignment's score is a sum over its pairs: of the
one-node triples that the pair matches, and of its shares in arcs. Those shares lead to different
nodes on both sides, so they add up to at most the pair's best matching of shares. No alignment
can therefore score more than the best matching of pairs, each valued that way. This holds for any
split, so nothing in the certificate is taken on trust.

Pairs outside the mask are in no alignment, and neither are two that break the order together.
Under a total order an alignment is a chain, so the best chain takes the best matching's place.
The bound is in integers. Partial credit is rounded up for it.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, groupby, pairwise
from operator import itemgetter
from typing import NamedTuple

Item = tuple[Hashable, int, int]  # a triple: a label, a source and a target
NodePair = tuple[int, int]  # a predicted node and a gold node
# Two pairs, and what an alignment earns if it has both. They are one pair for a one-node triple.
Gain = tuple[NodePair, NodePair, float]
STAND_IN_COST = 2


class CheckedGraph(NamedTuple):
    """A node from `first_stand_in` on stands for a triple of three nodes, with an arc to each."""

    items: Sequence[Item]
    first_stand_in: int
    groups: Sequence[Collection[Hashable]] = ()  # by node
    successors: Sequence[int] = ()  # by node: a bit for each node that follows it


class CheckedProblem(NamedTuple):
    """Two graphs. Groups and successors restrict an alignment only if both graphs have them."""

    pred: CheckedGraph
    gold: CheckedGraph
    credit: Callable[[int, int], float] | None = None  # of a match, by its places among the items
    bonuses: Sequence[tuple[int, int, float]] = ()  # what two nodes earn besides if they pair

    @property
    def is_masked(self) -> bool:
        """Whether two nodes may pair only if they have a group in common."""
        return bool(self.pred.groups and self.gold.groups)

    @property
    def is_ordered(self) -> bool:
        """Whether the partners of two gold nodes must follow each other as those do."""
        return bool(self.pred.successors and self.gold.successors)

    @property
    def is_totally_ordered(self) -> bool:
        """Whether each node is followed by just those with a higher number."""
        return self.is_ordered and all(
            later == (1 << len(side.successors)) - (2 << node)
            for side in (self.pred, self.gold)
            for node, later in enumerate(side.successors)
        )

    def may_pair(self, pair: NodePair) -> bool:
        """Whether the mask allows it."""
        row, column = pair
        return not self.is_masked or any(
            group in self.gold.groups[column] for group in self.pred.groups[row]
        )

    def keep_order(self, one: NodePair, other: NodePair) -> bool:
        """Whether the order allows two pairs together."""
        return not self.is_ordered or all(
            self.pred.successors[row] >> far_row & 1
            for (row, column), (far_row, far_column) in ((one, other), (other, one))
            if self.gold.successors[column] >> far_column & 1
        )


def broken_rule(problem: CheckedProblem, alignment: Mapping[int, int]) -> str | None:
    """What a one-to-one alignment does that none may, if anything."""
    pairs = sorted(alignment.items())
    if not all(map(problem.may_pair, pairs)):
        return "pairs two nodes that this metric keeps apart"
    if problem.is_totally_ordered:
        keeps_order = all(one[1] < other[1] for one, other in pairwise(pairs))
    else:
        row_of = {column: row for row, column in pairs}
        keeps_order = not problem.is_ordered or all(
            problem.pred.successors[row] >> row_of[later] & 1
            for row, column in pairs
            for later in _set_bits(problem.gold.successors[column])
            if later in row_of
        )
    return None if keeps_order else "breaks the order of the nodes"


def _set_bits(bits: int) -> Iterator[int]:
    while bits:
        highest = bits.bit_length() - 1
        yield highest
        bits ^= 1 << highest


def score(problem: CheckedProblem, alignment: Mapping[int, int]) -> float:
    """What an alignment of the real nodes earns."""
    places = defaultdict(list)
    for place, item in enumerate(problem.gold.items):
        places[item].append(place)
    found = [
        (ours, theirs)
        for ours, (label, source, target) in enumerate(problem.pred.items)
        for theirs in places.get((label, alignment.get(source, -1), alignment.get(target, -1)), ())
    ]
    earned = math.fsum(problem.credit(*one) for one in found) if problem.credit else len(found)
    wanted = Counter(map(frozenset, _arcs_of_stand_ins(problem.gold)))
    for arcs in _arcs_of_stand_ins(problem.pred):
        earned += wanted[frozenset((label, alignment.get(node, -1)) for label, node in arcs)]
    besides = [amount for row, column, amount in problem.bonuses if alignment.get(row) == column]
    return earned + math.fsum(besides) if problem.bonuses else earned


def _arcs_of_stand_ins(graph: CheckedGraph) -> Iterable[list[tuple[Hashable, int]]]:
    arcs = defaultdict(list)
    for label, source, target in graph.items:
        if source >= graph.first_stand_in:
            arcs[source].append((label, target))
    return arcs.values()


def candidates(problem: CheckedProblem) -> Iterator[tuple[int, int]]:
    """The places of each two triples that have one label, and sources that may pair."""

    def keys(graph: CheckedGraph, item: Item) -> list[Hashable]:
        label, source, target = item
        groups = graph.groups[source] if problem.is_masked else [None]
        return [(label, source == target, group) for group in groups]

    alike = defaultdict(list)
    for theirs, item in enumerate(problem.gold.items):
        for key in keys(problem.gold, item):
            alike[key].append(theirs)
    for ours, item in enumerate(problem.pred.items):
        for theirs in {one for key in keys(problem.pred, item) for one in alike.get(key, ())}:
            yield ours, theirs


def gains(problem: CheckedProblem) -> Iterator[Gain]:
    """All that an allowed alignment can earn, with the lower pair first."""
    for ours, theirs in candidates(problem):
        _, source, target = problem.pred.items[ours]
        _, gold_source, gold_target = problem.gold.items[theirs]
        tail, head = (source, gold_source), (target, gold_target)
        if problem.may_pair(head) and problem.keep_order(tail, head):
            amount = problem.credit(ours, theirs) if problem.credit else 1
            if amount:
                yield min(tail, head), max(tail, head), amount
    for row, column, amount in problem.bonuses:
        if problem.may_pair((row, column)):
            yield (row, column), (row, column), amount


def upper_bound(
    problem: CheckedProblem, shares: Mapping[tuple[NodePair, NodePair], int], unit: int
) -> float:
    """The most that any alignment can earn."""
    pair_value: Counter[NodePair] = Counter()
    arcs: Counter[tuple[NodePair, NodePair]] = Counter()
    for one, other, amount in gains(problem):
        if one == other:
            pair_value[one] += math.ceil(amount * unit)
        else:
            arcs[one, other] += math.ceil(amount * unit)

    owned: dict[NodePair, dict[NodePair, int]] = defaultdict(dict)
    for (one, other), weight in arcs.items():
        share = shares.get((one, other), weight - shares.get((other, one), weight // 2))
        owned[one][other], owned[other][one] = share, weight - share
    for pair, own_shares in owned.items():
        pair_value[pair] += best_matching(own_shares)
        if pair[0] >= problem.pred.first_stand_in:  # so that it earns 1 with all three arcs
            pair_value[pair] -= STAND_IN_COST * unit

    if problem.is_totally_ordered:
        bests = [best_chain(pair_value)]
    else:
        bests = list(map(best_matching, _independent_parts(pair_value, arcs)))
    if problem.credit or problem.bonuses:
        return sum(bests) / unit
    return sum(best // unit for best in bests)  # each part alone earns a whole number


def _independent_parts(
    values: Mapping[NodePair, int], arcs: Iterable[tuple[NodePair, NodePair]]
) -> Iterable[dict[NodePair, int]]:
    """The values in parts that have no node and no arc in common, such as sentences."""
    leaders: dict[int, int] = {}

    def leader(row: int) -> int:
        while (above := leaders.get(row, row)) != row:
            leaders[row] = leaders.get(above, above)
            row = above
        return row

    first_row: dict[int, int] = {}
    for row, column in values:
        leaders[leader(row)] = leader(first_row.setdefault(column, row))
    for (row, _), (far_row, _) in arcs:
        leaders[leader(row)] = leader(far_row)
    parts: dict[int, dict[NodePair, int]] = defaultdict(dict)
    for pair, value in values.items():
        parts[leader(pair[0])][pair] = value
    return parts.values()


def best_chain(values: Mapping[NodePair, int]) -> int:
    """The highest total of pairs whose rows and columns both rise."""
    # By column: the best chain in the rows so far that ends before it.
    best = [0] * (max((column for _, column in values), default=0) + 2)
    for _, pairs in groupby(sorted(values), key=itemgetter(0)):
        longer = [(pair[1] + 1, best[pair[1]] + values[pair]) for pair in pairs]
        for column, total in longer:
            best[column] = max(best[column], total)
        best = list(accumulate(best, max))
    return best[-1]


def best_matching(values: Mapping[NodePair, int]) -> int:
    """The highest total of pairs that have no node in common."""
    values = {pair: value for pair, value in values.items() if value > 0}
    rows = {row: number for number, row in enumerate({row for row, _ in values})}
    columns = {column: number for number, column in enumerate({column for _, column in values})}
    if len(rows) == len(columns) == len(values):
        return sum(values.values())
    # Imported here, since only a bound needs OR-tools.
    from ortools.graph.python.linear_sum_assignment import SimpleLinearSumAssignment

    # The solver pairs everything, so each node gets a dummy on the other side to take instead.
    # The dummies of two nodes that take each other are left to take each other too.
    solver = SimpleLinearSumAssignment()
    for (row, column), value in values.items():
        solver.add_arc_with_cost(rows[row], columns[column], -value)
        solver.add_arc_with_cost(len(rows) + columns[column], len(columns) + rows[row], 0)
    for number in rows.values():
        solver.add_arc_with_cost(number, len(columns) + number, 0)
    for number in columns.values():
        solver.add_arc_with_cost(len(rows) + number, number, 0)
    if solver.solve() != solver.OPTIMAL:
        raise OverflowError("the shares are too large")
    return -int(solver.optimal_cost())
