"""Named runs against a reference, ranked."""

import json
import sqlite3
from itertools import groupby
from typing import NamedTuple

from exactsmatch.scoring.signatures import Signature
from exactsmatch.validation import complete

from ..schema.problems import ServiceError
from ..schema.records import Board, Leaderboard, Run
from .database import Database

_RUNS = (
    "SELECT id, run, person, created, signature, exact, interval FROM runs "
    "JOIN jobs ON number = job WHERE runs.reference = ?"
)


class BoardEntry(NamedTuple):
    """A run's row for one metric. `exact` and `interval` are JSON."""

    metric: str
    signature: str
    exact: bytes
    interval: bytes


def find(database: Database, reference: str, metric: str, run_id: str) -> tuple[str, Run]:
    """A run, after the signature of its board."""
    for row in database.rows(f"{_RUNS} AND metric = ? AND id = ?", reference, metric, run_id):
        return row["signature"], _run(row)
    raise ServiceError(404, "this leaderboard has no such run under this metric")


def ranked(database: Database, reference: str, metric: str | None, best_only: bool) -> Leaderboard:
    """A reference's boards, or just those of one metric."""
    rows = database.rows(
        f"{_RUNS} AND metric = coalesce(?, metric) ORDER BY signature, number", reference, metric
    )
    boards = []
    for signature, group in groupby(rows, lambda row: row["signature"]):
        runs = sorted(map(_run, group), key=lambda run: (not run.exact.optimal, -run.exact.f1))
        if best_only:
            runs = _first_of_each_person(runs)
        ranks: dict[float, int] = {}
        for place, run in enumerate(runs, 1):
            if run.exact.optimal:
                run.rank = ranks.setdefault(run.exact.f1, place)
        boards.append(Board(signature=signature, runs=runs, settings=Signature.parse(signature)))
    return Leaderboard(reference, boards)


def _first_of_each_person(runs: list[Run]) -> list[Run]:
    first: dict[str, Run] = {}
    for run in runs:
        first.setdefault(run.person, run)
    return list(first.values())


def _run(row: sqlite3.Row) -> Run:
    figures = {key: json.loads(row[key]) for key in ("exact", "interval")}
    return complete(Run, dict(row) | figures | {"rank": None})
