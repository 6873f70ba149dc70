"""Counting as the old scripts do, the options beside that, and the drop-in commands."""

import subprocess
import sys
from pathlib import Path

import penman
import pytest
import smatch
from hypothesis import given
from penman.models.amr import model
from penman.transform import dereify_edges

import exactsmatch
from graphs import as_penman, graphs
from support import EXAMPLES, corpus_files, counts, example, needs_shared, run


def scored(pred, gold, **options):
    return counts(exactsmatch.score(pred, gold, **options).scores["smatch"])


@pytest.mark.parametrize(
    ("pred", "gold", "standard", "old", "plus"),
    [
        ("(a / b :x 1 :x 1 :x 1)", "(a / b :x 1 :x 1)", [3, 3, 3], [8, 5, 4], [4, 5, 4]),
        ("(a / b :mod 1 :x-of 1)", "(a / b :mod 2)", [2, 4, 3], [2, 2, 2], [2, 4, 3]),
        ('(a / b :x "one two")', '(a / b :x "one_")', [2, 3, 3], [3, 3, 3], [2, 3, 3]),
        ("(a / b :mod-of (c / d))", "(a / b :domain (c / d))", [4] * 3, [3, 4, 4], [3, 4, 4]),
        (
            "(a / b :consist-of (c / d))",
            "(c / d :consist (a / b))",
            [2, 4, 4],
            [2, 4, 4],
            [3, 4, 4],
        ),
        ("(a / b~e.1 :quant 3~5)", "(a / b~e.1 :quant 3~9)", [3, 3, 3], [2, 3, 3], [2, 3, 3]),
        ('(a / b :x "c"~1)', "(a / b :x c~1)", [3, 3, 3], [2, 3, 3], [3, 3, 3]),
        ('(a / b :x "it\'s")', "(a / b :x its)", [2, 3, 3], [2, 3, 3], [3, 3, 3]),
    ],
)
def test_each_switch(pred, gold, standard, old, plus):
    assert scored(pred, gold) == standard
    assert scored(pred, gold, convention="smatch-1.0.4") == old
    assert scored(pred, gold, convention="smatchpp-1.8") == plus


@given(graphs(), graphs())
def test_smatch_1_0_4_counts_the_same_totals(pred, gold):
    texts = as_penman(pred), as_penman(gold)
    _, *totals = smatch.get_amr_match(*texts)
    smatch.match_triple_dict.clear()
    assert scored(*texts, convention="smatch-1.0.4")[1:] == totals


@pytest.mark.parametrize(
    "gold", ['(a / b~e.1 :x-of~2 (c / d :y a~3) :z "e f"~4)', "(c / d :x (a / b :z e) :y a)"]
)
def test_smatch_1_0_4_keeps_markers_as_the_script_does(gold):
    pred = '(a / b~e.1 :x-of~2 (c / d :y a~3) :z "e g"~5)'
    wanted = list(smatch.get_amr_match(pred, gold))
    smatch.match_triple_dict.clear()
    assert scored(pred, gold, convention="smatch-1.0.4") == wanted


def test_repeated_arcs_lift_the_shared_tasks_score():
    gold, row = example("gold.tsv"), "1\tx4\t喝-01\t-\t:arg1\t-\t-\tx5\t水\t-\n"
    both = [
        exactsmatch.score_corpus(gold + row, gold, lengths=example("lengths.tsv"), convention=name)
        for name in ("standard", "camrp-2022")
    ]
    assert [counts(one.scores["align-smatch-camrp"]) for one in both] == [[28] * 3, [29, 29, 28]]


def test_options_change_the_counts_and_the_signature():
    assert scored("(a / b)", "(a / c)", top="concept") == [0, 2, 2]
    assert scored('(a / b :wiki "Q1")', "(a / b :wiki -)", strip_wiki=True) == [2, 2, 2]
    reified = (
        "(a / b :ARG1-of (h / have-quant-91 :ARG2 3) :ARG1-of (l / be-located-at-91 :ARG2 (c / d)))"
    )
    assert scored(reified, "(a / b :quant 3 :location (c / d))", dereify=True) == [5, 5, 5]
    assert scored("(h / have-quant-91 :ARG1 (a / b) :ARG2 3)", "(a / b)", dereify=True)[1] == 5
    flags = {"top": "concept", "dereify": True, "strip_wiki": True, "repair": True}
    assert exactsmatch.score("(a / b)", "(a / b)", **flags).scores["smatch"].signature == (
        "metric:smatch|convention:standard|top:concept|dereify:yes|strip-wiki:yes|repair:yes"
        f"|version:{exactsmatch.__version__}"
    )
    with pytest.raises(exactsmatch.InputError, match="camrp-2022 is for CAMR"):
        scored("(a / b)", "(a / b)", convention="camrp-2022")


@needs_shared
def test_dereifying_agrees_with_penman():
    gold = corpus_files("reified")[1]
    plain = [
        penman.encode(dereify_edges(graph, model), model=model)
        for graph in penman.load(gold, model)
    ]
    ours = exactsmatch.score_corpus(gold, gold, dereify=True).scores["smatch"]
    assert counts(ours) == counts(exactsmatch.score_corpus(plain, plain).scores["smatch"])
    assert exactsmatch.score_corpus(gold, plain, dereify=True).scores["smatch"].exact.f1 == 1


@pytest.mark.parametrize(
    "flags",
    [
        "",
        "--pr --significant 4",
        "--ms",
        "--ms --pr --significant 3",
        "--justinstance --pr",
        "--justattribute --pr --significant 4",
        "--justrelation --pr --significant 4",
        "-v",
    ],
)
def test_the_drop_in_prints_what_smatch_py_prints(flags):
    arguments = ["-f", "pred.amr", "gold.amr", "-r", "100", *flags.split()]
    script = Path(sys.executable).with_name("smatch.py")
    theirs = subprocess.run([script, *arguments], cwd=EXAMPLES, capture_output=True, text=True)
    ours = run("smatch", *arguments)
    assert (ours.returncode, ours.stdout) == (0, theirs.stdout)
    same_lines = [line for line in ours.stderr.splitlines() if "alignment:" not in line]
    assert set(same_lines) <= set(theirs.stderr.splitlines())
    assert bool(same_lines) == ("-v" in flags)


def test_the_drop_in_says_when_the_old_counting_differs(tmp_path):
    (tmp_path / "gold").write_text("(a / b :mod 4)")
    arguments = "smatch", "-f", "-", tmp_path / "gold"
    done = run(*arguments, stdin="(a / b :mod 5)")
    assert done.stdout == "F-score: 0.67\n"
    assert "would give F-score: 1.00" in done.stderr
    done = run(*arguments, "--convention", "smatch-1.0.4", stdin="(a / b :mod 5)")
    assert (done.stdout, done.stderr) == ("F-score: 1.00\n", "")


@pytest.mark.parametrize(
    ("flags", "lines"),
    [
        ("", ["F-score: 0.89"]),
        ("--pr", ["Precision: 0.92  Recall: 0.86  F-score: 0.89"]),
        ("--ms", ["1  F-score: 0.96", "2  F-score: 0.83"]),
    ],
)
def test_the_align_smatch_drop_in(flags, lines):
    done = run("align-smatch", "-f", "pred.tsv", "gold.tsv", "-lf", "lengths.tsv", *flags.split())
    assert (done.stdout.splitlines(), done.stderr) == (lines, "")
