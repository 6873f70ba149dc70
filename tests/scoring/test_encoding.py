"""Work that is shared between pairs or conventions changes no score."""

from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import exactsmatch
from exactsmatch.align.triples import Vocabulary
from exactsmatch.formats.reading import read_graph
from exactsmatch.options import Options
from exactsmatch.scoring import encoding
from exactsmatch.scoring.encoding import make_scorable
from exactsmatch.scoring.outcomes import score_graphs, score_scorables
from exactsmatch.scoring.pairs import load_pairs
from exactsmatch.scoring.plan import make_plan
from exactsmatch.scoring.two_conventions import score_under_two_conventions
from exactsmatch.validation import complete
from graphs import graphs
from support import example


@settings(max_examples=30)
@given(st.lists(graphs(8), min_size=2, max_size=4))
def test_graphs_that_are_encoded_once_score_as_each_pair_does_alone(triples):
    options = complete(Options, {"fine_grained": True, "details": True})
    pairs = load_pairs(triples, triples, None, options)
    plan, vocabulary = make_plan(options, pairs.kind), Vocabulary()
    read = [read_graph(pair.gold) for pair in pairs.items]
    scorables = [make_scorable(plan, graph, vocabulary) for graph in read]
    for pred, gold in product(scorables, repeat=2):
        assert score_scorables(plan, pred, gold) == score_graphs(plan, pred.graph, gold.graph)


def test_reranking_encodes_each_graph_once(monkeypatch):
    encoded = []
    encode = encoding.Vocabulary.encode
    monkeypatch.setattr(
        encoding.Vocabulary, "encode", lambda *given: encoded.append(given) or encode(*given)
    )
    exactsmatch.rerank([[f"(a / ant :quant {n})"] for n in range(8)])
    assert len(encoded) == 8


def exact_scores(result):
    (score,) = result.scores.values()
    return [pair.exact for pair in score.pairs]


def check_two_conventions(pred, gold, convention, **options):
    both = score_under_two_conventions(pred, gold, other_convention=convention, **options)
    assert both.result == exactsmatch.score_corpus(pred, gold, **options)
    other = exactsmatch.score_corpus(pred, gold, convention=convention, **options)
    assert both.other == exact_scores(other)
    return both


@pytest.mark.parametrize("convention", ["smatch-1.0.4", "smatchpp-1.8"])
@settings(max_examples=40)
@given(st.lists(st.tuples(graphs(), graphs()), min_size=1, max_size=3))
def test_two_conventions_at_once_give_what_each_gives(convention, pairs):
    check_two_conventions(*map(list, zip(*pairs, strict=True)), convention)


def test_a_repeated_arc_counts_under_just_one_of_two_conventions():
    gold = example("gold.tsv")
    pred = gold.rstrip("\n") + "\n" + gold.rstrip("\n").rpartition("\n")[2]
    options = {"metrics": ["align-smatch-camrp"], "lengths": example("lengths.tsv")}
    both = check_two_conventions(pred, gold, "camrp-2022", **options)
    assert both.result.scores["align-smatch-camrp"].exact.f1 == 1
    assert both.other != exact_scores(both.result)


REPEATED_ARCS = (
    "(a / and" + "".join(f" :op (b{n} / c{n})" + f" :op b{n}" * 9 for n in range(550)) + ")"
)


@pytest.mark.parametrize(
    ("graph", "convention"),
    [
        ("(a / ant)", "camrp-2022"),
        ("(a / ant" + " :quant 2" * 300 + ")", "smatch-1.0.4"),
        (REPEATED_ARCS, "smatch-1.0.4"),
    ],
    ids=["another framework", "too many repeats", "too many matches"],
)
def test_a_convention_that_cannot_count_the_graphs_spoils_nothing(graph, convention):
    both = score_under_two_conventions(graph, graph, other_convention=convention)
    assert (both.result.scores["smatch"].exact.f1, both.other) == (1, None)
