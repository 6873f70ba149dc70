"""The server's settings. Each is a flag of `exactsmatch serve` and an environment variable."""

from pathlib import Path
from typing import Annotated

import platformdirs
from typing_extensions import TypedDict

from exactsmatch.options import option


class Storage(TypedDict, total=False):
    data_dir: Annotated[
        Path, option(platformdirs.user_data_path("exactsmatch"), "Where the server's store is.")
    ]


class Settings(Storage, total=False):
    host: Annotated[
        str, option("127.0.0.1", "The address to listen on. Any but loopback requires tokens.")
    ]
    port: Annotated[int, option(8000, "The port; 0 takes a free one.", ge=0, le=65535)]
    workers: Annotated[int, option(0, "Processes that score corpora; 0 is one a core.", ge=0)]
    cluster: Annotated[
        str | None, option(None, "Score corpora on the Dask cluster with this scheduler.")
    ]
    require_tokens: Annotated[
        bool,
        option(False, "Require tokens on loopback too, as behind a proxy or on a shared host."),
    ]
    new_admin_token: Annotated[bool, option(False, "Make another admin token, and show it once.")]
    vectors: Annotated[
        str | None, option(None, "For s2match: a GloVe or word2vec text file, or hf: and a model.")
    ]
    max_body_mb: Annotated[int, option(600, "The largest request, in MiB.", ge=1)]
    max_jobs: Annotated[int, option(500, "The most unfinished jobs.", ge=1)]
    max_jobs_each: Annotated[int, option(100, "The most unfinished jobs of one person.", ge=1)]
    request_time_limit: Annotated[
        float, option(600.0, "Seconds that a request may take in all.", gt=0)
    ]
    job_time_limit: Annotated[float, option(21600.0, "Seconds that a job may run.", gt=0, le=1e6)]
