"""Named runs against a reference, ranked."""

import json
from itertools import groupby

from exactsmatch.options import complete
from exactsmatch.results import CorpusResult
from exactsmatch.tables import to_json

from ..records import Board, Leaderboard, Run
from .database import Database


def entries(result: CorpusResult) -> list[tuple[str, str, bytes, bytes, bytes]]:
    """A run's row for each metric. The pairs' counts are kept for tests, and never shown."""
    rows = []
    for metric, score in result.scores.items():
        counts = [(p.exact.matched, p.exact.pred_total, p.exact.gold_total) for p in score.pairs]
        rows.append((metric, score.signature, to_json(score.exact), b"null", to_json(counts)))
    return rows


def ranked(database: Database, reference: str, metric: str | None) -> Leaderboard:
    rows = database.rows(
        "SELECT id, run, person, created, signature, exact, interval FROM runs "
        "JOIN jobs ON number = job WHERE runs.reference = ? AND metric = coalesce(?, metric) "
        "ORDER BY signature, number",
        *(reference, metric),
    )
    boards = []
    for signature, group in groupby(rows, lambda row: row["signature"]):
        runs = [
            complete(
                Run,
                {**row, "rank": None}
                | {key: json.loads(row[key]) for key in ("exact", "interval")},
            )
            for row in group
        ]
        runs.sort(key=lambda run: (not run.exact.optimal, -run.exact.f1))
        ranks: dict[float, int] = {}
        for place, run in enumerate(runs, 1):
            if run.exact.optimal:
                run.rank = ranks.setdefault(run.exact.f1, place)
        boards.append(Board(signature, runs))
    return Leaderboard(reference, boards)
