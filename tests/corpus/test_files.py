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


@pytest.mark.parametrize("gap", ["\n\n", "\n\n# checked\n\n", "\n\n# ::snt Words.\n\n"])
def test_comments_belong_to_the_graph_after_a_gap(gap):
    gold = with_ids(x=A, y=B, z=C).replace("today\n", f"today{gap}")
    assert pairs(with_ids(z=C, y=B, x=A), gold) == PERFECT


def test_comments_with_no_graph_of_their_own_are_an_empty_prediction():
    pred = with_ids(x="", y=B, z="")
    assert pairs(pred, with_ids(x=A, y=B, z=C)) == [[0, 0, 4], [3] * 3, [0, 0, 2]]


ODD_ITEMS = [
    '{"nodes":[],"edges":[]}',
    '{"id": "1", "framework": "dm", "nodes": []}',
    "{e2: e2:_rain_v_1<3:9>[]}",
    "dmrs { 1 [_rain_v_1<3:9> e]; }",
    "1\tx0\troot\t-\t:top\t-\t-\tx1\t猫\t-",
    "I cannot parse this sentence.",
    "",
]
TOO_DEEP = "".join(f"(a{n} / and :op1 " for n in range(400))


@pytest.mark.parametrize(
    "odd",
    [
        *ODD_ITEMS,
        None,
        float("nan"),
        7,
        {"error": "time-out"},
        b"\xff",
        "(a / \0)",
        "(a / \ud800)",
        TOO_DEEP + "1",
        "(a / b" + "".join(f" :x {n}" for n in range(60_001)) + ")",
    ],
    ids=lambda odd: ascii(odd)[:30],
)
@pytest.mark.parametrize("repair", [False, True])
def test_a_bad_item_costs_only_its_own_pair(odd, repair):
    assert pairs([odd, odd, C], repair=repair) == [[0, 0, 4], [0, 0, 3], [2] * 3]
    result = exactsmatch.score_corpus([A, odd, C], GOLD, repair=repair)
    assert counts(result.scores["smatch"]) == [6, 6, 9]
    assert [item.index for item in result.invalid] == [1]


def test_one_chinese_item_does_not_make_a_list_chinese():
    english = "(x1 / ant :mod (x2 / red))"
    result = exactsmatch.score_corpus([english, english, "(x1 / 猫 :arg0() x1)"], [english] * 3)
    assert {name: counts(score) for name, score in result.scores.items()} == {"smatch": [8, 8, 12]}


def test_a_pair_too_large_to_align_is_listed_and_not_proven():
    star = "(a / and" + "".join(f" :r (n{n} / c{n})" for n in range(1100)) + ")"
    result = exactsmatch.score_corpus([star, C], [star, C], solver="ortools")
    assert [(item.kind, item.index) for item in result.invalid] == [("failed", 0)]
    assert [pair.exact.optimal for pair in result.scores["smatch"].pairs] == [False, True]


ONE_A_LINE = [graph.replace("\n", "") for graph in (A, B, C, C)]


@pytest.mark.parametrize("odd", ODD_ITEMS)
@pytest.mark.parametrize("place", range(4))
@pytest.mark.parametrize("repair", [False, True])
def test_with_one_graph_a_line_any_other_line_is_a_failed_prediction(odd, place, repair):
    lines = [*ONE_A_LINE[:place], odd, *ONE_A_LINE[place + 1 :]]
    if not lines[-1]:
        lines[-1] = "### AMR"
    result = exactsmatch.score_corpus("\n".join(lines) + "\n", ONE_A_LINE, repair=repair)
    assert [(item.index, item.line) for item in result.invalid] == [(place, place + 1)]
    assert sum(pair.exact.f1 for pair in result.scores["smatch"].pairs) == 3


def test_empty_lines_that_may_just_part_the_graphs_are_not_guessed_at():
    pred = f"{ONE_A_LINE[0]}\n\n{C}\n"
    with pytest.raises(exactsmatch.InputError, match=r"^pred, line 2: there are too few graphs"):
        pairs(pred)
    with pytest.raises(exactsmatch.InputError, match=r"^pred, line 3: there are too few graphs"):
        pairs(f"{ONE_A_LINE[0]}\n{C}\n\n")
    assert pairs(pred, "\n".join(ONE_A_LINE[:3])) == [[4] * 3, [0, 0, 3], [2] * 3]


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
        ({A, B, C}, GOLD, {}, "not set"),
        (str(EXAMPLES / "pred.amr"), GOLD, {}, "pred: .* file's name.*pathlib.Path"),
        ("pred", GOLD, {}, "recognised in pred: .*file's name.*pass a Path"),
        (GOLD, "gold", {}, "recognised in gold: .*file's name.*pass a Path"),
        (GOLD, "gold.amr", {}, "gold: .* file's name.*pathlib.Path"),
        ("The ant.\nThe cow.", GOLD, {}, "starts 'The ant.*looks like plain text"),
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


def test_macro_scores_leave_out_pairs_with_nothing_to_count():
    gold = ["(a / ant :polarity -)", "(b / bee :polarity -)", C]
    result = exactsmatch.score_corpus([gold[0], C, C], gold, metrics=["negations", "srl"])
    assert result.scores["negations"].macro.f1 == 0.5
    assert result.scores["srl"].macro is None
    assert "srl: no score" in exactsmatch.render(result)


def test_intervals_leave_out_draws_with_nothing_to_count():
    graphs = ["(a / ant :polarity -)", C, C, C]
    result = exactsmatch.score_corpus(graphs, graphs, metrics=["negations"], intervals=True)
    assert result.scores["negations"].intervals.f1.low == 1


def test_a_pair_scores_alike_alone_and_in_a_corpus():
    pred, gold = random_corpus(1, 30), random_corpus(2, 30)
    listed = exactsmatch.score_corpus(pred, gold).scores["smatch"].pairs
    for pair, one, other in zip(listed, pred.split("\n\n"), gold.split("\n\n"), strict=True):
        alone = exactsmatch.score(one, other).scores["smatch"]
        assert (alone.exact, alone.hill_climbing) == (pair.exact, pair.hill_climbing)
