"""Describes request bodies for /docs. FastAPI cannot, since it never reads them."""

from typing import Any

from exactsmatch.report.rendering import to_json
from exactsmatch.validation import adapter

from ..handlers.context import JSON
from ..handlers.uploads import CORPORA, MULTIPART, types_of
from ..schema.settings import OPERATOR_FILES

FILE_FIELDS = (*CORPORA, "lengths", "result", "pair_scores", "alignments", "ratings", "nbest")


def _as_part(name: str, field: dict[str, Any]) -> dict[str, Any]:
    upload = {"type": "string", "format": "binary"}
    if name in FILE_FIELDS:
        return upload
    if types_of(field) == {"object"}:
        return _left_empty({"type": "array", "items": upload})
    return _left_empty(field)


def _left_empty(field: dict[str, Any]) -> dict[str, Any]:
    """Swagger UI fills a field with its default or its example, or else it makes a value up."""
    part = {key: value for key, value in field.items() if key != "default"}
    if field.get("default") is not None:
        default = to_json(field["default"]).decode()
        part["description"] = f"{field.get('description', '')} If it is left empty: {default}."
    return part | {"example": [] if types_of(field) == {"array"} else ""}


def documented(declared: type, examples: dict[str, dict[str, object]]) -> dict[str, object]:
    """The OpenAPI description of a body, as JSON and as an upload."""
    schema = adapter(declared).json_schema()
    for name in OPERATOR_FILES:
        schema["properties"].pop(name, None)
    parts = {name: _as_part(name, field) for name, field in schema["properties"].items()}
    repeated = {
        name: {"explode": True} for name, part in parts.items() if types_of(part) == {"array"}
    }
    listed = {title: {"summary": title, "value": value} for title, value in examples.items()}
    content = {
        JSON: {"schema": schema, "examples": listed},
        MULTIPART: {"schema": schema | {"properties": parts}, "encoding": repeated},
    }
    return {"requestBody": {"required": True, "content": content}}
