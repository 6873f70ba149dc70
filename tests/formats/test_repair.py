"""Mending what language models emit."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import exactsmatch
from graphs import as_penman, graphs
from support import counts

GOLD = "(a / ant :x (b / bee) :y (c / cow))"


@pytest.mark.parametrize(
    ("emitted", "repairs"),
    [
        (GOLD, []),
        (f"```amr\n{GOLD}\n```", ["before", "after"]),
        (f"Here (as asked) it is: {GOLD} It's \"an ant: see (b / bee).", ["before", "after"]),
        ("(a / ant :x (b / bee) :y (c / cow", ["added 2"]),
        ("(a / ant :x (b / bee) :y (c / cow)\nThat is all (I think).", ["added 1", "after"]),
        ("(a / ant :x (b / bee) :y (c / cow :z (d /", ["added 2", "after"]),
        (f"{GOLD}))", ["surplus", "surplus"]),
        ("(a / ant :x (b / bee)) :y (c / cow))", ["surplus"]),
        ("(a / ant :x (b / bee) :y (b / cow))", ["renamed the second 'b' to 'b_2'"]),
        (f"<think>try (w / want-01)</think><answer>{GOLD}</answer>", ["before", "after"]),
        (f"<think>try\n(w / want-01)\n</think>\n\n{GOLD}", ["before"]),
        (f"try (w / want-01)</think>{GOLD}", ["before"]),
        (f"<answer>(w / want-01)</answer> No: <answer>{GOLD}", ["before"]),
        (f"A draft: (w / want-01). Final answer: {GOLD}", ["before"]),
        (f"{GOLD}\nThis is my final answer. The node (b / bee) is the agent.", ["after"]),
        (f"<answer>{GOLD}</answer><think>or (x / y)</think>", ["before", "after"]),
        (f"A node is like (w / want-01).\n```\n{GOLD}\n```", ["before", "after"]),
        ("( <pointer:0> ant :x ( <pointer:1> bee ) :y ( <pointer:2> cow ) )", ["pointer"]),
        (
            "<s>(<pointer:0> ant :x (<pointer:1> / bee) :y (<pointer:2> cow))</s>",
            ["before", "pointer", "after"],
        ),
        ("(a / ant :z :x (b / bee :z) :y (c / cow) :z ())", ["no target"] * 3),
        ("(a / ant :x (bee) :y (c cow))", ["a variable", "'/'"]),
    ],
)
def test_each_repair_is_made_and_listed(emitted, repairs):
    result = exactsmatch.score(emitted, GOLD, repair=True)
    assert counts(result.scores["smatch"]) == [6, 6, 6]
    assert len(result.repairs) == len(repairs)
    assert all(word in made.message for word, made in zip(repairs, result.repairs, strict=True))
    if repairs:
        with pytest.raises(exactsmatch.GraphError):
            exactsmatch.score(emitted, GOLD)


@pytest.mark.parametrize(
    "emitted",
    [
        "I cannot parse this.",
        "(a / ant : (b / bee) :y 1)",
        '(a / ant :x "b :y (c / cow))',
        f"<think>Perhaps {GOLD}",
        f"<think>{GOLD}</think>I give up.",
        f"{GOLD}<answer>none</answer>",
    ],
)
def test_other_faults_stay_faults(emitted):
    with pytest.raises(exactsmatch.GraphError):
        exactsmatch.score(emitted, GOLD, repair=True)


@pytest.mark.parametrize(
    ("emitted", "meant", "wanted"),
    [
        ("(i / ice cream :mod (c / cold))", "(i / ice-cream :mod (c / cold))", [4, 4, 4]),
        ("(n / name :op1 New York)", '(n / name :op1 "New York")', [3, 3, 3]),
        ("(<pointer:0> name :op1 <lit> New York </lit>)", '(n / name :op1 "New York")', [3, 3, 3]),
        (
            "(<pointer:0> go :x (<pointer:1> i) :y <pointer:1>)",
            "(g / go :x (i / i) :y i)",
            [5, 5, 5],
        ),
        ("(a / ant :x (b) :y (c / cow))", GOLD, [5, 6, 6]),
        ("(a / ant :x (b / ) :y (c / cow))", GOLD, [5, 6, 6]),
        ("(a :x (b / bee) :y (c / cow))", GOLD, [5, 6, 6]),
        ("(a / ant :x (b) :y (b / bee)", "(a / ant :x b :y (b / bee))", [5, 5, 5]),
    ],
)
def test_what_a_mended_graph_scores(emitted, meant, wanted):
    assert counts(exactsmatch.score(emitted, meant, repair=True).scores["smatch"]) == wanted


@pytest.mark.parametrize("comment", ["", "# ::snt Words.\n"])
@pytest.mark.parametrize("gap", ["", "\n", "\n\n"])
@pytest.mark.parametrize(
    "answer", [f"<answer>{GOLD}</answer>", f"<answer>\n{GOLD}\n</answer>", GOLD]
)
def test_a_file_of_completions_with_drafts(comment, gap, answer):
    completion = f"{comment}<think>Try{gap}(w / want-01){gap}</think>{gap}{answer}\n{gap}"
    result = exactsmatch.score_corpus(completion * 3, [GOLD] * 3, repair=True)
    assert counts(result.scores["smatch"]) == [18] * 3


def test_a_refusal_among_tagged_completions_is_one_failed_prediction():
    pred = f"<answer>{GOLD}</answer>\n\nSorry.\n\n<think>\n\nHm.\n</think>\n\n{GOLD}"
    result = exactsmatch.score_corpus(pred, [GOLD] * 3, repair=True)
    assert [pair.exact.f1 for pair in result.scores["smatch"].pairs] == [1, 0, 1]


def test_prepared_predictions_can_be_scored_with_repair():
    result = exactsmatch.score_corpus(exactsmatch.prepare(GOLD), GOLD, repair=True)
    assert counts(result.scores["smatch"]) == [6, 6, 6]


def test_gold_is_never_repaired():
    with pytest.raises(exactsmatch.GraphError, match=r"^gold"):
        exactsmatch.score(GOLD, GOLD[:-1], repair=True)


@pytest.mark.parametrize("comment", ["", "# ::snt Words.\n"])
def test_prose_between_blank_lines_belongs_to_its_graph(comment):
    chatty = f"{comment}Sure!\n\n```\n{GOLD[:-1]}\n```\n\nAnything else?\n\n"
    result = exactsmatch.score_corpus(chatty * 3, [GOLD] * 3, repair=True)
    assert counts(result.scores["smatch"]) == [18] * 3
    closings = [made.line for made in result.repairs if "added" in made.message]
    assert [(chatty * 3).split("\n")[line - 1] for line in closings] == [GOLD[:-1]] * 3


@given(graphs(8), st.integers(-3, 3))
def test_any_number_of_final_parentheses_is_the_same_graph(graph, change):
    text = as_penman(graph, 2)
    bare = text.rstrip(")")
    emitted = bare + ")" * (len(text) - len(bare) + change)
    assert exactsmatch.score(emitted, text, repair=True).scores["smatch"].exact.f1 == 1
