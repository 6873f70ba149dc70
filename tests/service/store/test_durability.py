"""Nothing that was accepted is lost, whatever is killed or full."""

import contextlib
import re
import resource
import shutil
import time

import psutil
import pytest

import exactsmatch
from exactsmatch_service.store.database import FILE_NAME
from graphs import hard_pair, random_corpus
from support import as_json, importing_first_from, run, wait_for

BODY = {"pred": random_corpus(1, 600), "gold": random_corpus(2, 600), "restarts": 200}
HARD = dict(zip(("pred", "gold"), hard_pair(), strict=True)) | {"time_limit": 1000}


@pytest.fixture(scope="module")
def wanted():
    return as_json(exactsmatch.score_corpus(**BODY))


def kill(server):
    workers = server.workers()
    server.process.kill()
    server.process.wait()
    wait_for(lambda: not any(map(_alive, workers)))


@pytest.mark.slow
def test_kills_lose_no_job_but_one_that_is_running_at_three(start_server, wanted):
    server = start_server()
    endless, accepted = server.submit(**HARD), []
    for pause in 0, 0.1, 0.3:
        wait_for(lambda server=server: server.job(endless)["status"] == "running")
        if accepted:
            server.finished(accepted[-1])
        accepted.append(server.submit(**BODY))
        time.sleep(pause)
        kill(server)
        server = start_server()
    for job_id in accepted:
        assert server.finished(job_id)["result"] == wanted
    given_up = server.finished(endless)
    assert (given_up["status"], "3 crashes" in given_up["error"]["cause"]) == ("failed", True)


def _alive(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE


@pytest.mark.slow
def test_a_graceful_stop_keeps_a_running_job_and_is_no_crash(start_server):
    server = start_server()
    job_id = server.submit(**BODY | {"restarts": 1000})
    wait_for(lambda: server.job(job_id)["progress"]["done"])
    workers = server.workers()
    for worker in workers:
        worker.terminate()  # as a service manager does
    time.sleep(0.3)
    server.stop()
    assert server.process.returncode == 0
    assert not any(map(_alive, workers))
    assert server.query("SELECT status, starts FROM jobs") == [("queued", 0)]
    assert start_server().finished(job_id)["status"] == "done"


def test_killed_workers_are_replaced_and_their_work_redone(server, wanted):
    job_id = server.submit(**BODY)
    wait_for(lambda: server.job(job_id)["status"] != "queued")
    for worker in server.workers():
        worker.kill()
    assert server.http.post("/v1/score", json={"pred": "(a / b)", "gold": "(a / b)"}).is_success
    assert server.finished(job_id)["result"] == wanted
    assert server.http.get("/healthz").json()["status"] == "ok"


@pytest.mark.slow
def test_health_is_bad_while_no_worker_starts_and_work_waits(start_server, tmp_path, wanted):
    marker = tmp_path / "no memory"
    (tmp_path / "sitecustomize.py").write_text(
        f"import os\nif os.path.exists({str(marker)!r}):\n    os._exit(1)\n"
    )
    server = start_server(env=importing_first_from(tmp_path))
    job_id = server.submit(**BODY)
    marker.touch()
    for worker in server.workers():
        worker.kill()
    wait_for(lambda: server.http.get("/healthz").status_code == 503)
    assert "cannot be started" in server.http.get("/healthz").json()["detail"]
    refused = server.http.post("/v1/score/corpus", json=BODY)
    assert (refused.status_code, refused.headers["retry-after"]) == (503, "5")
    marker.unlink()
    assert server.finished(job_id)["result"] == wanted
    wait_for(lambda: server.http.get("/healthz").json().get("status") == "ok")


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs prlimit")
def test_a_full_disk_refuses_new_work_and_keeps_the_old(start_server):
    server = start_server()

    def limit_files(size):
        for pid in server.process.pid, *(worker.pid for worker in server.workers()):
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    job_id = server.submit(**BODY | {"restarts": 1000, "details": True})
    limit_files((server.data / FILE_NAME).stat().st_size)
    refused = server.http.post("/v1/jobs", json=BODY)
    assert (refused.status_code, "disk" in refused.json()["detail"]) == (507, True)
    assert wait_for(lambda: server.job(job_id)["error"])["status"] == 507
    limit_files(resource.RLIM_INFINITY)
    assert server.finished(job_id)["status"] == "done"
    assert len(server.http.get("/v1/jobs").json()) == 1


def test_a_save_that_fails_fails_the_job_and_is_logged(server):
    server.query(
        "CREATE TRIGGER broken BEFORE UPDATE OF pairs ON jobs WHEN new.idempotency_key = 'doomed' "
        "BEGIN SELECT raise(ABORT, 'this store is broken'); END"
    )
    job = server.finished(
        server.submit({"Idempotency-Key": "doomed"}, pred="(a / b)", gold="(a / b)")
    )
    assert (job["status"], job["error"]["status"]) == ("failed", 500)
    assert re.search(r"In a worker process:.*in finish\n.*this store is broken", server.log(), re.S)


@pytest.mark.slow
def test_a_backup_of_a_running_server_restores(start_server, tmp_path, wanted):
    server, copy = start_server(), tmp_path / "copy"
    job_id = server.finished(server.submit(**BODY))["id"]
    assert run("backup", copy, "--data-dir", server.data).returncode == 0
    assert "another server" in run("serve", "--port", 0, "--data-dir", server.data).stderr
    server.stop()
    shutil.rmtree(server.data)
    server.data.mkdir()
    copy.rename(server.data / FILE_NAME)
    assert start_server().job(job_id)["result"] == wanted
