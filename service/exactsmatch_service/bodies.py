"""What requests hold: the library's options, and the inputs beside them."""

from typing import Annotated, Any, Required, TypeVar, cast

from pydantic import Field, ValidationError

from exactsmatch.options import Options, adapter, explain

Body = TypeVar("Body")
TripleList = list[list[str | int | float | None]]
Graph = Annotated[
    str | TripleList, Field(description="Text, or a list of [source, role, target] triples.")
]
Graphs = Annotated[
    str | list[str | TripleList], Field(description="A file's text, or a list of graphs.")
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


class CorpusBody(Options, total=False):
    pred: Required[Graphs]
    gold: Required[Graphs]
    lengths: Lengths


def parse(declared: type[Body], content: bytes) -> Body:
    try:
        return cast(Body, adapter(declared).validate_json(content.removeprefix(b"\xef\xbb\xbf")))
    except ValidationError as error:
        raise explain(error) from None


def arguments(body: object) -> dict[str, Any]:
    """A body's fields, to be passed to the library function that has their names."""
    return dict(cast(dict[str, Any], body))
