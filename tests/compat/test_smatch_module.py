"""`exactsmatch.compat.smatch` beside the module that it stands in for."""

import inspect
import io
import multiprocessing
import pickle
import random
import re
import sys
from functools import partial
from itertools import product

import amr
import pytest
import smatch as original
from hypothesis import given, settings

import exactsmatch
from exactsmatch.compat import smatch
from graphs import as_penman, hard_pair, random_graph
from peers import by_smatch, load_amrlib
from quirks import quirky_graphs
from support import EXAMPLES, counts, example

FILES = EXAMPLES / "pred.amr", EXAMPLES / "gold.amr"
FUNCTIONS = "score_amr_pairs get_amr_match get_best_match compute_f generate_amr_lines"
ATTRIBUTES = "match_triple_dict iteration_num verbose veryVerbose single_score pr_flag"


@pytest.fixture(autouse=True)
def log(monkeypatch):
    monkeypatch.setattr(smatch, "ERROR_LOG", io.StringIO())
    monkeypatch.setattr(amr, "ERROR_LOG", io.StringIO())
    monkeypatch.setattr(original, "ERROR_LOG", io.StringIO())
    original.match_triple_dict.clear()
    return smatch.ERROR_LOG


@pytest.fixture
def _thorough(monkeypatch):
    """With so many restarts, hill-climbing finds the optimum of small graphs."""
    monkeypatch.setattr(original, "iteration_num", 30)


def triple_lists(text, prefix):
    graph = amr.AMR.parse_AMR_line(text)
    graph.rename_node(prefix)
    return graph.get_triples()


def test_it_has_the_same_signatures_and_attributes():
    def arguments(module, name):
        found = inspect.signature(getattr(module, name)).parameters
        return [(one.name, one.default) for one in found.values()]

    for name in [*FUNCTIONS.split(), "print_alignment", "normalize"]:
        assert arguments(smatch, name) == arguments(original, name)
    for name in ATTRIBUTES.split():
        assert getattr(smatch, name) == getattr(original, name)


def test_it_passes_on_smatchs_parser_where_that_is_installed(monkeypatch):
    assert smatch.amr is amr
    monkeypatch.setitem(sys.modules, "amr", None)
    assert not hasattr(smatch, "amr")
    assert not hasattr(smatch, "compute_pool")


@pytest.mark.usefixtures("_thorough")
@pytest.mark.parametrize("single_score", [True, False])
def test_files_score_the_same_under_all_flags(single_score, monkeypatch):
    for module in original, smatch:
        monkeypatch.setattr(module, "single_score", single_score)
    for flags in product([False, True], repeat=3):
        with FILES[0].open() as pred, FILES[1].open() as gold:
            wanted = list(original.score_amr_pairs(pred, gold, *flags))
        with FILES[0].open() as pred, FILES[1].open() as gold:
            assert list(smatch.score_amr_pairs(pred, gold, *flags)) == wanted


@pytest.mark.parametrize("as_lines", [io.StringIO, str.splitlines, lambda t: iter(t.split("\n"))])
def test_any_lines_count_as_the_convention_does(as_lines):
    texts = example("pred.amr"), example("gold.amr")
    exact = exactsmatch.score_corpus(*texts, convention="smatch-1.0.4").scores["smatch"]
    assert next(smatch.score_amr_pairs(*map(as_lines, texts))) == smatch.compute_f(*counts(exact))


@pytest.mark.parametrize("order", [1, -1])
def test_graphs_pair_by_position_until_a_file_ends(order, log):
    texts = ["\n# ::id 2\n(a / b\n# note\n :c d)\n \n\n# ::id 1\n\n(e / f)", "(g / h)\n\n" * 3]
    ours, theirs = (
        list(module.generate_amr_lines(*map(io.StringIO, texts[::order])))
        for module in (smatch, original)
    )
    assert (ours, len(ours)) == (theirs, 2)
    assert log.getvalue() == original.ERROR_LOG.getvalue() != ""


def test_compute_f_gives_the_same_floats():
    for numbers in product(range(8), repeat=3):
        assert smatch.compute_f(*numbers) == original.compute_f(*numbers)


@settings(max_examples=50)
@given(quirky_graphs(), quirky_graphs())
def test_the_mapping_earns_its_count_by_smatchs_own_weights(pred, gold):
    lists = *triple_lists(pred, "pred"), *triple_lists(gold, "g"), "pred", "g"
    for kinds in [True] * 3, [True, False, False], [False, True, True]:
        mapping, matched = smatch.get_best_match(*lists, *kinds)
        original.match_triple_dict.clear()
        assert original.compute_match(mapping, original.compute_pool(*lists, *kinds)[1]) == matched
        assert matched >= original.get_best_match(*lists, *kinds)[1]
        partners = [node for node in mapping if node != -1]
        assert (len(mapping), len(set(partners))) == (len(lists[0]), len(partners))
    ours = smatch.get_amr_match(pred, gold)
    assert ours == (smatch.get_best_match(*lists)[1], *by_smatch(pred, gold)[1:])


def test_a_node_is_known_by_the_index_in_its_name():
    pred = [(":instance", "a0", "bee"), (":instance", "a1", "Ant_"), (":instance", "a2", "cat")]
    gold = [(":instance", "b0", "ant"), (":instance", "b1", "bee"), (":instance", "b2", "dog")]
    lists = pred, [("x", "odd", "1")], [], gold, [(":instance", "b2", "cat")], [], "a", "b"
    assert smatch.get_best_match(*lists) == original.get_best_match(*lists) == ([1, 0, -1], 2)
    shown = [1, 0, -1], pred, gold
    assert smatch.print_alignment(*shown) == original.print_alignment(*shown)
    assert smatch.get_best_match([], [], [], gold, [], [], "a", "b") == ([], 0)
    for module in smatch, original:
        with pytest.raises(IndexError):
            module.get_best_match([(":instance", "a7", "ant")], [], [], gold, [], [], "a", "b")


def test_a_pair_that_is_not_proven_says_so(monkeypatch, log):
    monkeypatch.setattr(smatch, "time_limit", 0.02)
    with pytest.warns(smatch.NotProvenWarning, match="may be up to"):
        assert smatch.get_amr_match(*hard_pair())[0] > 0
    assert log.getvalue().startswith("NOT PROVEN")


def test_verbose_describes_each_pair(monkeypatch):
    monkeypatch.setattr(smatch, "verbose", True)
    monkeypatch.setattr(smatch, "DEBUG_LOG", io.StringIO())
    list(smatch.score_amr_pairs(["(a / b :c (d / e))"], ["(f / b)"]))
    assert "alignment: a0(b)-b0(b) a1(e)-Null\n" in smatch.DEBUG_LOG.getvalue()


WHOLE = '(w / want-01 :ARG0 (b / boy :name (n / name :op1 "Al")) :ARG1 (g / go-02 :ARG0 b))'


@pytest.mark.usefixtures("_thorough")
@pytest.mark.parametrize(
    "damaged",
    [
        WHOLE[:-1],
        WHOLE[:-2],
        WHOLE[: WHOLE.index('l"')],
        WHOLE[: WHOLE.index("go-02")].replace(" (g / ", " (g"),
        f"{WHOLE} <pad> The end.",
        f"<s> {WHOLE}",
        WHOLE.replace('"Al"', "Al Bo"),
        WHOLE.replace('"Al"', "#Al~"),
        WHOLE.replace("(n / ", "((n / "),
        WHOLE.replace("(n / ", "(n n / "),
    ],
)
def test_damaged_graphs_that_smatch_scores_get_its_score(damaged, log):
    assert smatch.get_amr_match(damaged, WHOLE, sent_num=7) == by_smatch(damaged, WHOLE)
    assert re.fullmatch(r"AMR 1 of pair 7 is damaged: .* It was repaired\.\n", log.getvalue())


def test_a_graph_beyond_repair_or_too_deep_is_still_scored(log):
    stuttering = "".join(f"(n{level} n{level} / c :x " for level in range(30)) + "1" + ")" * 30
    assert smatch.get_amr_match(stuttering, WHOLE) == (0, 0, 10)
    assert "scored as an empty graph" in log.getvalue()
    deep = "".join(f"(n{level} / c{level} :x " for level in range(310)) + "1" + ")" * 310
    assert smatch.get_amr_match(deep, WHOLE)[1] == 600


@pytest.mark.parametrize(
    "refused",
    ["", "()", "(a / b", "(a / b))", "(a / b :x (a / c))", "(a / b :x (a))", "# ::id 1\n(a / b)"],
)
def test_where_smatch_raises_so_does_this(refused, log):
    with pytest.raises((AttributeError, ValueError)) as theirs:
        by_smatch(WHOLE, refused)
    with pytest.raises(theirs.type, match="AMR 2 of pair 1") as ours:
        smatch.get_amr_match(WHOLE, refused)
    assert "Error in parsing AMR 2" in log.getvalue()
    assert str(pickle.loads(pickle.dumps(ours.value))) == str(ours.value)


def test_on_random_damage_it_raises_just_where_smatch_does():
    def gold_total(match, text):
        try:
            return match("(z / z)", text)[2]
        except AttributeError, ValueError:
            return None

    pick, outcomes = random.Random(0), set()
    for seed in range(600):
        text = as_penman(random_graph(seed, 4, extra_edges=2)).replace("c0", 'c0 :op1 "a b"')
        for _ in range(pick.randint(1, 2)):
            start = pick.randrange(len(text))
            text = text[:start] + pick.choice([*'():/"# x', ""]) + text[start + pick.randrange(4) :]
        ours, theirs = (gold_total(match, text) for match in (smatch.get_amr_match, by_smatch))
        assert (ours is None) == (theirs is None), text
        outcomes.add(ours is None)
    assert outcomes == {True, False}


@pytest.mark.skipif(sys.platform != "linux", reason="amrlib's workers must be forked")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_amrlibs_evaluation_runs_on_it(capsys, monkeypatch):
    modules = load_amrlib(smatch)
    for module in modules:
        assert module.smatch is smatch
        monkeypatch.setattr(module, "Pool", partial(multiprocessing.get_context("fork").Pool, 2))
    modules[0].compute_scores(*FILES)
    printed = re.findall(r"P: (\S+),  R: (\S+),  F: (\S+)", capsys.readouterr().out)
    scores = exactsmatch.score_corpus(*FILES, convention="amrlib", fine_grained=True).scores
    assert printed == [
        tuple(f"{figure:.3f}" for figure in (one.exact.precision, one.exact.recall, one.exact.f1))
        for one in scores.values()
    ]
    assert len(printed) == 12


def test_a_decoder_that_loops_is_scored_as_smatch_scores_it():
    looping, gold = f"(m / melt-01 {':polarity - ' * 1000})", "(m / melt-01 :polarity -)"
    assert smatch.get_amr_match(looping, gold) == (1002, 1002, 3)
    with pytest.raises(exactsmatch.LimitError, match="counting repeats"):
        smatch.get_amr_match(looping, looping)
