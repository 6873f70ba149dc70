"""What the service says about the things that it stores. The client reads the same types."""

import secrets
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from typing import Annotated, Any, Literal

from pydantic import Field

from exactsmatch.report.tables import Cell, Table
from exactsmatch.scoring.notebook import ShownAsTable
from exactsmatch.scoring.results import (
    CorpusPairScore,
    CorpusResult,
    Exact,
    Interval,
    Significance,
    TotalsResult,
)

from .problems import Problem, ServiceError

PairOrder = Literal["index", "-index", "f1", "-f1", "gap", "-gap"]
FileNames = dict[str, list[str]]  # by field, such as `pred`
Status = Literal["queued", "running", "done", "failed", "cancelled"]


def now() -> datetime:
    """The present moment as the store keeps it: in UTC, to the second."""
    return datetime.now(UTC).replace(microsecond=0)


@dataclass
class Rounding:
    """The steps that a metric's `macro` and `exact_match`, and its intervals, are rounded to."""

    means: float
    intervals: float


@dataclass(kw_only=True)
class HiddenResult(TotalsResult):
    """A score against a hidden reference. One pair can move a rounded figure by about a step.

    `means` has each metric's mean F1 over groups such as languages, where the framework takes one.
    """

    rounding: dict[str, Rounding]
    means: dict[str, float] | None = None

    def remarks(self) -> list[str]:
        means = max(steps.means for steps in self.rounding.values())
        remark = f"The reference is hidden, so macro F1 is rounded, in steps of up to {means:g}."
        over_groups = ", ".join(f"{name} {f1:.4f}" for name, f1 in (self.means or {}).items())
        averaged = [f"Mean F1 over the reference's groups: {over_groups}."] if over_groups else []
        return [*averaged, *super().remarks(), remark]


AnyResult = Annotated[CorpusResult | HiddenResult | TotalsResult, Field(union_mode="left_to_right")]


@dataclass(frozen=True)
class Person:
    """The holder of a token."""

    name: str
    admin: bool

    def require_token(self) -> None:
        """Refuse a guest."""
        if self == GUEST:
            raise ServiceError(
                401, "what the server stores needs a token: 'Authorization: Bearer TOKEN'"
            )


# On a loopback server: whoever has no token, and the account that started it.
GUEST = Person("", admin=False)
OWNER = Person("local", admin=True)


@dataclass(frozen=True)
class Caller:
    """Who sent a request, and when it had come in whole. `id` is for what it creates."""

    person: Person
    received: datetime = field(default_factory=now)
    id: str = field(default_factory=partial(secrets.token_hex, 12))


@dataclass
class Account:
    """Who the server takes the caller for, and their limits. A guest has no `person`."""

    person: str | None
    admin: bool
    stored_bytes: int
    max_stored_bytes: int
    max_time_limit: float
    max_body_bytes: int


@dataclass
class Token:
    """`last_used` is known only since the server's start."""

    id: str
    person: str
    admin: bool
    created: datetime
    revoked: bool
    last_used: datetime | None = field(default=None, kw_only=True)


@dataclass
class NewToken(Token):
    """The only time that the secret is shown."""

    token: str


@dataclass
class Reference:
    """`options`, if there are any, hold for every score against it.

    `daily_limit` is how often a person may submit against a hidden reference in a UTC day.
    `submissions_left` are the caller's own, until `submissions_reset`.
    """

    name: str
    person: str
    hidden: bool
    daily_limit: int | None
    family: str
    graphs: int
    sha256: str
    created: datetime
    options: dict[str, Any] | None = None
    deadline: datetime | None = None
    best_only: bool = False
    submissions_left: int | None = None
    submissions_reset: datetime | None = None

    def is_run_by(self, person: Person) -> bool:
        """Whether this person may manage the task."""
        return person.admin or person.name == self.person


@dataclass
class Submission:
    """It stays listed when its job is deleted. It is `unscored` if it failed or was stopped."""

    id: str
    person: str
    run: str | None
    created: datetime
    status: Literal["waiting", "scored", "unscored"]
    scores: dict[str, Exact]


@dataclass
class JobProgress:
    """The pairs that are scored, and how many there are, once that is known."""

    done: int
    total: int | None


@dataclass
class Job:
    """`error` says why a job failed, or what it is waiting for. It is deleted when it `expires`.

    `files` has the names that its files were uploaded with, and `scores` is filled once it is done.
    """

    id: str
    status: Status
    reference: str | None
    run: str | None
    created: datetime
    finished: datetime | None
    progress: JobProgress
    error: Problem | None
    person: str | None = None
    expires: datetime | None = None
    hidden: bool = False  # whether its reference is
    files: FileNames = field(default_factory=dict)
    scores: dict[str, Exact] = field(default_factory=dict)
    result: AnyResult | None = None


@dataclass
class PairPage:
    """Some of a job's pairs, from `offset` on, and how many there are in all."""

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
    mean: float | None = None  # where its board is `ranked_by` one

    @property
    def figure(self) -> float:
        """What it is ranked by."""
        return self.exact.f1 if self.mean is None else self.mean


@dataclass
class Board:
    """`settings` are the signature's keys and values.

    `ranked_by` names the runs' `mean`, where that is the published figure, and not their F1.
    """

    signature: str
    runs: list[Run]
    settings: dict[str, str] = field(default_factory=dict)
    ranked_by: str | None = None


@dataclass
class Leaderboard(ShownAsTable):
    """One board for each signature, since only like scores can be ranked."""

    reference: str
    boards: list[Board]
    main_metric: str | None = None  # of the reference's framework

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
        tables = [
            Table(
                one.signature,
                [*columns[:3], *filter(None, [one.ranked_by]), *columns[3:]],
                [_row(run, with_mean=bool(one.ranked_by)) for run in one.runs],
                title_column="signature",
                name="runs",
            )
            for one in self._main_boards_first()
        ]
        return tables or [Table("", columns, [], ["No runs yet."], name="runs")]

    def _main_boards_first(self) -> list[Board]:
        return sorted(
            self.boards, key=lambda board: board.settings.get("metric") != self.main_metric
        )


def _row(run: Run, with_mean: bool) -> list[Cell]:
    scores = (
        *([run.figure] if with_mean else []),
        run.exact.f1,
        run.interval.low,
        run.interval.high,
        run.exact.precision,
        run.exact.recall,
    )
    return [run.rank or "not proven", run.run, run.person, *scores, f"{run.created:%F %R}", run.id]


@dataclass
class RunComparison(Significance):
    """Against a hidden reference, the interval and the p-values are `rounded` outwards."""

    resamples: int
    seed: int
    rounded: bool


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
