"""Paths, and the product run as real processes."""

import json
import os
import re
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from functools import partial
from pathlib import Path

import httpx2
import psutil
import pytest

import exactsmatch
from exactsmatch_service import owner

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"
SHARED = ROOT.parent / "shared"
CORPORA = SHARED / "corpora"
COMMAND = [sys.executable, "-m", "exactsmatch_service"]

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the shared corpora are absent")
# The headless shell opens a page in half the time, as it builds no toolbar for each window.
CHROMIUMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]


def first_installed(programs):
    return next(filter(None, map(shutil.which, programs)), None)


def example(name):
    return (EXAMPLES / name).read_text(encoding="utf-8")


def corpus_files(name):
    folder = CORPORA / name
    return next(folder.glob("pred.*")), next(folder.glob("gold.*"))


def expected(name, file="expected.json"):
    return json.loads((CORPORA / name / file).read_text())


def counts(score):
    return [score.exact.matched, score.exact.pred_total, score.exact.gold_total]


def run(*arguments, stdin=None, env=None):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        cwd=EXAMPLES,
        env=os.environ | (env or {}),
        timeout=120,
    )


def after_ctrl_c(*arguments, within):
    """The exit status and the errors of a command that is interrupted in the middle of its work."""
    # Tests that run in the background inherit an ignored SIGINT, and would pass that on.
    heed_it = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    command = [*COMMAND, *map(str, arguments)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, preexec_fn=heed_it) as process:
        try:
            wait_for(lambda: psutil.Process(process.pid).cpu_times().user > 1.5)
            process.send_signal(signal.SIGINT)
            return process.wait(within), process.stderr.read()
        finally:
            process.kill()


def importing_first_from(folder):
    """The environment under which a process finds the modules in `folder` before any others."""
    paths = [str(folder), os.environ.get("PYTHONPATH")]
    return {"PYTHONPATH": os.pathsep.join(filter(None, paths))}


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)
    return value


def bearer(token):
    return {"Authorization": f"Bearer {token}"} if token else {}


def as_json(result):
    return json.loads(exactsmatch.render(result, "json"))


def _load(process):
    try:
        return process.cpu_percent()
    except psutil.NoSuchProcess:
        return 0


def busy_among(processes):
    before = {process: _load(process) for process in processes}
    time.sleep(0.2)
    return [process for process in before if _load(process) > 20]


class Server:
    def __init__(self, folder, *flags, env=None, preexec_fn=None):
        self.data = folder / "data"
        self.log_file = folder / f"server-{time.monotonic_ns()}.log"
        self.output_file = self.log_file.with_suffix(".out")
        with self.log_file.open("w") as log, self.output_file.open("w") as output:
            self.process = subprocess.Popen(
                [*COMMAND, "serve", "--port", "0", "--workers", "2", *map(str, flags)],
                stdout=output,
                stderr=log,
                env=os.environ | {"EXACTSMATCH_DATA_DIR": str(self.data)} | (env or {}),
                preexec_fn=preexec_fn,
            )
        port = wait_for(self._port)
        self.url = f"http://127.0.0.1:{port}"
        self.owners_token = owner.find_token("127.0.0.1", int(port))
        connect = partial(httpx2.Client, base_url=self.url, timeout=120, trust_env=False)
        self.http, self.guest = connect(headers=bearer(self.owners_token)), connect()
        self.http.get("/healthz").raise_for_status()

    def _port(self):
        assert self.process.poll() is None, self.log()
        found = re.search(r"Listening on http://\S+:(\d+)", self.log())
        return found and found[1]

    def log(self):
        return self.log_file.read_text()

    def query(self, statement):
        with (
            closing(sqlite3.connect(self.data / "exactsmatch.sqlite3", timeout=60)) as store,
            store,
        ):
            return store.execute(statement).fetchall()

    def workers(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def admin_token(self):
        return self.output_file.read_text().split()[-1]

    def as_person(self, name, token=None):
        """Headers with a new token for `name`."""
        made = self.http.post("/v1/tokens", json={"person": name}, headers=bearer(token))
        return bearer(made.json()["token"])

    def submit(self, headers=None, **body):
        answer = self.http.post("/v1/jobs", json=body, headers=headers)
        assert answer.status_code == 202, answer.text
        return answer.json()["id"]

    def job(self, job_id, headers=None):
        return self.http.get(f"/v1/jobs/{job_id}", headers=headers).json()

    def finished(self, job_id, headers=None):
        wait_for(lambda: self.job(job_id, headers)["finished"], 120)
        return self.job(job_id, headers)

    def routes(self):
        for path, methods in self.guest.get("/openapi.json").json()["paths"].items():
            for method, operation in methods.items():
                yield method, path, operation

    def connect(self):
        """A bare connection, for requests that no client would send."""
        return socket.create_connection(("127.0.0.1", httpx2.URL(self.url).port), 30)

    def busy_workers(self):
        return busy_among(self.workers())

    def stop(self):
        self.http.close()
        self.guest.close()
        self.process.terminate()
        self.process.wait(60)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
