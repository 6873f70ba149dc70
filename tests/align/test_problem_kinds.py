"""Masks, orders, graded arcs, triples of three nodes and tie-breakers."""

import functools
import math
import time

import pytest

from exactsmatch.align import solving
from exactsmatch.align.aligner import align
from exactsmatch.align.records import Method
from problems import KINDS, best_worth, is_allowed, problem_of, worth


@functools.cache
def solved_by_brute_force(kind):
    problems = [problem_of(kind, seed) for seed in range(12)]
    return [(problem, best_worth(problem)) for problem in problems]


def checked(problem, solver, deadline=math.inf):
    found = align(problem, Method(solver, starts=3), min(deadline, 1e9))
    for columns, score in (found.columns, found.matched), (found.climbed_columns, found.climbed):
        assert is_allowed(problem, columns)
        assert worth(problem, columns)[0] == pytest.approx(score)
    assert found.climbed <= found.matched <= found.upper_bound
    return found


@pytest.mark.parametrize("solver", ["auto", "ortools", "pulp"])
@pytest.mark.parametrize("kind", KINDS)
def test_every_solver_equals_brute_force(kind, solver):
    for problem, best in solved_by_brute_force(kind):
        found = checked(problem, solver)
        assert found.proof
        assert found.ties_are_broken
        assert worth(problem, found.columns) == best


@pytest.mark.parametrize("kind", KINDS)
def test_branching_and_its_hand_over_equal_the_plain_program(kind, monkeypatch):
    for seed in range(6):
        problem = problem_of(kind, seed, most_nodes=10)
        best = worth(problem, checked(problem, "ortools").columns)
        for budget in 10_000, 0:
            monkeypatch.setattr(solving, "BRANCH_BUDGET", budget)
            assert worth(problem, checked(problem, "auto").columns) == best


@pytest.mark.parametrize("kind", KINDS)
def test_a_search_without_time_says_only_what_is_true(kind):
    problem = problem_of(kind, 3, most_nodes=40)
    hurried, later = (checked(problem, "auto", time.monotonic() + wait) for wait in (0, 0.1))
    assert hurried.upper_bound >= later.matched
    assert later.upper_bound >= hurried.matched
