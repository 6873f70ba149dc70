"""What passes between the server and a coordinator, besides bytes of bodies and the last reply."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from exactsmatch.parallel.processes import Reply

from ..handlers.context import Context
from ..schema.records import Caller
from ..schema.settings import Settings
from .parcels import Parcel

Handler = Callable[[Context], object]


class Setup(NamedTuple):
    """`window` is the number of batches that a coordinator may have with the server at once.

    `scratch` is a folder for its large parcels, or None if the workers are on other machines.
    """

    settings: Settings
    window: int
    cache_bytes: int
    scratch: Path | None


class Start(NamedTuple):
    """Tells a coordinator that the body is complete, and what to do with it."""

    handler: Handler
    caller: Caller
    content_type: str


class Batch(NamedTuple):
    """A call for the shared workers. The server passes it on without unpickling it."""

    ticket: int
    call: Parcel


class BatchDone(NamedTuple):
    """How the batch with this ticket ended."""

    ticket: int
    reply: Reply
