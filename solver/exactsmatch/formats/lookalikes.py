"""What else a file may be, if it is in none of the formats."""

import re

from .penman.reader import NODE_START

# A pattern, and what it shows with what to do about it. The first that fits describes it.
_LOOKS = [
    (r"<pointer:\d", "a model's output with pointer tokens, which the repair option mends"),
    (r"<think>|<answer>|```", "a model's output with tags or code fences; try the repair option"),
    (r"\(\s*+[^\s()/]++\s*+/[^\n]*?\\n", "PENMAN whose line breaks are written as \\n"),
    (r"\A\s*+\(", "graphs in brackets, but none is well formed; try the repair option"),
    (r"\A\s*+<[?!\w]", "XML or HTML"),
    (r"\A\s*+(?:\[\s*+)?\{\s*+'", "Python's dictionaries, which are not JSON"),
    (r"\A\s*+[\[{]", "JSON"),
    (r"(?m)^1(?:\t[^\t\n]*+){9}$", "CoNLL-U"),
    (NODE_START, "PENMAN with other text around it; try the repair option"),
    (r"\A[^\n\t]*+\t", "a table with no graphs in it"),
    (r"\A\S+\Z", "one word or a file's name (a str is always the text itself; pass a Path)"),
]


def guess_kind(text: str) -> str:
    """A few words on what the text seems to be, for a message."""
    return next((kind for pattern, kind in _LOOKS if re.search(pattern, text)), "plain text")
