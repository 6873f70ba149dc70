"""The server's settings. Each is a flag of `exactsmatch serve` and an environment variable."""

from typing import Annotated

from typing_extensions import TypedDict

from exactsmatch.options import option


class Settings(TypedDict, total=False):
    host: Annotated[str, option("127.0.0.1", "The address to listen on.")]
    port: Annotated[int, option(8000, "The port; 0 takes a free one.", ge=0, le=65535)]
    workers: Annotated[int, option(0, "Processes that score corpora; 0 is one a core.", ge=0)]
    max_body_mb: Annotated[int, option(600, "The largest request, in MiB.", ge=1)]
    request_time_limit: Annotated[
        float, option(600.0, "Seconds that a request may take in all.", gt=0)
    ]
