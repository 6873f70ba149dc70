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
    "emitted", ["I cannot parse this.", "(a / ant :x (b) :y 1)", "(a / ant : (b / bee) :y 1)"]
)
def test_other_faults_stay_faults(emitted):
    with pytest.raises(exactsmatch.GraphError):
        exactsmatch.score(emitted, GOLD, repair=True)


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
