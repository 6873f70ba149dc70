"""The kernels run uncompiled, where an index past a table raises, and agree with compiled ones."""

from array import array
from collections import Counter

import pytest

from exactsmatch.align import engine
from exactsmatch.align.kernels import diving, entry, layout
from exactsmatch.align.kernels.layout import UNIT
from exactsmatch.align.kernels.memory import CAPACITY, STOP, USED
from exactsmatch.align.problem import AlignmentProblem
from exactsmatch.align.requests import in_units, new_request
from exactsmatch.align.solvers.program import Program
from exactsmatch.align.stand_ins import with_stand_ins
from exactsmatch.align.triples import Triples, Vocabulary
from exactsmatch.verify import checker
from exactsmatch.verify.for_checker import checked_problem
from kernel_requests import (
    SEEDS,
    TASKS,
    bank_requests,
    comparable,
    compiled_arena,
    random_problem,
    request_for,
)
from problems import KINDS, problem_of


class StoppingArena(array):
    """Its stop flag goes up once it has been looked at `looks_left` times."""

    looks_left = float("inf")
    looks = 0

    def __getitem__(self, index):
        if index == STOP:
            self.looks += 1
            self[STOP] = self.looks > self.looks_left
        return super().__getitem__(index)


def run_uncompiled(request, looks_left=float("inf"), capacity=engine.SMALL_ARENA):
    arena = StoppingArena("i", bytes(4 * engine.SMALL_ARENA))
    arena[CAPACITY], arena.looks_left = capacity, looks_left
    entry.run(request, arena)
    return engine.read_reply(request, arena, in_time=True), arena


def gain_of(problem, columns):
    gold = Counter(problem.gold.triples.items)
    matched = sum(gold[label, columns[s], columns[t]] for label, s, t in problem.pred.triples.items)
    graded = (amount for row, column, amount in problem.graded_gains if columns[row] == column)
    return matched * UNIT + sum(map(in_units, graded))


@pytest.mark.slow
@pytest.mark.parametrize("graded", [False, True])
def test_every_task_gives_the_compiled_reply(graded):
    statuses = set()
    for seed in SEEDS:
        problem = random_problem(seed, graded)
        for task in TASKS:
            request = request_for(problem, task)
            reply, _ = run_uncompiled(request)
            assert comparable(reply) == comparable(engine.run_briefly(request))
            assert reply.gain == gain_of(problem, reply.columns)
            assert reply.climbed_gain == gain_of(problem, reply.climbed_columns)
            statuses.add((task, reply.status))
    assert {(layout.SOLVE, layout.BOUNDED), (layout.SOLVE, layout.BRANCHED)} <= statuses


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_problem_gives_the_compiled_reply(kind):
    for seed in range(3):
        request = request_for(with_stand_ins(problem_of(kind, seed, 7)), layout.SOLVE)
        assert comparable(run_uncompiled(request)[0]) == comparable(engine.run_briefly(request))


def test_dives_leave_the_optimum_and_its_proof_as_they_are(monkeypatch):
    request = new_request(random_problem(16))
    request[layout.BRANCH_BUDGET] = 10**6
    optimum = engine.run(request, engine.NEVER).gain
    dives, dive_once = [], diving.dive_once
    monkeypatch.setattr(diving, "dive_once", lambda *given: dives.append(dive_once(*given)))
    monkeypatch.setattr(diving, "FEW_ROWS", 0)
    monkeypatch.setattr(diving, "LEAST_GAP", -1)
    reply, _ = run_uncompiled(request)
    assert dives
    assert reply.status != layout.UNFINISHED
    assert reply.bound >= reply.gain == optimum


def test_the_shares_of_a_certificate_bound_the_score():
    certified = 0
    for seed in SEEDS:
        problem = random_problem(seed)
        reply, _ = run_uncompiled(request_for(problem, layout.CERTIFY))
        if reply.status == layout.BOUNDED:
            program = Program(reply.listing, problem)
            pairs = list(zip(program.row.tolist(), program.column.tolist(), strict=True))
            terms = zip(program.first, program.second, program.share.tolist(), strict=True)
            shares = {(pairs[first], pairs[second]): share for first, second, share in terms}
            assert checker.upper_bound(checked_problem(problem), shares, UNIT) == reply.gain // UNIT
            certified += any(2 * program.share != program.weight)
    assert certified


@pytest.mark.parametrize("graded", [False, True])
@pytest.mark.parametrize("seed", [7, 16])
def test_a_search_that_is_stopped_anywhere_says_only_what_is_true(seed, graded):
    problem = random_problem(seed, graded)
    request = request_for(problem, layout.SOLVE)
    _, whole = run_uncompiled(request)
    endless = request[:]
    endless[layout.BRANCH_BUDGET] = 10**6
    optimum = engine.run(endless, engine.NEVER).gain
    for looks in {int(whole.looks ** (step / 30)) for step in range(30)} | {0}:
        reply, _ = run_uncompiled(request, looks)
        assert reply.gain == gain_of(problem, reply.columns)
        assert reply.climbed_gain == gain_of(problem, reply.climbed_columns)
        assert max(reply.bound, reply.gain) + request[layout.TOLERANCE] > optimum
        if reply.status != layout.UNFINISHED:
            assert reply.gain + request[layout.TOLERANCE] > optimum


def test_nothing_is_written_past_an_arena_that_is_too_small():
    request = request_for(random_problem(5, graded=True), layout.DESCRIBE)
    needed = run_uncompiled(request)[1][USED]
    for capacity in range(layout.REPLY_HEADER, needed, 37):
        _, arena = run_uncompiled(request, capacity=capacity)
        assert arena[USED] > capacity
        assert not any(arena[capacity : 2 * needed])


def test_an_arena_that_is_too_small_is_grown():
    tree = Triples(range(40), [((":r", None), node // 2, node) for node in range(1, 40)])
    encoded = Vocabulary().encode(tree)
    request = new_request(AlignmentProblem(encoded, encoded))
    assert engine.run(request, engine.NEVER, capacity=16).gain == 39 * UNIT


def test_a_bank_is_searched_within_its_arena_and_as_the_compiled_kernels_do():
    for request, arena in bank_requests():
        compiled = compiled_arena(request, arena)
        entry.run(request, arena)
        assert arena == compiled
        assert arena[USED] <= len(arena)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_floor_hides_only_the_optima_below_it(seed):
    request = new_request(random_problem(seed))
    request[layout.BRANCH_BUDGET] = 10**6
    optimum = engine.run(request, engine.NEVER).gain
    for floor in optimum - UNIT, optimum, optimum + UNIT:
        request[layout.FLOOR] = max(0, floor)
        reply = engine.run(request, engine.NEVER)
        assert reply.status in (layout.BOUNDED, layout.BRANCHED)
        assert reply.gain == optimum if floor <= optimum else reply.gain <= optimum
