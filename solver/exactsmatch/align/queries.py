"""What else the kernels can tell about a problem, besides its optimum."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from . import engine
from .engine import KernelReply
from .kernels import layout
from .kernels.layout import UNIT
from .problem import AlignmentProblem
from .requests import new_request
from .stand_ins import with_stand_ins

if TYPE_CHECKING:
    from .solvers.program import Program


class Climb(NamedTuple):
    """One run of hill-climbing. It is not `complete` if the deadline cut it short."""

    matched: int
    columns: list[int]
    complete: bool


class ArcShare(NamedTuple):
    """The first pair of nodes' part of the arcs that it matches together with the second."""

    row: int
    column: int
    far_row: int
    far_column: int
    amount: int  # in `UNIT`s


def climbs(
    problem: AlignmentProblem, *, starts: int, seeds: Iterable[int], bound: int, deadline: float
) -> list[Climb]:
    """Hill-climbing from each seed. A run ends once it reaches `bound`, which it cannot pass."""
    request = new_request(with_stand_ins(problem), layout.ONLY_CLIMB, starts)
    request[layout.ENOUGH] = bound * UNIT
    nodes, found = len(problem.pred.triples.names), []
    for seed in seeds:
        request[layout.SEED] = seed
        reply = engine.run_briefly(request) or engine.run(request, deadline)
        found.append(
            Climb(reply.climbed_gain // UNIT, reply.climbed_columns[:nodes], reply.in_time)
        )
    return found


def proving_shares(
    problem: AlignmentProblem, matched: int, deadline: float
) -> list[ArcShare] | None:
    """The uneven shares that prove that `matched` is the optimum. None if none are found.

    The problem has its stand-ins.
    """
    request = new_request(problem, layout.CERTIFY)
    reply = engine.run_briefly(request) or engine.run(request, deadline)
    if reply.listing is None or reply.status != layout.BOUNDED or reply.gain != matched * UNIT:
        return None
    program = _program(reply, problem)
    uneven = 2 * program.share != program.weight
    first, second = program.first[uneven], program.second[uneven]
    nodes = [
        node[pair].tolist() for pair in (first, second) for node in (program.row, program.column)
    ]
    return list(map(ArcShare, *nodes, program.share[uneven].tolist()))


def whole_program(problem: AlignmentProblem) -> "Program":
    """The problem as an integer program, with nothing ruled out."""
    problem = with_stand_ins(problem)
    return _program(engine.run(new_request(problem, layout.DESCRIBE), engine.NEVER), problem)


def _program(reply: KernelReply, problem: AlignmentProblem) -> "Program":
    from .solvers.program import Program  # which imports numpy

    assert reply.listing is not None
    return Program(reply.listing, problem)
