"""Reading UMR documents: as released, with faults, and in folders."""

import re

import pytest

import exactsmatch
from exactsmatch.corpus.inputs import material_of
from exactsmatch.errors import GraphError, InputError, LimitError
from exactsmatch.formats.umr import UMR_DOCUMENTS
from exactsmatch.frameworks.umr import DocumentRelation
from support import as_json, counts, example, needs_shared
from umr_documents import REAL, numbered_story, sentence

GOLD, PRED = example("gold.umr"), example("pred.umr")
ONE = sentence(1, "(s1a / ant :mod (s1r / red))", "s1a: 2-2; s1r: 1-1", words="Red ants")
TWO = sentence(2, "(s2b / bee)", "s2b: 1-1", ":coref ((s1a :same-entity s2b))", words="Bees")
THREE = sentence(3, "(s3c / cat :quant 2)", "s3c: 2-2", words="Two cats")


def read(text):
    (entry,) = UMR_DOCUMENTS.split(text, "umr")
    return UMR_DOCUMENTS.read(entry, None)


def content(graph):
    return graph._replace(notation=None)


def line_of(text, part):
    return text[: text.index(part)].count("\n") + 1


def scored(pred, gold):
    result = exactsmatch.score(pred, gold, metrics=["jumatch"])
    return counts(result.scores["jumatch"]), result.repairs


def test_a_document_is_one_graph():
    graph = read(GOLD)
    assert graph.names == ["s1s", "s1p", "s1n", "s1p2", "s2p", "s2p2", "s2p3", "s2w"]
    assert (graph.tops, graph.sentence_of) == ([0, 4], [0] * 4 + [1] * 4)
    assert (2, ":op1", "bo") in graph.attributes
    assert (0, ":arg0", 1) in graph.edges
    document = graph.particulars
    assert (2, ":op1", "Bo") in document.written.attributes
    assert document.words == [["Bo", "sold", "plums", "."], ["Paid", "well", "."]]
    assert document.tokens[:4] == [{2}, {1}, set(), {3}]
    assert document.relations[1] == DocumentRelation(0, ":modal", "root", ":modal", "author")
    assert document.relations[-1] == DocumentRelation(1, ":coref", 1, ":same-entity", 6)
    assert not graph.notation.mends


@pytest.mark.parametrize(
    ("pattern", "replacement"),
    [
        (r"\n+", "\n"),
        (r"\n", "\n\n"),
        (r"\n", " \t\n"),
        (r"(?m)^", "  "),
        (r" +", "\t"),
        (r"#{80}\n", ""),
        (r"(?m)^Index.*", "Morphemes: (some) gloss\n# meta-info :: type = x"),
        (r"# :: snt(\d)\nIndex.*\nWords:", r"# :: snt\1\t"),
        (r"# sentence level graph:", "#Sentence-level graph"),
        (r"0-0", "-1--1"),
        (r"(?m)^\w+: 0-0\n", ""),
        (r"(?m)(\d-\d|\))$", r"\1 # a remark (or two"),
    ],
)
def test_layout_changes_nothing(pattern, replacement):
    text = re.sub(pattern, replacement, GOLD)
    assert text != GOLD
    assert content(read(text)) == content(read(GOLD))
    assert scored(text, GOLD) == ([22, 22, 22], [])


def test_windows_line_ends_change_nothing():
    assert scored(GOLD.replace("\n", "\r\n").encode("utf-8-sig"), GOLD) == ([22, 22, 22], [])


@pytest.mark.parametrize(
    ("clean", "written", "said"),
    [
        (":aspect performance)", ":aspect performance) g", "stray word 'g'"),
        ("(s2p2 / person)", "(s2p2 / person) payer", "stray word 'payer'"),
        ("(s2w / well))", "(s2w / well)))", "surplus ')'"),
        ("(root :modal author)", "(root :modal author", "a bracket is misplaced"),
        ("(root :modal author)", "(root :modal author) Bo", "ignored 'Bo'"),
        ("(root :modal author)", "(root :modal author) (s1s :before)", "is not a triple"),
        ("(s2s0 / sentence", "((s2s0 / sentence", "unbalanced"),
        ("s1p: 1-1", "s1x: 1-1\ns1p: 1-1", "not in this sentence"),
        ("s1n: 0-0", "s1n: first", "an alignment looks like"),
        ("s1n: 0-0", "s1n: 1-999999999", "an alignment looks like"),
    ],
)
def test_what_is_mended_is_reported_on_either_side(clean, written, said):
    text = GOLD.replace(clean, written)
    assert content(read(text)) == content(read(GOLD))
    for pred, gold, side in (text, GOLD, "pred"), (GOLD, text, "gold"):
        found, (repair,) = scored(pred, gold)
        assert found == [22, 22, 22]
        assert (repair.line, repair.side) == (line_of(GOLD, clean), side)
        assert said in repair.message
    validation = exactsmatch.validate(text)
    assert (validation.valid, validation.readable, len(validation.faults)) == (False, 1, 1)


def test_totals_alone_tell_nothing_of_gold():
    result = exactsmatch.score_corpus(GOLD, GOLD.replace("author)\n", "author) secret\n"))
    assert "in gold: ignored 'secret'" in exactsmatch.render(result, "text")
    assert "secret" not in str(as_json(result.totals()))


@needs_shared
def test_a_released_file_reads_as_its_repaired_copy():
    released, repaired = (
        read((REAL / "data" / "umr" / name).read_text(encoding="utf-8"))
        for name in ("as-released.umr", "en-two-versions.gold.umr")
    )
    assert content(released) == content(repaired)
    assert [mend.line for mend in released.notation.mends] == [367, 689, 1969, 1970, 2007, 2008]


def test_ranges_quotes_cycles_and_later_sentences():
    graph = read(
        sentence(1, '(ž / být :x "a # (b" :y ž :z s2b)', "ž:1-2, 4-4", ":coref ((ž :r s2b))") + TWO
    )
    assert graph.particulars.tokens[0] == {1, 2, 4}
    assert graph.edges == [(0, ":y", 0)]
    assert graph.attributes == [(0, ":x", "a # (b"), (0, ":z", "s2b")]
    assert graph.particulars.relations[0] == DocumentRelation(0, ":coref", 0, ":r", 1)


def test_a_variable_that_comes_again_is_another_node():
    again = TWO.replace("s2b", "s1r")
    assert read(ONE + again).names == ["s1a", "s1r", "s1r/2"]
    found, (repair,) = scored(ONE + again, ONE + TWO)
    assert found == [5, 5, 5]
    assert "'s1r' too" in repair.message


@pytest.mark.parametrize("bad", ["(s2b / bee", "(s2b / bee :mod)", "sorry", "(s2b / bee) :a b)"])
def test_a_bad_sentence_costs_a_prediction_only_itself(bad):
    gold = ONE + TWO + THREE
    pred = gold.replace("(s2b / bee)", bad)
    found, (repair,) = scored(pred, gold)
    assert found == [5, 5, 7]
    assert repair.line == line_of(gold, "(s2b /")
    assert "left out this sentence" in repair.message
    with pytest.raises(GraphError, match=f"gold, .*line {repair.line}"):
        exactsmatch.score_corpus(gold, pred)


def test_validate_lists_the_faults_of_every_sentence():
    text = (ONE + TWO + THREE).replace("red))", "red)").replace("1-1\n", "1-9\n")
    text = text.replace(":quant 2", ":quant").replace("s2b))", "s2x))")
    places = [(fault.line, fault.column) for fault in exactsmatch.validate(text).faults]
    lines = [line_of(text, part) for part in ("(s1a /", "s2b: 1-9", "(s3c /")]
    assert places == list(zip(lines, [1, 1, 18], strict=True))


@pytest.mark.parametrize("hidden", ["", r"(?<=snt)\d", r"(?<=Words:).*"])
def test_a_sentence_that_one_side_lacks_shifts_no_other(hidden):
    fewer, more = (re.sub(hidden, "", text) for text in (ONE + THREE, ONE + TWO + THREE))
    found, (repair,) = scored(fewer, more)
    assert found == [5, 5, 7]
    assert "sentence 2 is missing" in repair.message
    found, (repair,) = scored(more, fewer)
    assert found == [5, 7, 5]
    assert "gold does not have this sentence" in repair.message
    assert repair.line == line_of(more, "Words") + ONE.count("\n") - 1


def test_other_words_are_reported():
    _, (repair,) = scored(ONE.replace("Red ants", "Red ant s"), ONE)
    assert repair.line == 3
    assert "word 2, 'ant'" in repair.message


def test_a_document_past_the_limit_is_refused():
    with pytest.raises(LimitError, match="nodes"):
        read("".join(f"# sentence level graph:\n(s{n}a / ant)\n" for n in range(10_002)))


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def test_documents_pair_by_their_names(tmp_path):
    gold = write(tmp_path / "gold", {"a.umr": ONE, "b.umr": GOLD, "c.umr": THREE, "d.umr": ONE})
    texts = {"d.umr": "", "b.umr": PRED, "a.umr": ONE}
    for pred in write(tmp_path / "pred", texts), texts:
        result = exactsmatch.score_corpus(pred, gold, metrics=["jumatch"])
        pairs = {pair.id: pair.exact.matched for pair in result.scores["jumatch"].pairs}
        assert pairs == {"a": 3, "b": 19, "c": 0, "d": 0}
        said = [(one.id, one.message) for one in result.invalid]
        assert said == [("c", "no prediction"), ("d", "there is no graph")]
        assert result.breakdown is None


def test_a_list_of_documents_pairs_by_position():
    result = exactsmatch.score_corpus([PRED, "I cannot.", ONE], [GOLD, THREE, ONE], jobs=2)
    assert counts(result.scores["jumatch"]) == [22, 24, 27]
    assert [one.index for one in result.invalid] == [1]


@pytest.mark.parametrize(
    "names",
    [
        ["czech/1.umr", "english/1.umr", "english/2.umr"],
        ["czech_umr-0001.umr", "english_umr-0001.umr", "english_umr-0002.umr"],
        ["a/data/czech_umr-1.umr", "b/data/english_umr-1.umr", "b/data/english_umr-2.umr"],
    ],
)
def test_each_language_counts_alike_in_the_mean(tmp_path, names):
    gold = write(tmp_path / "gold", dict(zip(names, [THREE, GOLD, ONE], strict=True)))
    pred = write(tmp_path / "pred", dict(zip(names, [THREE, PRED, ONE], strict=True)))
    write(gold, {"czech/notes.txt": "Not a document."})
    result = exactsmatch.score_corpus(pred, gold, metrics=["jumatch"], certificate=True)
    groups = [(one.name, counts(one.scores["jumatch"])) for one in result.breakdown.groups]
    assert groups == [("czech", [2, 2, 2]), ("english", [22, 24, 25])]
    mean = result.breakdown.means["jumatch"]
    assert mean.f1 == pytest.approx((1 + 44 / 49) / 2)
    assert mean.hill_climbing_f1 == pytest.approx((1 + 38 / 49) / 2)
    assert f"{mean.hill_climbing_f1:.4f}" in exactsmatch.render(result, "text")
    # A server gets what the client has read.
    sent = material_of(pred), material_of(gold)
    assert exactsmatch.score_corpus(*sent, metrics=["jumatch"], certificate=True) == result


def test_subfolders_are_searched_only_for_documents(tmp_path):
    write(tmp_path, {"dev/a.amr": "(a / ant)"})
    with pytest.raises(InputError, match="only folders"):
        exactsmatch.score_corpus(tmp_path, tmp_path)


@pytest.mark.parametrize(
    ("pred", "matched"),
    [(["a", "c", "d", "e !"], 4), (["a", "c", "d", "e", "e"], 4), (["z", "a", "b !", "c"], 3)],
)
def test_sentences_find_their_places_around_those_that_changed(pred, matched):
    result = exactsmatch.score(numbered_story(*pred), numbered_story(*"abcde"))
    assert result.scores["jumatch"].exact.matched == matched


@pytest.mark.parametrize(("old", "new"), [("# alignment:\n", ""), ("# align", "## Align")])
def test_a_heading_may_be_missing_or_in_markdown(old, new):
    gold = numbered_story("a", "b")
    assert exactsmatch.score(gold.replace(old, new), gold).scores["jumatch"].exact.f1 == 1


def test_numbers_tell_sentences_with_the_same_words_apart():
    first, second = (sentence(n, f"(s{n}x / answer{n})", words="Yes .") for n in (1, 2))
    assert exactsmatch.score(second, first + second).scores["jumatch"].exact.precision == 1
