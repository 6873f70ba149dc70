"""A two-worker server on loopback: many clients, a busy pool, and stored references."""

import json
import statistics
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from tests.graphs import hard_pair
from tests.support import Server, as_json, bearer, wait_for

import exactsmatch
from exactsmatch.report.tables import Table

from . import inputs
from .measure import body, connect, megabytes, post, seconds, serving, shown

CLIENTS, REQUESTS, ROUNDS = 64, 20_000, 4


def p95(server: Server, pairs: list[bytes]) -> float:
    send = partial(post, connect(server), "/v1/score")
    return statistics.quantiles([seconds(partial(send, pair), 1) for pair in pairs], n=20)[-1]


def crowd(server: Server, pairs: list[bytes], wanted: list[dict]) -> list[list[str]]:
    def client(places: range) -> int:
        send = partial(post, connect(server), "/v1/score")
        return sum(
            json.loads(send(pairs[n % len(pairs)])) != wanted[n % len(pairs)] for n in places
        )

    wrong, memory, start = 0, [megabytes(server.process.pid)], time.perf_counter()
    for _ in range(ROUNDS):
        shares = [range(first, REQUESTS // ROUNDS, CLIENTS) for first in range(CLIENTS)]
        with ThreadPoolExecutor(CLIENTS) as clients:
            wrong += sum(clients.map(client, shares))
        memory.append(megabytes(server.process.pid))
    rate = REQUESTS / (time.perf_counter() - start)
    return [
        [
            f"{CLIENTS} clients, {REQUESTS:,} pairs",
            f"{rate:,.0f} a second, {wrong} wrong or refused",
        ],
        ["MB before, and after each quarter", ", ".join(map(str, memory))],
    ]


def under_load(server: Server, pairs: list[bytes]) -> list[list[str]]:
    idle = p95(server, pairs)
    sides = "pred", "gold"
    jobs = [
        server.submit(**dict(zip(sides, hard_pair(), strict=True))),
        server.submit(**dict(zip(sides, inputs.repeated("paraphrases", 50_000), strict=True))),
    ]
    busy = p95(server, pairs * 2)
    for job in jobs:
        assert server.job(job)["status"] == "running"
        server.http.delete(f"/v1/jobs/{job}")
    wait_for(lambda: not server.busy_workers())
    return [
        ["one pair's p95, idle", shown(idle)],
        [
            "the same, beside a 50,000-pair job and a hard pair",
            f"{shown(busy)}, {busy / idle:.1f}x",
        ],
    ]


def stored(server: Server) -> list[list[str]]:
    pred, gold = inputs.texts("paraphrases")
    send = partial(post, connect(server), headers=bearer(server.owners_token))
    send("/v1/references", body(name="gold", gold=gold))
    both, named = (
        seconds(partial(send, "/v1/score/corpus", body(pred=pred, **rest)), 9)
        for rest in ({"gold": gold}, {"reference": "gold"})
    )
    return [
        [
            "paraphrases against a reference",
            f"{shown(named)}, {both / named:.2f}x as fast as with both files",
        ]
    ]


def run() -> Iterator[Table]:
    graphs = list(zip(*inputs.graphs("paraphrases"), strict=True))
    pairs = [body(pred=pred, gold=gold) for pred, gold in graphs]
    wanted = [as_json(exactsmatch.score(*pair)) for pair in graphs]
    with serving() as server:
        rows = crowd(server, pairs, wanted) + stored(server) + under_load(server, pairs)
    yield Table("The service", ["measure", "result"], rows)
