"""The server as it runs on macOS and Windows, where each of its processes is a new interpreter."""

import sys

import psutil

import support
from support import example, wait_for

PROGRAM = """
from exactsmatch_service.cli import main
from exactsmatch_service.runtime import forking
forking.IS_SAFE = False
main()
"""


def test_it_scores_and_its_processes_end_with_it(start_server, monkeypatch):
    monkeypatch.setattr(support, "COMMAND", [sys.executable, "-c", PROGRAM])
    server = start_server()
    job = server.finished(server.submit(pred=example("pred.amr"), gold=example("gold.amr")))
    assert job["result"]["scores"]["smatch"]["exact"]["matched"] == 36
    workers = server.workers()
    assert {worker.ppid() for worker in workers} == {server.process.pid}
    server.process.kill()
    wait_for(lambda: not any(map(is_running, workers)))


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
