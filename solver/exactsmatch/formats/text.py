"""From what a caller passes to text with plain line ends."""

import gzip
import io
import os
import re
import zlib
from pathlib import Path
from typing import Protocol, TypeIs

from ..errors import InputError, LimitError, quote
from ..limits import MAX_CORPUS_BYTES


class OpenFile(Protocol):
    """A file that is open for reading, as text or as bytes."""

    def read(self, size: int, /) -> str | bytes: ...


Text = str | bytes | os.PathLike[str] | OpenFile
NOT_UTF8 = "this is not UTF-8 text; save the file as UTF-8"
_GZIP_MAGIC = b"\x1f\x8b"
# Judged by its look alone, since a server must not tell which of its files exist.
_FILE_NAME = re.compile(
    r"(?:(?:\.{0,2}|~)/|[A-Za-z]:\\)[^\n\t{]*|[^\s(\[{#][^\n\t{:]*\.[A-Za-z][A-Za-z0-9]{0,7}"
)
_LONGEST_FILE_NAME = 1024
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*+m")


def is_text(source: object) -> TypeIs[Text]:
    """Whether `read_text` takes it."""
    return isinstance(source, (str, bytes, os.PathLike)) or hasattr(source, "read")


def read_text(source: Text) -> str:
    """The text itself, or that of a file, which may be compressed with gzip."""
    if isinstance(source, str):
        _refuse_file_name(source)
    content = source if isinstance(source, (str, bytes)) else _read_file(source)
    if isinstance(content, bytes) and content.startswith(_GZIP_MAGIC):
        content = _read_file(gzip.GzipFile(fileobj=io.BytesIO(content)))
    check_size(len(content))
    text = _decoded(content)
    # UTF-16 without a byte-order mark can be valid UTF-8, with every other byte zero.
    if "\0" in text:
        raise InputError.at(NOT_UTF8, text, text.index("\0"))
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if "\x1b" in text:  # what a program has printed for a terminal
        text = _COLOUR_CODE.sub("", text)
    # Files joined with `cat` have byte-order marks in the middle too.
    return text.replace("\ufeff", "")


def check_size(size: int) -> None:
    """Raise a `LimitError` if a corpus of this many bytes is too large."""
    if size > MAX_CORPUS_BYTES:
        raise LimitError(f"the input is larger than the limit of {MAX_CORPUS_BYTES >> 20} MiB")


def _refuse_file_name(text: str) -> None:
    if len(text) < _LONGEST_FILE_NAME and " / " not in text and _FILE_NAME.fullmatch(text):
        raise InputError(
            f"{quote(text)} looks like a file's name, but a str is always the text itself; "
            "in Python pass a pathlib.Path, and over HTTP the file's content"
        )


def _read_file(source: os.PathLike[str] | OpenFile) -> str | bytes:
    try:
        if not isinstance(source, os.PathLike):
            return source.read(MAX_CORPUS_BYTES + 1)
        with Path(source).open("rb") as file:
            return file.read(MAX_CORPUS_BYTES + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"the compressed file is damaged: {error}") from None
    except OSError as error:
        name = error.filename or "the file"
        raise InputError(f"cannot read {name}: {error.strerror or error}") from None
    except UnicodeDecodeError:
        raise InputError(NOT_UTF8) from None
    except ValueError as error:  # it is closed
        raise InputError(f"cannot read the file: {error}") from None


def _decoded(content: str | bytes) -> str:
    try:
        if isinstance(content, bytes):
            return content.decode()
        if not content.isascii():
            content.encode()  # a lone surrogate could not be written into any result
        return str(content)
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode()
        raise InputError.at(NOT_UTF8, before, len(before)) from None
    except UnicodeEncodeError as error:
        raise InputError.at(NOT_UTF8, error.object, error.start) from None
