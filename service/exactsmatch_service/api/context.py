"""What a route needs from the running server. Plain calls: FastAPI's injection is slower."""

from typing import cast

from fastapi import Request

from ..runtime.state import Lab
from ..schema.records import Person


def lab_of(request: Request) -> Lab:
    return cast(Lab, request.app.state.lab)


def person_of(request: Request) -> Person:
    return cast(Person, request.state.person)
