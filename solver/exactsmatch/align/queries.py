"""What else the kernels can tell about a problem, besides its optimum."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from . import engine
from .engine import KernelReply
from .kernels import layout
from .kernels.layout import UNIT
from .kernels.memory import NONE
from .matches import earned
from .problem import AlignmentProblem
from .requests import new_request
from .sections import Section, sections_of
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
    problem: AlignmentProblem,
    *,
    starts: int,
    seeds: Iterable[int],
    bound: int,
    deadline: float,
    optimum: Sequence[int] | None = None,
) -> list[Climb]:
    """Hill-climbing from each seed, section by section as in scoring.

    A run ends once it reaches `bound`, which it cannot pass. A proven `optimum`, given as each
    row's column, tells the same of each section.
    """
    sections, seeds = sections_of(problem), list(seeds)
    if sections is None:
        return _climbs(problem, starts, seeds, bound, deadline)
    found = [Climb(0, [NONE] * len(problem.pred.triples.names), True) for _ in seeds]
    for section in sections:
        enough = bound if optimum is None else _matched_in(section, optimum)
        for run, part in enumerate(_climbs(section.problem, starts, seeds, enough, deadline)):
            matched, columns, complete = found[run]
            section.write(part.columns, into=columns)
            found[run] = Climb(matched + part.matched, columns, complete and part.complete)
    return found


def _matched_in(section: Section, columns: Sequence[int]) -> int:
    places = {column: place for place, column in enumerate(section.columns)}
    return int(earned(section.problem, [places.get(columns[row], NONE) for row in section.rows]))


def _climbs(
    problem: AlignmentProblem, starts: int, seeds: list[int], bound: int, deadline: float
) -> list[Climb]:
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
    problem: AlignmentProblem, upper_bound: float, deadline: float
) -> list[ArcShare] | None:
    """The uneven shares that prove that no alignment earns more. None if none are found.

    The problem has its stand-ins. Each of its sections is bounded alone.
    """
    sections = sections_of(problem)
    if sections is None:
        rows, columns = (range(len(side.triples.names)) for side in (problem.pred, problem.gold))
        sections = [Section(problem, list(rows), list(columns))]
    shares: list[ArcShare] = []
    bound = 0
    for section in sections:
        request = new_request(section.problem, layout.CERTIFY)
        reply = engine.run_briefly(request) or engine.run(request, deadline)
        if reply.listing is None or reply.status != layout.BOUNDED:
            return None
        bound += reply.bound if problem.is_graded else reply.gain
        shares += _uneven_shares(_program(reply, section.problem), section)
    return shares if bound <= upper_bound * UNIT else None


def _uneven_shares(program: Program, section: Section) -> Iterator[ArcShare]:
    """With the nodes numbered as in the whole problem."""
    uneven = 2 * program.share != program.weight
    nodes = [
        [in_whole[node] for node in in_section[pair].tolist()]
        for pair in (program.first[uneven], program.second[uneven])
        for in_section, in_whole in ((program.row, section.rows), (program.column, section.columns))
    ]
    return map(ArcShare, *nodes, program.share[uneven].tolist(), strict=True)


def whole_program(problem: AlignmentProblem) -> Program:
    """The problem as an integer program, with nothing ruled out."""
    problem = with_stand_ins(problem)
    return _program(engine.run(new_request(problem, layout.DESCRIBE), engine.NEVER), problem)


def _program(reply: KernelReply, problem: AlignmentProblem) -> Program:
    from .solvers.program import Program  # which imports numpy

    assert reply.listing is not None
    return Program(reply.listing, problem)
