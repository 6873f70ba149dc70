"""What a route needs from the running server. Plain calls: FastAPI's injection is slower."""

from typing import cast

from fastapi import Request

from ..runtime.state import ServerState
from ..schema.records import Person


def state_of(request: Request) -> ServerState:
    """The running server."""
    return cast(ServerState, request.app.state.server)


def person_of(request: Request) -> Person:
    """Who the guard found the sender to be."""
    return cast(Person, request.state.person)
