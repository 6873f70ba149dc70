"""Reads request bodies, as JSON or as uploads, away from the event loop."""

import functools
from collections import Counter
from collections.abc import Callable
from typing import Any

from fastapi import Request
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData

from exactsmatch.corpus.inputs import File
from exactsmatch.errors import InputError, LimitError, blame
from exactsmatch.formats.text import read_text
from exactsmatch.limits import MAX_CORPUS_BYTES
from exactsmatch.options import adapter, complete

from ..bodies import Body, PairBody, checked, parse
from .responses import JSON

MULTIPART = "multipart/form-data"
CORPORA = ("pred", "gold", "bank", "corpus")
FILE_FIELDS = (*CORPORA, "lengths", "result", "pair_scores", "alignments", "ratings")


def is_upload(request: Request) -> bool:
    return request.headers.get("content-type", "").lower().startswith(MULTIPART)


async def read_body(request: Request, declared: type[Body]) -> Body:
    if not is_upload(request):
        return await run_in_threadpool(parse, declared, await request.body())
    most_bytes = request.app.state.lab.settings["max_body_mb"] << 20
    async with request.form(max_part_size=MAX_CORPUS_BYTES) as form:
        return await run_in_threadpool(_from_form, declared, form, most_bytes)


_fields: Callable[[Any], dict[str, Any]] = functools.cache(
    lambda declared: adapter(declared).json_schema()["properties"]
)


def _types(field: dict[str, Any]) -> set[str | None]:
    return {choice.get("type") for choice in field.get("anyOf", [field])} - {"null"}


def _from_form(declared: type[Body], form: FormData, most_bytes: int) -> Body:
    """A field that takes a list, or a corpus of several files, is repeated.

    Named inputs get the names of their files.
    """
    fields: dict[str, Any] = {}
    properties = _fields(declared)
    repeats = Counter(name for name, _ in form.multi_items())
    size = 0
    for name, part in form.multi_items():
        types = _types(properties.get(name, {}))
        with blame(name):
            value = part if isinstance(part, str) else read_text(part.file.read())
        size += len(value)
        if size > most_bytes:  # a compressed file is far smaller than what it becomes
            raise LimitError(f"a request may have {most_bytes >> 20} MiB, once it is unpacked")
        key = getattr(part, "filename", None) or name
        if types == {"array"}:
            fields.setdefault(name, []).append(value)
        elif name in CORPORA and repeats[name] > 1 and declared is not PairBody:
            fields.setdefault(name, []).append(File(file=key, text=value))
        elif types == {"object"}:
            named = fields.setdefault(name, {})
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
