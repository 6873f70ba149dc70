"""A document's language, which only its name tells."""

import re

from ...frameworks.umr import LANGUAGE
from ..entry import Entry

_AS_RELEASED = re.compile(r"([^\W\d][\w-]*?)_umr[-_]\d", re.IGNORECASE)
_FIRST_FOLDER = re.compile(r"(\w[^/]*)/")


def metadata(entry: Entry) -> dict[str, str]:
    """The language of `english_umr-0005` is english, and so is that of `english/news-5`."""
    name = (entry.id or entry.file or "").rpartition("/")[2]
    found = _AS_RELEASED.match(name) or _FIRST_FOLDER.match(entry.id or "")
    return {LANGUAGE: found[1].lower()} if found else {}


def clean_id(name: str) -> str:
    """A document's name is that of its file, without the ending."""
    return name.removesuffix(".umr")
