"""AnCast and AnCast++: the formulas, the optimum, and the choice among equal optima."""

import json
import re
from collections import Counter
from itertools import permutations

import pytest
from hypothesis import given, settings

import exactsmatch
from ancast_documents import TWO_COUNTS, document
from exactsmatch.errors import InputError
from exactsmatch.metrics import METRICS
from exactsmatch.metrics.ancast.relations import labeled
from exactsmatch.metrics.ancast.similarity import concept_similarity
from exactsmatch.metrics.metric import AlignedPair
from exactsmatch.options import Options
from exactsmatch.scoring.encoding import problem_for, scorable_pair
from exactsmatch.scoring.pair import plan_for_pair, read_pair
from exactsmatch.validation import complete
from graphs import as_penman, graphs
from support import SHARED, counts, needs_shared

OF_SENTENCES = ["ancast", "ancast-unlabeled", "ancast-weighted", "ancast-concept"]
OF_DOCUMENTS = ["ancast-modal", "ancast-temporal", "ancast-coref", "ancast++"]
REFERENCE = SHARED / "more-frameworks"
REAL_PAIRS = [
    "corners",
    *("cs-news-annotators", "cs-news-converted", "cs-speech-annotators", "cs-speech-converted"),
    *("en-prince-14", "en-two-versions"),
]


def scored(pred, gold, metric="ancast", **options):
    return exactsmatch.score(pred, gold, metrics=[metric], **options).scores[metric]


def posed(pred, gold):
    """A pair with its problem, and as yet without an alignment."""
    options = complete(Options, {"metrics": ["ancast"]})
    pair = read_pair(pred, gold, None, options)
    plan = plan_for_pair(pair, options)
    problem = problem_for(plan.metrics[0], *scorable_pair(plan, pair.pred, pair.gold))
    return AlignedPair(pair.pred, pair.gold, plan.rules, problem, [], {})


def aligned(pair, partners):
    numbers = {variable: node for node, variable in enumerate(pair.gold.names)}
    return pair._replace(columns=[numbers.get(partners.get(one), -1) for one in pair.pred.names])


def reference(section, name):
    case = json.loads((REFERENCE / "expected.json").read_text(encoding="utf-8"))[section][name]
    return REFERENCE / "data" / case["system"], REFERENCE / "data" / case["gold"], case


def by_sentence(pair):
    """Gold's relations, the prediction's and their credit, for each sentence."""
    pred, gold = pair.problem.pred.triples.items, pair.problem.gold.triples.items
    rows = Counter((pair.gold.sentence_of[head], 0) for _, head, _ in gold)
    rows.update((pair.pred.sentence_of[head], 1) for _, head, _ in pred)
    for label, head, dependent in pred:
        if (image := (label, pair.columns[head], pair.columns[dependent])) in gold:
            earned = pair.problem.credit((label, head, dependent), image)
            rows[pair.pred.sentence_of[head], 2] += earned
    return [[rows[n, part] for part in range(3)] for n in range(max(pair.gold.sentence_of) + 1)]


@pytest.mark.parametrize(
    ("one", "other", "similarity"),
    [
        ("go-02", "go-02", 1),
        ("go-01", "go-02", 0.9),
        ("go", "go-02", 0.9),
        ("bake-01", "baker", 0.9 * 4 / 5),
        ("have-org-role-91", "role-91", 4 / 13),
        ("cat", "dog", 0),
        ("volit-001", "volit-002", 0.9),
        ("volit", "volit-002", 1),
        ("route-6", "route-7", 0),
        ("-01", "-01", 1),
        ("-01", "go-01", 0),
    ],
)
def test_concept_similarity(one, other, similarity):
    assert concept_similarity(one, other) == concept_similarity(other, one)
    assert concept_similarity(one, other) == pytest.approx(similarity)


@pytest.mark.parametrize(
    ("pred", "gold", "wanted"),
    [
        ("(g / go-01 :ARG0 (b / boy))", "(b / boy :ARG0-of (g / go-02))", [0.95, 1, 1]),
        ("(a / ant :quant 2)", "(b / bee :quant 2 :polarity -)", [0.5, 1, 2]),
        ("(a / ant :quant 2)", "(a / ant :quant 3)", [0, 1, 1]),
        ('(n / NAME :op1 "Ann" :op1 "Ann")', "(n / name :OP1 ann)", [1, 1, 1]),
        ("(a / ant :consist-of (b / bit))", "(b / bit :consist (a / ant))", [1, 1, 1]),
        ("(a / ant :mod (r / red))", "(r / red :mod-of (a / ant))", [1, 1, 1]),
        ("(a / ant :mod (r / red))", "(r / red :domain (a / ant))", [0, 1, 1]),
        ("(a / ant)", "(a / ant)", [0, 0, 0]),
    ],
)
def test_labelled_relations(pred, gold, wanted):
    score = scored(pred, gold)
    assert counts(score) == pytest.approx(wanted)
    assert score.exact.optimal


@pytest.mark.parametrize(
    ("pred", "gold", "wanted"),
    [
        ("(a / ant :mod (r / red))", "(r / red :domain (a / ant))", [1, 1, 1]),
        ("(a / ant :part (r / red))", "(r / red :domain (a / ant))", [0, 1, 1]),
        ("(a / ask :ARG0 (b / boy) :ARG1 b)", "(a / ask :ARG2 (b / boy))", [1, 2, 1]),
        ("(a / ant :quant 2)", "(a / ant :value 2)", [1, 1, 1]),
        ("(a / ant :mod 2)", "(a / ant :value 2)", [0, 1, 1]),
    ],
)
def test_unlabelled_relations(pred, gold, wanted):
    assert counts(scored(pred, gold, "ancast-unlabeled")) == wanted


def test_each_side_weighs_its_own_relations():
    pred = "(a / ask :ARG1 (g / go :ARG0 (b / boy)))"
    gold = "(x / ask :ARG1 (y / go :ARG0 (z / boy) :ARG4 (h / home) :polarity -))"
    exact = scored(pred, gold, "ancast-weighted").exact
    assert exact.pred_total == pytest.approx(2 + (2 * 1) ** 0.5)
    assert exact.gold_total == pytest.approx(4 + (3 * 2) ** 0.5)
    assert exact.precision == 1
    assert exact.recall == pytest.approx((2 + 6**0.5) / (4 + 6**0.5))


def test_the_concept_score_takes_in_names_attributes_and_leftover_nodes():
    pred = '(p / person :quant 2 :polarity - :name (n / name :op1 "Ann") :poss (c / cats))'
    gold = """(p / person :quant 2 :polarity + :name (n / name :op2 "Lee" :op1 "Ann")
        :ARG0-of (o / own :ARG1 (c / cat)))"""
    wanted = (1 + 1 / 2) / 2 + len("nameann") / len("nameannlee") + 3 / 4
    assert counts(scored(pred, gold, "ancast-concept")) == pytest.approx([wanted, 3, 4])
    assert scored("(a / ant)", "(b / ant)", "ancast-concept").exact.f1 == 1


def spelled_alike(triples):
    concepts = {"a": "go-01", "b": "go-02", "c": "gone"}
    return as_penman([(source, role, concepts.get(to, to)) for source, role, to in triples])


@settings(max_examples=40)
@given(graphs(4), graphs(4))
def test_no_alignment_earns_more(pred, gold):
    pred, gold = spelled_alike(pred), spelled_alike(gold)
    pair = posed(pred, gold)
    rows = len(pair.pred.names)
    alignments = set(permutations([*range(len(pair.gold.names)), *[-1] * (rows - 1)], rows))
    best = max(labeled(pair.problem, columns).matched for columns in alignments)
    assert scored(pred, gold).exact.matched == pytest.approx(best, abs=1e-3)


@settings(max_examples=40)
@given(graphs())
def test_a_graph_against_a_renamed_copy_scores_1(triples):
    graph = spelled_alike(triples)
    renamed = re.sub(r"\bn(\d)", lambda found: f"n{9 - int(found[1])}", graph)
    for score in exactsmatch.score(renamed, graph, metrics=OF_SENTENCES).scores.values():
        assert score.exact.f1 == 1 or score.exact.is_empty


def test_the_document_level_comes_with_it_only_on_documents():
    assert list(exactsmatch.score(*TWO_COUNTS, metrics=["ancast"]).scores)[1:] == OF_DOCUMENTS
    assert list(exactsmatch.score("(a / b)", "(a / b)", metrics=["ancast"]).scores) == ["ancast"]
    with pytest.raises(InputError, match="ancast-coref is for UMR"):
        scored("(a / b)", "(a / b)", "ancast-coref")


def test_nodes_pair_only_within_their_sentence():
    first, second = "(s{0}a / ant :quant 2)", "(s{0}b / bee :polarity -)"
    pred = document((first.format(1), ""), (second.format(2), ""))
    gold = document((second.format(1), ""), (first.format(2), ""))
    assert counts(scored(pred, gold)) == [0, 2, 2]
    assert counts(scored(pred, gold, "ancast-concept")) == [0, 2, 2]


def test_the_comprehensive_score_sums_each_sides_counts():
    scores = exactsmatch.score(*TWO_COUNTS, metrics=["ancast"]).scores
    found = {name: [*counts(one), one.exact.recalled] for name, one in scores.items()}
    assert found == {
        "ancast": pytest.approx([0.95, 1, 1, 0.95]),
        "ancast-modal": [1, 1, 2, 1],
        "ancast-temporal": [2, 2, 2, 2],
        "ancast-coref": [2, 2, 3, 1],
        "ancast++": pytest.approx([5.95, 6, 8, 4.95]),
    }


def twins(first, second, links):
    """Two nodes of each sentence differ in nothing but the document level."""
    return document(
        (
            "(s1a / and :op1 (s1t / talk :ARG0 ({} / person) :ARG0 ({} / person)))".format(*first),
            "",
        ),
        ("(s2g / go :ARG0 ({} / person) :ARG0 ({} / person))".format(*second), links),
    )


def test_twins_are_told_apart_by_the_document_level():
    links = ":coref ((s1p :same-entity s2q)) :modal ((s1q :full-affirmative s2g))"
    gold = twins(("s1p", "s1q"), ("s2p", "s2q"), links)
    pred = twins(("s1q", "s1p"), ("s2q", "s2p"), links)
    assert scored(pred, gold, "ancast++").exact.f1 == 1


def test_twins_with_the_same_parts_in_the_document_level_pair_in_order():
    links = ":coref (({0} :same-entity s2q) ({1} :same-entity s2p))"
    gold = twins(("s1p", "s1q"), ("s2p", "s2q"), links.format("s1p", "s1q"))
    pred = twins(("s1q", "s1p"), ("s2p", "s2q"), links.format("s1q", "s1p"))
    assert scored(pred, gold, "ancast-coref").exact.f1 == 1


def test_an_invalid_prediction_scores_nothing():
    gold = TWO_COUNTS[1]
    result = exactsmatch.score_corpus([TWO_COUNTS[0], ""], [gold, gold], metrics=OF_SENTENCES)
    assert [one.index for one in result.invalid] == [1]
    for score in result.scores.values():
        assert score.pairs[0].exact.f1 > 0 == score.pairs[1].exact.f1


@needs_shared
@pytest.mark.parametrize("name", REAL_PAIRS)
def test_the_formulas_under_ancasts_own_mapping(name):
    pred, gold, case = reference("umr", name)
    wanted, pair = case["ancast"], posed(pred, gold)
    partners = dict(reversed(one.split("=")) for one in " ".join(wanted["mapping"]).split())
    pair = aligned(pair, partners)
    for found, (g, s, _, c) in zip(by_sentence(pair), wanted["pairs"], strict=True):
        assert found == pytest.approx([g, s, c], abs=1e-4)
    parts = {"unlabeled": wanted["peer"]["unlabeled"], **wanted["without_bugs_under_peer_mapping"]}
    for part, one in parts.items():
        matched, s, g, recalled = METRICS[f"ancast-{part}"].count(pair)
        found = {"g": g, "s": s, "c_precision": matched, "c_recall": recalled or matched}
        assert found == pytest.approx(one, abs=1e-6)


@needs_shared
@pytest.mark.parametrize("name", REAL_PAIRS)
def test_the_optimum_of_each_real_sentence(name):
    pred, gold, case = reference("umr", name)
    wanted, pair = case["ancast"], posed(pred, gold)
    result = exactsmatch.score(pred, gold, metrics=["ancast"])
    score, optimum = result.scores["ancast"], wanted["optimum"]
    assert result.optimal
    assert counts(score) == pytest.approx([optimum[key] for key in "csg"], abs=1e-4)
    for found, row in zip(
        by_sentence(aligned(pair, score.alignment)), wanted["pairs"], strict=True
    ):
        assert found == pytest.approx(row[:3], abs=1e-4)


@needs_shared
def test_the_optimum_of_each_real_amr():
    pred, gold, case = reference("ancast_amr", "little-prince")
    score = exactsmatch.score_corpus(pred, gold, metrics=["ancast"]).scores["ancast"]
    assert score.exact.optimal
    for pair, (g, s, optimum, _) in zip(score.pairs, case["pairs"], strict=True):
        assert counts(pair) == pytest.approx([optimum, s, g], abs=1e-4)


@needs_shared
@pytest.mark.parametrize("name", REAL_PAIRS)
def test_a_real_document_against_a_renamed_copy_scores_1(name):
    for path in reference("umr", name)[:2]:
        text = path.read_text(encoding="utf-8")
        renamed = re.sub(r"\b(s\d+)([^\W\d]\w*)", lambda one: f"{one[1]}x{one[2][::-1]}", text)
        for score in exactsmatch.score(renamed, text, metrics=OF_SENTENCES).scores.values():
            assert score.exact.f1 == 1 or score.exact.is_empty


@needs_shared
def test_weighted_and_concept_precision_are_ancasts_under_its_mapping():
    """Its recall is wrong for both, so only precision can be compared."""
    peer = pytest.importorskip("ancast.document")
    *paths, _ = reference("ancast_amr", "little-prince")
    sides = [path.read_text(encoding="utf-8").strip().split("\n\n")[:25] for path in paths]
    for pred, gold in zip(*sides, strict=True):
        scorer, resolutions = peer.SentenceMatch(format="amr"), []
        scorer.summarize = resolutions.append
        scorer.compute_scores([pred], [gold])
        (theirs,) = resolutions
        pair = aligned(posed(pred, gold), theirs.match_list01)
        precisions = {"weighted": theirs.Mt01.compute("wlr"), "concept": theirs.match_score01}
        for name, wanted in precisions.items():
            matched, pred_total, _, _ = METRICS[f"ancast-{name}"].count(pair)
            assert matched / pred_total == pytest.approx(wanted)
