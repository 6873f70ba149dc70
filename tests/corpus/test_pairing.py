"""Graphs pair as their ids and sentences say, or not at all."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import exactsmatch
from support import SHARED, counts, needs_shared, run


def corpus(*graphs):
    """Each graph is its id or None, its sentence or None, and its one concept."""
    return "\n\n".join(
        (f"# ::id {name}\n" if name else "")
        + (f"# ::snt {sentence}\n" if sentence else "")
        + f"(a / {concept})"
        for name, sentence, concept in graphs
    )


def perfect(pred, gold, **options):
    result = exactsmatch.score_corpus(pred, gold, **options)
    assert result.scores["smatch"].exact.precision == 1
    return result


ANT, BEE, COW = ("1", "An ant.", "ant"), ("2", "A bee.", "bee"), ("3", "A cow.", "cow")
GOLD = corpus(ANT, BEE, COW)


def without_id(graph):
    return None, *graph[1:]


@settings(max_examples=400)
@given(st.data())
def test_a_reordered_file_gives_the_right_pairs_or_names_a_line(data):
    size = data.draw(st.integers(2, 6))
    names = data.draw(st.lists(st.sampled_from("abcdefgh"), min_size=size, max_size=size))
    has_sentences = data.draw(st.booleans())
    gold = [(name, f"word {n}" if has_sentences else None, f"c{n}") for n, name in enumerate(names)]
    pred = data.draw(st.permutations(gold))
    lost = data.draw(st.sets(st.integers(0, size - 1), max_size=size if has_sentences else 1))
    pred = [without_id(graph) if n in lost else graph for n, graph in enumerate(pred)]
    # Graphs that swap places under one id, with nothing else to go by, leave no evidence.
    in_place = all(one[0] in (None, other[0]) for one, other in zip(pred, gold, strict=True))
    repeats = [n for n in range(size) if names.count(names[n]) > 1]
    unmoved = any(pred[n][0] in (names[n], None) for n in repeats)
    if has_sentences:
        perfect(corpus(*pred), corpus(*gold))
    elif not (in_place or unmoved) or pred == gold:
        try:
            perfect(corpus(*pred), corpus(*gold))
        except exactsmatch.InputError as error:
            assert error.line  # noqa: PT017


def test_sentences_are_compared_without_their_tokenisation():
    pred = corpus((None, "a BEE .", "bee"), (None, "A cow", "cow"), (None, "An ant .", "ant"))
    assert perfect(pred, GOLD).paired_by == "sentence"


def test_paraphrases_that_share_a_sentence_by_chance_pair_by_position():
    pred = corpus((None, "A cow.", "ant"), (None, "One bee.", "bee"), (None, "Cattle.", "cow"))
    assert perfect(pred, GOLD).paired_by == "position"


@pytest.mark.parametrize(
    ("pred", "message"),
    [
        (
            corpus(*map(without_id, [BEE, COW]), (None, "A dog.", "dog")),
            r"line 1: .*'A bee\.' is elsewhere",
        ),
        (
            corpus(("1", *BEE[1:]), ("2", *COW[1:])),
            "line 1: .*the id of one gold graph and the sentence",
        ),
        (
            corpus(("0", None, "ant"), ("1", None, "bee"), ("2", None, "cow")),
            "line 1: .*--pair-by position",
        ),
        (corpus(COW, (None, None, "bee"), (None, None, "ant")), "line 5: this graph has no id"),
        (corpus(ANT, ANT, COW), "line 5: the id '1' is used twice"),
        (corpus(*map(without_id, [ANT, COW])), "must be equal.*--pair-by sentence"),
    ],
)
def test_doubtful_pairs_are_refused(pred, message):
    with pytest.raises(exactsmatch.InputError, match=message):
        exactsmatch.score_corpus(pred, GOLD)


def test_an_id_that_gold_has_lost():
    perfect(corpus(COW, ANT, BEE), corpus((None, None, "ant"), BEE, COW))


def test_a_repeated_sentence_is_taken_in_order_only_on_request():
    gold = corpus(*map(without_id, [ANT, BEE, ("3", "An ant.", "cow")]))
    pred = corpus(*map(without_id, [BEE, ANT, ("3", "An ant.", "cow")]))
    with pytest.raises(exactsmatch.InputError, match=r"twice or more.*--pair-by sentence"):
        exactsmatch.score_corpus(pred, gold)
    perfect(pred, gold, pair_by="sentence")


def test_sentences_that_differ_are_mentioned():
    pred = corpus(("1", "One.", "ant"), ("2", "Two.", "bee"), COW)
    assert "differ in 2 of 3 pairs" in perfect(pred, GOLD).pairing


def test_how_a_submission_was_read_does_not_split_a_leaderboard(server):
    server.http.post("/v1/references", json={"name": "one-board", "gold": GOLD})
    counted = corpus(("0", None, "ant"), ("1", None, "bee"), ("2", None, "cow"))
    for body in {"pred": GOLD}, {"pred": counted, "pair_by": "position", "skip_invalid_gold": True}:
        server.finished(server.submit(reference="one-board", run="run", **body))
    (board,) = server.http.get("/v1/references/one-board/leaderboard").json()["boards"]
    assert [run["rank"] for run in board["runs"]] == [1, 1]


def test_pairing_by_sentence_finds_what_is_missing():
    result = perfect(corpus(*map(without_id, [COW, ANT])), GOLD, pair_by="sentence")
    assert [(item.kind, item.id) for item in result.invalid] == [("missing", "2")]


def test_text_with_no_graph_is_passed_over_and_named():
    result = perfect(f"Loading the model\n\n{GOLD}\n\nDone in 3 s", GOLD)
    assert (result.invalid, "first on line 1" in result.pairing) == ([], True)


def test_a_forced_pairing_is_signed_only_if_it_changes_the_pairs():
    signatures = [
        exactsmatch.score_corpus(pred, GOLD, pair_by="position").scores["smatch"].signature
        for pred in (GOLD, corpus(BEE, ANT, COW))
    ]
    assert ["pair-by:position" in signature for signature in signatures] == [False, True]


@pytest.mark.parametrize("output", ["text", "json", "csv", "markdown", "latex"])
def test_every_result_says_how_it_paired_unless_that_is_plain(output):
    def results(pred):
        yield exactsmatch.score_corpus(pred, GOLD)
        yield exactsmatch.score_corpus(pred, GOLD).totals()
        yield exactsmatch.analyse_errors(pred, GOLD)
        yield exactsmatch.audit(pred, GOLD)
        yield exactsmatch.compare([GOLD, pred], GOLD)
        yield exactsmatch.agreement([pred, GOLD])
        yield exactsmatch.correlate(pred, GOLD, [1, 2, 3])
        yield exactsmatch.rerank([GOLD, pred])

    for pred, is_said in (GOLD, False), (corpus(BEE, ANT, COW), True):
        for result in results(pred):
            assert ("Paired by id" in exactsmatch.render(result, output)) == is_said, result


def test_the_commands_and_jobs_say_so_too(tmp_path, server):
    pred, gold = corpus(BEE, ANT, COW), tmp_path / "gold.amr"
    gold.write_text(GOLD)
    assert (
        "Paired by id" in run("score", "-", gold, "--pairs", "--output", "csv", stdin=pred).stdout
    )
    assert "Paired by id" in run("smatch", "-f", "-", gold, stdin=pred).stderr
    job = server.finished(server.submit(pred=pred, gold=GOLD))
    assert "Paired by id" in job["result"]["pairing"]
    assert "Paired by id" in server.http.get(f"/v1/jobs/{job['id']}/result?output=csv").text


@needs_shared
@pytest.mark.parametrize(
    ("pred", "gold", "metric", "options", "wanted"),
    [
        ("repeated-id/pred.amr", "gold.amr", "smatch", {}, [11, 11, 11]),
        ("lost-id/pred.amr", "gold.amr", "smatch", {}, [9, 9, 9]),
        ("shifted/pred.amr", "gold.amr", "smatch", {}, [9, 9, 9]),
        ("counter-ids/pred.amr", "gold.amr", "smatch", {"pair_by": "position"}, [4, 4, 4]),
        ("python-3.11.2/pred.amr", "gold.amr", "smatch", {}, [7, 7, 7]),
        ("gap-after-comments/pred.amr", "gold.amr", "smatch", {}, [7, 8, 8]),
        ("one-line-mrs/pred.dmrs", "gold.dmrs", "edm", {}, [3, 4, 4]),
        ("one-line-mrs/pred.eds", "gold.eds", "edm", {}, [3, 4, 4]),
        ("unknown-word/pred.dmrs", "gold.dmrs", "edm", {}, [4, 4, 4]),
        ("empty-concept/pred.tsv", "gold.tsv", "align-smatch-camrp", {"lengths": 3}, [7, 9, 9]),
        ("zero-width/pred.tsv", "gold.camr", "align-smatch-camrp", {}, [6, 6, 6]),
        ("tilde/pred.tsv", "gold.camr", "align-smatch-camrp", {}, [6, 6, 6]),
        ("tilde/pred.amr", "gold.amr", "smatch", {"convention": "smatch-1.0.4"}, [2, 3, 3]),
    ],
)
def test_the_shared_faults(pred, gold, metric, options, wanted, server):
    files = {"pred": SHARED / "faults" / pred, "gold": (SHARED / "faults" / pred).with_name(gold)}
    result = exactsmatch.score_corpus(**files, **options)
    assert counts(result.scores[metric]) == wanted
    uploads = {side: file.read_bytes() for side, file in files.items()}
    answer = server.http.post("/v1/score/corpus", files=uploads, data=options)
    assert answer.json() == json.loads(exactsmatch.render(result, "json"))
