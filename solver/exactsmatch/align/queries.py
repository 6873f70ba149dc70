"""What else the kernels can tell about a pair, besides its optimum."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from ..limits import MAX_PROGRAM_MATCHES
from . import engine
from .kernels import entry
from .kernels.problem import UNIT
from .triples import Triples

if TYPE_CHECKING:
    from .solvers.program import Program


class Climb(NamedTuple):
    matched: int
    columns: list[int]
    complete: bool


def climbs(
    pred: Triples, gold: Triples, starts: int, seeds: Iterable[int], most: int, deadline: float
) -> list[Climb]:
    """Hill-climbing from each seed. Ending a run at `most`, the bound, cannot change its score."""
    order = engine.new_order(pred, gold)
    order[entry.TASK], order[entry.STARTS], order[entry.ENOUGH] = (
        entry.ONLY_CLIMB,
        starts,
        most * UNIT,
    )
    found = []
    for seed in seeds:
        order[entry.SEED] = seed
        reply = engine.run_briefly(order) or engine.run(order, deadline)
        found.append(Climb(reply.climbed_gain // UNIT, reply.climbed_columns, reply.in_time))
    return found


def proving_shares(
    pred: Triples, gold: Triples, matched: int, deadline: float
) -> list[tuple[int, int, int, int, int]] | None:
    """The uneven shares, each after its two pairs, of a bound below `matched` plus one."""
    order = engine.new_order(pred, gold)
    order[entry.TASK] = entry.CERTIFY
    reply = engine.run_briefly(order) or engine.run(order, deadline)
    if reply.tables is None or reply.outcome != entry.BOUNDED or reply.gain != matched * UNIT:
        return None
    program = _program(reply)
    uneven = 2 * program.share != program.weight
    first, second = program.first[uneven], program.second[uneven]
    nodes = [
        node[pair].tolist() for pair in (first, second) for node in (program.row, program.column)
    ]
    return list(zip(*nodes, program.share[uneven].tolist(), strict=True))


def whole_program(pred: Triples, gold: Triples) -> "Program":
    order = engine.new_order(pred, gold)
    order[entry.TASK], order[entry.MOST_MATCHES] = entry.DESCRIBE, MAX_PROGRAM_MATCHES
    return _program(engine.run(order, engine.NEVER))


def _program(reply: engine.Reply) -> "Program":
    from .solvers.program import Program  # which imports numpy

    assert reply.tables is not None
    return Program(reply.tables)
