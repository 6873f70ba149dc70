"""Documents, boxes and the other MRP frameworks through the server."""

import json

import pytest

import exactsmatch
from support import EXAMPLES, as_json, example
from umr_documents import numbered_story, sentence

WHOLE, FLAWED = example("gold.umr"), example("pred.umr")
GRAPH = "(s1a / and :op1 (s1b / bee) :op2 (s1c / cat) :op3 (s1d / dog))"
# Each side's coreference earns another count against the other.
SHORT_CHAIN = sentence(1, GRAPH, relations=":coref ((s1b :same-entity s1c))")
LONG_CHAIN = sentence(1, GRAPH, relations=":coref ((s1b :same-entity s1c) (s1c :same-entity s1d))")


def folder(field, documents):
    return [(field, (f"{field}/{name}.umr", text)) for name, text in documents.items()]


def add_reference(server, name, gold, **settings):
    answer = server.http.post("/v1/references", json={"name": name, "gold": gold, **settings})
    assert answer.status_code == 201, answer.text


def run_job(server, **body):
    job = server.finished(server.submit(**body))
    assert job["status"] == "done", job
    return job


def board(server, name, metric):
    path = f"/v1/references/{name}/leaderboard"
    (found,) = server.http.get(path, params={"metric": metric}).json()["boards"]
    return found


@pytest.mark.parametrize(
    ("ending", "metrics"),
    [
        ("umr", ["jumatch", "ancast"]),
        ("docamr", ["docsmatch"]),
        ("sbn", None),
        ("clf", None),
        ("mrp", None),
        ("sdp", ["sdp-frames"]),
    ],
)
def test_a_job_leads_to_its_pairs_and_their_errors(server, ending, metrics):
    body = {
        "pred": example(f"pred.{ending}"),
        "gold": example(f"gold.{ending}"),
        "metrics": metrics,
    }
    job = run_job(server, **body)
    assert job["result"] == as_json(exactsmatch.score_corpus(**body))
    path, scores = f"/v1/jobs/{job['id']}", job["result"]["scores"]
    request = server.http.get(f"{path}/pairs/0").json()["request"]
    for route in "score", "draw":
        again = server.http.post(f"/v1/{route}", json=request).json()["scores"]
        assert [again[name]["exact"] for name in scores] == [
            score["pairs"][0]["exact"] for score in scores.values()
        ]
    assert server.http.get(f"{path}/result", params={"output": "latex"}).status_code == 200
    assert server.http.get(f"{path}/errors").status_code == 200
    last = {"metric": list(scores)[-1]}
    assert server.http.get(f"{path}/histogram", params=last).status_code == 200
    assert server.http.get(f"{path}/errors", params=last).status_code in (200, 422)


def test_an_uploaded_folder_is_read_as_one_on_disk(server, tmp_path):
    pred, gold = {"czech/1": FLAWED, "latin/1": WHOLE}, {"czech/1": WHOLE, "latin/1": WHOLE}
    files = [*folder("pred", pred), *folder("gold", gold), ("gold", ("gold/.DS_Store", b"\0\xff"))]
    for _, (name, content) in files[:-1]:
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(content)
    found = server.http.post("/v1/score/corpus", files=files).json()
    assert found == as_json(exactsmatch.score_corpus(tmp_path / "pred", tmp_path / "gold"))
    assert [group["name"] for group in found["breakdown"]["groups"]] == ["czech", "latin"]


@pytest.mark.parametrize("hidden", [False, True])
def test_documents_are_ranked_by_the_mean_over_languages(server, hidden):
    name, gold = f"languages-{hidden}", dict.fromkeys(["a/1", "a/2", "a/3", "b/1"], WHOLE)
    add_reference(server, name, gold, hidden=hidden)
    runs = {"even": gold | {"a/1": FLAWED, "a/2": FLAWED}, "lopsided": gold | {"b/1": FLAWED}}
    for run, pred in runs.items():
        run_job(server, pred=pred, reference=name, run=run)
    found = board(server, name, "jumatch")
    first, second = found["runs"]
    assert (found["ranked_by"], first["run"]) == ("mean F1 over language", "even")
    assert first["exact"]["f1"] < second["exact"]["f1"]
    flawed = exactsmatch.score(FLAWED, WHOLE).scores["jumatch"].exact.f1
    assert second["mean"] == pytest.approx((1 + flawed) / 2, abs=5e-5)
    table = server.http.get(f"/v1/references/{name}/leaderboard", params={"output": "text"}).text
    assert "mean F1 over language" in table
    body = {"pred": gold, "reference": name, "run": "sized", "breakdown": "size"}
    assert server.http.post("/v1/jobs", json=body).status_code == (403 if hidden else 422)


def test_sequences_are_ranked_by_macro_f1(server):
    add_reference(server, "sequences", example("gold.sbn"))
    job = run_job(server, pred=example("pred.sbn"), reference="sequences", run="first")
    found = board(server, "sequences", "smatch")
    macro = job["result"]["scores"]["smatch"]["macro"]["f1"]
    assert (found["ranked_by"], found["runs"][0]["mean"]) == ("macro F1", macro)


def test_a_hidden_document_answers_no_guess_at_its_words_or_sentences(server):
    mended = sentence(1, "(s1x / canary)", "s1canary: 1-1", words="canary sings")
    gold = {"canaryish/1": mended + sentence(2, "(s2x / canary)"), "latin/1": WHOLE}
    add_reference(server, "hidden-documents", gold, hidden=True)
    repairs = []
    for words, more in ("canary sings", 1), ("canary swims", 0), ("otter swims", 2):
        guess = (
            sentence(1, "(s1x / bee)", "s1y: 1-1", words=words) + sentence(2, "(b / bee)") * more
        )
        body = {"pred": [guess, WHOLE], "reference": "hidden-documents", "pair_by": "position"}
        answer = server.http.post("/v1/score/corpus", json=body)
        assert answer.status_code == 200
        assert "canary" not in answer.text
        repairs.append([one["message"] for one in answer.json()["repairs"] if one["line"] < 12])
        assert "gold" not in str([one["message"] for one in answer.json()["repairs"]])
    assert repairs == [["ignored the alignment of 's1y', which is not in this sentence"]] * 3


def test_two_counts_reach_pairs_boards_and_tests(server):
    pred, gold, options = [SHORT_CHAIN, LONG_CHAIN], [LONG_CHAIN] * 2, {"metrics": ["ancast"]}
    wanted = exactsmatch.score_corpus(pred, gold, **options).scores["ancast-coref"]
    assert wanted.exact.recalled != wanted.exact.matched
    add_reference(server, "chains", gold, **options)
    ids = [run_job(server, pred=one, reference="chains", run="run")["id"] for one in (pred, gold)]
    query = {"metric": "ancast-coref"}
    assert board(server, "chains", **query)["runs"][1]["exact"]["f1"] == wanted.exact.f1
    histogram = server.http.get(f"/v1/jobs/{ids[0]}/histogram", params=query).json()["counts"]
    assert histogram[int(20 * wanted.pairs[0].exact.f1 + 1e-9)] == 1
    query |= {"baseline": ids[0], "system": ids[1]}
    tested = server.http.get("/v1/references/chains/significance", params=query).json()
    assert tested["difference"] == pytest.approx(1 - wanted.exact.f1)

    add_reference(server, "hidden-chains", gold, hidden=True, **options)
    result = run_job(server, pred=pred, reference="hidden-chains")["result"]
    for method in "exact", "hill_climbing":
        shown = result["scores"]["ancast-coref"][method]
        assert shown["recall"] == round(wanted.exact.recalled) / wanted.exact.gold_total


def test_the_operators_synsets_hold_for_a_small_pair_too(start_server):
    server = start_server("--synsets", EXAMPLES / "synsets.tsv")
    pair = {side: example(f"{side}.clf").split("\n\n")[1] for side in ("pred", "gold")}
    for route in "score", "draw", "score/corpus":
        found = server.http.post(f"/v1/{route}", json=pair).json()["scores"]["counter-concepts"]
        assert found["exact"]["f1"] == 1
    refused = server.http.post("/v1/score", json=pair | {"synsets": "other.tsv"})
    assert "operator" in refused.json()["detail"]


def test_a_hidden_document_confirms_no_sentence_by_where_it_is_placed(server):
    gold = sentence(1, "(s1x / bee)", words="it hums") + sentence(2, "(s2x / cat)", words="it naps")
    add_reference(server, "hidden-order", gold, hidden=True)
    found = []
    for words in "it naps", "it sings":
        guess = sentence(1, "(s1x / cat)", words=words)
        body = {"pred": guess, "reference": "hidden-order", "pair_by": "position"}
        found.append(server.http.post("/v1/score/corpus", json=body).json()["scores"])
    assert found[0] == found[1]


@pytest.mark.parametrize("hidden", [False, True])
def test_a_reference_keeps_its_framework(server, hidden):
    name, pred, gold = f"psd-{hidden}", example("pred.sdp"), example("gold.sdp")
    add_reference(server, name, gold, hidden=hidden, metrics=["sdp-frames"], framework="psd")
    job = run_job(server, pred=pred, reference=name)
    assert "framework:psd" in job["result"]["scores"]["sdp-frames"]["signature"]
    if not hidden:
        source = server.http.get(f"/v1/jobs/{job['id']}/pairs/0").json()
        assert source["request"]["framework"] == "psd"


def test_a_submitter_does_not_choose_the_core_roles(server):
    add_reference(server, "hidden-dm", example("gold.sdp"), hidden=True, metrics=["sdp-frames"])
    job = run_job(server, pred=example("pred.sdp"), reference="hidden-dm", framework="pas")
    assert "framework:dm" in job["result"]["scores"]["sdp-frames"]["signature"]


def test_a_prediction_cannot_escape_dominance_in_a_shared_task(server):
    gold, pred = example("gold.mrp"), json.loads(example("pred.mrp"))
    assert exactsmatch.score_corpus([pred], gold).hint is None
    del pred["input"]
    assert "no 'input'" in exactsmatch.score_corpus([pred], gold).hint
    assert exactsmatch.score_corpus([pred], gold, metrics=["ucca"]).hint is None
    add_reference(server, "hidden-ucca", gold, hidden=True)
    body = {"pred": json.dumps(pred), "reference": "hidden-ucca"}
    answer = server.http.post("/v1/score/corpus", json=body)
    assert (answer.status_code, "no 'input'" in answer.text) == (422, True)


def test_a_hidden_document_places_the_sentences_of_whoever_has_most_of_them(server):
    add_reference(server, "hidden-story", numbered_story(*"abcd"), hidden=True)
    result = run_job(server, pred=numbered_story(*"bcd"), reference="hidden-story")["result"]
    assert result["scores"]["jumatch"]["exact"]["matched"] == 3
