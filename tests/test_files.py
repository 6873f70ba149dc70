"""Splitting files, pairing graphs, and what a corpus does with the broken ones."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import exactsmatch
from exactsmatch.formats import text as text_module
from graphs import random_corpus
from support import EXAMPLES, counts, example

A, B, C = "(a / ant\n  :x (b / bee))", "(c / cow\n  :y 1)", "(d / dog)"
GOLD = f"{A}\n\n{B}\n\n{C}\n"
PERFECT = [[4, 4, 4], [3, 3, 3], [2, 2, 2]]


def pairs(pred, gold=GOLD, **options):
    result = exactsmatch.score_corpus(pred, gold, **options)
    return [counts(pair) for pair in result.scores["smatch"].pairs]


def with_ids(**graphs):
    return "\n\n".join(f"# ::id {name} ::date today\n{graph}" for name, graph in graphs.items())


@pytest.mark.parametrize(
    "saved",
    [
        GOLD.rstrip(),
        GOLD.replace("\n", "\r\n"),
        GOLD.replace("\n", "\r"),
        GOLD.replace("\n", " \t\n"),
        GOLD.replace("\n", "\n\n"),
        GOLD.replace("\n\n", "\n"),
        GOLD.replace("\n\n", "\n").replace("\n  ", " "),
        GOLD.replace("\n\n", "\n").replace("\n  :x ", " :x\n"),
        GOLD.replace("\n\n", "\n\n\ufeff"),
        "".join(f"    {line}\n" for line in GOLD.replace("\n\n", "\n").split("\n")),
        f"# A release\n# of graphs\n\n{GOLD}\n# The end\n",
        f"# ::snt one\n{A}\n# ::snt two\n{B}\n# a note\n{C}\n# bye",
        GOLD.encode("utf-8-sig"),
        [A, B, C],
        iter([A, B, [["d", ":instance", "dog"]]]),
    ],
)
def test_ways_to_save_one_corpus(saved):
    assert pairs(saved) == PERFECT


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "gbk", "cp1252"])
def test_other_encodings_are_refused(encoding):
    with pytest.raises(exactsmatch.InputError, match=r"^pred, line 1, .*UTF-8"):
        pairs("(c / café)".encode(encoding), "(c / café)")


BROKEN = [
    "(c / cow\n  :y 1",
    "(c / cow :y",
    "(c / cow)\n  :y 1)",
    "(c / cow :y 1)))",
    '(c / cow :y "one)',
    "(c / cow\n  (e / eel))",
    "(c / cow) That is all.",
    "()",
    "# ::snt Nothing came out.",
]


@given(st.sampled_from(BROKEN), st.sampled_from(["\n\n", "\n"]), st.booleans())
def test_a_broken_graph_spoils_no_neighbour(broken, separator, commented):
    graphs = [A, broken, C]
    if commented or broken.startswith("#"):
        graphs = [graph if graph[0] == "#" else f"# ::snt Words.\n{graph}" for graph in graphs]
    result = exactsmatch.score_corpus(separator.join(graphs), GOLD)
    assert [counts(pair) for pair in result.scores["smatch"].pairs] == [[4] * 3, [0, 0, 3], [2] * 3]
    (invalid,) = result.invalid
    first_line = (graphs[0] + separator).count("\n") + 1
    assert invalid.index == 1
    assert first_line <= invalid.line <= first_line + graphs[1].count("\n")
    assert result.optimal


def test_english_with_numbered_variables_is_not_taken_for_chinese():
    gold = (
        "# ::snt They write 水.\n(x1 / a :mod (x2 / b)\n  :ARG0 x2 :ARG1 x2 :ARG2 x1 :op1 (x3 / c))"
    )
    broken = gold.replace("(x3 / c)", "x3 / c")
    result = exactsmatch.score_corpus([gold.replace(":mod", ":domain-of"), broken], [gold] * 2)
    assert list(result.scores) == ["smatch"]
    assert [pair.exact.f1 for pair in result.scores["smatch"].pairs] == [1, 0]


def test_a_headless_graph_does_not_join_the_one_before():
    assert pairs(f"{A}\n\n  :y 1)\n\n{C}") == [[4] * 3, [0, 0, 3], [2] * 3]


def test_an_invalid_gold_graph_stops_the_run():
    with pytest.raises(exactsmatch.GraphError, match=r"^gold, graph 2, line 4, column 1: unbal"):
        pairs(GOLD, f"{A}\n\n(c / cow\n\n{C}")


def test_pairing_by_id_follows_gold_and_lists_the_missing():
    result = exactsmatch.score_corpus(with_ids(z=C, x=A), with_ids(x=A, y=B, z=C))
    listed = result.scores["smatch"].pairs
    assert [(pair.id, pair.exact.matched) for pair in listed] == [("x", 4), ("y", 0), ("z", 2)]
    assert [(item.index, item.id, item.kind) for item in result.invalid] == [(1, "y", "missing")]
    assert result.paired_by == "id"


def test_pairing_by_position_when_ids_cannot_be_used_or_on_request():
    gold = with_ids(x=A, y=B, z=C)
    assert pairs(with_ids(p=A, q=B, r=C), gold) == PERFECT
    assert pairs(gold.replace("::id y", "::id x"), gold) == PERFECT
    assert pairs(with_ids(z=A, y=B, x=C), gold, pair_by="position") == PERFECT


@pytest.mark.parametrize(
    ("pred", "gold", "options", "message"),
    [
        (A, GOLD, {}, "pred has 1 graphs and gold has 3"),
        (
            with_ids(x=A, q=B),
            with_ids(x=A, y=B),
            {},
            "pred, line 5: gold has no graph with the id 'q'",
        ),
        (GOLD, GOLD, {"pair_by": "id"}, "has no id"),
        ("", "", {}, "gold: there are no graphs"),
        (GOLD, GOLD, {"metrics": ["align-smatch"]}, "is for CAMR"),
        (GOLD, GOLD, {"restart": 3}, "restart: no such option"),
        (GOLD, GOLD, {"time_limit": 0}, "time_limit: .* greater than 0"),
        (GOLD, EXAMPLES / "absent.amr", {}, "gold: cannot read"),
        (GOLD, EXAMPLES / "gold.tsv", {}, "pred is AMR and gold is CAMR"),
        (None, GOLD, {}, "pred: expected text"),
    ],
)
def test_refusals(pred, gold, options, message):
    with pytest.raises(exactsmatch.InputError, match=message):
        pairs(pred, gold, **options)


def test_a_file_past_the_size_limit_is_refused(monkeypatch):
    monkeypatch.setattr(text_module, "MAX_CORPUS_BYTES", 100)
    with pytest.raises(exactsmatch.LimitError, match="larger than the limit"):
        pairs(EXAMPLES / "pred.amr")


def test_micro_and_macro_scores():
    score = exactsmatch.score_corpus(example("pred.amr"), example("gold.amr")).scores["smatch"]
    assert [counts(pair) for pair in score.pairs] == [[5, 6, 7], [9, 10, 11], [22, 25, 25]]
    assert score.exact.f1 == pytest.approx(2 * 36 / (41 + 43))
    assert score.macro.f1 == pytest.approx((10 / 13 + 18 / 21 + 22 / 25) / 3)


def test_a_pair_scores_alike_alone_and_in_a_corpus():
    pred, gold = random_corpus(1, 30), random_corpus(2, 30)
    listed = exactsmatch.score_corpus(pred, gold).scores["smatch"].pairs
    for pair, one, other in zip(listed, pred.split("\n\n"), gold.split("\n\n"), strict=True):
        alone = exactsmatch.score(one, other).scores["smatch"]
        assert (alone.exact, alone.hill_climbing) == (pair.exact, pair.hill_climbing)
