"""Audits, certificates and exported programs."""

import copy
import json
import subprocess
from pathlib import Path

import pulp
import pytest
from hypothesis import given
from hypothesis import strategies as st

import exactsmatch
from exactsmatch.verify.claims import Claim, read_pair_scores
from graphs import as_penman, brute_force, graphs, random_corpus, random_graph
from support import EXAMPLES, as_json, corpus_files, example, needs_shared, run
from tampering import unnoticed_edits

PRED, GOLD = random_corpus(1, 40, 14), random_corpus(2, 40, 14)


def test_an_audit_splits_counting_from_search():
    pred = PRED.replace("s3\n(n0 / c", "s3\n(n0 / x :mod 4 :quant 1 :quant 1 :op c")
    report = exactsmatch.audit(pred, GOLD, seeds=5)
    options = {"convention": "smatch-1.0.4"}
    runs = [
        exactsmatch.score_corpus(pred, GOLD, seed=seed, **options).scores["smatch"]
        for seed in range(5)
    ]
    few, many = report.hill_climbing
    assert report.script == runs[0].exact
    assert report.standard == exactsmatch.score_corpus(pred, GOLD).scores["smatch"].exact
    assert few.mean == pytest.approx(sum(one.hill_climbing.f1 for one in runs) / 5)
    assert few.lowest < few.highest < many.mean <= report.script.f1
    assert report.standard.f1 + report.counting + report.search == pytest.approx(few.mean)
    assert sum(fault.mean_gap for fault in report.search_faults) == pytest.approx(
        sum(one.gap for one in runs) / 5
    )
    assert all(fault.lost for fault in report.search_faults)


def test_an_audit_names_the_miscounted_triples():
    report = exactsmatch.audit("(a / b :mod 4 :x 1 :x 1 :x 1)", "(a / b :x 1)")
    (fault,) = report.counting_faults
    assert fault.triples == [
        ("pred", "left out", ("a", ":mod", '"4"')),
        ("pred", "repeated", ("a", ":x", '"1"')),
    ]
    assert report.counting == pytest.approx(10 / 8 - 6 / 7)


def test_claims_are_judged_by_their_digits():
    plain = exactsmatch.audit(PRED, GOLD, convention="standard")
    best, usual = plain.standard.f1, plain.hill_climbing[0].mean
    for claimed, verdict in [
        (f"{100 * best:.2f}", "the optimum"),
        (f"{best:.1f}", "the optimum"),
        (f"{best + 0.001:.4f}", "impossible"),
        (f"{usual:.4f}", "within hill-climbing's range"),
        (f"{usual - 0.1:.2f}", "lower"),
    ]:
        verdicts = exactsmatch.audit(PRED, GOLD, claimed=claimed).verdicts
        assert (verdicts[0].convention, verdicts[0].verdict) == ("standard", verdict)
        assert len({(one.convention, one.top) for one in verdicts}) == 9


@pytest.mark.parametrize(
    ("printed", "low", "high"),
    [
        ("0.77", 0.765, 0.775),
        ("0.770", 0.7695, 0.7705),
        ("77,4 %", 0.7735, 0.7745),
        (77, 0.765, 0.775),
    ],
)
def test_what_digits_allow(printed, low, high):
    assert Claim.read(printed) == pytest.approx((low, high))


@pytest.mark.parametrize(
    "printed",
    [
        "F-score: 0.77\r\nF-score: 0.50\r\n",
        "Precision: 0.9\nRecall: 0.1\nF-score: 0.77\nPrecision: 0.9\nRecall: 0.1\nF-score: 0.50",
        "7  Precision: 0.9  Recall: 0.1  F-score: 0.77\n8  F-score: 0.50",
        "0.77\n\n0.50",
    ],
)
def test_forms_of_pair_scores(printed):
    assert [claim.value for claim in read_pair_scores(printed)] == [0.77, 0.5]


def test_given_scores_and_alignments_are_found_short():
    files = example("pred.amr"), example("gold.amr")
    report = exactsmatch.audit(*files, pair_scores=["0.77", "0.90", "0.50"])
    assert [(one.id, one.verdict) for one in report.shortfalls] == [
        ("ice", "impossible"),
        ("baker", "lower"),
    ]
    best = [
        pair.alignment
        for pair in exactsmatch.score_corpus(*files, details=True).scores["smatch"].pairs
    ]
    del best[0]["o"]
    (short,) = exactsmatch.audit(*files, alignments="\n".join(map(json.dumps, best))).shortfalls
    assert short.lost == [("o", "instance", "otter"), ("w", ":arg0", "o")]
    with pytest.raises(exactsmatch.InputError, match="one-to-one"):
        exactsmatch.audit(*files, alignments=[{"w": "w", "o": "w"}, {}, {}])
    with pytest.raises(exactsmatch.InputError, match="pair_scores: there are 1 of them, for 3"):
        exactsmatch.audit(*files, pair_scores="0.5")


@given(graphs(), graphs(), st.sampled_from(["standard", "smatch-1.0.4", "smatchpp-1.8"]))
def test_certificates_of_small_graphs_check(pred, gold, convention):
    result = exactsmatch.score(pred, gold, certificate=True, convention=convention)
    report = exactsmatch.check([pred], [gold], result)
    assert report.valid
    assert report.optimal == (result.scores["smatch"].certificate.rests_on == "shares")


@pytest.fixture(scope="module")
def certified():
    return as_json(exactsmatch.score_corpus(PRED, GOLD, certificate=True))


def _raise_count(score):
    score["pairs"][0]["exact"]["matched"] += 1
    score["exact"]["matched"] += 1


def _swap_partners(score):
    alignment = score["pairs"][0]["alignment"]
    one, other = list(alignment)[:2]
    alignment[one], alignment[other] = alignment[other], alignment[one]


@pytest.mark.parametrize(
    "change",
    [
        _raise_count,
        _swap_partners,
        lambda score: score["exact"].update(f1=0.99),
        lambda score: score["pairs"].pop(),
        lambda score: score["pairs"][0]["alignment"].popitem(),
        lambda score: score["pairs"][0]["alignment"].update(n0="n1", n1="n1"),
        lambda score: score["pairs"][0].update(certificate=None),
        lambda score: score["pairs"][0]["certificate"].update(unit=0),
        lambda score: [pair["certificate"]["shares"].clear() for pair in score["pairs"]],
    ],
)
def test_a_changed_result_fails(certified, change):
    assert exactsmatch.check(PRED, GOLD, certified).valid
    changed = copy.deepcopy(certified)
    change(changed["scores"]["smatch"])
    assert not exactsmatch.check(PRED, GOLD, changed).valid


SMALL = {
    "pred": "# ::id a\n(w / want-01 :ARG0 (o / otter)\n\n# ::id c\nsorry"
    "\n\n# ::id b\n(i / ice :polarity -)",
    "gold": "# ::id a\n(w / want-01 :ARG0 (s / seal))\n\n# ::id b\n(i / ice :polarity - :quant 2)"
    "\n\n# ::id c\n(s / snow)\n\n# ::id d\n(broken",
}


@pytest.mark.parametrize(
    ("files", "options"),
    [
        (SMALL, {"metrics": ["smatch", "negations"], "repair": True, "skip_invalid_gold": True}),
        ({"pred": example("pred.sdp"), "gold": example("gold.sdp")}, {"metrics": ["sdp-no-tops"]}),
    ],
)
def test_every_field_is_confirmed_or_named(files, options):
    more = {"certificate": True, "details": True, "intervals": True, "resamples": 20}
    result = as_json(exactsmatch.score_corpus(**files, **options, **more))
    report = exactsmatch.check(**files, result=result)
    assert (report.valid, report.optimal) == (True, True)
    assert unnoticed_edits(files, result) <= set(report.unchecked)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("|version", "|reference:0123456789abcdef|version"),
        ("|version", "|top:constant|version"),
        ("|version", "|colour:red|version"),
        ("|version", "|lengths:01234567|version"),
        ("|top:constant", ""),
        ("version:", "version:9"),
        (f"version:{exactsmatch.__version__}", "lengths:0|version:0.1.0"),
        (f"version:{exactsmatch.__version__}", "repair:no|version:0.1.0"),
        ("smatch", "s2match"),
        ("smatch", "align-smatch"),
        ('"smatch":', '"s2match":'),
    ],
)
def test_a_changed_signature_fails(certified, old, new):
    assert not exactsmatch.check(PRED, GOLD, json.dumps(certified).replace(old, new)).valid


def test_a_true_reference_is_confirmed_from_its_file():
    pred, gold, lengths = map(example, ("pred.tsv", "gold.tsv", "lengths.tsv"))
    prepared = exactsmatch.prepare(gold, lengths=lengths)
    result = exactsmatch.score_corpus(pred, prepared, certificate=True)
    assert exactsmatch.check(pred, gold, result, lengths=lengths).optimal
    assert exactsmatch.check(pred, prepared, result).optimal


@pytest.mark.parametrize("pair_by", ["id", "position", "sentence"])
def test_a_forced_pairing_is_confirmed(pair_by):
    gold = example("gold.amr")
    for pred in gold, "\n\n".join(reversed(gold.split("\n\n")[-3:])):
        result = exactsmatch.score_corpus(pred, gold, certificate=True, pair_by=pair_by)
        report = exactsmatch.check(pred, gold, result)
        assert (report.optimal, report.pairing) == (True, result.pairing)


def test_s2match_is_checked_as_far_as_it_can_be():
    files = example("pred.amr"), example("gold.amr")
    options = {"metrics": ["s2match"], "vectors": EXAMPLES / "vectors.txt", "details": True}
    report = exactsmatch.check(*files, exactsmatch.score_corpus(*files, **options))
    assert (report.valid, report.optimal, report.confirmed) == (True, False, 0)
    assert any("s2match" in name for name in report.unchecked)


def test_added_and_repeated_keys_are_not_passed_over(certified):
    assert "bleu" in exactsmatch.check(PRED, GOLD, certified | {"bleu": 0.9}).unchecked
    with pytest.raises(exactsmatch.InputError, match="the key 'f1' twice"):
        exactsmatch.check(PRED, GOLD, json.dumps(certified).replace('"f1"', '"f1": 1, "f1"', 1))


@pytest.mark.parametrize("line", range(3))
def test_results_of_the_first_release_are_confirmed(line):
    saved = Path(__file__).with_name("results-0.1.0.jsonl").read_text(encoding="utf-8")
    case = json.loads(saved.splitlines()[line])
    assert exactsmatch.check(**case).optimal
    next(iter(case["result"]["scores"].values()))["macro"]["f1"] += 0.01
    assert not exactsmatch.check(**case).valid


def test_a_changed_graph_fails(certified):
    report = exactsmatch.check(PRED.replace("s5\n(n0 / c", "s5\n(n0 / other"), GOLD, certified)
    assert [(one.id, one.verdict) for one in report.findings if one.verdict == "failed"] == [
        ("s5", "failed")
    ]


def test_a_pair_that_needed_branching_says_so():
    pairs = [[random_graph(seed + side, 13, 2, 2, 9) for seed in range(30)] for side in (0, 1000)]
    result = exactsmatch.score_corpus(*pairs, certificate=True)
    report = exactsmatch.check(*pairs, result)
    assert (report.valid, report.optimal) == (True, False)
    assert {finding.verdict for finding in report.findings} == {"rests on the solver"}


@needs_shared
@pytest.mark.parametrize(("name", "share"), [("paraphrases", 0.99), ("reified", 0.95)])
def test_nearly_all_real_pairs_get_a_certificate(name, share):
    result = exactsmatch.score_corpus(*corpus_files(name), certificate=True)
    report = exactsmatch.check(*corpus_files(name), result)
    assert report.valid
    assert report.confirmed >= share * len(result.scores["smatch"].pairs)


@pytest.mark.parametrize("dialect", ["lp", "mps"])
def test_an_exported_program_has_the_optimum(dialect, tmp_path):
    pred, gold = random_graph(1, 6), random_graph(2, 6)
    text = exactsmatch.export(as_penman(pred), as_penman(gold), dialect=dialect)
    wanted = brute_force(pred, gold)[0]
    file = tmp_path / f"pair.{dialect}"
    file.write_text(text)
    cbc = [pulp.COIN_CMD().path, file, "solve"]
    printed = subprocess.run(cbc, capture_output=True, text=True).stdout
    found = float(printed.split("Objective value:")[1].split()[0])
    assert (found if dialect == "mps" else -abs(found)) == -wanted


def test_the_commands_and_routes(server, tmp_path):
    files = {"pred": example("pred.amr"), "gold": example("gold.amr")}
    result = tmp_path / "result.json"
    result.write_text(run("score", "pred.amr", "gold.amr", "--certificate", "--json").stdout)
    assert run("check", "pred.amr", "gold.amr", result).returncode == 0
    assert run("check", "gold.amr", "gold.amr", result).returncode == 1
    assert run("check", "pred.amr", "gold.amr", "gold.amr").returncode == 2
    checked = server.http.post("/v1/check", json=files | {"result": json.loads(result.read_text())})
    assert checked.json() == {
        "pairing": None,
        "skipped_gold": [],
        "unreadable": None,
        "valid": True,
        "optimal": True,
        "confirmed": 3,
        "findings": [],
        "unchecked": ["hill_climbing.matched", "hill_climbing.complete", "proof"],
    }
    audited = run("audit", "pred.amr", "gold.amr", "--claimed", "0.860", "--json")
    answer = server.http.post("/v1/audit", files=files, data={"claimed": "0.860"})
    assert answer.json() == json.loads(audited.stdout)
    assert answer.json()["verdicts"][0]["verdict"] == "impossible"
    exported = run("export", "pred.amr", "gold.amr", "--index", 1).stdout
    assert server.http.post("/v1/export", json=files | {"index": 1}).text == exported


def test_export_takes_the_first_default_metric_that_aligns_nodes():
    files = example("pred.eds"), example("gold.eds")
    assert exactsmatch.export(*files) == exactsmatch.export(*files, metrics=["smatch"])
