"""No one person can stop the server for the others."""

import contextlib
import sys

import pytest

import exactsmatch
from exactsmatch.limits import MAX_NAME_CHARACTERS
from exactsmatch.report.tables import Table, render_tables
from exactsmatch_service.client import Client
from exactsmatch_service.handlers.cache import Cache
from graphs import hard_pair, random_corpus
from support import Server, as_json, bearer, wait_for

PAIR = {"pred": "(a / b)", "gold": "(a / b)"}
HARD = dict(zip(("pred", "gold"), hard_pair(), strict=True)) | {"time_limit": 1e6}
SMALL = {"pred": random_corpus(1, 20), "gold": random_corpus(2, 20)}


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    limits = "--max-body-mb", 1, "--max-result-mb", 8, "--stall-time-limit", 2
    limits += "--max-time-limit", 1
    with Server(tmp_path_factory.mktemp("strict"), *limits) as running:
        yield running


def star(variable, attributes):
    return f"({variable} / c {' '.join(f':a {n}' for n in range(attributes))})"


def test_hard_pairs_on_every_worker_hold_up_nobody_else_and_can_be_stopped(server):
    made = [server.http.post("/v1/tokens", json={"person": "hog"}).json() for _ in range(2)]
    hog, other = bearer(made[0]["token"]), server.as_person("modest")
    jobs = [server.submit(hog, **HARD) for _ in range(4)]
    wait_for(lambda: [server.job(job)["status"] for job in jobs[:3]] == ["running"] * 3)
    wanted = as_json(exactsmatch.score_corpus(**SMALL))
    for person in other, hog:
        assert server.http.post("/v1/score/corpus", json=SMALL, headers=person).json() == wanted
    assert server.finished(server.submit(other, **SMALL), other)["result"] == wanted

    assert server.http.get("/v1/jobs?all=true", headers=other).status_code == 403
    with Client(server.url) as admin:
        assert not {job.id for job in admin.jobs()} & set(jobs)
        assert [job.id for job in admin.jobs(everyones=True) if job.person == "hog"] == jobs[::-1]
        admin.cancel(jobs[0])
        admin.revoke_token(made[0]["id"])
        assert [admin.job(job).status == "cancelled" for job in jobs] == [True, False, False, False]
        admin.revoke_token(made[1]["id"])
        assert {admin.job(job).status for job in jobs} == {"cancelled"}
    wait_for(lambda: not server.busy_workers())


def test_the_operator_caps_the_time_limit(strict):
    answer = strict.http.post("/v1/score", json=HARD).json()
    job = strict.finished(strict.submit(**HARD))["result"]
    assert [one["scores"]["smatch"]["exact"]["optimal"] for one in (answer, job)] == [False, False]


@pytest.mark.parametrize(
    "graph",
    ["({0} / c)", "(a / {0})", "(a / c :{0} 1)", "# ::id {0}\n(a / c)", "(x1 / {0} :a() (x2 / b))"],
)
def test_a_name_past_the_limit(graph):
    fits, too_long = (graph.format("x" + "1" * (MAX_NAME_CHARACTERS + more)) for more in (-2, 0))
    assert exactsmatch.score_corpus([fits], [fits], metrics=["smatch"]).optimal
    with pytest.raises(exactsmatch.LimitError, match="limit is 1,000") as refusal:
        exactsmatch.score_corpus([too_long], [too_long], metrics=["smatch"])
    assert len(str(refusal.value)) < 500


def test_one_wide_cell_pads_no_other_row():
    rows = [["x" * 1000, 1], *[["short", 2]] * 1000]
    for output in "text", "markdown", "latex":
        assert len(render_tables([Table("", ["id", "n"], rows)], output)) < 20_000


@pytest.mark.parametrize(
    ("graphs", "cause"),
    [
        ([star("v" * 150_000, 20_000)], "characters in a variable"),
        ([star("v" * 900, 3000)] * 5, "limit of 8 MiB"),
    ],
    ids=["name", "result"],
)
def test_a_result_far_larger_than_its_input_is_refused(strict, graphs, cause):
    body = {"pred": graphs, "gold": graphs, "details": True}
    job = strict.finished(strict.submit(**body))
    problems = [
        strict.http.post(f"/v1/score/corpus?output={one}", json=body).json()
        for one in ("json", "text")
    ]
    for problem in job["error"], *problems:
        assert (problem["status"], cause in problem["cause"]) == (413, True)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
def test_a_pair_that_needs_too_much_memory_fails_alone(start_server):
    strict = start_server("--worker-memory-mb", 256)  # with time enough to reach that
    alike = "(a / and" + "".join(f" :r (n{n} / c)" for n in range(3000)) + ")"
    graphs = ["(a / b)", alike, "(a / c)"]
    result = strict.http.post("/v1/score/corpus", json={"pred": graphs, "gold": graphs}).json()
    (failed,) = result["invalid"]
    assert (failed["index"], failed["kind"], "more memory" in failed["message"]) == (
        1,
        "failed",
        True,
    )
    exact = result["scores"]["smatch"]["exact"]
    assert (exact["matched"], exact["optimal"]) == (4, False)
    assert strict.http.post("/v1/score", json={"pred": alike, "gold": alike}).status_code == 413


def test_large_batches_and_their_results_pass_through_files_that_are_removed(server):
    graphs = [f'(a / b :c "{"x" * 2_000_000}")', "(a / b)"]
    body = {"pred": graphs, "gold": graphs, "details": True}
    assert server.http.post("/v1/score/corpus", json=body).json() == as_json(
        exactsmatch.score_corpus(**body)
    )
    assert list((server.data / "exactsmatch-scratch").iterdir()) == []


def test_the_cache_forgets_the_stalest_and_keeps_nothing_too_large():
    cache, made = Cache(most_bytes=4), []
    for key in "aa", "bb", "aa", "cc", "aa", "bb", "large", "large":
        assert cache.get(key, lambda key=key: made.append(key) or key, len) == key
    assert made == ["aa", "bb", "cc", "bb", "large", "large"]


def test_stalled_uploads_use_only_their_senders_share_and_time_out(strict):
    slow, other = strict.as_person("slow"), strict.as_person("other")
    head = "POST /v1/score/corpus HTTP/1.1\r\nHost: localhost\r\nContent-Length: 1048576\r\n"
    head += f"Authorization: {slow['Authorization']}\r\n\r\n"
    large = PAIR | {"pred": PAIR["pred"] + " " * 900_000}
    with contextlib.ExitStack() as stack:
        lines = [stack.enter_context(strict.connect()) for _ in range(20)]
        for line in lines:
            line.sendall(head.encode() + b" " * 1_048_575)
        assert strict.http.post("/v1/score/corpus", json=large, headers=other).is_success
        assert strict.http.post("/v1/score/corpus", json=PAIR, headers=slow).is_success
        statuses = [line.recv(12)[-3:] for line in lines]
    assert set(statuses) == {b"408", b"429"}
    assert statuses.count(b"408") <= 2
    assert strict.http.post("/v1/score/corpus", json=large, headers=slow).is_success


def test_a_download_that_is_not_read_is_dropped(strict):
    reader, graph = strict.as_person("reader"), star("v" * 900, 1900)
    job_id = strict.finished(strict.submit(reader, pred=graph, gold=graph, details=True))["id"]
    path = f"/v1/jobs/{job_id}/result"
    with strict.connect() as line:
        head = f"GET {path} HTTP/1.1\r\nHost: localhost\r\n"
        line.sendall(f"{head}Authorization: {reader['Authorization']}\r\n\r\n".encode())
        assert line.recv(12).endswith(b"200")
        assert strict.http.get(path, headers=reader).status_code == 429
        assert strict.http.get(path).is_success
        wait_for(lambda: strict.http.get(path, headers=reader).is_success)


def test_an_endless_head_is_cut_off(server):
    with server.connect() as line:
        line.sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\nX: ")
        with pytest.raises(ConnectionError):
            line.sendall(b"x" * 50_000_000)
