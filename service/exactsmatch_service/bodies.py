"""What requests hold: the library's options, and the inputs beside them."""

from typing import Annotated, Any, Required, TypeVar, cast

from pydantic import ConfigDict, Field, ValidationError, with_config
from typing_extensions import TypedDict

from exactsmatch.errors import InputError
from exactsmatch.options import GoldFormat, Options, adapter, explain, option

Body = TypeVar("Body")
Name = Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_.-]*$", max_length=80)]
Title = Annotated[str, Field(pattern=r"^[^\x00-\x1f\x7f]+$", max_length=120)]
TripleList = list[list[str | int | float | None]]
Graph = Annotated[
    str | TripleList | dict[str, Any],
    Field(description="Text, a list of [source, role, target] triples, or a graph in JSON."),
]
# Any item is let in, so that one which is no graph costs only its own pair.
Graphs = Annotated[
    str | list[Any] | dict[str, Any],
    Field(
        description="A file's text; graphs by id; or a list of graphs, of a table's rows, or of "
        'files as {"file": name, "text": content}.'
    ),
]
Lengths = Annotated[
    str | dict[str, int] | int | None,
    Field(
        default=None,
        description="Chinese AMR sentence lengths: a file's text, {sid: length}, or one number.",
    ),
]


class PairBody(Options, total=False):
    pred: Required[Graph]
    gold: Required[Graph]
    lengths: Lengths


class GoldFields(TypedDict, total=False):
    gold: Annotated[Graphs | None, option(None, "The gold graphs, in any form that pred takes.")]
    reference: Annotated[Name | None, option(None, "A stored gold corpus, in place of gold.")]
    lengths: Lengths


class Paired(GoldFields, total=False):
    pred: Required[Graphs]


class CorpusBody(Options, Paired):
    pass


class JobBody(CorpusBody, total=False):
    run: Annotated[
        Title | None, option(None, "A name, which puts the result on the reference's leaderboard.")
    ]


class ReferenceSettings(GoldFormat, total=False):
    hidden: Annotated[bool, option(False, "Give nobody more than corpus totals.")]
    daily_limit: Annotated[
        int, option(5, "If hidden, the submissions that a person gets a day.", ge=1, le=10**9)
    ]


class ReferenceBody(ReferenceSettings, total=False):
    name: Required[Name]
    gold: Required[Graphs]
    lengths: Lengths


@with_config(ConfigDict(extra="forbid"))
class TokenBody(TypedDict, total=False):
    person: Required[Title]
    admin: Annotated[bool, option(False, "May manage tokens, and delete any reference.")]


def parse(declared: type[Body], content: bytes) -> Body:
    try:
        return checked(adapter(declared).validate_json(content.removeprefix(b"\xef\xbb\xbf")))  # type: ignore[no-any-return]
    except ValidationError as error:
        raise explain(error) from None


def checked(body: Body) -> Body:
    """Every request passes here, since vectors name a file or a download."""
    if cast(dict[str, Any], body).get("vectors") is not None:
        raise InputError("vectors: the server's operator chooses them, never a request")
    return body


def arguments(body: object, vectors: str | None) -> dict[str, Any]:
    """A body's fields for the library function that has their names, with the server's vectors."""
    fields = cast(dict[str, Any], body)
    given = {key: value for key, value in fields.items() if key not in ("reference", "run")}
    return given | {"vectors": vectors} if "vectors" in given else given
