"""What requests hold: the library's options, and the inputs beside them."""

import unicodedata
from datetime import UTC, datetime
from typing import Annotated, Any, Required, TypedDict, cast

import pydantic_core
from pydantic import AwareDatetime, Field

from exactsmatch.errors import InputError
from exactsmatch.metrics import MetricParameters
from exactsmatch.options import (
    CorpusOptions,
    FineGrainedSwitch,
    GoldFormatOptions,
    Options,
    RepairSwitch,
    TimeLimit,
    TripleOptions,
)
from exactsmatch.validation import Option, complete, no_other_fields

from .settings import OPERATOR_FILES, Settings

Name = Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_.-]*$", max_length=80)]
Title = Annotated[str, Field(pattern=r"^[^\x00-\x1f\x7f]+$", max_length=120)]
TriplesField = list[list[str | int | float | None]]
GraphField = Annotated[
    str | TriplesField | dict[str, Any],
    Field(description="Text, a list of [source, role, target] triples, or a graph in JSON."),
]
# Any item is let in, so that one which is no graph costs only its own pair.
CorpusField = Annotated[
    str | list[Any] | dict[str, Any],
    Field(
        description="A file's text; graphs by id; or a list of graphs, of a table's rows, or of "
        'files as {"file": name, "text": content}.'
    ),
]
LengthsField = Annotated[
    str | dict[str, int] | int | None,
    Field(
        default=None,
        description="Chinese AMR sentence lengths: a file's text, {sid: length}, or one number.",
    ),
]


class PairBody(Options, total=False):
    """One pair to score."""

    pred: Required[GraphField]
    gold: Required[GraphField]
    lengths: LengthsField


class GoldFields(TypedDict, total=False):
    """Gold graphs, given in the request or by the name of a reference."""

    gold: Annotated[
        CorpusField | None, Option(None, "The gold graphs, in any form that pred takes.")
    ]
    reference: Annotated[Name | None, Option(None, "A stored gold corpus, in place of gold.")]
    lengths: LengthsField


class Paired(GoldFields, total=False):
    """Predictions and their gold graphs."""

    pred: Required[CorpusField]


class CorpusBody(CorpusOptions, Paired):
    """A corpus to score."""


class JobBody(CorpusBody, total=False):
    """A corpus to score in the background."""

    run: Annotated[
        Title | None, Option(None, "A name, which puts the result on the reference's leaderboard.")
    ]


class TaskOptions(TripleOptions, MetricParameters, total=False):
    """If a reference is given any of these, or is hidden, all of them hold for every score."""

    repair: RepairSwitch
    fine_grained: FineGrainedSwitch
    time_limit: TimeLimit


@no_other_fields
class ReferenceChanges(TypedDict, total=False):
    """What an organiser can change later."""

    daily_limit: Annotated[
        int, Option(5, "If hidden, the submissions that a person gets a day.", ge=1, le=10**9)
    ]
    deadline: Annotated[
        AwareDatetime | None,
        Option(
            None,
            "The last moment to submit, with its zone, as in 2030-05-31T23:59-12:00.",
            # A bare number such as 20300531 is read as a moment of 1970, and must not pass.
            gt=datetime(2000, 1, 1, tzinfo=UTC),
            lt=datetime(9999, 1, 1, tzinfo=UTC),
        ),
    ]
    best_only: Annotated[bool, Option(False, "Rank only each person's best run.")]


class ReferenceSettings(GoldFormatOptions, ReferenceChanges, TaskOptions, total=False):
    """How a reference is read, and the rules of its task."""

    hidden: Annotated[bool, Option(False, "Give nobody more than corpus totals.")]


class ReferenceBody(ReferenceSettings, total=False):
    """A gold corpus to store."""

    name: Required[Name]
    gold: Required[CorpusField]
    lengths: LengthsField


@no_other_fields
class TokenBody(TypedDict, total=False):
    """Who is to get a token."""

    person: Required[Title]
    admin: Annotated[bool, Option(False, "May manage tokens, and anyone's jobs and references.")]


def fields_in_json(content: bytes) -> dict[str, object]:
    """The fields of a JSON body, not yet checked."""
    try:
        fields = pydantic_core.from_json(content.removeprefix(b"\xef\xbb\xbf"))
    except ValueError as error:
        raise InputError(f"Invalid JSON: {error}") from None
    if not isinstance(fields, dict):
        raise InputError("the body must be a JSON object")
    return fields


def checked[Body](declared: type[Body], fields: dict[str, object]) -> Body:
    """The fields as a body of the declared type. No request may name a file on the server."""
    for name in OPERATOR_FILES:
        if fields.get(name) is not None:
            raise InputError(f"{name}: the server's operator chooses them, never a request")
    return complete(declared, fields)


def check_visible(field: str, name: str | None) -> None:
    """Refuse a blank name. `Title` cannot, since a job that was stored with one must still open."""
    if name and all(unicodedata.category(one)[0] in "ZC" for one in name):
        raise InputError(f"{field}: a name cannot be blank")


def arguments(body: object, settings: Settings) -> dict[str, Any]:
    """A body's fields for the library function that has their names, within the server's rules."""
    fields = cast(dict[str, Any], body)
    given = {key: value for key, value in fields.items() if key not in ("reference", "run")}
    given |= {name: settings.get(name) for name in OPERATOR_FILES if name in given}
    if "time_limit" in given:
        given["time_limit"] = min(given["time_limit"], settings["max_time_limit"])
    return given
