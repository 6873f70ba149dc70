"""Turns a multipart upload into the fields that a JSON body would have."""

import functools
import io
import sys
from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

from python_multipart import multipart
from python_multipart.exceptions import FormParserError

from exactsmatch.corpus.inputs import File, folder_files
from exactsmatch.errors import InputError, LimitError, blame, clipped, quote
from exactsmatch.formats import FORMATS
from exactsmatch.formats.text import read_text
from exactsmatch.validation import adapter

from ..schema.bodies import PairBody
from ..schema.problems import ServiceError
from ..schema.records import FileNames

MULTIPART = "multipart/form-data"
CORPORA = ("pred", "gold", "bank", "corpus", "graphs", "others", "queries", "golds")
MOST_FILES_NAMED, LONGEST_FILE_NAME = 20, 200
# The request as a whole has a limit, and so has the memory of the process that reads it.
_NO_LIMITS: dict[str, Any] = dict.fromkeys(
    ["MAX_MEMORY_FILE_SIZE", "MAX_FIELD_SIZE", "MAX_FIELDS"], sys.maxsize
)


class _Part(NamedTuple):
    name: str
    file_name: str | None
    content: bytes


class _Folder(NamedTuple):
    name: str
    contents: dict[str, bytes]  # by the path inside it


def is_upload(content_type: str) -> bool:
    """Whether a body of this type is a multipart upload."""
    return content_type.lower().startswith(MULTIPART)


def _parts(content_type: str, content: bytes) -> list[_Part]:
    parts: list[_Part] = []
    ends: list[bool] = []

    def add(name: bytes | None, file_name: bytes | None, value: bytes | None) -> None:
        if name is None:
            raise ValueError("a part has no name")
        file = file_name.decode(errors="replace") if file_name else None
        parts.append(_Part(name.decode(errors="replace"), file, value or b""))

    def add_file(file: multipart.File) -> None:
        assert isinstance(file.file_object, io.BytesIO)
        add(file.field_name, file.file_name, file.file_object.getvalue())

    try:
        multipart.FormParser(
            MULTIPART,
            on_field=lambda field: add(field.field_name, None, field.value),
            on_file=add_file,
            on_end=lambda: ends.append(True),
            boundary=multipart.parse_options_header(content_type)[1].get(b"boundary"),
            config=_NO_LIMITS,
        ).write(content)
    except (FormParserError, ValueError) as error:
        raise ServiceError(400, f"this is not a multipart upload: {error}") from None
    if not ends:
        raise ServiceError(400, "the multipart upload is cut off before its last boundary")
    return parts


properties_of: Callable[[object], dict[str, Any]] = functools.cache(
    lambda declared: adapter(declared).json_schema()["properties"]
)


def types_of(field: dict[str, Any]) -> set[str | None]:
    """The JSON types that a field's schema allows, apart from null."""
    return {choice.get("type") for choice in field.get("anyOf", [field])} - {"null"}


def _folder_of(field: str, parts: list[_Part]) -> _Folder | None:
    """The folder that a field's files are all in, if their names say so."""
    own = [part for part in parts if part.name == field]
    names = [(part.file_name or "").partition("/") for part in own]
    contents = {inside: part.content for (_, _, inside), part in zip(names, own, strict=True)}
    folders = {folder for folder, _, _ in names}
    is_folder = len(folders) == 1 and all(contents) and len(contents) == len(own)
    # A path that starts with "/", "." or ".." only says where a client found a file.
    return _Folder(folders.pop(), contents) if is_folder and names[0][0].strip(".") else None


def read_upload(
    declared: type, content_type: str, content: bytes, most_megabytes: int
) -> tuple[dict[str, object], FileNames]:
    """The fields, and the names of their files.

    A field that takes a list, or a corpus of several files, is repeated. Named inputs get the
    names of their files. A corpus whose files' names all start with one folder is that folder.
    """
    fields: dict[str, Any] = {}
    files: FileNames = {}
    # A form sends its empty fields too.
    parts = [
        part
        for part in _parts(content_type, content)
        if part.content or part.file_name or part.name in ("pred", "preds")
    ]
    repeats = Counter(part.name for part in parts)
    size = 0

    def count(text: str) -> None:
        nonlocal size
        size += len(text)
        if size > most_megabytes << 20:  # a compressed file is far smaller than what it becomes
            raise LimitError(f"a request may have {most_megabytes} MiB, once it is unpacked")

    formats = (part.content.decode(errors="replace") for part in parts if part.name == "format")
    format = FORMATS.get(next(formats, ""))
    for name in CORPORA if declared is not PairBody else ():
        if name in properties_of(declared) and (folder := _folder_of(name, parts)):
            fields[name], files[name] = [], [clipped(folder.name, LONGEST_FILE_NAME) + "/"]
            with blame(name):
                for file in folder_files(folder.contents, format):
                    count(file["text"])
                    fields[name].append(file)
                if not fields[name]:
                    raise InputError(f"there are no files with graphs in {quote(folder.name)}")
            parts = [part for part in parts if part.name != name]
    for name, file_name, packed in parts:
        if name not in properties_of(declared):
            raise InputError(f"{quote(name)}: no such option")
        types = types_of(properties_of(declared)[name])
        with blame(name):
            value = read_text(packed)
        count(value)
        key = file_name or name
        if file_name and len(files.setdefault(name, [])) < MOST_FILES_NAMED:
            files[name].append(clipped(file_name, LONGEST_FILE_NAME))
        if types == {"array"}:
            fields.setdefault(name, []).append(value)
        elif name in CORPORA and repeats[name] > 1 and declared is not PairBody:
            fields.setdefault(name, []).append(File(file=key, text=value))
        elif types == {"object"}:
            named = fields.setdefault(name, {})
            named[f"{key} ({len(named) + 1})" if key in named else key] = value
        elif name in fields:
            raise InputError(f"{name} is given twice")
        elif value or name in ("pred", "gold"):
            is_number = name == "lengths" and value[:9] == value and value.isdecimal()
            fields[name] = int(value) if is_number else value
    return fields, files
