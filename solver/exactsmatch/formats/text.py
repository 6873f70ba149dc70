"""From what a caller passes to text with plain line ends."""

import os
from pathlib import Path

from ..errors import InputError, LimitError
from ..limits import MAX_CORPUS_BYTES

Text = str | bytes | os.PathLike[str]
NOT_UTF8 = "this is not UTF-8 text; save the file as UTF-8"


def read_text(source: Text) -> str:
    if isinstance(source, os.PathLike):
        try:
            with Path(source).open("rb") as file:
                source = file.read(MAX_CORPUS_BYTES + 1)
        except OSError as error:
            raise InputError(f"cannot read {error.filename}: {error.strerror}") from None
    if len(source) > MAX_CORPUS_BYTES:
        raise LimitError(f"the input is larger than the limit of {MAX_CORPUS_BYTES >> 20} MiB")
    if isinstance(source, bytes):
        try:
            source = source.decode()
        except UnicodeDecodeError as error:
            before = error.object[: error.start].decode()
            raise InputError.at(NOT_UTF8, before, len(before)) from None
    # UTF-16 without a byte-order mark can be valid UTF-8, with every other byte zero.
    if "\0" in source:
        raise InputError.at(NOT_UTF8, source, source.index("\0"))
    if "\r" in source:
        source = source.replace("\r\n", "\n").replace("\r", "\n")
    # Files joined with `cat` have byte-order marks in the middle too.
    return source.replace("\ufeff", "")
