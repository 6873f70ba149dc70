"""Named runs against a reference, ranked."""

import json
from concurrent.futures import Executor
from functools import partial
from itertools import groupby

from exactsmatch import signatures
from exactsmatch.analysis import resampling
from exactsmatch.errors import InputError
from exactsmatch.options import complete
from exactsmatch.results import CorpusResult, Significance, counts_of
from exactsmatch.running import Runner
from exactsmatch.tables import to_json

from ..problems import ServiceError
from ..records import Board, Leaderboard, Run
from .database import Database

# Fixed, so that asking again tells nothing new about a hidden reference.
INTERVAL_RESAMPLES, TEST_RESAMPLES, SEED = 1000, 10_000, 0


def entries(result: CorpusResult) -> list[tuple[str, str, bytes, bytes, bytes]]:
    """A run's row for each metric. The pairs' counts are kept for tests, and never shown."""
    counts = list(map(counts_of, result.scores.values()))
    drawn = resampling.intervals(counts, INTERVAL_RESAMPLES, SEED)
    return [
        (
            metric,
            signatures.for_ranking(score.signature),
            to_json(score.exact),
            to_json(around.f1),
            to_json(listed),
        )
        for (metric, score), around, listed in zip(
            result.scores.items(), drawn, counts, strict=True
        )
    ]


def significance(
    database: Database, reference: str, metric: str, baseline: str, system: str, lane: Executor
) -> Significance:
    query = (
        "SELECT signature, counts FROM runs JOIN jobs ON number = job "
        "WHERE runs.reference = ? AND metric = ? AND id = ?"
    )
    runs = [
        row for run in (baseline, system) for row in database.rows(query, reference, metric, run)
    ]
    if len(runs) < 2:
        raise ServiceError(404, "this leaderboard has no such run under this metric")
    if runs[0]["signature"] != runs[1]["signature"]:
        raise InputError("the runs have different signatures, so their scores cannot be compared")
    counts = [json.loads(run["counts"]) for run in runs]
    return Runner(lane).call(
        partial(resampling.paired_tests, counts[0], counts[1], TEST_RESAMPLES, SEED)
    )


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
