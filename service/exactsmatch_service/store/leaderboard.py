"""Named runs against a reference, ranked."""

import json
import sqlite3
from itertools import groupby
from typing import NamedTuple

from exactsmatch.frameworks import FRAMEWORKS
from exactsmatch.scoring.signatures import Signature
from exactsmatch.validation import complete

from ..schema.problems import ServiceError
from ..schema.records import Board, Leaderboard, Reference, Run
from .database import Database

_RUNS = (
    "SELECT id, run, person, created, signature, exact, interval, mean FROM runs "
    "JOIN jobs ON number = job WHERE runs.reference = ?"
)


class BoardEntry(NamedTuple):
    """A run's row for one metric. `exact` and `interval` are JSON."""

    metric: str
    signature: str
    exact: bytes
    interval: bytes
    mean: float | None


def find(database: Database, reference: str, metric: str, run_id: str) -> tuple[str, Run]:
    """A run, after the signature of its board."""
    for row in database.rows(f"{_RUNS} AND metric = ? AND id = ?", reference, metric, run_id):
        return row["signature"], _run(row)
    raise ServiceError(404, "this leaderboard has no such run under this metric")


def ranked(
    database: Database, reference: Reference, metric: str | None, best_only: bool
) -> Leaderboard:
    """A reference's boards, or just those of one metric."""
    rows = database.rows(
        f"{_RUNS} AND metric = coalesce(?, metric) ORDER BY signature, number",
        reference.name,
        metric,
    )
    framework = FRAMEWORKS[reference.family]
    boards = []
    for signature, group in groupby(rows, lambda row: row["signature"]):
        runs = sorted(map(_run, group), key=lambda run: (not run.exact.optimal, -run.figure))
        if best_only:
            runs = _first_of_each_person(runs)
        ranks: dict[float, int] = {}
        for place, run in enumerate(runs, 1):
            if run.exact.optimal:
                run.rank = ranks.setdefault(run.figure, place)
        board = Board(signature=signature, runs=runs, settings=Signature.parse(signature))
        if any(run.mean is not None for run in runs):
            over = framework.averaged_over
            board.ranked_by = f"mean F1 over {over}" if over else "macro F1"
        boards.append(board)
    return Leaderboard(reference.name, boards, framework.main_metric)


def _first_of_each_person(runs: list[Run]) -> list[Run]:
    first: dict[str, Run] = {}
    for run in runs:
        first.setdefault(run.person, run)
    return list(first.values())


def _run(row: sqlite3.Row) -> Run:
    figures = {key: json.loads(row[key]) for key in ("exact", "interval")}
    return complete(Run, dict(row) | figures | {"rank": None})
