"""Tells the format of graphs from their text. The most graphs decide, never one odd item."""

import re
from collections.abc import Sequence

from ..errors import quote
from ..formats import DEFAULT_FORMAT, FORMATS
from ..formats.blocks import starts_bracketed
from ..formats.format import Format
from ..formats.lookalikes import guess_kind
from ..frameworks.framework import Framework

SAMPLE_CHARACTERS = 1 << 15
_MOST_TEXTS_SAMPLED = 32
_BRACKETED = [format for format in FORMATS.values() if format.is_bracketed or format.is_document]
_INLINE_STARTS = [format.inline_start for format in FORMATS.values() if format.inline_start]


def sample_of(texts: Sequence[str]) -> str:
    """Some of the texts, from all over, so that no single one can fill the sample."""
    chosen = texts[:: len(texts) // _MOST_TEXTS_SAMPLED + 1]
    return "\n\n".join(_excerpts(text, SAMPLE_CHARACTERS // len(chosen)) for text in chosen)


def _excerpts(text: str, size: int) -> str:
    if len(text) <= size:
        return text
    later = (text[start : start + size // 4] for start in (len(text) // 2, len(text) - size // 4))
    return "\n".join([text[: size // 2], *(excerpt.partition("\n")[2] for excerpt in later)])


def recognise(sample: str, gold_framework: Framework | None = None) -> Format | None:
    """The format with the most graphs in `sample`, of those that go with gold if there are any."""
    # Most samples have none of the characters that the other formats cannot do without.
    is_bracketed = starts_bracketed(sample.lstrip()) and not any(one in sample for one in "{[\t")
    candidates = _BRACKETED if is_bracketed else list(FORMATS.values())
    counts = {format.name: format.count(sample) for format in candidates}
    for format in candidates:
        if format.dialect:  # its graphs were counted for its base as well
            counts[format.dialect.base] -= counts[format.name]
    found = [format for format in candidates if counts[format.name] > 0]
    if gold_framework and (fitting := [one for one in found if one.framework == gold_framework]):
        mixed = [one for one in found if one.could_hold and one.could_hold(sample, gold_framework)]
        found = mixed + fitting
    return max(found, key=lambda format: counts[format.name], default=None)


def is_document(text: str) -> bool:
    """Whether the text is in a format that has one document to a file."""
    format = recognise(text[:SAMPLE_CHARACTERS])
    return format is not None and format.is_document


def holds_graph(text: str) -> bool:
    """Whether there is a graph anywhere in the text, as in a table's cell."""
    for start in _INLINE_STARTS:
        if start.search(text):
            return True
    return recognise(text[:SAMPLE_CHARACTERS]) is not None


def looks_like(sample: str) -> str:
    """What a file seems to be, for a message that says why it cannot be read."""
    text = re.sub(r"(?m)^#.*\n?", "", sample[:2000])
    if not text.strip():
        return "it is empty"
    format = recognise(text)
    kind = f"the format {format.name}" if format and format != DEFAULT_FORMAT else guess_kind(text)
    return f"it starts {quote(text.strip())} and looks like {kind}"
