"""Splits files in which a DRS takes many lines, and has comments that start with `%`."""

import re
from collections.abc import Iterator

from ..entry import Entry

_HEADER = "%%% This output was generated"
_PARAGRAPH = re.compile(r"^(?:[^\S\n]*+\S.*+\n?)++", re.MULTILINE)
# Files that were joined with `cat` have no empty line before the next one's header.
_BEFORE_HEADER = re.compile(rf"(?<=\n)(?={_HEADER})")
_CONTENT = re.compile(r"^[^\S\n]*+[^%\s]", re.MULTILINE)
_SENTENCE = re.compile(rf"{_HEADER}.*\n%%%.*\n((?:%%%.*\n)++)")


def paragraphs(text: str, format: str) -> Iterator[Entry]:
    """An entry for each run of lines that has more than comments."""
    line, counted = 1, 0
    for found in _PARAGRAPH.finditer(text):
        line += text.count("\n", counted, found.start())
        counted = found.end()
        is_joined = _HEADER in found[0][1:]
        for body in _BEFORE_HEADER.split(found[0]) if is_joined else [found[0]]:
            if _CONTENT.search(body):
                sentence = _sentence_in(body)
                yield Entry(format=format, line=line, size=len(body), text=body, sentence=sentence)
            line += body.count("\n")


def _sentence_in(body: str) -> str:
    """The header's tokens follow the command that made the file. An ø is an unspoken article."""
    found = _SENTENCE.match(body)
    tokens = found[1].replace("~", " ").split() if found else []
    return " ".join([token for token in tokens if token not in ("%%%", "ø")])
