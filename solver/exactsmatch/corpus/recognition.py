"""Tells the format of graphs from their text. The most graphs decide, never one odd item."""

import re
from collections.abc import Sequence

from ..errors import quote
from ..formats import FORMATS, mrp
from ..formats.camr import text as camr_text
from ..formats.penman import reader as amr
from ..graph import Family

BRACKETED = ("camr", "penman")
SAMPLE_CHARACTERS = 1 << 15
_MOST_TEXTS_SAMPLED = 32
_NODE = re.compile(amr.NODE_START)
# What else a file may be, and what to do about it. The first that fits describes it.
_LOOKS = [
    (r"<pointer:\d", "a model's output with pointer tokens, which the repair option mends"),
    (r"<think>|<answer>|```", "a model's output with tags or code fences; try the repair option"),
    (r"\(\s*+[^\s()/]++\s*+/[^\n]*?\\n", "PENMAN whose line breaks are written as \\n"),
    (r"\A\s*+\(", "graphs in brackets, but none is well formed; try the repair option"),
    (r"\A\s*+<[?!\w]", "XML or HTML"),
    (r"\A\s*+(?:\[\s*+)?\{\s*+'", "Python's dictionaries, which are not JSON"),
    (r"\A\s*+[\[{]", "JSON"),
    (r"(?m)^1(?:\t[^\t\n]*+){9}$", "CoNLL-U"),
    (amr.NODE_START, "PENMAN with other text around it; try the repair option"),
    (r"\A[^\n\t]*+\t", "a table with no graphs in it"),
    (r"\A\S+\Z", "one word or a file's name (a str is always the text itself; pass a Path)"),
]


def sample_of(texts: Sequence[str]) -> str:
    """Some of the texts, from all over, so that no single one can fill the sample."""
    chosen = texts[:: len(texts) // _MOST_TEXTS_SAMPLED + 1]
    return "\n\n".join(_excerpts(text, SAMPLE_CHARACTERS // len(chosen)) for text in chosen)


def _excerpts(text: str, size: int) -> str:
    if len(text) <= size:
        return text
    later = (text[start : start + size // 4] for start in (len(text) // 2, len(text) - size // 4))
    return "\n".join([text[: size // 2], *(excerpt.partition("\n")[2] for excerpt in later)])


def recognise(sample: str, gold_family: Family | None = None) -> str | None:
    """The format with the most graphs in `sample`, of those that go with gold if there are any."""
    # Most samples have none of the characters that the other formats cannot do without.
    is_bracketed = sample.lstrip().startswith(("(", "# ::")) and not any(
        one in sample for one in "{[\t"
    )
    counts = {
        name: FORMATS[name].count(sample) for name in (BRACKETED if is_bracketed else FORMATS)
    }
    counts["penman"] -= counts["camr"]  # which is PENMAN too
    found = [name for name, count in counts.items() if count > 0]
    fitting = [name for name in found if FORMATS[name].family == gold_family]
    if gold_family and fitting:
        has_mrp = "mrp" in found and mrp.could_hold(sample, gold_family)
        found = ["mrp", *fitting] if has_mrp else fitting
    return max(found, key=counts.__getitem__, default=None)


def holds_graph(text: str) -> bool:
    return bool(_NODE.search(text) or recognise(text[:SAMPLE_CHARACTERS]))


def could_be_camr(sample: str) -> bool:
    """Chinese AMR without its own notation is PENMAN too, so the rest of the input decides."""
    return not _NODE.search(sample) or bool(camr_text.has_ids(sample))


def looks_like(sample: str) -> str:
    """What a file seems to be, for a message that says why it cannot be read."""
    text = re.sub(r"(?m)^#.*\n?", "", sample[:2000])
    format = recognise(text)
    fitting = (kind for pattern, kind in _LOOKS if re.search(pattern, text))
    kind = next(fitting, "plain text") if format in (None, "penman") else f"the format {format}"
    return (
        f"it starts {quote(text.strip())} and looks like {kind}" if text.strip() else "it is empty"
    )
