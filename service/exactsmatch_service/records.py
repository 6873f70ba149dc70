"""What the service says about the things that it stores. The client reads the same types."""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import Field

from exactsmatch.results import CorpusPairScore, CorpusResult, Exact, Interval, TotalsResult
from exactsmatch.tables import Cell, Table

from .problems import Problem

Status = Literal["queued", "running", "done", "failed", "cancelled"]
AnyResult = Annotated[CorpusResult | TotalsResult, Field(union_mode="left_to_right")]


@dataclass(frozen=True)
class Person:
    name: str
    admin: bool


@dataclass
class Token:
    id: str
    person: str
    admin: bool
    created: datetime
    revoked: bool


@dataclass
class NewToken(Token):
    """The only time that the secret is shown."""

    token: str


@dataclass
class Reference:
    """`daily_limit` is how often a person may submit against a hidden reference in a UTC day."""

    name: str
    person: str
    hidden: bool
    daily_limit: int | None
    family: str
    graphs: int
    sha256: str
    created: datetime


@dataclass
class JobProgress:
    done: int
    total: int | None


@dataclass
class Job:
    """`error` says why a job failed, or why a finished one cannot be stored yet."""

    id: str
    status: Status
    reference: str | None
    run: str | None
    created: datetime
    finished: datetime | None
    progress: JobProgress
    error: Problem | None
    result: AnyResult | None = None


@dataclass
class PairPage:
    total: int
    offset: int
    pairs: list[CorpusPairScore]


@dataclass
class Run:
    """Equal scores share a rank. A run that is not proven has none."""

    rank: int | None
    id: str
    run: str
    person: str
    created: datetime
    exact: Exact
    interval: Interval  # of F1, at 95%


@dataclass
class Board:
    signature: str
    runs: list[Run]


@dataclass
class Leaderboard:
    """One board for each signature, since only like scores can be ranked."""

    reference: str
    boards: list[Board]

    def tables(self) -> list[Table]:
        columns = [
            "rank",
            "run",
            "person",
            "F1",
            "low",
            "high",
            "precision",
            "recall",
            "submitted",
            "id",
        ]
        tables = [Table(one.signature, columns, list(map(_row, one.runs))) for one in self.boards]
        return tables or [Table("", columns, [], ["No runs yet."])]


def _row(run: Run) -> list[Cell]:
    scores = (
        run.exact.f1,
        run.interval.low,
        run.interval.high,
        run.exact.precision,
        run.exact.recall,
    )
    return [run.rank or "not proven", run.run, run.person, *scores, f"{run.created:%F %R}", run.id]


@dataclass
class Histogram:
    """How many pairs have an F1 in each of equal steps from 0 to 1, and how many have a gap."""

    counts: list[int]
    missed_by_hill_climbing: int


@dataclass
class PairSource:
    """`request` is a body for /v1/score. Its `pred` is empty if the prediction is missing."""

    index: int
    id: str | None
    request: dict[str, Any]
