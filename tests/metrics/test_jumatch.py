"""jumatch with its greedy choice and its side scores, and Smatch on UMR's sentence graphs."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import exactsmatch
from exactsmatch.align.records import Alignment
from exactsmatch.errors import InputError, PairLimitError
from exactsmatch.scoring import outcomes
from exactsmatch.scoring.signatures import Signature
from support import counts, example, needs_shared
from umr_documents import REAL_PAIRS, real_pair, sentence

GOLD, PRED = example("gold.umr"), example("pred.umr")
RUNS = {
    "default": {},
    "no-document-level": {"document_level": False},
    "no-document-level+top": {"document_level": False, "top_triple": True},
}


def jumatch(pred, gold, **options):
    return exactsmatch.score(pred, gold, metrics=["jumatch"], **options).scores["jumatch"]


def exact_counts(score):
    assert score.exact.optimal
    return dict(zip("csg", counts(score), strict=True))


def climbed_counts(score):
    totals = score.hill_climbing.totals or counts(score)[1:]
    return dict(zip("csg", [score.hill_climbing.matched, *totals], strict=True))


def counts_in(expected):
    return {key: expected[key] for key in "csg"}


def by_sentence(score, document):
    """How many triples match in each sentence, going by the numbers in gold's variables."""
    numbers = [int(re.match(r"s(\d+)", gold[0])[1]) for _, gold in score.details.exact.matched]
    return [numbers.count(int(number)) for number in re.findall(r":: snt(\d+)", document)]


@needs_shared
@pytest.mark.parametrize("run", RUNS)
@pytest.mark.parametrize("name", REAL_PAIRS)
def test_real_pairs_have_the_optimum_and_the_official_number(name, run):
    """`peer` is from compare_umr.pl, and `optimum` from CP-SAT."""
    pred, gold, found = real_pair(name)
    expected, score = found["jumatch"][run], jumatch(pred, gold, details=True, **RUNS[run])
    assert exact_counts(score) == counts_in(expected["optimum"])
    assert climbed_counts(score) == counts_in(expected["peer"])
    if "pairs" in expected:
        optima = [pair[2] for pair in expected["pairs"]]
        assert by_sentence(score, gold.read_text(encoding="utf-8")) == optima


@needs_shared
@pytest.mark.parametrize("name", REAL_PAIRS)
def test_real_pairs_have_the_official_side_scores(name):
    pred, gold, found = real_pair(name)
    peer = found["jumatch"]["default"]["peer"]
    scores = exactsmatch.score_corpus(pred, gold, metrics=["jumatch"], fine_grained=True).scores
    assert exact_counts(scores["jumatch-token-sets"]) == counts_in(peer["aligned_token_sets"])
    for metric, key in ("nodes", "mapped_nodes"), ("triples", "triples_in_mapped_nodes"):
        score = scores[f"jumatch-mapped-{metric}"]
        assert climbed_counts(score) == counts_in(peer[key])
        assert score.hill_climbing.f1 == pytest.approx(peer[key]["f"], abs=1e-6)


@needs_shared
@pytest.mark.parametrize("name", REAL_PAIRS)
def test_real_pairs_have_the_optimum_of_smatch(name):
    pred, gold, found = real_pair(name)
    options = {"metrics": ["smatch"], "convention": "smatch-1.0.4", "details": True}
    score = exactsmatch.score(pred, gold, **options).scores["smatch"]
    assert exact_counts(score) == counts_in(found["smatch"]["optimum"])
    optima = [pair[2] for pair in found["smatch"]["pairs"]]
    assert by_sentence(score, gold.read_text(encoding="utf-8")) == optima


def test_the_greedy_choice_is_misled_by_variables():
    score = jumatch(PRED, GOLD)
    assert counts(score) == [19, 21, 22]
    assert (score.hill_climbing.matched, score.alignment["s2p3"]) == (16, "s2p2")


@pytest.mark.parametrize(
    ("pred", "gold", "matched"),
    [
        (("(x / ant)", "x: 1-2"), ("(a / ant)", "a: 2-3"), 1),
        (("(x / ant)", "x: 1-1,3-3"), ("(a / ant)", "a: 2-2"), 0),
        (("(x / ant)", "x: 0-0"), ("(a / ant)", "a: 2-2"), 0),
        (("(x / ant :quant 2)",), ("(a / ant :quant 2)",), 2),
        (("(x / bee :quant 2)",), ("(a / ant :quant 2)",), 0),
        (("(x / Ant :Quant 2)", "x: 1-1"), ("(a / ant :quant 2)", "a: 1-1"), 0),
        (('(x / name :op2 B :op1 "A")',), ('(a / name :op1 "A" :op2 "B")',), 3),
        (('(x / name :op1 "A" :op2 "C")',), ('(a / name :op1 "A" :op2 "B")',), 0),
        (("(x / ant :ARG0-of (y / run))",), ("(r / run :ARG0 (a / ant))",), 2),
        (("(x / ant :n 1 :n 1 :n 1)",), ("(a / ant :n 1 :n 1)",), 3),
        (
            ("(x / ant)", "", ":modal ((x :r k) (x :r k))"),
            ("(a / ant)", "", ":coref ((a :r k))"),
            2,
        ),
        (("(x / ant)", "", ":coref ((k :r x))"), ("(a / ant)", "", ":coref ((a :r k))"), 1),
        (("(x / ant :r k)",), ("(a / ant)", "", ":coref ((a :r k))"), 1),
        (("", "", ":modal ((root :r author))"), ("", "", ":modal ((root :r author))"), 1),
        (("", "", ":modal ((root :r author))"), ("", "", ":modal ((root :r reader))"), 0),
    ],
)
def test_what_may_pair_and_what_matches(pred, gold, matched):
    score = jumatch(sentence(1, *pred), sentence(1, *gold))
    assert score.exact.matched == score.hill_climbing.matched == matched


def test_nothing_matches_across_sentences():
    relation = ":modal ((root :modal author))"
    pred = sentence(1, "(s1a / ant)", relations=relation) + sentence(2, "(s2b / bee :n 1)")
    gold = sentence(1, "(s1b / bee :n 1)") + sentence(2, "(s2a / ant)", relations=relation)
    scores = exactsmatch.score(pred, gold).scores
    assert counts(scores["jumatch"]) == [0, 4, 4]
    assert counts(scores["smatch"]) == [2, 5, 5]  # the tops


@pytest.mark.parametrize(
    ("options", "expected", "signed"),
    [
        ({}, [19, 21, 22], ""),
        ({"top_triple": True}, [21, 23, 24], "|top-triple:yes"),
        ({"document_level": False}, [14, 16, 17], "|document-level:no"),
        ({"only_roles": "concept, :ARG0"}, [9, 10, 10], "|only-roles:arg0,concept"),
        ({"except_roles": "concept,modal"}, [11, 12, 13], "|except-roles:concept,modal"),
    ],
)
def test_options_are_signed_and_read_back(options, expected, signed):
    score = jumatch(PRED, GOLD, **options)
    assert counts(score) == expected
    assert f"convention:standard{signed}|version" in score.signature
    again = exactsmatch.score(PRED, GOLD, **Signature.parse(score.signature).options())
    assert again.scores["jumatch"] == score


def test_the_greedy_choice_looks_only_at_the_roles_that_count():
    gold = sentence(1, "(a / and :x (b / ant :m 1 :n 1 :o 1))")
    pred = sentence(1, "(a / and :x (b / ant :m 1 :n 1 :o 2) :x (c / ant :m 2 :n 2 :o 1))")
    assert jumatch(pred, gold, only_roles="o").hill_climbing.matched == 1


def test_wiki_can_be_left_out():
    pred, gold = (sentence(1, f'(a / ant :wiki "{page}")') for page in "AB")
    assert counts(jumatch(pred, gold, strip_wiki=True)) == [1, 1, 1]


def test_nodes_that_gain_nothing_are_mapped_all_the_same():
    pred = sentence(1, "(x / bee :mod (y / big))", "x: 1-1; y: 3-3")
    gold = sentence(1, "(a / ant :mod (r / red :n 1))", "a: 1-2; r: 4-4")
    scores = exactsmatch.score(pred, gold, fine_grained=True).scores
    assert counts(scores["jumatch-mapped-nodes"]) == [1, 2, 2]
    assert counts(scores["jumatch-mapped-triples"]) == [0, 2, 2]
    assert counts(scores["jumatch-token-sets"]) == [0, 2, 2]


def test_options_that_do_not_fit_are_refused():
    with pytest.raises(InputError, match="dereify is for AMR"):
        exactsmatch.score(PRED, GOLD, dereify=True)
    with pytest.raises(InputError, match="top_triple is for UMR"):
        exactsmatch.score("(a / ant)", "(a / ant)", top_triple=True)
    with pytest.raises(InputError, match="only_roles: list the roles"):
        jumatch(PRED, GOLD, only_roles=",")


def test_too_many_rivals_for_the_greedy_choice_are_refused(monkeypatch):
    monkeypatch.setattr("exactsmatch.metrics.jumatch.greedy.MAX_LINKS", 5)
    with pytest.raises(PairLimitError, match="greedily"):
        jumatch(PRED, GOLD)
    assert jumatch(PRED, GOLD, hill_climbing=False).exact.matched == 19


@st.composite
def documents(draw):
    text, earlier = "", ["author"]
    for number in 1, 2:
        names = [f"s{number}v{node}" for node in range(draw(st.integers(1, 4)))]
        graph = ""
        for name in names:
            below = f" {draw(st.sampled_from([':a', ':b-of']))} {graph}" if graph else ""
            graph = f"({name} / {draw(st.sampled_from(['ant', 'bee']))}{below})"
        ranges = st.sampled_from(["0-0", "1-1", "1-2", "2-2"])
        alignment = "; ".join(f"{name}: {draw(ranges)}" for name in names)
        earlier += names
        ends = st.sampled_from(earlier)
        text += sentence(number, graph, alignment, f":coref (({draw(ends)} :r {draw(ends)}))")
    return text


@settings(max_examples=40, derandomize=True, deadline=None)
@given(documents(), documents())
def test_the_optimum_ignores_variables_and_is_never_below_the_greedy_choice(pred, gold):
    assert jumatch(gold, gold).exact.f1 == 1
    score = jumatch(pred, gold)
    assert score.exact.optimal
    assert score.exact.matched >= score.hill_climbing.matched
    renamed = re.sub(r"v(\d)", lambda found: f"w{9 - int(found[1])}", pred)
    assert jumatch(renamed, gold).exact == score.exact
    assert jumatch(gold, pred).exact.matched == score.exact.matched


def test_a_side_scores_bound_holds_for_the_nodes_that_a_time_out_left_unmapped(monkeypatch):
    pred = sentence(1, "(s1a / x :r (s1b / y :s 1 :t 2))", "s1a: 1-1; s1b: 1-1")
    gold = sentence(1, "(s1b / y :s 1 :t 2)", "s1b: 1-1")
    options = {"metrics": ["jumatch-mapped-triples"], "hill_climbing": False}
    (best,) = exactsmatch.score(pred, gold, **options).scores.values()
    no_climb = {"climbed": 0, "climbed_columns": [-1, -1], "climb_complete": True}
    poor = Alignment(matched=0, upper_bound=3, proof=None, columns=[0, -1], **no_climb)
    monkeypatch.setattr(outcomes, "align", lambda *_: poor)
    (stopped,) = exactsmatch.score(pred, gold, **options).scores.values()
    assert not stopped.exact.optimal
    assert stopped.exact.pred_total < best.exact.matched <= stopped.exact.upper_bound


def test_a_language_is_the_same_in_any_case():
    gold = dict.fromkeys(["Czech_umr-1", "czech_umr-2", "Latin/3"], GOLD)
    groups = exactsmatch.score_corpus(gold, gold).breakdown.groups
    assert [(group.name, group.size) for group in groups] == [("czech", 2), ("latin", 1)]


@pytest.mark.parametrize("breakdown", [None, "language"])
def test_a_document_without_a_language_leaves_no_mean_and_a_reason(breakdown):
    gold = dict.fromkeys(["czech/1", "latin/1", "prince"], GOLD)
    result = exactsmatch.score_corpus(gold, gold, breakdown=breakdown, certificate=True)
    assert not (result.breakdown and result.breakdown.means)
    assert "no mean over language" in result.hint
    assert exactsmatch.check(gold, gold, result).valid


def test_gold_alone_says_which_languages_count():
    bare, modal = (sentence(1, "(s1x / a)", relations=one) for one in ("", ":modal ((a :b c))"))
    gold = {"czech/1": bare, "latin/1": modal}
    result = exactsmatch.score_corpus(gold | {"czech/1": modal}, gold, metrics=["ancast"])
    assert result.breakdown.means["ancast-modal"].f1 == 1


def test_an_audit_takes_a_claim_for_the_mean_over_languages():
    gold = dict.fromkeys(["czech/1", "latin/1", "latin/2"], GOLD)
    pred = gold | {"czech/1": PRED}
    official = exactsmatch.score_corpus(pred, gold).breakdown.means["jumatch"].hill_climbing_f1
    audit = exactsmatch.audit(pred, gold, claimed=f"{official:.4f}")
    assert audit.claimed_as == "mean F1 over language"
    assert [one.verdict for one in audit.verdicts] == ["the script's own"]


def test_an_audit_has_no_mean_where_the_score_has_none():
    pred = dict.fromkeys(["czech/1", "latin/1", "prince"], GOLD)
    gold, options = pred | {"prince": sentence(1, "(s1x / a :b")}, {"skip_invalid_gold": True}
    assert exactsmatch.score_corpus(pred, gold, **options).breakdown is None
    assert exactsmatch.audit(pred, gold, claimed="0.9", **options).claimed_as == "F1"
