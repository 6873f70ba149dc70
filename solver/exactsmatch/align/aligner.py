"""Takes the cheapest proof first: the bound, then branching on it, then an integer program."""

import math
import time
from array import array
from dataclasses import dataclass
from typing import NamedTuple

from ..limits import MAX_PROGRAM_MATCHES
from ..scoring.results import Proof
from . import engine
from .kernels import entry
from .kernels.memory import NONE
from .kernels.problem import UNIT
from .solvers.availability import ortools_fault, require_ortools
from .triples import Graded, Triples, label_bound

BRANCH_BUDGET = 10_000
ENDLESS_BUDGET = 2**31 - 1
# Hill-climbing after a time-out, where none was asked for: its starts and its time.
LAST_RESORT_STARTS, LAST_RESORT_SECONDS = 5, 0.25
PROOFS: dict[int, Proof] = {entry.BOUNDED: "bound", entry.BRANCHED: "branching"}


class Method(NamedTuple):
    solver: str = "auto"
    pulp_solver: str = "PULP_CBC_CMD"
    starts: int = 0  # of hill-climbing
    seed: int = 0


@dataclass(slots=True)
class Alignment:
    """`columns` holds each predicted node's gold node, or -1. Amounts count triples."""

    matched: float
    upper_bound: float
    proof: Proof | None
    columns: list[int]
    climbed: float
    climbed_columns: list[int]
    climb_complete: bool


class _Best(NamedTuple):
    gain: int
    columns: list[int]
    bound: float
    proof: Proof | None


def align(
    pred: Triples, gold: Triples, method: Method, deadline: float, graded: Graded = ()
) -> Alignment:
    """The best alignment found by `deadline`, a reading of `time.monotonic`."""
    order = engine.new_order(pred, gold, method.seed)
    order[entry.STARTS] = method.starts
    if graded:
        engine.add_graded(order, graded)
    if method.solver != "auto":
        order[entry.TASK], order[entry.MOST_MATCHES] = entry.DESCRIBE, MAX_PROGRAM_MATCHES
    reply = engine.run_briefly(order)
    climb = reply or _climb(order, deadline)
    order[entry.STARTS] = 0
    if method.solver == "auto" and not (reply and reply.outcome == entry.BOUNDED):
        order[entry.BRANCH_BUDGET], reply = BRANCH_BUDGET, None
    reply = reply or engine.run(order, deadline)
    best = _Best(reply.gain, reply.columns, reply.bound, PROOFS.get(reply.outcome))
    if best.proof is None and reply.in_time:
        if method.solver == "auto" and ortools_fault():
            best = _branch_on(order, best, deadline)
        else:
            best = _solve_program(reply, best, method, deadline)
    if best.proof is None:
        has_searched = climb.climbed_gain or (method.solver == "auto" and best.gain)
        floor = climb if has_searched else _climb_as_last_resort(order)
        if floor.climbed_gain > best.gain:
            best = best._replace(gain=floor.climbed_gain, columns=floor.climbed_columns)
        # A node earns graded credit for at most its instance and the top.
        loose = label_bound(pred, gold) + 2 * len({row for row, _, _ in graded})
        best = best._replace(bound=min(best.bound, loose * UNIT))
        if best.bound < best.gain + order[entry.TOLERANCE]:
            best = best._replace(proof="bound")
    found = Alignment(
        best.gain // UNIT,
        int(best.gain if best.proof else best.bound) // UNIT,
        best.proof,
        best.columns,
        climb.climbed_gain // UNIT,
        climb.climbed_columns,
        climb.in_time,
    )
    if graded:
        found.climbed = _unrounded(climb.climbed_gain, climb.climbed_columns, graded)
        found.matched = _unrounded(best.gain, best.columns, graded)
        if found.climbed > found.matched:
            found.matched, found.columns = found.climbed, found.climbed_columns
        reach = best.gain + engine.GRADED_TOLERANCE
        found.upper_bound = (reach if best.proof else max(reach, best.bound)) / UNIT
    return found


def _unrounded(gain: int, columns: list[int], graded: Graded) -> float:
    earned = [amount for row, column, amount in graded if columns[row] == column]
    return (gain - sum(math.ceil(amount * UNIT) for amount in earned)) // UNIT + math.fsum(earned)


def _climb(order: "array[int]", deadline: float) -> engine.Reply:
    """Hill-climbing alone, in at most half of the time."""
    if not order[entry.STARTS]:
        return engine.Reply(entry.UNFINISHED, 0, 0, 0, [], [NONE] * order[entry.ROWS], None, True)
    climbing = order[:]
    climbing[entry.TASK] = entry.ONLY_CLIMB
    return engine.run(climbing, (time.monotonic() + deadline) / 2)


def _climb_as_last_resort(order: "array[int]") -> engine.Reply:
    """A solver that is stopped may have no alignment at all, and a poor one is better than none."""
    climbing = order[:]
    climbing[entry.TASK], climbing[entry.STARTS] = entry.ONLY_CLIMB, LAST_RESORT_STARTS
    return engine.run(climbing, time.monotonic() + LAST_RESORT_SECONDS)


def _branch_on(order: "array[int]", best: _Best, deadline: float) -> _Best:
    """Give branching the time that OR-tools would have had."""
    order[entry.BRANCH_BUDGET] = ENDLESS_BUDGET
    reply = engine.run(order, deadline)
    if reply.gain < best.gain:  # stopped before it got as far as the first time
        return best
    return _Best(reply.gain, reply.columns, min(best.bound, reply.bound), PROOFS.get(reply.outcome))


def _solve_program(reply: engine.Reply, best: _Best, method: Method, deadline: float) -> _Best:
    """Hand a solver the pairs that are left. Any better alignment is made of those."""
    tables = reply.tables
    if tables is None or tables[1] > MAX_PROGRAM_MATCHES:
        return best
    # Imported here because most runs never need them, and they take longer to load than to run.
    from .solvers.program import Program

    program = Program(tables)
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
