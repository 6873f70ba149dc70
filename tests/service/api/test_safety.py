"""Who may do what, and how much."""

import re
import subprocess
import sys
from pathlib import Path

import httpx2
import pytest

from graphs import hard_pair
from support import bearer, wait_for

PAIR = {"pred": "(a / b)", "gold": "(a / b)"}
HARD = dict(zip(("pred", "gold"), hard_pair(), strict=True)) | {"time_limit": 1000}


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
    for method, path, _ in server.routes():
        assert server.http.request(method, path).status_code == (200 if path == "/healthz" else 401)
    first, second = server.as_person("first", admin), server.as_person("second", admin)
    job_id = server.submit(first, **PAIR)
    for method, path, _ in server.routes():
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
        with server.connect() as line:
            line.sendall(
                b"POST /v1/score/corpus HTTP/1.1\r\nHost: localhost\r\n%s\r\n\r\n%s" % (head, sent)
            )
            assert line.recv(100).startswith(b"HTTP/1.1 413")
    assert server.http.post("/v1/score", json=HARD).status_code == 504
    assert server.finished(server.submit(**HARD))["error"]["status"] == 504
    wait_for(lambda: not server.busy_workers())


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


@pytest.mark.slow
def test_schemathesis_finds_no_500_and_nothing_outside_the_schema(start_server, tmp_path):
    server = start_server()
    checks = "not_a_server_error,status_code_conformance,"
    checks += "content_type_conformance,response_schema_conformance"
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/openapi.json"]
    flags = [
        "--header",
        f"Authorization: Bearer {server.owners_token}",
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
