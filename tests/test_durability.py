"""Nothing that was accepted is lost, whatever is killed or full."""

import contextlib
import random
import resource
import shutil
import sqlite3
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

import exactsmatch
from exactsmatch_service.client import Client
from exactsmatch_service.store.database import FILE_NAME
from graphs import random_corpus
from support import as_json, counts, run, wait_for

BODY = {"pred": random_corpus(1, 600), "gold": random_corpus(2, 600), "restarts": 200}


@pytest.fixture(scope="module")
def wanted():
    return as_json(exactsmatch.score_corpus(**BODY))


def test_twenty_kills_lose_no_job(start_server, wanted):
    accepted, interrupted, chance = [], 0, random.Random(0)
    for _ in range(20):
        server = start_server()
        accepted.append(server.submit(**BODY))
        time.sleep(chance.uniform(0, 0.3))
        interrupted += not server.http.get("/v1/jobs").json()[0]["finished"]
        workers = server.workers()
        server.process.kill()
        server.process.wait()
    assert interrupted
    wait_for(lambda: not any(map(_alive, workers)))
    server = start_server()
    for job_id in accepted:
        assert server.finished(job_id)["result"] == wanted


def _alive(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE


def test_a_graceful_stop_keeps_a_running_job(start_server):
    server = start_server()
    job_id = server.submit(**BODY | {"restarts": 2000})
    wait_for(lambda: server.job(job_id)["progress"]["done"])
    workers = server.workers()
    server.stop()
    assert server.process.returncode == 0
    assert not any(map(_alive, workers))
    assert start_server().finished(job_id)["status"] == "done"


def test_killed_workers_are_replaced_and_their_work_redone(server, wanted):
    job_id = server.submit(**BODY)
    for worker in server.workers():
        worker.kill()
    assert server.http.post("/v1/score", json={"pred": "(a / b)", "gold": "(a / b)"}).is_success
    assert server.finished(job_id)["result"] == wanted
    wait_for(lambda: sum(map(bool, map(_alive, server.workers()))) == 3)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs prlimit")
def test_a_full_disk_refuses_new_work_and_keeps_the_old(start_server):
    server = start_server()
    job_id = server.submit(**BODY | {"restarts": 1000})
    size = (server.data / f"{FILE_NAME}-wal").stat().st_size
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))
    refused = server.http.post("/v1/jobs", json=BODY)
    assert (refused.status_code, "disk" in refused.json()["detail"]) == (507, True)
    assert wait_for(lambda: server.job(job_id)["error"])["status"] == 507
    server.process.kill()
    again = start_server()
    assert again.finished(job_id)["status"] == "done"
    assert len(again.http.get("/v1/jobs").json()) == 1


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


def test_a_store_of_version_1_opens_whole(start_server, tmp_path):
    (tmp_path / "data").mkdir()
    with contextlib.closing(sqlite3.connect(tmp_path / "data" / FILE_NAME)) as connection:
        connection.executescript(Path(__file__).with_name("store-1.sql").read_text())
    with Client(start_server().url, "xsm_only-for-this-test") as client:
        waiting, done = client.jobs()
        for job in waiting, done:
            assert counts(client.wait(job.id).scores["smatch"].pairs[0]) == [2, 2, 3]
        assert [entry.run for entry in client.leaderboard("tiny").boards[0].runs] == ["first"]


def test_an_old_job_shows_the_pairs_that_it_scored(start_server):
    """Version 0.1.0 paired these by position, and today they would pair by sentence."""
    ant, bee = "# ::snt An ant.\n(a / ant)", "# ::snt A bee.\n(b / bee)"
    server = start_server()
    job = server.finished(server.submit(pred=[bee, ant], gold=[ant, bee], pair_by="position"))["id"]
    with contextlib.closing(sqlite3.connect(server.data / FILE_NAME)) as connection, connection:
        connection.execute("UPDATE requests SET body = replace(body, '\"position\"', '\"auto\"')")
    assert server.http.get(f"/v1/jobs/{job}/pairs/0").json()["request"]["pred"] == bee


def test_a_store_from_a_newer_release_is_left_alone(tmp_path):
    with contextlib.closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection:
        connection.execute("PRAGMA user_version = 99")
    done = run("serve", "--port", 0, "--data-dir", tmp_path)
    assert (done.returncode, "newer exactsmatch" in done.stderr) == (2, True)


@pytest.fixture
def cluster(tmp_path):
    """The scheduler's address and its two workers, as real processes on loopback."""
    dask, contact = Path(sys.executable).with_name("dask"), tmp_path / "scheduler.json"
    shared = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    shared += ["--scheduler-file", contact]
    commands = [[dask, "scheduler", "--port", "0", *shared]]
    commands += [[dask, "worker", "--nthreads", "1", "--no-nanny", *shared]] * 2
    log = tmp_path / "dask.log"
    with log.open("w") as output:
        processes = [subprocess.Popen(command, stderr=output, cwd=tmp_path) for command in commands]
    try:
        wait_for(lambda: log.read_text().count("Registered to:") == 2)
        yield contact.read_text().split('"address": "')[1].split('"')[0], processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_a_cluster_gives_the_same_result_and_survives_a_worker(cluster, start_server):
    address, workers = cluster
    local, remote = (
        run("score", "pred.amr", "gold.amr", *flags) for flags in ([], ["--cluster", address])
    )
    assert (remote.returncode, remote.stdout) == (0, local.stdout)
    server, body = start_server("--cluster", address), BODY | {"restarts": 1500}
    job_id = server.submit(**body)
    wait_for(lambda: server.job(job_id)["progress"]["done"])
    workers[0].kill()
    assert server.job(job_id)["status"] == "running"
    assert server.finished(job_id)["result"] == as_json(exactsmatch.score_corpus(**body, jobs=2))
