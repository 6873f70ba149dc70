"""Jobs, references and leaderboards, through HTTP, the client and the commands."""

import csv
import json

import pytest

import exactsmatch
from exactsmatch_service.client import Client
from exactsmatch_service.schema.problems import ServiceError
from graphs import hard_pair, random_corpus
from support import EXAMPLES, as_json, counts, example, run, wait_for

PRED, GOLD = random_corpus(1, 120), random_corpus(2, 120)
HARD = dict(zip(("pred", "gold"), hard_pair(), strict=True)) | {"time_limit": 1000}


@pytest.fixture
def client(server):
    with Client(server.url) as connected:
        yield connected


def test_a_job_gives_what_the_library_gives(server):
    body = {"pred": PRED.replace("s3\n(", "s3\n(("), "gold": GOLD}
    job = server.finished(server.submit(**body))
    assert (job["status"], job["progress"]) == ("done", {"done": 120, "total": 120})
    assert job["result"] == as_json(exactsmatch.score_corpus(**body))
    brief = server.http.get(f"/v1/jobs/{job['id']}/result?pairs=false").json()
    assert "pairs" not in brief["scores"]["smatch"]


def test_pages_and_csv(server):
    job = server.finished(server.submit(pred=PRED, gold=GOLD))
    pairs, route = job["result"]["scores"]["smatch"]["pairs"], f"/v1/jobs/{job['id']}"
    page = server.http.get(f"{route}/pairs?offset=100&limit=50").json()
    assert page == {"total": 120, "offset": 100, "pairs": pairs[100:]}
    worst = server.http.get(f"{route}/pairs?sort=f1&limit=5").json()["pairs"]
    assert worst == sorted(pairs, key=lambda pair: pair["exact"]["f1"])[:5]
    rows = csv.DictReader(server.http.get(f"{route}/result?output=csv").text.splitlines())
    assert [int(row["matched"]) for row in rows] == [pair["exact"]["matched"] for pair in pairs]


def test_an_idempotency_key_gives_one_job(server):
    key = {"Idempotency-Key": "once"}
    assert server.submit(key, pred=PRED, gold=GOLD) == server.submit(key, gold=GOLD, pred=PRED)
    other = server.http.post("/v1/jobs", json={"pred": GOLD, "gold": GOLD}, headers=key)
    assert other.status_code == 422


def test_a_bad_gold_graph_fails_the_job_with_its_place(server):
    job = server.finished(server.submit(pred="(a / b)", gold="(a / b"))
    assert (job["status"], job["error"]["side"], job["error"]["line"]) == ("failed", "gold", 1)


def test_cancelling_stops_the_work_and_deleting_forgets_it(server):
    job_id = server.submit(**HARD)
    wait_for(server.busy_workers)
    assert server.job(job_id)["status"] == "running"
    assert server.http.get(f"/v1/jobs/{job_id}/result").status_code == 409
    assert server.http.post(f"/v1/jobs/{job_id}/cancel").json()["status"] == "cancelled"
    wait_for(lambda: not server.busy_workers())
    assert job_id in [job["id"] for job in server.http.get("/v1/jobs").json()]
    assert server.http.delete(f"/v1/jobs/{job_id}").status_code == 204
    assert server.http.get(f"/v1/jobs/{job_id}").status_code == 404


def test_a_reference_scores_like_its_file_and_never_changes(client):
    files = {name: EXAMPLES / f"{name}.tsv" for name in ("gold", "lengths")}
    stored = client.add_reference("chinese", **files)
    assert (stored.family, stored.graphs) == ("CAMR", 2)
    remote = client.score_corpus(EXAMPLES / "pred.tsv", reference="chinese")
    local = exactsmatch.score_corpus(EXAMPLES / "pred.tsv", **files)
    for metric, score in remote.scores.items():
        assert score.pairs == local.scores[metric].pairs
        assert f"|reference:{stored.sha256[:16]}|" in score.signature
    assert client.add_reference("chinese", **files) == stored
    with pytest.raises(ServiceError, match="never changes"):
        client.add_reference("chinese", files["gold"], lengths={"1": 5, "2": 4})
    with pytest.raises(exactsmatch.InputError, match="gold, graph 1, line 1, column 1: unbal"):
        client.add_reference("broken", "(a / b")


def test_a_leaderboard_ranks_like_signatures(client):
    client.add_reference("board", GOLD)
    for name, pred in ("weak", PRED), ("copy", GOLD), ("weak again", PRED):
        client.score_corpus(pred, reference="board", run=name)
    client.score_corpus(GOLD, reference="board")
    (board,) = client.leaderboard("board").boards
    listed = [(entry.rank, entry.run, entry.person) for entry in board.runs]
    assert listed == [(1, "copy", "local"), (2, "weak", "local"), (2, "weak again", "local")]
    assert counts(board.runs[1]) == counts(exactsmatch.score_corpus(PRED, GOLD).scores["smatch"])
    client.score_corpus(PRED, reference="board", run="other top", top="concept")
    assert [len(one.runs) for one in client.leaderboard("board").boards] == [1, 3]
    client.delete(board.runs[0].id)
    assert len(client.leaderboard("board").boards[1].runs) == 2


def test_the_client_scores_a_pair(client):
    pair = "(a / b :c 1)", [["a", ":instance", "b"]]
    assert client.score(*pair, details=True) == exactsmatch.score(*pair, details=True)


@pytest.mark.parametrize(
    "arguments",
    [
        ["pred.amr", "gold.amr"],
        ["pred.tsv", "gold.tsv", "--lengths", "lengths.tsv", "--pairs", "--output", "csv"],
        ["pred.amr", "gold.amr", "--details"],
        ["pred.tsv", "gold.tsv"],
    ],
)
def test_the_command_prints_the_same_from_a_server(server, arguments):
    local, remote = run("score", *arguments), run("score", *arguments, "--server", server.url)
    assert (remote.returncode, remote.stdout, remote.stderr) == (
        local.returncode,
        local.stdout,
        local.stderr,
    )


def test_the_managing_commands(server):
    env = {"EXACTSMATCH_SERVER": server.url}
    assert "dev" in run("references", "add", "dev", "gold.amr", env=env).stdout
    env["EXACTSMATCH_TOKEN"] = run("tokens", "create", "trainer", env=env).stdout.strip()
    flags = "--server", server.url, "--reference", "dev", "--run", "first"
    scored = run("score", "-", *flags, stdin=example("pred.amr"), env=env)
    assert "0.8571" in scored.stdout
    assert "first  trainer" in run("leaderboard", "dev", env=env).stdout
    (job,) = json.loads(run("jobs", "list", "--json", env=env).stdout)
    assert run("jobs", "result", job["id"], env=env).stdout == scored.stdout
    refused = run("references", "delete", "dev", env=env)
    assert (refused.returncode, "owner" in refused.stderr) == (2, True)


def test_a_server_that_is_not_there_is_named(start_server):
    gone = start_server()
    gone.stop()
    done = run("score", "pred.amr", "gold.amr", "--server", gone.url)
    assert (done.returncode, "cannot reach" in done.stderr) == (2, True)


def test_a_listed_job_has_its_files_and_scores(server):
    headers = server.as_person("lister")
    files = [("pred", (f"part-{n}.amr", "(a / ant)")) for n in (1, 2)]
    files.append(("gold", ("dev.amr", "(a / ant)\n\n(b / bee)")))
    for _ in range(3):
        server.finished(server.http.post("/v1/jobs", files=files, headers=headers).json()["id"])
    page = server.http.get("/v1/jobs?limit=1", headers=headers)
    (job,) = page.json()
    assert page.headers["X-Total-Count"] == "3"
    assert job["files"] == {"pred": ["part-1.amr", "part-2.amr"], "gold": ["dev.amr"]}
    assert job["scores"]["smatch"]["f1"] == 0.75


def test_error_tables_are_worked_out_once_and_go_with_their_job(server):
    job = server.submit(pred=example("pred.amr"), gold=example("gold.amr"))
    server.finished(job)
    first = {
        output: server.http.get(f"/v1/jobs/{job}/errors?output={output}").text
        for output in ("json", "text")
    }
    # Without its request, the job could not be analysed again.
    server.query(f"UPDATE documents SET name = '' WHERE holder = 'job {job}' AND name = 'request'")
    for output, text in first.items():
        assert server.http.get(f"/v1/jobs/{job}/errors?output={output}").text == text
    assert ":polarity" in first["text"]
    assert server.http.get(f"/v1/jobs/{job}/errors?examples=1").status_code == 404
    server.http.delete(f"/v1/jobs/{job}")
    assert not server.query(f"SELECT 1 FROM documents WHERE holder = 'job {job}'")


def test_what_was_kept_of_an_open_reference_is_not_shown_once_it_is_hidden(server):
    reference = {"name": "regretted", "gold": example("gold.amr")}
    server.http.post("/v1/references", json=reference)
    job = server.submit(pred=example("pred.amr"), reference="regretted")
    server.finished(job)
    paths = [f"/v1/jobs/{job}/errors", f"/v1/jobs/{job}/pairs/0"]
    assert [server.http.get(path).status_code for path in paths] == [200, 200]
    server.http.delete("/v1/references/regretted")
    server.http.post("/v1/references", json=reference | {"hidden": True})
    assert [server.http.get(path).status_code for path in paths] == [403, 403]


@pytest.mark.parametrize("blank", [" ", "\u3000\u200b"])
def test_a_run_or_a_person_cannot_have_a_blank_name(server, blank):
    body = {"pred": "(a / ant)", "reference": "blank", "run": blank}
    server.http.post("/v1/references", json={"name": "blank", "gold": "(a / ant)"})
    for path, sent in ("/v1/jobs", body), ("/v1/tokens", {"person": blank}):
        assert "a name cannot be blank" in server.http.post(path, json=sent).json()["detail"]
