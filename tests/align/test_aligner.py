"""The optimum is the optimum, whatever finds it."""

import random
import shutil
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import exactsmatch
from exactsmatch.align import solving
from exactsmatch.align.kernels.layout import UNIT
from exactsmatch.align.requests import in_units
from exactsmatch.align.solvers import availability
from graphs import as_penman, brute_force, graphs, hard_pair, random_graph
from support import counts


def smatch(pred, gold, **options):
    return exactsmatch.score(pred, gold, **options).scores["smatch"]


@pytest.mark.parametrize("solver", ["auto", "ortools", "pulp"])
@settings(max_examples=80)
@given(graphs(), graphs())
def test_every_solver_equals_brute_force(solver, pred, gold):
    score = smatch(pred, gold, solver=solver)
    assert counts(score) == brute_force(pred, gold)
    assert score.exact.optimal
    assert score.proof in (("bound", "branching") if solver == "auto" else (solver,))


@given(graphs(12), st.randoms(use_true_random=False))
def test_a_graph_renamed_and_laid_out_anew_scores_one(graph, chance):
    nodes = [source for source, role, _ in graph if role == ":instance"]
    names = dict(zip(nodes, chance.sample([f"m{i}" for i in range(20)], len(nodes)), strict=True))
    copy = []
    for source, role, target in graph[1:]:
        if target in names and chance.random() < 0.5:
            inverse = role.removesuffix("-of") if role.endswith("-of") else f"{role}-of"
            source, role, target = target, inverse, source
        copy.append((names[source], role, names.get(target, target)))
    chance.shuffle(copy)
    root = (names[nodes[0]], *graph[0][1:])
    assert smatch([root, *copy], as_penman(graph, indent=3)).exact.f1 == 1


@given(graphs(10), graphs(10))
def test_swapping_sides_swaps_precision_and_recall(pred, gold):
    forth, back = smatch(pred, gold).exact, smatch(gold, pred).exact
    assert (forth.precision, forth.recall, forth.f1) == (back.recall, back.precision, back.f1)


@given(graphs(12), graphs(12), st.integers(0, 2**31 - 1))
def test_scores_are_ordered_and_are_what_their_alignments_match(pred, gold, seed):
    score = smatch(pred, gold, seed=seed, details=True)
    exact, shown = score.exact, score.details.exact
    assert score.hill_climbing.matched <= exact.matched == exact.upper_bound
    assert score.gap == exact.matched - score.hill_climbing.matched
    assert len(score.details.hill_climbing.matched) == score.hill_climbing.matched
    assert len(shown.matched) == exact.matched
    assert len(shown.extra) == exact.pred_total - exact.matched
    assert len(shown.missing) == exact.gold_total - exact.matched
    assert len(set(score.alignment.values())) == len(score.alignment)


def test_auto_equals_the_plain_program_at_every_step(monkeypatch):
    proofs = set()
    for seed in range(30):
        pred, gold = (random_graph(seed + side, 13, 2, 2, 9) for side in (0, 1000))
        plain = smatch(pred, gold, solver="ortools")
        for budget in (5000, 0):
            monkeypatch.setattr(solving, "BRANCH_BUDGET", budget)
            score = smatch(pred, gold)
            assert score.exact == plain.exact
            proofs.add(score.proof)
    assert proofs == {"bound", "branching", "ortools"}


@pytest.mark.parametrize("seed", range(3))
def test_auto_equals_the_plain_program_where_many_nodes_tie(seed):
    """Large enough that most pairs leave the core, are pruned or join it again."""
    gold = random_graph(seed, 70, 12, 1, 8)
    pred = gold[:-25] + random_graph(seed + 100, 70, 12, 1, 8)[-25:]
    assert smatch(pred, gold).exact == smatch(pred, gold, solver="ortools").exact


@pytest.mark.parametrize("solver", ["auto", "ortools", "pulp"])
def test_a_time_out_is_not_called_optimal(solver):
    pred, gold = (as_penman(random_graph(seed, 30, 1, 1, 50)) for seed in (1, 2))
    score = smatch(pred, gold, solver=solver, time_limit=0.3, details=True)
    assert not score.exact.optimal
    assert score.proof is None
    assert 0 < score.hill_climbing.matched <= score.exact.matched < score.exact.upper_bound
    assert len(score.details.exact.matched) == score.exact.matched


@pytest.mark.parametrize("solver", ["ortools", "pulp"])
def test_a_time_out_without_hill_climbing_keeps_an_alignment(solver):
    score = smatch(*hard_pair(), solver=solver, time_limit=0.01, hill_climbing=False, details=True)
    assert (score.exact.optimal, score.hill_climbing) == (False, None)
    assert len(score.details.exact.matched) == score.exact.matched >= 90  # the nodes are alike


def test_auto_finishes_where_ortools_does_not_load(monkeypatch):
    pairs = [[random_graph(seed + side, 13, 2, 2, 9) for side in (0, 1000)] for seed in range(30)]
    monkeypatch.setattr(solving, "BRANCH_BUDGET", 0)
    usual = [smatch(*pair) for pair in pairs]
    assert "ortools" in {score.proof for score in usual}
    monkeypatch.setitem(sys.modules, "ortools.linear_solver.python.model_builder_helper", None)
    availability.ortools_fault.cache_clear()
    try:
        assert [smatch(*pair).exact for pair in pairs] == [score.exact for score in usual]
        with pytest.raises(exactsmatch.SolverError, match="OR-tools"):
            smatch(*pairs[0], solver="ortools")
    finally:
        availability.ortools_fault.cache_clear()


@pytest.mark.parametrize("name", ["GLPK_CMD", "CPSAT", "PULP_CBC_CMD"])
def test_pulps_other_solvers_prove_small_pairs_and_never_a_hard_one(name):
    if name == "GLPK_CMD" and not shutil.which("glpsol"):
        pytest.skip("GLPK is not installed")
    options = {"solver": "pulp", "pulp_solver": name}
    for seed in range(4):
        pred, gold = random_graph(seed, 6), random_graph(seed + 10, 6)
        score = smatch(pred, gold, **options)
        assert (score.exact, score.proof) == (smatch(pred, gold).exact, "pulp")
    pred, gold = (random_graph(seed, 18, 1, 1, 20) for seed in (1, 2))
    assert not smatch(pred, gold, time_limit=0.5, **options).exact.optimal


@pytest.mark.parametrize("time_limit", [1e-6, 1e-3, 1e-2])
def test_a_bound_cut_short_is_still_a_bound(time_limit):
    graph = random_graph(3, 300, 2, 4)
    shuffled = graph[:1] + random.Random(0).sample(graph[1:], len(graph) - 1)
    score = smatch(shuffled, graph, time_limit=time_limit, details=True)
    exact = score.exact
    assert len(score.details.exact.matched) == exact.matched
    assert len(score.details.hill_climbing.matched) == score.hill_climbing.matched
    assert exact.matched <= exact.upper_bound == exact.gold_total
    assert exact.optimal == (exact.matched == exact.gold_total)


def test_hill_climbing_follows_its_seed_and_not_the_solver():
    pred, gold = random_graph(1, 25), random_graph(2, 25)
    climbs = [smatch(pred, gold, seed=seed, restarts=2).hill_climbing.matched for seed in range(20)]
    assert len(set(climbs)) > 1
    assert (
        smatch(pred, gold, seed=7, restarts=2, solver="ortools").hill_climbing.matched == climbs[7]
    )
    assert smatch(pred, gold, hill_climbing=False).hill_climbing is None


def test_hill_climbing_says_when_it_is_cut_short():
    assert not smatch(*hard_pair(), restarts=10_000, time_limit=0.05).hill_climbing.complete


def test_pulp_needs_no_cbc(monkeypatch):
    from exactsmatch.align.solvers import with_pulp

    monkeypatch.setattr(with_pulp, "_available", lambda: ["CPSAT"])
    assert smatch(random_graph(1, 6), random_graph(2, 6), solver="pulp").proof == "pulp"


def test_an_unknown_pulp_solver_is_named():
    with pytest.raises(exactsmatch.InputError, match=r"no solver 'NOPE'.*CPSAT"):
        smatch("(a / b)", "(a / b)", solver="pulp", pulp_solver="NOPE")


def test_a_graded_bound_holds_when_the_time_is_up(tmp_path):
    """No concepts are equal, so half of the optimum is graded credit."""
    vectors = tmp_path / "vectors.txt"
    vectors.write_text("c0 1 0\nd0 1 0.1\n")
    gold = random_graph(1, 300, 2, 1)
    pred = [
        (source, role, "d0" if role == ":instance" else target) for source, role, target in gold
    ]
    options = {"metrics": ["s2match"], "vectors": vectors, "time_limit": 1e-6}
    stopped = exactsmatch.score(pred, gold, **options).scores["s2match"].exact
    assert stopped.upper_bound >= 300 + 300 * 0.995  # the arcs and the top, and each cosine


@given(st.floats(0, 1))
def test_a_graded_gain_is_never_rounded_down(amount):
    assert amount <= in_units(amount) / UNIT < amount + 1 / UNIT + 1e-12


@pytest.mark.skipif(not shutil.which("glpsol"), reason="GLPK is not installed")
def test_glpk_proves_a_pair_whose_nodes_have_no_rivals():
    assert smatch("(a / b)", "(a / b)", solver="pulp", pulp_solver="GLPK_CMD").proof == "pulp"
