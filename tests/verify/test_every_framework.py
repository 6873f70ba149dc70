"""Checks, exports and audits under masks, orders, partial credit and triples of three nodes."""

import copy
import subprocess

import pulp
import pytest

import exactsmatch
from example_cases import (
    ALIGNED_CASES,
    SWAPPED_SENTENCES,
    SWAPPED_WORDS,
    UNNESTED,
    example_files,
)
from graphs import as_penman, random_graph
from support import EXAMPLES, as_json, needs_shared, run
from tampering import unnoticed_edits
from umr_documents import REAL, sentence

each_case = pytest.mark.parametrize(("files", "metric"), ALIGNED_CASES.values(), ids=ALIGNED_CASES)


def certified(files, *metrics, **options):
    options |= {"metrics": list(metrics) or None, "certificate": True}
    return as_json(exactsmatch.score_corpus(**files, **options))


def failures(files, result):
    findings = exactsmatch.check(**files, result=result).findings
    return " / ".join(one.reason for one in findings if one.verdict == "failed")


def random_documents(seeds):
    def document(shift):
        graphs = (as_penman(random_graph(seed + shift, 9, 2, 2, 4)) for seed in seeds)
        return "".join(
            sentence(n, graph.replace("n", f"s{n}x")) for n, graph in enumerate(graphs, start=1)
        )

    return {"pred": document(0), "gold": document(100)}


@each_case
def test_right_results_are_confirmed(files, metric):
    result = certified(files, metric, details=True, fine_grained=metric in ("jumatch", "counter"))
    report = exactsmatch.check(**files, result=result)
    assert report.valid
    if files is not UNNESTED:  # whose optimum needs branching
        assert metric not in {one.metric for one in report.findings}


@pytest.mark.parametrize(
    ("extension", "metric", "options"),
    [
        ("umr", "jumatch", {"top_triple": True, "document_level": False, "except_roles": "aspect"}),
        ("umr", "jumatch-mapped-triples", {"only_roles": "concept,ARG0"}),
        ("umr", "smatch", {"convention": "smatch-1.0.4"}),
        ("clf", "counter-roles", {"include_ref": True, "default_sense": True}),
        ("sbn", "smatch", {"convention": "pmb-5"}),
        ("sdp", "sdp-frames", {"framework": "psd"}),
    ],
)
def test_options_are_read_back_from_the_signature(extension, metric, options):
    files = example_files(extension)
    assert exactsmatch.check(**files, result=certified(files, metric, **options)).optimal


@pytest.mark.parametrize("metric", ["jumatch", "ancast"])
def test_a_single_pair_with_mended_gold_is_confirmed(metric):
    files = example_files("umr")
    files["gold"] = sentence(1, "(s1a / go-02)", "s1a: 1-1", ":modal ((author :sees s9z))")
    files["pred"] = sentence(1, "(s1a / go-01)", "s1a: 1-1")
    result = as_json(exactsmatch.score(**files, metrics=[metric], certificate=True))
    assert [one["side"] for one in result["repairs"]] == ["gold"]
    assert not failures(files, result)
    assert "repairs" in failures(files, result | {"repairs": []})


@pytest.mark.parametrize(
    ("files", "metric", "alignment", "reason"),
    [
        (SWAPPED_SENTENCES, "docsmatch", {"d": "d", "a": "a", "n": "n", "b": "b"}, "keeps apart"),
        (SWAPPED_WORDS, "mrp", {"0": "1", "1": "0", "2": "2"}, "breaks the order"),
        (UNNESTED, "mrp", {name: name for name in "0123"}, "breaks the order"),
    ],
)
def test_an_alignment_that_breaks_a_rule_fails(files, metric, alignment, reason):
    result = certified(files, metric)
    result["scores"][metric]["pairs"][0]["alignment"] = alignment
    assert reason in failures(files, result)
    (short,) = exactsmatch.audit(**files, metrics=[metric], alignments=[alignment]).shortfalls
    assert short.verdict == "not allowed"
    assert short.given > short.optimum


def test_the_hash_covers_the_order_and_the_concepts():
    def digest(files, metric):
        return certified(files, metric)["scores"][metric]["pairs"][0]["certificate"]["sha256"]

    unordered = {side: text.replace('"input"', '"note"') for side, text in UNNESTED.items()}
    assert digest(UNNESTED, "mrp") != digest(unordered, "mrp")
    files = {"pred": "(a / go :ARG0 (b / fox) :ARG1 (c / hen))", "gold": "(a / go :ARG0 (b / fox))"}
    laid_out = files | {"pred": "(a / go :ARG1 (c / hen) :ARG0 (b / fox))"}
    renamed = files | {"pred": files["pred"].replace("hen", "cow")}
    assert digest(laid_out, "ancast") == digest(files, "ancast") != digest(renamed, "ancast")


@pytest.mark.parametrize(
    ("extension", "metric"),
    [("umr", "jumatch"), ("umr", "ancast++"), ("clf", "counter-roles"), ("docamr", "docsmatch")],
)
def test_every_field_is_confirmed_or_named(extension, metric):
    files = example_files(extension)
    result = certified(files, metric)
    result["scores"] = {metric: result["scores"][metric]}
    report = exactsmatch.check(**files, result=result)
    assert report.valid
    # A share can change and still prove the bound.
    unnoticed = {one for one in unnoticed_edits(files, result) if not one[0].isdigit()}
    assert unnoticed <= set(report.unchecked)


@pytest.mark.parametrize("metric", ["smatch", "ancast", "ancast-weighted"])
def test_a_long_document_is_certified_by_sentence_and_forgeries_fail(metric):
    def has_shares(files):
        (pair,) = certified(files, metric)["scores"][metric]["pairs"]
        return pair["certificate"]["rests_on"] == "shares"

    files = random_documents([seed for seed in range(20) if has_shares(random_documents([seed]))])
    assert has_shares(files)
    result = certified(files, metric, hill_climbing=False)
    result["scores"] = {metric: result["scores"][metric]}
    assert not failures(files, result)
    forged = copy.deepcopy(result)
    forged["scores"][metric]["pairs"][0]["certificate"]["shares"].clear()
    assert "the shares bound the score by" in failures(files, forged)


def test_a_high_bound_does_not_make_a_poor_graded_alignment_optimal():
    files = {"pred": "(a / go :ARG0 (b / fox) :mod 1)", "gold": "(a / go :ARG0 (b / fox) :mod 1)"}
    result = as_json(exactsmatch.score(**files, metrics=["ancast"], certificate=True))
    score = result["scores"]["ancast"]
    score |= {"alignment": {"a": "a"}, "hill_climbing": None, "gap": None}
    score["exact"] |= {"matched": 1, "precision": 0.5, "recall": 0.5, "f1": 0.5}
    assert "too high for a proven score" in failures(files, result)
    score["exact"]["upper_bound"] = 1
    assert "the shares bound the score by 2" in failures(files, result)
    score["exact"] |= {"matched": 1.0005, "upper_bound": 1.0005}
    assert "cannot give this score" in failures(files, result)


def test_a_tie_break_that_nothing_shows_rests_on_the_solver():
    files = example_files("docamr")
    (finding,) = exactsmatch.check(**files, result=certified(files, "docsmatch")).findings
    assert (finding.metric, finding.verdict) == ("docsmatch-coref", "rests on the solver")


def test_ill_formed_predictions_are_recounted():
    files = example_files("clf")
    files["pred"] = "b1 Agent e1 x1\n\n" + files["pred"].split("\n\n", 1)[1]
    result = certified(files)
    assert result["scores"]["counter"]["pairs"][0]["exact"]["pred_total"] == 1
    assert exactsmatch.check(**files, result=result).optimal
    for rate in 0, None:
        assert "ill_formed_rate" in failures(files, result | {"ill_formed_rate": rate})


def test_the_mean_over_languages_is_recounted(tmp_path):
    files = {side: tmp_path / side for side in ("pred", "gold")}
    for side, folder in files.items():
        for language, source in ("cs", side), ("en", "gold"):
            (folder / language).mkdir(parents=True)
            (folder / language / "a.umr").write_text(example_files("umr")[source])
    result = certified(files, "jumatch", intervals=True, resamples=20)
    assert result["breakdown"]["means"]
    assert not failures(files, result)
    assert "breakdown" in failures(files, result | {"breakdown": None})
    assert not unnoticed_edits(files, result, within=("breakdown", "means"))
    assert not unnoticed_edits(files, result, within=("breakdown", "groups", 0, "scores"))


def test_the_files_of_a_metric_are_given_again(tmp_path):
    files, synsets = example_files("clf"), EXAMPLES / "synsets.tsv"
    result = certified(files, synsets=synsets)
    assert exactsmatch.check(**files, result=result, synsets=synsets).optimal
    assert exactsmatch.check(**files, result=certified(files), synsets=synsets).optimal
    with pytest.raises(exactsmatch.InputError, match="give it here too"):
        exactsmatch.check(**files, result=result)
    other = tmp_path / "synsets.tsv"
    other.write_text("auto.n.01\tcar.n.01\n")
    assert not exactsmatch.check(**files, result=result, synsets=other).valid

    files, vectors = example_files("amr"), EXAMPLES / "vectors.txt"
    result = certified(files, "s2match", vectors=vectors)
    assert exactsmatch.check(**files, result=result, vectors=vectors).optimal
    without = exactsmatch.check(**files, result=result)
    assert (without.valid, without.confirmed) == (True, 0)


def test_the_commands_take_those_files(tmp_path):
    arguments, result = ["pred.clf", "gold.clf", "--synsets", "synsets.tsv"], tmp_path / "r.json"
    result.write_text(run("score", *arguments, "--certificate", "--json").stdout)
    assert run("check", *arguments, result, "--jobs", 2).returncode == 0


def test_a_pair_that_was_given_up_is_not_proven(monkeypatch):
    monkeypatch.setattr("exactsmatch.metrics.jumatch.greedy.MAX_LINKS", 1)
    files = example_files("umr")
    report = exactsmatch.check(**files, result=certified(files, "jumatch", "jumatch-mapped-nodes"))
    assert {one.verdict for one in report.findings} == {"not proven"}


@needs_shared
@pytest.mark.parametrize(
    ("name", "metrics"),
    [
        ("umr/cs-news-converted.{}.umr", ["jumatch", "smatch", "ancast"]),
        ("docamr/en-whole.{}.amr", ["docsmatch"]),
        ("drs/corners.{}.clf", ["counter"]),
        ("sbn/corners.{}.sbn", ["smatch"]),
        ("mrp/corners-dm.{}.mrp", ["mrp"]),
        ("mrp/corners-ptg.{}.mrp", ["mrp"]),
    ],
)
def test_real_pairs_are_confirmed(name, metrics):
    files = {
        "pred": REAL / "data" / name.format("system"),
        "gold": REAL / "data" / name.format("gold"),
    }
    report = exactsmatch.check(**files, result=certified(files, *metrics))
    assert report.valid
    assert not {one.metric for one in report.findings} & {*metrics}


def solved(text, dialect, folder):
    file = folder / f"pair.{dialect}"
    file.write_text(text)
    cbc = [pulp.COIN_CMD().path, file, "solve"]
    printed = subprocess.run(cbc, capture_output=True, text=True).stdout
    return abs(float(printed.split("Objective value:")[1].split()[0]))


@each_case
@pytest.mark.parametrize("dialect", ["lp", "mps"])
def test_an_exported_program_has_the_score(files, metric, dialect, tmp_path):
    for pair in exactsmatch.score_corpus(**files, metrics=[metric]).scores[metric].pairs[:2]:
        text = exactsmatch.export(**files, metrics=[metric], dialect=dialect, index=pair.index)
        assert solved(text, dialect, tmp_path) == pytest.approx(pair.exact.matched, abs=1e-5)


@pytest.mark.parametrize(
    ("extension", "metric", "file"),
    [
        ("amr", "s2match", {"vectors": "vectors.txt"}),
        ("clf", "counter", {"synsets": "synsets.tsv"}),
    ],
)
def test_an_export_takes_a_metrics_file(extension, metric, file, tmp_path):
    options = {"metrics": [metric]} | {key: EXAMPLES / name for key, name in file.items()}
    options |= example_files(extension)
    for pair in exactsmatch.score_corpus(**options).scores[metric].pairs:
        text = exactsmatch.export(**options, index=pair.index)
        assert solved(text, "lp", tmp_path) == pytest.approx(pair.exact.matched, abs=1e-5)


def test_an_export_explains_its_variables():
    assert "are stand-ins" in exactsmatch.export(**example_files("clf"))
    assert "\\ z_i_j is" in exactsmatch.export(**SWAPPED_WORDS, metrics=["mrp"])


@pytest.mark.parametrize("work", [exactsmatch.export, exactsmatch.audit])
def test_a_dependent_metric_points_to_its_base(work):
    with pytest.raises(exactsmatch.InputError, match="under the alignment of counter"):
        work(**example_files("clf"), metrics=["counter-roles"])


@pytest.mark.parametrize(
    ("case", "convention"),
    [
        *[("jumatch", "standard"), ("sections", "smatch-1.0.4"), ("docsmatch", "smatch-1.0.4")],
        *[("clauses", "standard"), ("sbn", "pmb-5"), ("ucca", "mtool"), ("order", "mtool")],
    ],
)
def test_an_audit_takes_the_metrics_own_script(case, convention):
    files, metric = ALIGNED_CASES[case]
    report = exactsmatch.audit(**files, metrics=[metric], claimed="0.1", seeds=2)
    score = exactsmatch.score_corpus(**files, metrics=[metric], convention=convention).scores[
        metric
    ]
    assert (report.convention, report.script) == (convention, score.exact)
    assert report.hill_climbing[0].mean == score.hill_climbing.f1
    assert {one.convention for one in report.verdicts} >= {"standard", convention}
    rows = exactsmatch.render(report, "csv").splitlines()[1:]
    assert len(rows) == len({"standard", convention})


def test_an_audit_runs_the_greedy_choice_once():
    report = exactsmatch.audit(**example_files("umr"), claimed="0.744")
    assert [(one.restarts, one.seeds) for one in report.hill_climbing] == [(0, 1)]
    assert [one.verdict for one in report.verdicts] == ["the script's own"]
    assert "hill-climbing" not in exactsmatch.render(report).lower()


def test_an_audit_climbs_by_sentence_as_scoring_does():
    files = random_documents(range(8))
    options = files | {"metrics": ["smatch"], "convention": "standard"}
    f1s = [
        exactsmatch.score_corpus(**options, seed=seed).scores["smatch"].hill_climbing.f1
        for seed in range(4)
    ]
    few, many = exactsmatch.audit(**options, seeds=4).hill_climbing
    assert (few.lowest, few.highest) == (min(f1s), max(f1s))
    assert few.lowest < many.lowest


def test_an_audit_counts_an_ill_formed_prediction_as_scoring_does():
    files = example_files("clf")
    files["pred"] = "b1 Agent e1 x1\n\n" + files["pred"].split("\n\n", 1)[1]
    score = exactsmatch.score_corpus(**files).scores["counter"]
    assert exactsmatch.audit(**files).standard == score.exact


def test_an_audit_refuses_partial_credit():
    with pytest.raises(exactsmatch.InputError, match="ancast gives partial credit"):
        exactsmatch.audit(**example_files("umr"), metrics=["ancast"])
