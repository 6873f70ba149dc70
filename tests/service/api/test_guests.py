"""On a loopback server anyone may score, and only its owner and token holders use the store."""

import re
import subprocess

import pytest

from exactsmatch_service.client import Client
from support import COMMAND, bearer, example, run

PAIR = {"pred": "(a / b)", "gold": "(a / b)"}


@pytest.fixture
def strangers(tmp_path):
    """The environment of another account, which cannot see the owner's files."""
    return {"XDG_STATE_HOME": str(tmp_path)}


def test_a_guest_reaches_nothing_that_others_stored(server):
    """Every route in the schema is tried, so one that is added later is tried too."""
    secret = {"name": "private", "gold": "(c / canary)"}
    server.http.post("/v1/references", json=secret)
    job_id = server.finished(server.submit(pred="(c / canary)", reference="private", run="canary"))[
        "id"
    ]
    token_id = server.http.post("/v1/tokens", json={"person": "canary"}).json()["id"]
    bodies = [
        {"pred": "(a / b)", "reference": "private", "details": True},
        {"pred": "(a / b)", "reference": "private"},
        {"systems": {"one": "(a / b)", "two": "(a / c)"}, "reference": "private"},
        {"name": "mine", "gold": "(a / b)"},
        {"person": "me", "admin": True},
        {"best_only": True},
    ]
    allowed = set()
    for method, path, operation in server.routes():
        address = path.format(job_id=job_id, name="private", index=0, token_id=token_id)
        for body in bodies if "requestBody" in operation else [None]:
            answer = server.guest.request(method, address, json=body, params={"all": True})
            assert "canary" not in answer.text
            if answer.status_code not in (401, 404, 422):
                allowed.add(path)
    assert allowed == {"/healthz", "/metrics", "/v1/me", "/v1/options"}
    assert server.job(job_id)["status"] == "done"


def test_a_guest_scores_and_reads_its_own_job_by_the_id(server, strangers):
    for route in "/v1/score", "/v1/score/corpus", "/v1/errors":
        assert server.guest.post(route, json=PAIR).is_success
    job_id = server.guest.post("/v1/jobs", json=PAIR).json()["id"]
    server.finished(job_id)
    job = server.guest.get(f"/v1/jobs/{job_id}").json()
    assert (job["person"], job["result"]["scores"]["smatch"]["exact"]["f1"]) == (None, 1)
    assert job["expires"] > job["finished"]
    assert (
        "0.8571"
        in run("score", "pred.amr", "gold.amr", "--server", server.url, env=strangers).stdout
    )
    for command in ["jobs", "list"], ["page"]:
        assert run(*command, "--server", server.url, env=strangers).returncode == 2


def test_the_owners_commands_need_no_set_up_and_pass_no_proxy(server):
    unreachable = "http://127.0.0.1:1"
    env = {"EXACTSMATCH_SERVER": server.url.replace("127.0.0.1", "localhost")}
    env |= {"http_proxy": unreachable, "no_proxy": "", "NO_PROXY": ""}
    assert run("references", "add", "owned", "gold.amr", env=env).returncode == 0
    assert (
        "0.8571"
        in run("score", "-", "--reference", "owned", stdin=example("pred.amr"), env=env).stdout
    )
    assert run("page", env=env).stdout == f"{server.url}/#token={server.owners_token}\n"
    health = run("health", env=env | {"EXACTSMATCH_PORT": server.url.rpartition(":")[2]})
    assert (health.returncode, '"ok"' in health.stdout) == (0, True)


def test_the_owners_token_is_private_and_ends_with_the_server(start_server, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    first = start_server()
    (file,) = (path for path in (tmp_path / "state").rglob("*") if path.is_file())
    assert (file.stat().st_mode & 0o077, file.read_text()) == (0, first.owners_token)
    assert "xsm_" not in first.log() + first.output_file.read_text()
    with Client(first.url) as client:
        job = client.submit(**PAIR)
        first.stop()
        assert not file.exists()
        port = first.url.rpartition(":")[2]
        assert run("health", "--port", port).returncode == 1
        again = start_server("--port", port)
        assert again.guest.get("/v1/jobs", headers=bearer(first.owners_token)).status_code == 401
        assert client.wait(job.id).optimal
        file.write_text(first.owners_token)  # as if that server was killed, and this is another's
        assert client.account().person is None


def test_serve_prints_the_link_and_ignores_the_port_variable_of_kubernetes(tmp_path, monkeypatch):
    monkeypatch.setenv("EXACTSMATCH_PORT", "tcp://10.0.0.11:8000")
    refusal = run("serve", "--host", "192.0.2.1", "--data-dir", tmp_path).stderr
    assert "cannot listen on 192.0.2.1 port 8000" in refusal
    command = [*COMMAND, "serve", "--port", "0", "--workers", "1", "--data-dir", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        line = server.stdout.readline()
        server.terminate()
    assert re.fullmatch(r"Your link to the page: http://127.0.0.1:\d+/#token=xsm_owner_\S+\n", line)
