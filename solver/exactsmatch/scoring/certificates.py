"""What lets `check` confirm an optimum: the shares that bound it, and a hash of the problem."""

import hashlib
import json
from operator import itemgetter

from ..align import queries
from ..align.kernels.layout import UNIT
from ..align.problem import AlignmentProblem
from ..align.stand_ins import with_stand_ins
from ..align.triples import Triples
from .results import Certificate


def certify(problem: AlignmentProblem, upper_bound: float, deadline: float) -> Certificate:
    """The certificate for a bound that a search has proven."""
    problem = with_stand_ins(problem)
    shares = queries.proving_shares(problem, upper_bound, deadline)
    rows, columns = problem.pred.triples.names, problem.gold.triples.names
    return Certificate(
        rests_on="solver" if shares is None else "shares",
        sha256=digest(problem),
        unit=UNIT,
        shares=[
            (rows[row], columns[column], rows[far_row], columns[far_column], amount)
            for row, column, far_row, far_column, amount in shares or ()
        ],
    )


def digest(problem: AlignmentProblem) -> str:
    """A hash of a problem that has its stand-ins. It is the same however graphs are laid out."""
    sides = problem.pred.triples, problem.gold.triples
    content: list[object] = [
        sorted(
            json.dumps([label, side.names[source], side.names[target]])
            for label, source, target in side.items
        )
        for side in sides
    ]
    if any(side.groups or side.successors or side.concepts for side in sides):
        content += map(_facts_of_nodes, sides)
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()


def _facts_of_nodes(side: Triples) -> list[object]:
    """What restricts the nodes or decides their credit, in the order of their names."""
    nodes = sorted(range(len(side.names)), key=side.names.__getitem__)
    if not nodes:
        return []
    by_name = itemgetter(*nodes)

    def followers(node: int) -> str:
        bits = f"{side.successors[node]:0{len(nodes)}b}"[::-1]
        return hex(int("".join(by_name(bits)), 2))

    return [
        [
            side.names[node],
            sorted(map(json.dumps, side.groups[node])) if side.groups else None,
            followers(node) if side.successors else None,
            side.concepts[node] if side.concepts else None,
        ]
        for node in nodes
    ]
