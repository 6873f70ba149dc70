"""What a route needs from the running server. Plain calls: FastAPI's injection is slower."""

from typing import cast

from fastapi import Request

from ..lab import Lab
from ..records import Person
from .dispatch import Dispatcher


def lab_of(request: Request) -> Lab:
    return cast(Lab, request.app.state.lab)


def dispatcher_of(request: Request) -> Dispatcher:
    return cast(Dispatcher, request.app.state.dispatcher)


def person_of(request: Request) -> Person:
    return cast(Person, request.state.person)
