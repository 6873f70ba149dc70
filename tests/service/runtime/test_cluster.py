"""Scoring on a Dask cluster, with its scheduler and workers as real processes on loopback."""

import json
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

import exactsmatch
from graphs import hard_pair, random_corpus
from support import as_json, busy_among, run, wait_for

BODY = {"pred": random_corpus(1, 600), "gold": random_corpus(2, 600), "restarts": 1000}


class Dask:
    def __init__(self, folder):
        self.folder, self.port, self.processes = folder, "0", []

    def start(self):
        """A scheduler, at the same address each time, and two workers."""
        dask, contact = Path(sys.executable).with_name("dask"), self.folder / "scheduler.json"
        contact.unlink(missing_ok=True)
        shared = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        shared += ["--scheduler-file", contact]
        commands = [[dask, "scheduler", "--port", self.port, *shared]]
        commands += [[dask, "worker", "--nthreads", "1", "--no-nanny", *shared]] * 2
        log = self.folder / "dask.log"
        with log.open("w") as output:
            self.processes = [
                subprocess.Popen(one, stderr=output, cwd=self.folder) for one in commands
            ]
        wait_for(lambda: log.read_text().count("Registered to:") == 2)
        self.address = json.loads(contact.read_text())["address"]
        self.port = self.address.rpartition(":")[2]

    def is_busy(self):
        workers = [psutil.Process(worker.pid).children() for worker in self.processes[1:]]
        return any(map(busy_among, workers))

    def kill(self):
        for process in self.processes:
            process.kill()
            process.wait()


@pytest.fixture
def dask(tmp_path):
    cluster = Dask(tmp_path)
    try:
        cluster.start()
        yield cluster
    finally:
        cluster.kill()


@pytest.mark.slow
def test_a_cluster_gives_the_same_result_through_the_loss_of_a_worker_and_its_scheduler(
    dask, start_server
):
    for command in "score", "nearest":
        local, remote = (
            run(command, "pred.amr", "gold.amr", *flags)
            for flags in ([], ["--cluster", dask.address])
        )
        assert (remote.returncode, remote.stdout) == (0, local.stdout)

    server = start_server("--cluster", dask.address)
    hard = server.submit(
        **{side: [graph] * 40 for side, graph in zip(("pred", "gold"), hard_pair(), strict=True)},
        time_limit=600,
    )
    wait_for(dask.is_busy)
    server.http.post(f"/v1/jobs/{hard}/cancel")
    wait_for(lambda: not dask.is_busy())

    interrupted = server.submit(**BODY)
    wait_for(lambda: server.job(interrupted)["progress"]["done"])
    dask.kill()
    wait_for(lambda: server.http.get("/healthz").status_code == 503)
    pair = {"pred": "(a / b)", "gold": "(a / b)"}
    assert server.http.post("/v1/score/corpus", json=pair).status_code == 503
    assert server.http.post("/v1/score", json=pair).is_success
    meanwhile = server.submit(**pair)
    assert server.job(interrupted)["status"] == "running"

    dask.start()
    assert server.finished(meanwhile)["status"] == "done"
    dask.processes[-1].kill()
    assert server.finished(interrupted)["result"] == as_json(
        exactsmatch.score_corpus(**BODY, jobs=2)
    )
    assert server.http.get("/healthz").is_success
