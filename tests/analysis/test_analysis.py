"""Intervals, comparison, agreement, correlation, reranking, statistics and errors."""

import json
import statistics
import sys
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import exactsmatch
from exactsmatch.scoring import resampling
from graphs import graphs, random_corpus
from support import CORPORA, SHARED, as_json, corpus_files, counts, example, needs_shared, run

PRED, OTHER, GOLD = (example(f"{name}.amr") for name in ("pred", "other", "gold"))
COUNTS = st.lists(st.tuples(st.integers(0, 5), st.integers(5, 9), st.integers(5, 9)), min_size=1)


def test_intervals_are_seeded_and_have_the_standard_width():
    files = random_corpus(1, 400), random_corpus(2, 400)
    one, same, other = (
        exactsmatch.score_corpus(*files, intervals=True, seed=seed).scores["smatch"]
        for seed in (1, 1, 2)
    )
    assert one.intervals == same.intervals
    assert one.intervals.f1 != other.intervals.f1
    assert one.intervals.f1.low < one.exact.f1 < one.intervals.f1.high
    error = statistics.stdev(pair.exact.f1 for pair in one.pairs) / 20
    assert one.intervals.f1.high - one.intervals.f1.low == pytest.approx(2 * 1.96 * error, rel=0.1)


@given(COUNTS)
def test_identical_systems_give_p_1(listed):
    tested = resampling.paired_tests(listed, listed, 50, 0)
    assert (tested.difference, tested.p_bootstrap, tested.p_randomisation) == (0, 1, 1)


def test_randomisation_approaches_the_exact_test():
    one, other = [1, 2, 3, 4, 5, 5], [3, 3, 2, 7, 6, 5]
    steps = [b - a for a, b in zip(one, other, strict=True)]
    flips = [
        sum(map(int.__mul__, signs, steps, strict=True)) for signs in product((1, -1), repeat=6)
    ]
    exact = sum(abs(flip) >= sum(steps) for flip in flips) / 64
    tested = resampling.paired_tests(
        *([(n, 9, 9) for n in side] for side in (one, other)), 40_000, 0
    )
    assert tested.p_randomisation == pytest.approx(exact, abs=0.01)


def test_compare():
    gold, weak = random_corpus(2, 60), random_corpus(1, 60)
    score = exactsmatch.compare({"weak": weak, "same": weak, "gold": gold}, gold, most=3).scores[
        "smatch"
    ]
    base, same, best = score.systems
    assert (base.significance, same.significance.p_bootstrap) == (None, 1)
    assert best.significance.p_bootstrap == best.significance.p_randomisation == 1 / 1001
    assert best.significance.difference == pytest.approx(1 - base.exact.f1)
    f1s = sorted(
        pair.exact.f1 for pair in exactsmatch.score_corpus(weak, gold).scores["smatch"].pairs
    )
    assert [one.f1["weak"] for one in score.differences] == f1s[:3]


def test_agreement_is_the_table_of_pairwise_scores():
    backwards = "\n\n".join(reversed(OTHER.strip().split("\n\n")))
    files = {"a": PRED, "b": backwards, "c": GOLD}
    report = exactsmatch.agreement(files, metrics=["smatch", "concepts"])
    assert [(one.first, one.second) for one in report.pairings] == [
        ("a", "b"),
        ("a", "c"),
        ("b", "c"),
    ]
    for one in report.pairings:
        scored = exactsmatch.score_corpus(
            files[one.first], files[one.second], metrics=["smatch", "concepts"]
        )
        assert one.scores == {name: score.exact for name, score in scored.scores.items()}
    assert [one.id for one in report.disagreements] == ["baker", "ice", "otter"]
    with pytest.raises(exactsmatch.GraphError, match=r"^b, graph 1 \(id otter\), line 2"):
        exactsmatch.agreement({"a": PRED, "b": OTHER.replace("o))", "o)"), "c": GOLD})


def test_correlations_equal_the_standard_librarys():
    files = random_corpus(1, 80), random_corpus(2, 80)
    pairs = exactsmatch.score_corpus(*files).scores["smatch"].pairs
    ratings = [pair.exact.matched + index % 3 for index, pair in enumerate(pairs)]

    def ranks(values):
        return [sum(v < value for v in values) + values.count(value) / 2 for value in values]

    exact, few, many = exactsmatch.correlate(*files, ratings).measures
    for measure, f1s in (
        (exact, [p.exact.f1 for p in pairs]),
        (few, [p.hill_climbing.f1 for p in pairs]),
    ):
        assert measure.pearson.value == pytest.approx(statistics.correlation(f1s, ratings))
        assert measure.spearman.value == pytest.approx(
            statistics.correlation(ranks(f1s), ranks(ratings))
        )
        assert measure.pearson.interval.low < measure.pearson.value < measure.pearson.interval.high
    assert many.name == "smatch, 100 restarts"


@pytest.mark.parametrize(
    "ratings", ["rating\r\n3\r\n4\r\n\r\n5.0", "id\tscore\nbaker\t5\notter\t3\nice\t4"]
)
def test_ways_to_give_ratings(ratings):
    assert exactsmatch.correlate(PRED, GOLD, ratings) == exactsmatch.correlate(
        PRED, GOLD, [3, 4, 5]
    )


@pytest.mark.parametrize(
    ("ratings", "cause"),
    [
        ("1\n2", "2 of them"),
        ("1\n2,5\n3", "line 2"),
        ("1\n1\n1", "the same"),
        ("NaN\n1\n2", "line 1"),
    ],
)
def test_bad_ratings(ratings, cause):
    with pytest.raises(exactsmatch.InputError, match=cause):
        exactsmatch.correlate(PRED, GOLD, ratings)


@needs_shared
@pytest.mark.parametrize(("top", "pearson"), [("constant", 0.5397), ("concept", 0.5843)])
def test_the_sts_correlations(top, pearson):
    report = exactsmatch.correlate(
        *corpus_files("sts"), CORPORA / "sts" / "human.txt", top=top, resamples=10
    )
    assert round(report.measures[0].pearson.value, 4) == pearson


def test_sentences_go_through_the_users_parser(tmp_path):
    parser = tmp_path / "parser.py"
    parser.write_text(
        "import sys\nfor n, line in enumerate(sys.stdin): print(f'(a / {line.split()[-1]})')"
    )
    flags = "--parser", f'"{sys.executable}" "{parser}"', "--json"
    done = run("score", "-", "gold.amr", *flags, stdin="$(an) otter\nthin ice\n`a` loaf")
    assert json.loads(done.stdout)["scores"]["smatch"]["exact"]["matched"] == 3
    failed = run("correlate", "-", "gold.amr", "ratings.txt", "--parser", "exit 7", stdin="words")
    assert (failed.returncode, "exit status 7" in failed.stderr) == (2, True)


def test_reranking_by_each_rule():
    def chosen(*arguments, **options):
        return [choice.candidate for choice in exactsmatch.rerank(*arguments, **options).choices]

    assert chosen({"a": PRED, "b": OTHER}, GOLD, by="oracle") == ["b", "a", "a"]
    assert chosen({"a": PRED, "b": OTHER, "c": GOLD}) == ["b", "c", "c"]
    assert chosen({"a": PRED, "b": GOLD}, by="weights", bank=GOLD) == ["b", "b", "b"]
    assert chosen({"a": PRED.replace("swim-01))", ""), "b": OTHER}) == ["b", "a", "a"]
    assert chosen({"list": f"{PRED}\n{OTHER}"}, GOLD, by="oracle") == [
        "list #2",
        "list #1",
        "list #1",
    ]
    report = exactsmatch.rerank([PRED, OTHER], GOLD, by="oracle")
    assert report.scores["first"] == exactsmatch.score_corpus(PRED, GOLD).scores["smatch"].exact
    assert report.scores["chosen"] == report.scores["oracle"]
    assert (
        exactsmatch.score_corpus(report.as_file(), GOLD).scores["smatch"].exact
        == report.scores["chosen"]
    )


def test_stats():
    found = exactsmatch.stats(f"{GOLD}\n(broken / graph")
    assert (found.graphs, found.nodes, found.edges, found.attributes) == (3, 19, 17, 4)
    assert (found.reentrancies, found.trees, found.invalid[0].index) == (1, 2 / 3, 3)


def adds_up(report):
    def total(*outcomes):
        return sum(
            row.counts.get(one, 0)
            for row in report.predicates + report.arguments
            for one in outcomes
        )

    right = total("common", "correct")
    wrong_pred, wrong_gold = (
        total("only pred", "incorrect", "extra"),
        total("only gold", "incorrect", "missing"),
    )
    return [right, right + wrong_pred, right + wrong_gold] == counts(report)


@given(graphs(8), graphs(8), st.integers(0, 2))
def test_error_rows_add_up_to_the_score(pred, gold, most):
    report = exactsmatch.analyse_errors([pred], [gold], most=most)
    assert report.exact == exactsmatch.score(pred, gold).scores["smatch"].exact
    assert adds_up(report)
    broken_down = sum(row.faults() for row in report.confused + report.spurious)
    assert broken_down == report.predicates[0].counts["only pred"]


def faults(rows):
    return {
        (row.name, outcome): pairs for row in rows for outcome, pairs in row.pairs.items() if pairs
    }


def test_errors_in_amr():
    report = exactsmatch.analyse_errors(PRED, GOLD)
    assert faults(report.confused) == {
        ("dive-01 → swim-01", "confused"): [0],
        ("sell-01 → buy-01", "confused"): [2],
    }
    assert faults(report.arguments)[":polarity", "missing"] == [1]
    assert faults(report.arguments)[":arg2", "incorrect"] == [2]
    assert report.sentences[0].text == "The otter wants to dive."


def test_errors_in_mrs_and_camr():
    report = exactsmatch.analyse_errors(example("pred.eds"), example("gold.eds"))
    assert {row.name: list(row.counts.values()) for row in report.predicates} == {
        "surface": [5, 1, 1],
        "abstract": [2, 1, 1],
    }
    assert faults(report.spans) == {("all", "too short"): [1]}
    assert faults(report.confused) == {("_melt_v_1 → _melt_v_cause", "confused"): [1]}
    assert adds_up(report)
    longer = example("gold.tsv").replace("x3\t院子", "x2_x3\t院子")
    assert faults(exactsmatch.analyse_errors(longer, example("gold.camr")).spans) == {
        ("all", "too long"): [0]
    }


@needs_shared
def test_error_rows_add_up_on_real_files():
    data = SHARED / "frameworks" / "data"
    assert adds_up(exactsmatch.analyse_errors(*corpus_files("little-prince")))
    lengths = CORPORA / "camr-sample" / "lengths.tsv"
    assert adds_up(exactsmatch.analyse_errors(*corpus_files("camr-sample"), lengths=lengths))
    for pred, gold, metric in [
        ("eds/wsj.pet.eds", "eds/wsj.gold.eds", "edm"),
        ("eds/wsj.pet.mrp", "eds/wsj.gold.mrp", "mrp"),
        ("dmrs/small.system.dmrs", "dmrs/small.gold.json", "edm"),
        ("sdp/wsj.dm-edited.sdp", "sdp/wsj.dm.sdp", "sdp"),
    ]:
        assert adds_up(exactsmatch.analyse_errors(data / pred, data / gold, metrics=[metric]))


TWO = {"pred.amr": PRED, "other.amr": OTHER}


@pytest.mark.parametrize(
    ("command", "function", "arguments"),
    [
        ("errors pred.amr gold.amr", "analyse_errors", {"pred": PRED, "gold": GOLD}),
        ("compare pred.amr other.amr gold.amr", "compare", {"systems": TWO, "gold": GOLD}),
        ("agreement pred.amr other.amr", "agreement", {"annotators": TWO}),
        (
            "correlate pred.amr gold.amr ratings.txt",
            "correlate",
            {"pred": PRED, "gold": GOLD, "ratings": "3\n4\n5"},
        ),
        (
            "rerank pred.amr other.amr --by weights --bank gold.amr",
            "rerank",
            {"candidates": TWO, "by": "weights", "bank": GOLD},
        ),
        ("stats gold.amr", "stats", {"corpus": GOLD}),
        ("audit pred.amr gold.amr", "audit", {"pred": PRED, "gold": GOLD}),
    ],
)
def test_every_interface_gives_one_answer(server, command, function, arguments):
    result, route = getattr(exactsmatch, function)(**arguments), f"/v1/{command.split()[0]}"
    assert json.loads(run(*command.split(), "--json").stdout) == as_json(result)
    assert server.http.post(route, json=arguments).json() == as_json(result)
    parts = [
        (field, part)
        for field, value in arguments.items()
        for part in (value.items() if isinstance(value, dict) else [(field, value)])
    ]
    for output in "text", "csv", "markdown", "latex":
        answer = server.http.post(route, files=parts, params={"output": output})
        assert answer.text == exactsmatch.render(result, output)


def test_a_candidate_that_is_no_list_of_triples_comes_back_as_text():
    (choice,) = exactsmatch.rerank({"one": [[[1, True, None], {}]], "two": [[{}]]}).choices
    assert choice.graph == "[[1, True, None], {}]"
