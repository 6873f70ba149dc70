"""Who may do what, and how much."""

import contextlib
import re
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx2
import pytest

from graphs import hard_pair
from support import bearer, wait_for

PAIR = {"pred": "(a / b)", "gold": "(a / b)"}
HARD = dict(zip(("pred", "gold"), hard_pair(), strict=True)) | {"time_limit": 1000}
SECRET = "\n\n".join(
    f"# ::id canary{n}\n# ::snt canary words\n(canary / canary-01 :canary (b / bee :quant {n}))"
    for n in range(3)
)


def routes(server):
    for path, methods in server.http.get("/openapi.json").json()["paths"].items():
        for method, operation in methods.items():
            yield method, path, operation


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.org"},
        {"Host": "localhost.example.org:8000"},
        {"Origin": "http://example.org"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_a_foreign_page_cannot_drive_a_loopback_server(server, headers):
    assert server.http.post("/v1/score", json=PAIR, headers=headers).status_code == 403
    assert server.http.post("/v1/score", json=PAIR, headers={"Origin": server.url}).is_success


def test_any_other_address_needs_tokens(start_server):
    server = start_server("--host", "0.0.0.0")
    admin = server.admin_token()
    for method, path, _ in routes(server):
        assert server.http.request(method, path).status_code == (200 if path == "/healthz" else 401)
    first, second = server.as_person("first", admin), server.as_person("second", admin)
    job_id = server.submit(first, **PAIR)
    for method, path, _ in routes(server):
        if "{job_id}" in path:
            address = re.sub(r"{\w+}", "0", path.replace("{job_id}", job_id))
            assert server.http.request(method, address, headers=second).status_code == 404, path
    assert server.http.get("/v1/jobs", headers=second).json() == []
    assert server.http.get("/v1/tokens", headers=first).status_code == 403

    listed = server.http.get("/v1/tokens", headers=bearer(admin)).json()
    server.http.delete(f"/v1/tokens/{listed[1]['id']}", headers=bearer(admin))
    server.http.delete(f"/v1/tokens/{admin}?token={admin}", headers=bearer(admin))
    assert server.http.get("/v1/jobs", headers=first).status_code == 401
    server.stop()
    assert "second GET /v1/jobs 200" in server.log()
    stored = b"".join(file.read_bytes() for file in server.data.iterdir())
    assert b"xsm_" not in stored + server.log().encode()

    again = start_server("--host", "0.0.0.0")
    assert again.output_file.read_text() == ""
    assert again.http.get("/v1/jobs", headers=first).status_code == 401
    assert again.http.get("/v1/jobs", headers=second).is_success


def test_no_route_leaks_a_hidden_reference(server):
    """Every route in the schema is tried, so one that is added later is tried too."""
    hidden = {"name": "secret", "gold": SECRET, "hidden": True, "daily_limit": 10_000}
    assert server.http.post("/v1/references", json=hidden).status_code == 201
    graph = "(a / b :c (d / bee))"
    bodies = [
        {"pred": [graph] * 3, "details": True},
        {"pred": [graph, "(a / b", ""]},
        {"pred": [graph]},
        {"pred": [graph] * 3, "pair_by": "id"},
        {"pred": [graph] * 3, "metrics": ["align-smatch"]},
        {"systems": {"one": [graph] * 3, "two": [graph] * 3}},
        {"candidates": {"one": [graph] * 3}, "by": "oracle"},
        {"pred": [graph] * 3, "ratings": [1, 2, 3]},
        {"pred": [graph] * 3},
        {},
    ]
    jobs = [server.submit(reference="secret", run="run", **body) for body in bodies[:5]]
    statuses = [server.finished(job_id)["status"] for job_id in jobs]
    assert statuses == ["done", "done", "failed", "failed", "failed"]
    answers = []
    for method, path, operation in routes(server):
        if method == "delete":
            continue
        for job_id in jobs if "{job_id}" in path else jobs[:1]:
            address = path.format(job_id=job_id, name="secret", index=0)
            for output in "json", "csv":
                query = {"output": output, "baseline": jobs[0], "system": jobs[1]}
                for body in bodies if "requestBody" in operation else [None]:
                    sent = None if body is None else body | {"reference": "secret"}
                    answers.append(server.http.request(method, address, params=query, json=sent))
    for answer in answers:
        assert answer.status_code < 500
        assert "canary" not in answer.text, answer.url
        assert not re.search(r'"(pairs|alignment|details)":[\[{]|,index,', answer.text), answer.url
    assert "canary" not in server.log()
    totals = server.job(jobs[0])["result"]["scores"]["smatch"]["exact"]
    assert (totals["matched"], totals["gold_total"]) == (6, 15)


def test_a_hidden_reference_limits_each_persons_day(server):
    hidden = {"name": "rationed", "gold": "(r / ration)", "hidden": True, "daily_limit": 2}
    server.http.post("/v1/references", json=hidden)
    body, eager = {"pred": "(a / b)", "reference": "rationed"}, server.as_person("eager")
    server.http.delete(f"/v1/jobs/{server.submit(eager, **body)}", headers=eager)
    assert server.http.post("/v1/score/corpus", json=body, headers=eager).is_success
    for route in "/v1/jobs", "/v1/score/corpus":
        refused = server.http.post(route, json=body, headers=server.as_person("eager"))
        assert refused.status_code == 429
        assert 0 < int(refused.headers["retry-after"]) <= 86_400
    server.submit(server.as_person("patient"), **body)


def test_the_queue_is_bounded_and_fair(start_server):
    server = start_server("--max-jobs", 7, "--max-jobs-each", 5)
    greedy, other = server.as_person("greedy"), server.as_person("other")
    slow = HARD | {"time_limit": 1}
    jobs = [server.submit(greedy, **slow) for _ in range(2)]
    jobs += [
        server.submit(greedy, pred=[slow["pred"]] * 500, gold=[slow["gold"]] * 500, time_limit=0.1)
        for _ in range(3)
    ]
    assert server.finished(server.submit(other, **PAIR), other)["status"] == "done"
    assert server.job(jobs[-1], greedy)["status"] in ("queued", "running")
    refused = wait_for(lambda: _refusal(server, greedy))
    assert (refused.status_code, refused.headers["retry-after"]) == (429, "10")
    assert wait_for(lambda: _refusal(server, other)).status_code == 503


def _refusal(server, person):
    answer = server.http.post("/v1/jobs", json=HARD, headers=person)
    return None if answer.is_success else answer


def test_limits_on_a_request(start_server):
    server = start_server("--max-body-mb", 1, "--request-time-limit", 1, "--job-time-limit", 1)
    chunk = b" " * 600_000
    for head, sent in [
        (b"Content-Length: 2000000", b""),
        (b"Transfer-Encoding: chunked", b"%x\r\n%s\r\n" % (len(chunk), chunk) * 2),
    ]:
        # The body is never finished, so the answer cannot have waited for its end.
        with socket.create_connection(("127.0.0.1", httpx2.URL(server.url).port), 30) as line:
            line.sendall(
                b"POST /v1/score/corpus HTTP/1.1\r\nHost: localhost\r\n%s\r\n\r\n%s" % (head, sent)
            )
            assert line.recv(100).startswith(b"HTTP/1.1 413")
    assert server.http.post("/v1/score", json=HARD).status_code == 504
    assert server.finished(server.submit(**HARD))["error"]["status"] == 504
    wait_for(lambda: not server.busy_workers())


def test_uploads_under_way_are_bounded_together(start_server):
    server = start_server("--max-body-mb", 1)
    head = b"POST /v1/score/corpus HTTP/1.1\r\nHost: localhost\r\nContent-Length: 1000001\r\n\r\n"
    large = PAIR | {"pred": PAIR["pred"] + " " * 500_000}
    with contextlib.ExitStack() as lines:
        for _ in range(4):
            address = "127.0.0.1", httpx2.URL(server.url).port
            lines.enter_context(socket.create_connection(address, 30)).sendall(head + b" " * 10**6)
        time.sleep(1)
        assert server.http.post("/v1/score/corpus", json=large).status_code == 503
    wait_for(lambda: server.http.post("/v1/score/corpus", json=large).is_success)


@pytest.mark.parametrize("route", ["/v1/score", "/v1/score/corpus"])
def test_work_stops_when_its_client_leaves(server, route):
    with pytest.raises(httpx2.ReadTimeout):
        server.http.post(route, json=HARD, timeout=1)
    wait_for(lambda: not server.busy_workers(), 20)


def test_metrics(server):
    server.http.post("/v1/score", json=PAIR)
    text = server.http.get("/metrics").text
    assert 'exactsmatch_requests_total{method="POST",route="/v1/score",status="200"}' in text
    assert 'exactsmatch_jobs{status="queued"}' in text


def test_schemathesis_finds_no_500_and_nothing_outside_the_schema(start_server, tmp_path):
    server = start_server()
    checks = "not_a_server_error,status_code_conformance,"
    checks += "content_type_conformance,response_schema_conformance"
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/openapi.json"]
    flags = [
        "--checks",
        checks,
        "--max-examples",
        "15",
        "--seed",
        "1",
        "--phases",
        "examples,fuzzing",
    ]
    done = subprocess.run(
        [*command, *flags, "--suppress-health-check", "all"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout
    assert "Traceback" not in server.log()
