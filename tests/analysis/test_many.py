"""`matrix` and `nearest` give what scoring each pair alone gives."""

import io
import pickle
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import exactsmatch
from exactsmatch.align import bank_search
from exactsmatch.corpus.loading import load
from exactsmatch.formats.reading import source_of
from exactsmatch.scoring.many import counts, sides, tiles
from graphs import as_penman, brute_force, graphs, hard_pair, random_graph
from sentences import sentence_pair
from support import EXAMPLES, after_ctrl_c, as_json, corpus_files, example, needs_shared

SENTENCES = [as_penman(graph) for seed in range(30) for graph in sentence_pair(seed, 10)]
CONVENTIONS = st.sampled_from(["standard", "smatch-1.0.4", "smatchpp-1.8"])


def pair_by_pair(rows, columns, **options):
    preds, golds = [row for row in rows for _ in columns], list(columns) * len(rows)
    options |= {"metrics": options.get("metrics", ["smatch"]), "hill_climbing": False}
    result = exactsmatch.score_corpus(preds, golds, pair_by="position", **options)
    pairs = next(iter(result.scores.values())).pairs
    return np.array([pair.exact.f1 for pair in pairs]).reshape(len(rows), len(columns))


def assert_nearest(found, f1, k):
    best = np.argsort(-f1, axis=1, kind="stable")[:, :k]
    assert found.optimal
    assert found.indices.tolist() == best.tolist()
    assert found.f1.tolist() == np.take_along_axis(f1, best, axis=1).tolist()


def graphs_in(file, **how):
    return [source_of(entry) for entry in load({"corpus": file}, **how)[0].entries]


@settings(max_examples=40)
@given(st.lists(graphs(4), min_size=1, max_size=4))
def test_every_cell_is_the_optimum_by_brute_force(listed):
    result = exactsmatch.matrix(listed)
    for row, pred in enumerate(listed):
        for column, gold in enumerate(listed):
            totals = [result.graphs.totals[row], result.others.totals[column]]
            assert [result.matched[row, column], *totals] == brute_force(pred, gold)
    assert (result.precision == result.recall.T).all()


@settings(max_examples=60)
@given(
    st.lists(graphs(7), min_size=1, max_size=3),
    st.lists(graphs(7), min_size=1, max_size=12),
    st.integers(1, 5),
    CONVENTIONS,
)
def test_the_nearest_are_the_best_cells_with_ties_in_order(queries, bank, k, convention):
    f1 = pair_by_pair(queries, bank, convention=convention)
    assert exactsmatch.matrix(queries, bank, convention=convention).f1.tolist() == f1.tolist()
    assert_nearest(exactsmatch.nearest(queries, bank, k, convention=convention), f1, k)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"metrics": ["srl"]},
        {"metrics": ["concepts"]},
        {"metrics": ["reentrancies"], "convention": "amrlib"},
        {"metrics": ["s2match"], "vectors": EXAMPLES / "vectors.txt"},
        {"only": "relations", "dereify": True},
        {"top": "concept"},
    ],
    ids=str,
)
def test_metrics_and_options(options):
    bank = [*SENTENCES[:14], *graphs_in(example("gold.amr"))]
    queries = [*SENTENCES[:3], *graphs_in(example("pred.amr"))]
    f1 = pair_by_pair(queries, bank, **options)
    result = exactsmatch.matrix(queries, bank, **options)
    assert result.f1.tolist() == f1.tolist()
    (alone,) = exactsmatch.score(bank[0], bank[0], **options).scores.values()
    assert result.signature == alone.signature
    assert_nearest(exactsmatch.nearest(queries, bank, 3, **options), f1, 3)


@pytest.mark.parametrize(
    ("ending", "metric"),
    [("eds", "smatch"), ("eds", "edm"), ("sdp", "sdp"), ("tsv", "align-smatch")],
)
def test_other_frameworks(ending, metric):
    files = example(f"pred.{ending}"), example(f"gold.{ending}")
    options = {"metrics": [metric], "lengths": example("lengths.tsv") if ending == "tsv" else None}
    alone = exactsmatch.score_corpus(*files, **options).scores[metric]
    result = exactsmatch.matrix(*files, **options)
    assert result.f1.diagonal().tolist() == [pair.exact.f1 for pair in alone.pairs]


def test_another_solver_gives_the_same():
    three = SENTENCES[:3]
    assert (exactsmatch.matrix(three, solver="ortools").f1 == exactsmatch.matrix(three).f1).all()


def test_graphs_too_large_for_the_loop_are_solved_apart():
    large = [as_penman(one) for n in range(3) for one in sentence_pair(n, 90 + 70 * n, 0.1)]
    mixed = [*large[:4], *SENTENCES[:6], *large[4:], large[0]]
    f1 = pair_by_pair(mixed[::3], mixed)
    assert exactsmatch.matrix(mixed[::3], mixed).f1.tolist() == f1.tolist()
    for k in 1, 3:
        assert_nearest(exactsmatch.nearest(mixed[::3], mixed, k), f1, k)


@pytest.mark.parametrize("solver", ["auto", "ortools"])
def test_cells_that_are_not_proven_are_named(solver):
    one, other = hard_pair()
    options = {"time_limit": 0.05, "solver": solver}
    result = exactsmatch.matrix([one], ["(a / c0)", other], **options)
    cell = result.unproven[-1]
    assert (result.optimal, cell.row, cell.column) == (False, 0, 1)
    assert result.matched[0, 1] == cell.matched < cell.upper_bound
    assert all("NOT PROVEN" in exactsmatch.render(result, form) for form in ("text", "csv"))


def test_a_hard_pair_counts_against_the_nearest_only_if_it_could_change_them():
    one, other = hard_pair()
    assert (
        exactsmatch.nearest([one], [other, "(a / b)"], 1, time_limit=0.05).unproven[0].column == 0
    )
    small = as_penman(random_graph(3, 70, 1, 1, 100))
    found = exactsmatch.nearest([one + " "], [small, "(a / b)", one], 1, time_limit=20)
    assert (found.optimal, found.indices.tolist()) == (True, [[2]])


def test_a_graph_too_large_to_align_still_matches_itself():
    star = "(a / and " + " ".join(f":op (n{n} / x)" for n in range(6000)) + ")"
    result = exactsmatch.matrix([star])
    assert (result.f1.tolist(), result.optimal) == ([[1]], True)


@pytest.mark.parametrize("way", ["threads", "executor"])
def test_tiles_and_workers_change_nothing(monkeypatch, way):
    whole, with_itself = (exactsmatch.matrix(SENTENCES[:n], SENTENCES, jobs=1) for n in (9, 60))
    monkeypatch.setattr(sides, "PART_SIZE", 2000)
    monkeypatch.setattr(bank_search, "MOST_GRAPHS_WITHOUT_STOP", 30)
    limits = {"WIDEST_PACKED": 7, "EFFORT_OF_TILE": 1e4, "EFFORT_OF_NEAREST_TILE": 1e4}
    for name, value in (limits | {"TILES_AT_ONCE": 5}).items():
        monkeypatch.setattr(tiles, name, value)
    steps = []
    with ThreadPoolExecutor(2) as executor:
        jobs = 2 if way == "threads" else executor
        result = exactsmatch.matrix(SENTENCES, jobs=jobs, progress=lambda *step: steps.append(step))
        assert (result.f1 == with_itself.f1).all()
        assert_nearest(exactsmatch.nearest(SENTENCES[:9], SENTENCES, jobs=jobs), whole.f1, 10)
    assert (60, 60) in steps
    assert steps[-1] == (3600, 3600)


def test_invalid_graphs_score_0_and_are_listed():
    good = "(a / ant :mod (r / red))"
    result = exactsmatch.matrix([good, "(a / ant", None, good])
    assert result.f1.tolist() == [[1, 0, 0, 1], [0] * 4, [0] * 4, [1, 0, 0, 1]]
    assert [fault.index for fault in result.graphs.invalid] == [1, 2]
    assert exactsmatch.matrix(["(a / ant"], [good, "(b / ant"], repair=True).f1.tolist() == [
        [2 / 3, 0]
    ]
    found = exactsmatch.nearest(["no", good], ["()", good], k=5)
    assert (found.indices.tolist(), found.f1.tolist()) == ([[0, 1], [1, 0]], [[0, 0], [1, 0]])
    assert (found.queries.invalid[0].index, found.invalid_in_bank[0].index) == (0, 0)
    assert "no graph in bank can be read" in exactsmatch.nearest([good], ["words"]).unreadable


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ([[], SENTENCES], {}, "queries: there are no graphs"),
        ([SENTENCES, SENTENCES, 0], {}, "k: Input should be greater"),
        ([SENTENCES, SENTENCES], {"metrics": ["smatch", "srl"]}, "just one"),
        ([SENTENCES, SENTENCES], {"jobs": -1}, "negative"),
        ([SENTENCES, example("gold.eds")], {}, "cannot be compared"),
    ],
)
def test_refusals(arguments, options, message):
    with pytest.raises(exactsmatch.InputError, match=message):
        exactsmatch.nearest(*arguments, **options)


def test_a_result_past_the_limit_is_refused_before_any_graph_is_parsed(monkeypatch):
    monkeypatch.setattr(counts, "MAX_CELLS", 100)
    monkeypatch.setattr(sides, "read_graph", None)
    with pytest.raises(exactsmatch.LimitError, match="3,600 scores in one result"):
        exactsmatch.matrix(SENTENCES)


def test_the_number_of_graphs_in_one_file_says_nothing_about_the_other():
    spaced = "\n\n".join(SENTENCES[:3])  # five lines
    assert exactsmatch.matrix(spaced, "\n\n".join(SENTENCES[:5])).f1.shape == (3, 5)


def test_a_prepared_bank_is_encoded_once_for_each_way_of_counting(monkeypatch):
    bank, queries = exactsmatch.prepare(SENTENCES), ["(u / unheard-of :mod (w / word1-01))"]
    wanted = {top: pair_by_pair(queries, SENTENCES, top=top) for top in ("constant", "concept")}
    for top, f1 in wanted.items():
        assert_nearest(exactsmatch.nearest(queries, bank, top=top), f1, 10)
    read, read_graph = [], sides.read_graph
    monkeypatch.setattr(sides, "read_graph", lambda *given: read.append(1) or read_graph(*given))
    for top, f1 in wanted.items():
        found = exactsmatch.nearest(queries, pickle.loads(pickle.dumps(bank)), top=top)
        assert_nearest(found, f1, 10)
    assert len(read) == 2
    assert "|reference:" in found.signature


def test_memory_does_not_grow_with_the_pairs_looked_at():
    listed = [f"(a / c{n % 40} :mod (b / d{n % 50}))" for n in range(2000)]
    exactsmatch.nearest(listed[:2], listed[:2])
    tracemalloc.start()
    exactsmatch.nearest(listed[:1500], listed, k=1, jobs=1)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 2 * 1500 * 2000  # under two bytes a pair


def test_each_form_of_the_results():
    gold = example("gold.amr")
    result, found = exactsmatch.matrix(gold), exactsmatch.nearest(example("pred.amr"), gold, 2)
    table = pandas.read_csv(io.StringIO(exactsmatch.render(result, "csv")), index_col=0)
    assert list(table.index) == list(table.columns) == ["otter", "ice", "baker"]
    assert np.allclose(table.to_numpy(), result.f1)
    table = pandas.read_csv(io.StringIO(exactsmatch.render(found, "csv")))
    assert table["index"].tolist() == found.indices.ravel().tolist()
    assert as_json(found)["ids"][0] == ["otter", "ice"]
    large = exactsmatch.matrix(SENTENCES * 5)
    assert max(len(repr(large)), len(large._repr_html_())) < 12_000


def test_ctrl_c_ends_the_threads_searches(tmp_path):
    (tmp_path / "hard").write_text("\n\n".join(hard_pair() * 4))
    assert after_ctrl_c("matrix", tmp_path / "hard", "--jobs", 2, within=10) == (130, b"")


@needs_shared
@pytest.mark.parametrize("corpus", ["paraphrases", "reified", "little-prince"])
def test_real_graphs(corpus):
    pred, gold = map(graphs_in, corpus_files(corpus))
    queries, bank = pred[:200:40], gold[:200]
    f1 = pair_by_pair(queries, bank)
    assert exactsmatch.matrix(queries, bank).f1.tolist() == f1.tolist()
    assert_nearest(exactsmatch.nearest(queries, bank), f1, 10)
