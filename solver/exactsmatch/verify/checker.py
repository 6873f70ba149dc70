"""Recomputes a certificate's bound in integers, with none of the search code.

Take any alignment. Each arc that it matches joins two of its pairs of nodes, and the certificate
splits that arc's credit between the two. So the alignment's score is a sum over its pairs: of the
one-node triples that the pair matches, and of its shares in arcs. Those shares lead to different
nodes on both sides, so they add up to at most the pair's best matching of shares. No alignment
can therefore score more than the best matching of pairs, each valued that way. This holds for any
split, so nothing in the certificate is taken on trust.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping

from ortools.graph.python.linear_sum_assignment import SimpleLinearSumAssignment

NamedTriple = tuple[Hashable, str, str]  # a label, a source and a target
NodePair = tuple[str, str]  # a predicted node and a gold node


def matched(
    pred: Iterable[NamedTriple], gold: Iterable[NamedTriple], alignment: Mapping[str, str]
) -> int:
    """How many triples an alignment matches."""
    copies = Counter(gold)
    return sum(
        copies[label, alignment[source], alignment[target]]
        for label, source, target in pred
        if source in alignment and target in alignment
    )


def upper_bound(
    pred: Iterable[NamedTriple],
    gold: Iterable[NamedTriple],
    shares: Mapping[tuple[NodePair, NodePair], int],
    unit: int,
) -> int:
    """The most triples that any alignment can match."""
    gold_by_label = defaultdict(list)
    for label, source, target in gold:
        gold_by_label[label, source == target].append((source, target))

    pair_value: Counter[NodePair] = Counter()
    arcs: Counter[tuple[NodePair, NodePair]] = Counter()
    for label, source, target in pred:
        for gold_source, gold_target in gold_by_label[label, source == target]:
            one, other = sorted([(source, gold_source), (target, gold_target)])
            if one == other:
                pair_value[one] += unit
            else:
                arcs[one, other] += unit

    owned: dict[NodePair, dict[NodePair, int]] = defaultdict(dict)
    for (one, other), weight in arcs.items():
        share = shares.get((one, other), weight - shares.get((other, one), weight // 2))
        owned[one][other], owned[other][one] = share, weight - share
    for pair, own_shares in owned.items():
        pair_value[pair] += best_matching(own_shares)
    return best_matching(pair_value) // unit


def best_matching(values: Mapping[NodePair, int]) -> int:
    """The highest total of pairs that have no node in common."""
    values = {pair: value for pair, value in values.items() if value > 0}
    rows = {row: number for number, row in enumerate({row for row, _ in values})}
    columns = {column: number for number, column in enumerate({column for _, column in values})}
    if len(rows) == len(columns) == len(values):
        return sum(values.values())
    # The solver pairs everything, so each node gets a stand-in on the other side to take instead.
    # The stand-ins of two nodes that take each other are left to take each other too.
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
