"""Finding all faults in a file, and scoring the rest of it."""

import pytest

import exactsmatch
from exactsmatch_service.client import Client
from support import as_json, counts, example, run

GOLD = """# ::id a
(a / ant)

# ::id b
(b / bee :x (b / bug)
   :y (c) :z)

# ::id c
(c / cow :quant 2)

# ::id d
(d / dog"""
PRED = "# ::id a\n(a / ant)\n\n# ::id b\n(b / bee)\n\n# ::id c\n(c / cow)\n\n# ::id d\n(d / dog)"
SKIP = {"skip_invalid_gold": True}


def test_validate_lists_every_fault(server):
    text = f"{GOLD}\n\n# ::id a\n(e / eel)\n\n(f / fox)"
    report = exactsmatch.validate(text)
    assert (report.valid, report.graphs, report.readable) == (False, 6, 4)
    wanted = [
        (5, "twice"),
        (6, "no concept"),
        (6, "no target"),
        (12, "never closed"),
        (14, "on line 1"),
        (17, "no id"),
    ]
    for fault, (line, cause) in zip(report.faults, wanted, strict=True):
        assert (fault.line, cause in fault.message) == (line, True)
    assert server.http.post("/v1/validate", json={"corpus": text}).json() == as_json(report)


def test_validate_lists_each_bad_row_of_a_tuple_file():
    text = example("gold.tsv").replace("\tx5\t水", "").replace("\tx1\t猫", "\tx1\t", 1)
    assert [fault.line for fault in exactsmatch.validate(text).faults] == [5, 6]


def test_the_command_cuts_no_list_short_and_exits_with_1():
    done = run("validate", "-", stdin="(a / b\n\n" * 30)
    assert (done.returncode, done.stdout.count("never closed")) == (1, 30)
    assert run("validate", "gold.amr", "pred.amr").returncode == 1  # their ids are the same
    assert run("validate", "gold.amr").returncode == 0


def test_the_error_names_both_ways_on():
    with pytest.raises(exactsmatch.GraphError, match=r"line 5.*validate.*--skip-invalid-gold"):
        exactsmatch.score_corpus(PRED, GOLD)


def test_skipped_pairs_are_listed_and_signed():
    for gold, options in (GOLD, SKIP), (exactsmatch.prepare(GOLD, **SKIP), {}):
        result = exactsmatch.score_corpus(PRED, gold, **options)
        score = result.scores["smatch"]
        assert (counts(score), [pair.index for pair in score.pairs]) == ([4, 4, 5], [0, 2])
        assert [(item.id, item.line) for item in result.skipped_gold] == [("b", 5), ("d", 12)]
        assert "|skip-invalid-gold:yes|" in score.signature
        assert "never closed" in exactsmatch.render(result)
    with pytest.raises(exactsmatch.GraphError, match="no other gold graph"):
        exactsmatch.score_corpus("(a / b)", "(a / b", **SKIP)


def test_prose_among_gold_graphs_on_single_lines_can_be_skipped():
    result = exactsmatch.score_corpus(["(a / ant)"] * 3, "(a / ant)\nTODO\n(a / ant)\n", **SKIP)
    assert (counts(result.scores["smatch"]), result.skipped_gold[0].line) == ([4, 4, 4], 2)


def test_every_analysis_can_skip():
    errors = exactsmatch.analyse_errors(PRED, GOLD, **SKIP)
    audit = exactsmatch.audit(PRED, GOLD, pair_scores=[1, 0, 0.8, 0], **SKIP)
    comparison = exactsmatch.compare([PRED, GOLD], GOLD, **SKIP)
    correlation = exactsmatch.correlate(PRED, GOLD, [2, 9, 1, 0], **SKIP)
    reranking = exactsmatch.rerank([PRED, GOLD], GOLD, by="oracle", **SKIP)
    agreement = exactsmatch.agreement([GOLD, PRED, PRED], **SKIP)
    for result in errors, audit, comparison, correlation, reranking, agreement:
        assert [item.id for item in result.skipped_gold] == ["b", "d"]
    assert [sentence.id for sentence in errors.sentences] == ["c"]
    assert (audit.pairs_given, audit.shortfalls) == (2, [])
    assert [one.id for one in comparison.scores["smatch"].differences] == ["c"]
    assert correlation.measures[0].pearson.value == pytest.approx(1)
    assert [(one.id, one.candidate) for one in reranking.choices] == [
        ("a", "1"),
        ("b", "1"),
        ("c", "2"),
        ("d", "1"),
    ]
    assert [one.id for one in agreement.disagreements] == ["c"]


def test_agreement_on_the_sentences_that_all_have():
    blocks = PRED.split("\n\n")
    annotators = {"one": blocks[:3], "two": blocks[1:], "three": [blocks[2], "# ::id b\n(b / bug)"]}
    with pytest.raises(exactsmatch.InputError, match="--shared-only"):
        exactsmatch.agreement(annotators)
    result = exactsmatch.agreement(annotators, shared_only=True)
    assert [one.scores["smatch"].f1 for one in result.pairings] == [1, 0.75, 0.75]
    assert [item.id for item in result.skipped_gold] == ["a", "d"]


@pytest.mark.parametrize("hidden", [False, True])
def test_a_reference_lists_what_it_skips_unless_it_is_hidden(server, hidden):
    name = f"partly-broken-{hidden}"
    with Client(server.url) as client:
        client.add_reference(name, GOLD, hidden=hidden, **SKIP)
        result = client.score_corpus(PRED, reference=name)
    assert counts(result.scores["smatch"]) == [4, 4, 5]
    assert [item.id for item in result.skipped_gold] == ([] if hidden else ["b", "d"])


def test_a_jobs_pairs_keep_their_places_and_empty_ones_have_no_rank(server):
    body = {"pred": PRED, "gold": GOLD.replace(":quant 2", ":polarity -"), "metrics": ["negations"]}
    job = f"/v1/jobs/{server.finished(server.submit(**body, **SKIP))['id']}"

    def listed(order):
        page = server.http.get(f"{job}/pairs", params={"sort": order}).json()
        return page["total"], [pair["index"] for pair in page["pairs"]]

    assert (listed("index"), listed("f1")) == ((2, [0, 2]), (1, [2]))
    assert sum(server.http.get(f"{job}/histogram").json()["counts"]) == 1
    assert server.http.get(f"{job}/pairs/2").json()["id"] == "c"
