"""The checker's arithmetic against brute force, on every kind of problem."""

import random
import time
from itertools import permutations, product
from pathlib import Path

import pytest

from exactsmatch.align.aligner import align
from exactsmatch.align.kernels.layout import UNIT
from exactsmatch.align.queries import proving_shares
from exactsmatch.align.records import Method
from exactsmatch.align.stand_ins import with_stand_ins
from exactsmatch.verify import checker
from exactsmatch.verify.for_checker import checked_problem, partners_in
from problems import KINDS, best_worth, is_allowed, problem_of, worth

KINDS = [kind for kind in KINDS if "ties" not in kind]


def test_the_checker_uses_none_of_the_product():
    assert "from ." not in Path(checker.__file__).read_text()


@pytest.mark.parametrize("kind", KINDS)
def test_each_alignment_is_judged_and_scored_as_by_brute_force(kind):
    for seed in range(8):
        problem = problem_of(kind, seed, most_nodes=4)
        checked = checked_problem(problem)
        rows, columns = len(problem.pred.triples.names), len(problem.gold.triples.names)
        for one in set(permutations([*range(columns), *[-1] * rows], rows)):
            partners = partners_in(one)
            assert (not checker.broken_rule(checked, partners)) == is_allowed(problem, one)
            assert checker.score(checked, partners) == pytest.approx(worth(problem, one)[0])


@pytest.mark.parametrize("kind", KINDS)
def test_the_searchs_shares_prove_the_optimum_and_none_prove_less(kind):
    certified = 0
    for seed in range(25):
        problem, chance = problem_of(kind, seed, most_nodes=4), random.Random(seed)
        checked, (optimum, _) = checked_problem(problem), best_worth(problem)
        deadline = time.monotonic() + 60
        found = align(problem, Method(), deadline)
        listed = proving_shares(with_stand_ins(problem), found.upper_bound, deadline)
        shares = {((a, b), (c, d)): amount for a, b, c, d, amount in listed or ()}
        if listed is not None:
            certified += 1
            assert optimum - 1e-8 <= checker.upper_bound(checked, shares, UNIT) <= found.upper_bound
        for spread in UNIT // 8, 2 * UNIT:
            forged = {
                (one, other): shares.get((one, other), UNIT // 2) + chance.randint(-spread, spread)
                for one, other, _ in checker.gains(checked)
            }
            assert checker.upper_bound(checked, forged, UNIT) >= optimum - 1e-8
    assert certified >= 15


def test_the_best_chain_rises_on_both_sides():
    values = dict.fromkeys(product(range(3), range(3)), 1) | {(0, 2): 5, (2, 0): 4, (1, 1): -1}
    assert (checker.best_chain(values), checker.best_matching(values)) == (5, 9)
