"""Honest clients of a two-worker server, alone and then beside people who misuse it."""

import contextlib
import json
import multiprocessing
import random
import statistics
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

import psutil
from tests.support import Server, as_json

import exactsmatch
from exactsmatch.report.tables import Table

from . import inputs, mischief
from .measure import body, connect, post, serving, shown

CLIENTS, SECONDS, PAUSE_SECONDS = 64, 30, 0.5


class Case(NamedTuple):
    request: bytes
    wanted: dict


class Honest:
    """Each client is a person of their own, and checks every answer against the library's."""

    def __init__(self, server: Server) -> None:
        self.server = server
        self.people = [server.as_person(f"honest {number}") for number in range(CLIENTS + 1)]
        graphs = list(zip(*inputs.graphs("paraphrases"), strict=True))
        self.pairs = [
            Case(body(pred=pred, gold=gold), as_json(exactsmatch.score(pred, gold)))
            for pred, gold in graphs
        ]
        pred, gold = zip(*graphs[:100], strict=True)
        self.corpus = Case(
            body(pred=pred, gold=gold), as_json(exactsmatch.score_corpus(pred, gold))
        )
        self.right: list[bool] = []

    def client(self, route: str, cases: list[Case], pause: float, number: int) -> list[float]:
        send = partial(post, connect(self.server), route, headers=self.people[number])
        chance, times, end = random.Random(number), [], time.monotonic() + SECONDS
        while time.monotonic() < end:
            if pause:
                time.sleep(chance.expovariate(1 / pause))
            case, start = chance.choice(cases), time.perf_counter()
            answer = send(case.request)
            times.append(time.perf_counter() - start)
            self.right.append(json.loads(answer) == case.wanted)
        return times

    def crowd(self, clients: int, pause: float) -> tuple[list[float], list[float]]:
        """The times of the pairs, and of a small corpus that one more client sends meanwhile."""
        with ThreadPoolExecutor(clients + 1) as threads:
            corpora = threads.submit(self.client, "/v1/score/corpus", [self.corpus], 2, CLIENTS)
            pairs = threads.map(
                partial(self.client, "/v1/score", self.pairs, pause), range(clients)
            )
            return [one for times in pairs for one in times], corpora.result()


def p95(times: list[float]) -> float:
    return statistics.quantiles(times, n=20)[-1]


def shared_megabytes(process: psutil.Process) -> int:
    """The memory of a process and its descendants, with the pages that they share counted once."""
    total = 0
    for one in process, *process.children(recursive=True):
        with contextlib.suppress(psutil.Error):
            total += one.memory_full_info().pss
    return total // 10**6


def measure(honest: Honest) -> list[list[str]]:
    """A row of figures for each way of sending."""
    rows, process = [], psutil.Process(honest.server.process.pid)
    for clients, pause in (1, 0), (CLIENTS, PAUSE_SECONDS), (CLIENTS, 0):
        pairs, corpora = honest.crowd(clients, pause)
        memory = f"{process.memory_info().rss // 10**6}, {shared_megabytes(process)}"
        sending = f"{clients}, pausing {pause} s" if pause else f"{clients}, without a pause"
        rows.append(
            [sending, f"{len(pairs) / SECONDS:,.0f}", p95(pairs), shown(max(corpora)), memory]
        )
    return rows


def run() -> Iterator[Table]:
    with serving("--worker-memory-mb", 1024) as server:
        hidden = {"name": "hidden", "gold": [mischief.star("a", 9)] * 7, "daily_limit": 10**6}
        server.http.post("/v1/references", json=hidden | {"hidden": True}).raise_for_status()
        honest = Honest(server)
        quiet = measure(honest)
        people = [server.as_person(way.__name__) for way in mischief.WAYS]
        ours, theirs = multiprocessing.Pipe()
        others = multiprocessing.get_context("spawn").Process(
            target=mischief.main, args=[server.url, server.process.pid, people, theirs]
        )
        others.start()
        misused = measure(honest)
        ours.send("stop")
        statuses, all_went_on = ours.recv()
        others.join()
        assert all_went_on
    rows = [[sending, "no", rate, shown(slow), *rest] for sending, rate, slow, *rest in quiet]
    rows += [
        [sending, "yes", rate, f"{shown(slow)}, {slow / before[2]:.1f}x", *rest]
        for (sending, rate, slow, *rest), before in zip(misused, quiet, strict=True)
    ]
    columns = ["clients", "misuse", "pairs a second", "a pair's p95", "slowest corpus"]
    notes = [
        f"{honest.right.count(False)} of {len(honest.right):,} honest answers were wrong.",
        f"The others got these statuses: {dict(sorted(statuses.items()))}.",
    ]
    yield Table("Under misuse", [*columns, "MB: the server, all processes"], rows, notes)
