"""The server's settings. Each is a flag of `exactsmatch serve` and an environment variable."""

from pathlib import Path
from typing import Annotated, TypedDict

import platformdirs

from exactsmatch.frameworks.framework import GrammarFiles
from exactsmatch.metrics import MetricFiles
from exactsmatch.validation import Option


class Storage(TypedDict, total=False):
    """Where a server keeps its data."""

    data_dir: Annotated[
        Path, Option(platformdirs.user_data_path("exactsmatch"), "Where the server's store is.")
    ]


class Address(TypedDict, total=False):
    """Where a server listens."""

    host: Annotated[
        str, Option("127.0.0.1", "The address to listen on. Any but loopback requires tokens.")
    ]
    port: Annotated[int, Option(8000, "The port; 0 takes a free one.", ge=0, le=65535)]


class OperatorFiles(MetricFiles, GrammarFiles, total=False):
    """The options that name a file on the server, which no request may set."""


OPERATOR_FILES = tuple(OperatorFiles.__annotations__)


class Settings(Storage, Address, OperatorFiles, total=False):
    """All that `exactsmatch serve` takes."""

    workers: Annotated[int, Option(0, "Processes that score corpora; 0 is one a core.", ge=0)]
    cluster: Annotated[
        str | None, Option(None, "Score corpora on the Dask cluster with this scheduler.")
    ]
    require_tokens: Annotated[
        bool,
        Option(False, "Require a token even to score, as on any address but loopback."),
    ]
    new_admin_token: Annotated[bool, Option(False, "Make another admin token, and show it once.")]
    max_body_mb: Annotated[int, Option(600, "The largest request, in MiB.", ge=1)]
    max_result_mb: Annotated[int, Option(1024, "The largest result, in MiB.", ge=1)]
    max_stored_mb_each: Annotated[
        int, Option(10_240, "What one person may store, in MiB before compression.", ge=1)
    ]
    keep_days: Annotated[
        float,
        Option(90.0, "Days to keep a job that is on no leaderboard; 0 is for ever.", ge=0, le=1e5),
    ]
    worker_memory_mb: Annotated[
        int | None,
        Option(None, "A worker's memory, in MiB. By default, a third of the machine's.", ge=256),
    ]
    max_jobs: Annotated[int, Option(500, "The most unfinished jobs.", ge=1)]
    max_jobs_each: Annotated[int, Option(100, "The most unfinished jobs of one person.", ge=1)]
    max_time_limit: Annotated[
        float, Option(600.0, "Seconds for one pair. A higher time_limit is lowered to this.", gt=0)
    ]
    stall_time_limit: Annotated[
        float, Option(30.0, "Seconds that an upload or a download may stand still.", gt=0, le=1e6)
    ]
    request_time_limit: Annotated[
        float, Option(600.0, "Seconds for a request's upload, and again for its work.", gt=0)
    ]
    job_time_limit: Annotated[float, Option(21600.0, "Seconds that a job may run.", gt=0, le=1e6)]
