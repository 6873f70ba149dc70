"""Graphs too large for brute force, against an optimum that none of the product's code finds."""

from collections import Counter, defaultdict

import pytest
from ortools.sat.python import cp_model

import exactsmatch
from graphs import as_penman, facts_of
from sentences import sentence_pair
from support import counts


def independent_optimum(pred, gold):
    """The textbook program: a triple matches another only if both their ends are paired."""
    (_, pred_facts), (_, gold_facts) = facts_of(pred), facts_of(gold)
    model = cp_model.CpModel()
    paired = defaultdict(lambda: model.new_bool_var(""))
    matches = []
    for source, role, target in sorted(pred_facts, key=str):
        own = []
        for gold_source, gold_role, gold_target in sorted(gold_facts, key=str):
            if role == gold_role:
                own.append(model.new_bool_var(""))
                model.add_implication(own[-1], paired[source, gold_source])
                if target:
                    model.add_implication(own[-1], paired[target, gold_target])
        model.add_at_most_one(own)
        matches += own
    for side in 0, 1:
        for node in Counter(pair[side] for pair in paired):
            model.add_at_most_one(one for pair, one in paired.items() if pair[side] == node)
    model.maximize(sum(matches))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers, solver.parameters.linearization_level = 1, 2
    assert solver.solve(model) == cp_model.OPTIMAL
    return [round(solver.objective_value), len(pred_facts), len(gold_facts)]


@pytest.mark.parametrize(
    ("pairs", "nodes", "error_rate"), [(100, 12, 0.3), (30, 12, 0.9), (6, 35, 0.2)]
)
def test_every_pair_has_the_independent_optimum(pairs, nodes, error_rate):
    triples = [sentence_pair(seed, nodes, error_rate) for seed in range(pairs)]
    pred, gold = (
        "\n\n".join(as_penman(one, 4) for one in side) for side in zip(*triples, strict=True)
    )
    result = exactsmatch.score_corpus(pred, gold)
    assert result.optimal
    assert list(map(counts, result.scores["smatch"].pairs)) == [
        independent_optimum(*pair) for pair in triples
    ]
