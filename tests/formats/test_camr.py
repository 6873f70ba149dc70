"""Chinese AMR, as text and as tuples."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import exactsmatch
from support import counts, example

GOLD = "# ::snt 猫 在 院子 喝 水\n(x4 / 喝-01 :arg0() (x1 / 猫) :location(x2/在) (x3 / 院子))"
TUPLES, LENGTHS = example("gold.tsv"), example("lengths.tsv")
CAMRP = "align-smatch-camrp"


def camrp(pred, gold=TUPLES, lengths=LENGTHS):
    result = exactsmatch.score_corpus(pred, gold, lengths=lengths)
    assert not result.invalid
    return counts(result.scores[CAMRP])


def triples(graph, metric="align-smatch", **options):
    score = exactsmatch.score(graph, graph, metrics=[metric], details=True, **options)
    return {triple for triple, _ in score.scores[metric].details.exact.matched}


def test_each_metric_on_a_wrong_sense():
    """The sense costs the instance; under a strict rule, also all else that touches the node."""
    pred = "(x4 / 喝-02 :arg0() (x1 / 猫) :location(x2/在) (x3 / 院子))"
    wanted = {
        "smatch": [5, 6, 6],
        "concept-smatch": [4, 9, 9],
        "align-smatch": [4, 10, 10],
        "concept-smatch-loose": [8, 9, 9],
        "align-smatch-loose": [9, 10, 10],
        CAMRP: [8, 10, 10],
    }
    result = exactsmatch.score(pred, GOLD, metrics=list(wanted))
    assert {name: counts(score) for name, score in result.scores.items()} == wanted
    assert list(exactsmatch.score(pred, GOLD).scores) == ["smatch", "align-smatch", CAMRP]


@pytest.mark.parametrize(
    "pred",
    [
        "(x4/喝-01:arg0(x1/猫):location(x2/在)(x3/院子))",
        "(X4 / 喝-01\n\t:ARG0 ( ) ( x1 / 猫 )\n\t:location ( x2 / 在 ) ( x3 / 院子 ) )",
        "(x4　/　喝-01　:arg0()　(x1　/　猫 :arg0-of() x4) :location(x2/在) (x3 / 院子))",
        "(x4 / 喝-01 :arg0() (x1 / 猫) :location() (x3 / 院子 :location-of(x2/在) (x4 / 喝-01)))",
    ],
)
def test_spellings_of_one_graph(pred):
    assert counts(exactsmatch.score(pred, GOLD).scores["align-smatch"]) == [10, 10, 10]


def test_text_and_tuples_score_alike():
    assert camrp(example("gold.camr")) == camrp(TUPLES, example("gold.camr"), None) == [28] * 3


def test_which_ids_are_aligned():
    graph = "(x2 / 甲 :a() (x3 / 乙) :b() (x9_1 / 丙) :c() (x0 / 丁))"
    for comment in "# ::wid x1_一 x2_二 x3_\n# ::snt 一 二 三\n", "# ::snt 一 二\n":
        anchored = {node for node, role, _ in triples(comment + graph) if role == "anchor"}
        assert anchored == {"x2", "x9_1"}
    assert ("x3", "anchor", "x3") in triples(graph, lengths=3)


def test_a_pronoun_takes_its_word_and_points_at_its_antecedent():
    gold = "# ::wid x1_猫 x2_舔 x3_自己\n(x2 / 舔-01 :arg0() (x1 / 猫) :arg1() (x3 / x1))"
    assert {("x3", "instance", "自己"), ("x3", ":coref", "x1")} <= triples(gold)
    bare = gold.split("\n")[1]
    assert exactsmatch.score(bare, gold).scores["align-smatch"].exact.f1 == 1


def test_tuple_rows():
    rows = """7 x0 root - :top - - x1 甲 -
7 x1 甲 - :mod - - x1 乙 -
7 x2 - x1 - - - - - -
7 x3 丙 x8 - - - - - -""".replace(" ", "\t")
    assert triples(rows, "smatch") == {
        ("x1", "instance", "甲"),
        ("x1/乙", "instance", "乙"),
        ("x2", "instance", "-"),
        ("x3", "instance", "丙"),
        ("x1", "top", "top"),
        ("x1", ":mod", "x1/乙"),
        ("x2", ":coref", "x1"),
    }


@pytest.mark.parametrize(
    "saved",
    [
        TUPLES.split("\n", 1)[1],
        TUPLES.split("\n", 2)[2],
        TUPLES.replace("\n\n", "\n"),
        TUPLES.replace("\n\n", "\n" + "\t" * 9 + "\n"),
        TUPLES.replace("\n", "\t\t\r\n"),
        TUPLES.replace("\t", " \t "),
        TUPLES.replace("\t", "  "),
        TUPLES.replace("\t-\t", "\t\t"),
        "\n".join(sorted(TUPLES.split("\n")[2:], key=lambda row: row[2:])),
        "\n".join('"' + row.replace("\t", '"\t"') + '"' for row in TUPLES.split("\n") if row),
        TUPLES + "\n" + TUPLES,
        "Results of run 3\n\n" + TUPLES,
    ],
)
def test_ways_to_save_a_tuple_file(saved):
    assert camrp(saved) == [28] * 3


@pytest.mark.parametrize(
    "lengths",
    ["sid\tlength\r\n1\t5\r\n\r\n2 5", {"1": 5, "2": 5}, {1: 5, 2: 5}, "# run 3\n1,5\n2;5"],
)
def test_ways_to_give_lengths(lengths):
    assert camrp(TUPLES, lengths=lengths) == [28] * 3


@pytest.mark.parametrize(
    ("lengths", "message"),
    [
        (None, "supply lengths"),
        ("1\t5\n", r"graph 2 \(id 2\).*supply lengths"),
        ("1\t5\n2\tfive\n", "lengths, line 2: expected"),
        ("1\t5\n1\t6\n", "two different lengths"),
        (5, "single sentence"),
    ],
)
def test_bad_lengths(lengths, message):
    with pytest.raises(exactsmatch.InputError, match=message):
        camrp(TUPLES, lengths=lengths)


def rearranged(text, change, delimiter="\t"):
    return "\n".join(row and delimiter.join(change(row.split("\t"))) for row in text.split("\n"))


@pytest.mark.parametrize(
    "saved",
    [
        rearranged(TUPLES, reversed),
        rearranged(TUPLES.split("\n", 1)[1], lambda cells: ["note", *cells]),
        rearranged(TUPLES, lambda cells: [*cells[:4], "note", *cells[4:]]),
        rearranged(TUPLES.replace(TUPLES.split("\n")[1], ""), reversed),
        rearranged(TUPLES, list, ","),
        rearranged(TUPLES, reversed, ";") + "\n" + TUPLES,
    ],
)
def test_a_header_says_which_column_is_which(saved):
    assert camrp(saved) == camrp(TUPLES, saved) == [28] * 3


def test_a_missing_column_is_refused():
    with pytest.raises(exactsmatch.InputError, match=r"^pred, line 2, column 1: expected each"):
        camrp(rearranged(TUPLES, lambda cells: cells[:-1]))


def test_a_row_that_does_not_fit_its_header_spoils_only_its_sentence():
    saved = rearranged(TUPLES, lambda cells: [*cells, "note"]).replace("\tx5\t水", "")
    result = exactsmatch.score_corpus(saved, TUPLES, lengths=LENGTHS)
    assert [counts(pair) for pair in result.scores[CAMRP].pairs] == [[0, 0, 13], [15] * 3]
    assert result.invalid[0].line == 6


def test_an_empty_concept_matches_nothing_and_costs_no_more():
    emptied = TUPLES.replace("\tx5\t水", "\tx5\t")
    assert camrp(emptied) == camrp(TUPLES.replace("\tx5\t水", "\tx5\t火")) == [26, 28, 28]
    with pytest.raises(exactsmatch.GraphError, match=r"^gold.*has no concept"):
        camrp(TUPLES, emptied)


def test_zero_width_spaces_are_deleted():
    text = example("gold.camr")
    assert camrp(TUPLES.replace("猫", "猫\u200b"), text.replace("水", "\u200b水")) == [28] * 3


def test_a_tilde_is_part_of_a_concept():
    pred, gold = (f"# ::wid x1_{span}\n(x1 / {span})" for span in ("3~5", "3~9"))
    assert counts(exactsmatch.score(pred, gold).scores["smatch"]) == [1, 2, 2]


@pytest.mark.parametrize("lengths", [None, 2, 9])
@pytest.mark.parametrize("comment", ["", "# ::snt 猫 喝\n", "# ::wid x1_猫\n"])
def test_golds_length_holds_for_both_sides(lengths, comment):
    gold = GOLD.replace("(x3 / 院子)", "(x8 / thing)")
    score = exactsmatch.score(comment + gold.split("\n")[1], gold, lengths=lengths).scores[CAMRP]
    assert counts(score) == [9, 9, 9]
    assert "lengths" not in score.signature


@pytest.mark.parametrize("sentence", ["猫在院子喝水", "猫在院子喝水 。", "猫在 院子喝水"])
def test_a_sentence_without_spaces_gives_no_length(sentence):
    gold = GOLD.replace("猫 在 院子 喝 水", sentence)
    assert counts(exactsmatch.score(gold, gold, lengths=5).scores[CAMRP]) == [10, 10, 10]
    with pytest.raises(exactsmatch.InputError, match="supply lengths"):
        exactsmatch.score(gold, gold)


def test_a_sentence_can_be_one_word():
    gold = "# ::snt 谢谢\n(x1 / 谢谢-01 :arg0() (x3 / person))"
    assert {node for node, role, _ in triples(gold) if role == "anchor"} == {"x1"}


def test_lengths_reach_a_corpus_that_was_prepared_without_them():
    assert camrp(TUPLES, exactsmatch.prepare(TUPLES)) == [28] * 3


@pytest.mark.parametrize("metric", ["align-smatch", CAMRP])
@pytest.mark.parametrize(
    ("arcs", "role"),
    [
        (":arg0(x2/被) (x1 / 他) :arg1() x1", ":arg0"),
        (":arg0() (x1 / 他) :arg1(x2/被) x1", ":arg1"),
    ],
)
def test_a_function_word_keeps_its_own_arc(arcs, role, metric):
    found = triples(f"(x3 / 打-01 {arcs})", metric, lengths=3)
    assert [one for one in found if "word" in one[1]] == [("x3", f"word x2/被 {role}", "x1")]


def test_smatch_needs_no_lengths():
    assert exactsmatch.score_corpus(TUPLES, TUPLES, metrics=["smatch"]).optimal


def test_a_short_row_spoils_only_its_sentence():
    result = exactsmatch.score_corpus(TUPLES.replace("\tx5\t水", ""), TUPLES, lengths=LENGTHS)
    assert [counts(pair) for pair in result.scores[CAMRP].pairs] == [[0, 0, 13], [15] * 3]
    assert (result.invalid[0].line, result.invalid[0].id) == (6, "1")
    assert "found 8" in result.invalid[0].message


@pytest.mark.parametrize(
    ("text", "column", "cause"),
    [
        ("(x1 / 猫 :arg0() (x2 / 狗)", 1, "never closed"),
        ("(x1 / 猫))", 9, "closes nothing"),
        ("(x1 / 猫 :arg0() (x2))", 17, "no concept"),
        ("(x1 / 猫 :arg0 )", 15, "no target"),
        ("(x1 / 猫 : (x2 / 狗))", 9, "no name"),
        ("(x1 / 猫) 完", 10, "after the end"),
    ],
)
def test_faults_in_text_are_located(text, column, cause):
    with pytest.raises(exactsmatch.GraphError, match=f"^pred, line 1, column {column}: .*{cause}"):
        exactsmatch.score(text, GOLD)


@settings(max_examples=500)
@given(st.sampled_from([example("gold.camr"), TUPLES]), st.data())
def test_damage_gives_a_score_or_an_input_error(text, data):
    start = data.draw(st.integers(0, len(text)))
    patch = data.draw(st.text('()/:"#-_x1 \t\n', max_size=3))
    damaged = text[:start] + patch + text[start + data.draw(st.integers(0, 4)) :]
    try:
        result = exactsmatch.score_corpus(damaged, text, lengths=LENGTHS)
    except exactsmatch.InputError as error:
        assert error.cause  # noqa: PT017
    else:
        assert result.scores[CAMRP].exact.gold_total == 28
