"""Reads request bodies, as JSON or as uploads, away from the event loop."""

import functools
from collections.abc import Callable
from typing import Any

from fastapi import Request
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData

from exactsmatch.errors import InputError, blame
from exactsmatch.formats.text import read_text
from exactsmatch.limits import MAX_CORPUS_BYTES
from exactsmatch.options import adapter, complete

from ..bodies import Body, checked, parse
from .responses import JSON

MULTIPART = "multipart/form-data"
FILE_FIELDS = (
    "pred",
    "gold",
    "lengths",
    "result",
    "pair_scores",
    "alignments",
    "ratings",
    "bank",
    "corpus",
)


def is_upload(request: Request) -> bool:
    return request.headers.get("content-type", "").lower().startswith(MULTIPART)


async def read_body(request: Request, declared: type[Body]) -> Body:
    if not is_upload(request):
        return await run_in_threadpool(parse, declared, await request.body())
    async with request.form(max_part_size=MAX_CORPUS_BYTES) as form:
        return await run_in_threadpool(_from_form, declared, form)


_fields: Callable[[Any], dict[str, Any]] = functools.cache(
    lambda declared: adapter(declared).json_schema()["properties"]
)


def _types(field: dict[str, Any]) -> set[str | None]:
    return {choice.get("type") for choice in field.get("anyOf", [field])} - {"null"}


def _from_form(declared: type[Body], form: FormData) -> Body:
    """A field that takes a list is repeated. Named inputs get the names of their files."""
    fields: dict[str, Any] = {}
    properties = _fields(declared)
    for name, part in form.multi_items():
        types = _types(properties.get(name, {}))
        with blame(name):
            value = part if isinstance(part, str) else read_text(part.file.read())
        if types == {"array"}:
            fields.setdefault(name, []).append(value)
        elif types == {"object"}:
            named = fields.setdefault(name, {})
            key = getattr(part, "filename", None) or name
            named[f"{key} ({len(named) + 1})" if key in named else key] = value
        elif name in fields:
            raise InputError(f"{name} is given twice")
        elif value or name in ("pred", "gold"):  # a form sends its empty fields too
            fields[name] = (
                int(value)
                if name == "lengths" and value[:9] == value and value.isdecimal()
                else value
            )
    return checked(complete(declared, fields))


def _as_part(name: str, field: dict[str, Any]) -> dict[str, Any]:
    upload = {"type": "string", "format": "binary"}
    if name in FILE_FIELDS:
        return upload
    return {"type": "array", "items": upload} if _types(field) == {"object"} else field


def documented(declared: type, examples: dict[str, dict[str, Any]]) -> dict[str, Any]:
    """The OpenAPI description of a body that `read_body` reads."""
    schema = adapter(declared).json_schema()
    schema["properties"].pop("vectors", None)
    parts = {name: _as_part(name, field) for name, field in schema["properties"].items()}
    listed = {title: {"summary": title, "value": value} for title, value in examples.items()}
    content = {
        JSON: {"schema": schema, "examples": listed},
        MULTIPART: {"schema": schema | {"properties": parts}},
    }
    return {"requestBody": {"required": True, "content": content}}
