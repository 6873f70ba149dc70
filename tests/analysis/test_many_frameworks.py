"""Many graphs against many give what `score` gives, whatever restricts an alignment."""

import json
from statistics import fmean

import numpy as np
import pytest

import exactsmatch
from exactsmatch.align.triples import Triples, Vocabulary
from exactsmatch.errors import PairLimitError
from exactsmatch.scoring.encoding import ScorableGraph
from exactsmatch.scoring.many import graph_sets
from example_cases import SWAPPED_SENTENCES, SWAPPED_WORDS, UNNESTED, example_files
from support import EXAMPLES
from umr_documents import sentence


def both(files):
    return list(files.values())


def parts_of(extension, separator):
    texts = both(example_files(extension))
    return [part for text in texts for part in text.strip().split(separator)]


DOCUMENTS = [
    sentence(1, "(s1a / rain-01 :time (s1n / now))", "s1a: 1-1; s1n: 2-2")
    + sentence(2, "(s2b / snow-01 :mod (s2c / much))", "s2b: 1-1; s2c: 3-3"),
    sentence(1, "(s1b / snow-01 :mod (s1c / much))", "s1b: 1-1; s1c: 3-3")
    + sentence(2, "(s2a / rain-01 :time (s2n / now))", "s2a: 1-1; s2n: 2-2"),
    sentence(1, "(s1a / rains-01 :time (s1n / now))", "s1a: 4-4; s1n: 2-2")
    + sentence(2, "(s2b / snow-01)", "s2b: 1-1"),
]
CASES = {
    "jumatch": (DOCUMENTS, "jumatch"),
    "sections": (DOCUMENTS, "smatch"),
    "ancast": (DOCUMENTS, "ancast"),
    "docsmatch": (both(SWAPPED_SENTENCES) + both(example_files("docamr")), "docsmatch"),
    "counter": (parts_of("clf", "\n\n"), "counter"),
    "sbn": (parts_of("sbn", "\n")[:2], "smatch"),
    "order": (both(SWAPPED_WORDS), "mrp"),
    "dominance": (both(UNNESTED) + both(example_files("mrp")), "mrp"),
    "ucca": (both(example_files("mrp")), "ucca"),
}


def pair_by_pair(graphs, metric, **options):
    def f1(pred, gold):
        return exactsmatch.score(pred, gold, metrics=[metric], **options).scores[metric].exact.f1

    return np.array([[f1(pred, gold) for gold in graphs] for pred in graphs])


def consensus_scores(graphs, metric):
    (choice,) = exactsmatch.rerank(nbest=[graphs], metrics=[metric]).choices
    return choice.scores


def means_of_the_others(f1):
    return [fmean(np.delete(row, place)) for place, row in enumerate(f1)]


@pytest.mark.parametrize(("graphs", "metric"), CASES.values(), ids=CASES)
def test_each_function_agrees_with_score(graphs, metric):
    wanted, options = pair_by_pair(graphs, metric), {"metrics": [metric]}
    assert exactsmatch.matrix(graphs, **options).f1 == pytest.approx(wanted)
    assert exactsmatch.matrix(graphs[:1], graphs, **options).f1 == pytest.approx(wanted[:1])
    nearest = exactsmatch.nearest(graphs, graphs, k=2, **options)
    assert nearest.f1 == pytest.approx(-np.sort(-wanted)[:, :2])
    rewards = exactsmatch.rewards(graphs, [graphs[0]] * len(graphs), **options)
    assert rewards == pytest.approx(wanted[:, 0])
    for copies in 1, 3:  # pair by pair, and as a matrix
        means = means_of_the_others(np.tile(wanted, (copies, copies)))
        assert consensus_scores(graphs * copies, metric) == pytest.approx(means)


def test_it_matters_which_side_is_gold_under_dominance():
    f1 = exactsmatch.matrix(both(UNNESTED), metrics=["mrp"]).f1
    assert f1[0, 1] < f1[1, 0]


def test_one_restricted_graph_among_plain_ones_is_not_packed():
    plain = json.loads(UNNESTED["pred"])
    del plain["input"]
    graphs = [json.dumps(plain), *both(UNNESTED)]
    found = exactsmatch.matrix(graphs, metrics=["mrp"], jobs=2).f1
    assert found[1:, 1:] == pytest.approx(pair_by_pair(graphs[1:], "mrp"))


@pytest.mark.parametrize("field", sorted(set(Triples._field_defaults) - {"words", "tie_breakers"}))
def test_any_further_field_keeps_a_graph_from_being_packed(field):
    triples = Triples(["a"], [(("instance", "ant"), 0, 0)], **{field: [1]})
    graph = ScorableGraph(None, {"any": Vocabulary().encode(triples)}, {})
    with pytest.raises(graph_sets.NotPackableError):
        graph_sets.bare(None, graph)


def test_a_prepared_bank_is_encoded_again_under_other_parameters():
    graphs = ['b1 REF x1\nb1 auto "n.01" x1', 'b1 REF x1\nb1 car "n.01" x1']
    bank, options = exactsmatch.prepare(graphs), {"metrics": ["counter"]}
    for more in {}, {"synsets": EXAMPLES / "synsets.tsv"}, {"include_ref": True}:
        found = exactsmatch.matrix(graphs, bank, **options, **more).f1
        assert found == pytest.approx(pair_by_pair(graphs, "counter", **more))


@pytest.mark.parametrize(
    ("graphs", "metric"),
    [(CASES["counter"][0], "counter-concepts"), (DOCUMENTS, "ancast-weighted")],
    ids=["counter", "ancast"],
)
def test_dependent_metrics(graphs, metric):
    wanted = pair_by_pair(graphs, metric)
    rewards = exactsmatch.rewards(graphs, [graphs[0]] * len(graphs), metrics=[metric])
    assert rewards == pytest.approx(wanted[:, 0])
    means = means_of_the_others(np.tile(wanted, (2, 2)))
    assert consensus_scores(graphs * 2, metric) == pytest.approx(means)
    with pytest.raises(exactsmatch.InputError, match="cannot set many graphs against many"):
        exactsmatch.matrix(graphs, metrics=[metric])


def test_rewards_take_the_core_roles_from_the_graphs():
    def graph(role):
        nodes = [
            {"id": 0, "label": "eat", "properties": ["pos"], "values": ["VB"]},
            {"id": 1, "label": "now"},
        ]
        for node in nodes:
            node["anchors"] = [{"from": 4 * node["id"], "to": 4 * node["id"] + 3}]
        edges = [{"source": 0, "target": 1, "label": role}]
        head = {"id": "1", "framework": "psd", "flavor": 0, "input": "eat now"}
        return json.dumps(head | {"nodes": nodes, "edges": edges})

    # Neither role is a core one in PSD, while all are in DM.
    assert exactsmatch.rewards([graph("LOC")], [graph("TWHEN")], metrics=["sdp-frames"]) == [1]


@pytest.mark.parametrize(("graphs", "metric"), list(CASES.values())[:5], ids=list(CASES)[:5])
def test_a_pair_that_is_too_large_gets_a_true_bound(graphs, metric, monkeypatch):
    def refuse(*_):
        raise PairLimitError("too large")

    wanted = exactsmatch.matrix(graphs, metrics=[metric]).matched
    monkeypatch.setattr(graph_sets, "score_scorables", refuse)
    unproven = exactsmatch.matrix(graphs, metrics=[metric], jobs=1).unproven
    assert len(unproven) == wanted.size
    assert all(pair.upper_bound >= wanted[pair.row, pair.column] for pair in unproven)
