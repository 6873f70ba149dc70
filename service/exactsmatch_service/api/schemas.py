"""Describes request bodies for /docs. FastAPI cannot, since it never reads them."""

from typing import Any

from exactsmatch.options import adapter

from ..handlers.context import JSON
from ..handlers.uploads import CORPORA, MULTIPART, types_of

FILE_FIELDS = (*CORPORA, "lengths", "result", "pair_scores", "alignments", "ratings")


def _as_part(name: str, field: dict[str, Any]) -> dict[str, Any]:
    upload = {"type": "string", "format": "binary"}
    if name in FILE_FIELDS:
        return upload
    if types_of(field) == {"object"}:
        return {"type": "array", "items": upload}
    # Swagger UI fills a field with its default, or else makes a value up, unless there is this.
    return field | {"example": ""}


def documented(declared: type, examples: dict[str, dict[str, Any]]) -> dict[str, Any]:
    """The OpenAPI description of a body, as JSON and as an upload."""
    schema = adapter(declared).json_schema()
    schema["properties"].pop("vectors", None)
    parts = {name: _as_part(name, field) for name, field in schema["properties"].items()}
    listed = {title: {"summary": title, "value": value} for title, value in examples.items()}
    content = {
        JSON: {"schema": schema, "examples": listed},
        MULTIPART: {"schema": schema | {"properties": parts}},
    }
    return {"requestBody": {"required": True, "content": content}}
