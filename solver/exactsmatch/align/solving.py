"""Takes the cheapest proof first: the bound, then branching on it, then an integer program."""

import math
import time
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ..limits import MAX_PROGRAM_MATCHES
from . import engine
from .engine import KernelReply
from .kernels import layout
from .kernels.layout import UNIT
from .kernels.memory import NONE
from .matches import earned
from .problem import AlignmentProblem
from .records import Alignment, Method, Proof
from .requests import GRADED_TOLERANCE, Request, in_units, new_request
from .solvers.availability import ortools_fault, require_ortools
from .stand_ins import with_stand_ins
from .triples import label_bound

BRANCH_BUDGET = 10_000
ENDLESS_BUDGET = 2**31 - 1
# Hill-climbing after a time-out, where none was asked for: its starts and its time.
LAST_RESORT_STARTS, LAST_RESORT_SECONDS = 5, 0.25
AMPLE_CLIMBING_SECONDS = 15
_PROOFS: dict[int, Proof] = {layout.BOUNDED: "bound", layout.BRANCHED: "branching"}


class _Best(NamedTuple):
    """How far the search has come, in `UNIT`s."""

    gain: int
    columns: list[int]
    bound: float
    proof: Proof | None


def solve(
    problem: AlignmentProblem, method: Method, deadline: float, tie_bonus: int = 0
) -> Alignment:
    """The best alignment by `deadline`. It is the best with the `tie_bonus`, but scored without."""
    task = layout.SOLVE if method.solver == "auto" else layout.DESCRIBE
    posed = with_stand_ins(problem)
    request = new_request(posed, task, method.starts, method.seed, tie_bonus)
    reply = engine.run_briefly(request)
    climb = reply or _climb(request, deadline)
    best: _Best | KernelReply
    if reply and reply.status == layout.BOUNDED:  # as for nearly every sentence
        best = reply
        proof: Proof | None = "bound"
    else:
        best = _search(posed, request, reply, method, deadline)
        if best.proof is None and not tie_bonus:
            best = _salvage(problem, request, best, climb, method)
        proof = best.proof
    found = Alignment(
        matched=best.gain // UNIT,
        upper_bound=int(best.gain if proof else best.bound) // UNIT,
        proof=proof,
        columns=best.columns,
        climbed=climb.climbed_gain // UNIT,
        climbed_columns=climb.climbed_columns,
        climb_complete=climb.in_time,
    )
    if posed is not problem:
        nodes = len(problem.pred.triples.names)
        found.columns, found.climbed_columns = found.columns[:nodes], found.climbed_columns[:nodes]
        if not proof:  # a solver that is stopped may leave stand-ins unsettled
            found.matched = earned(problem, found.columns)
    if problem.graded_gains or problem.credit or tie_bonus:  # so the gain is not the score
        found.climbed = found.matched = earned(problem, found.columns)
        if found.climbed_columns != found.columns:
            found.climbed = earned(problem, found.climbed_columns) if method.starts else 0
        if found.climbed > found.matched:
            found.matched, found.columns = found.climbed, found.climbed_columns
        reach = best.gain + GRADED_TOLERANCE
        found.upper_bound = (reach if proof else max(reach, best.bound)) / UNIT
    return found


def _search(
    problem: AlignmentProblem,
    request: Request,
    brief: KernelReply | None,
    method: Method,
    deadline: float,
) -> _Best:
    """Search until the deadline, where the `brief` first try proved nothing or was not made."""
    request[layout.STARTS] = 0
    if method.solver == "auto":
        request[layout.BRANCH_BUDGET] = BRANCH_BUDGET
        reply = engine.run(request, deadline)
    else:
        reply = brief or engine.run(request, deadline)
    best = _best_in(reply)
    if best.proof or not reply.in_time:
        return best
    if method.solver == "auto" and ortools_fault():
        return _branch_on(request, best, deadline)
    return _solve_program(problem, reply.listing, best, method, deadline)


def _best_in(reply: KernelReply) -> _Best:
    proof = _PROOFS.get(reply.status)
    return _Best(gain=reply.gain, columns=reply.columns, bound=reply.bound, proof=proof)


def _salvage(
    problem: AlignmentProblem, request: Request, best: _Best, climb: KernelReply, method: Method
) -> _Best:
    """Make the most of a search that was stopped, which may have no alignment or bound at all."""
    has_searched = climb.climbed_gain or (method.solver == "auto" and best.gain)
    if not has_searched:
        request[layout.TASK], request[layout.STARTS] = layout.ONLY_CLIMB, LAST_RESORT_STARTS
        climb = engine.run(request, time.monotonic() + LAST_RESORT_SECONDS)
    if climb.climbed_gain > best.gain:
        best = best._replace(gain=climb.climbed_gain, columns=climb.climbed_columns)
    best = best._replace(bound=min(best.bound, _loose_bound(problem)))
    is_proven = best.bound < best.gain + request[layout.TOLERANCE]
    return best._replace(proof="bound") if is_proven else best


def _loose_bound(problem: AlignmentProblem) -> int:
    """A bound that takes no search, in `UNIT`s and rounded as the kernels' gains are."""
    pred, gold = problem.pred.triples, problem.gold.triples
    if pred.has_third_nodes:  # whose labels differ until they are aligned
        return min(len(pred.items), len(gold.items)) * UNIT
    by_pair: Counter[tuple[int, int]] = Counter()
    for row, column, amount in problem.graded_gains:
        by_pair[row, column] += in_units(amount)
    by_row: Counter[int] = Counter()
    for (row, _), units in by_pair.items():
        by_row[row] = max(by_row[row], units)
    return label_bound(pred.items, gold.items) * UNIT + by_row.total()


def _climb(request: Request, deadline: float) -> KernelReply:
    """Hill-climbing alone, in half of the time, or less where there is plenty."""
    if not request[layout.STARTS]:
        return KernelReply(
            status=layout.UNFINISHED,
            bound=0,
            gain=0,
            climbed_gain=0,
            columns=[],
            climbed_columns=[NONE] * request[layout.ROWS],
            listing=None,
            in_time=True,
        )
    climbing = request[:]
    climbing[layout.TASK] = layout.ONLY_CLIMB
    now = time.monotonic()
    left = deadline - now
    return engine.run(climbing, now + min(left / 2, max(left / 4, AMPLE_CLIMBING_SECONDS)))


def _branch_on(request: Request, best: _Best, deadline: float) -> _Best:
    """Give branching the time that OR-tools would have had."""
    request[layout.BRANCH_BUDGET] = ENDLESS_BUDGET
    reply = engine.run(request, deadline)
    if reply.gain < best.gain:  # stopped before it got as far as the first time
        return best
    return _best_in(reply)._replace(bound=min(best.bound, reply.bound))


def _solve_program(
    problem: AlignmentProblem,
    listing: Sequence[int] | None,
    best: _Best,
    method: Method,
    deadline: float,
) -> _Best:
    """Hand a solver the pairs that are left. Any better alignment is made of those."""
    if listing is None or listing[1] > MAX_PROGRAM_MATCHES:
        return best
    # Imported here because most runs never need them, and they take longer to load than to run.
    from .solvers.program import Program

    program = Program(listing, problem)
    proof: Proof = "pulp" if method.solver == "pulp" else "ortools"
    if not program.pairs:
        return best._replace(proof="bound")
    if method.solver == "pulp":
        from .solvers import with_pulp

        solution = with_pulp.solve(program, deadline, method.pulp_solver)
    else:
        require_ortools()
        from .solvers import with_ortools

        solution = with_ortools.solve(program, deadline, program.chosen(best.columns))
    gain = program.gain(solution.chosen)
    if gain > best.gain:
        best = best._replace(gain=gain, columns=program.columns(solution.chosen, len(best.columns)))
    if solution.proven:
        return best._replace(proof=proof)
    if solution.bound is None:
        return best
    return best._replace(bound=min(best.bound, math.floor(solution.bound + 1e-6) * program.unit))
