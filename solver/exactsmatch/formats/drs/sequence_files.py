"""Finds the DRSs in a file of SBN: one a line, or laid out as the PMB releases them."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ..entry import Entry
from .files import paragraphs

_SENSE = r"\.[nvarx]\.[0-9]++(?!\S)"
SENSE = re.compile(_SENSE)  # which makes a token a synset
_START = rf" *+(?:[A-Z]++[ \t]++[-+<>][0-9]++(?!\S)|[^\s(\[{{:#]\S{{0,200}}?{_SENSE})"
_DRS_START = re.compile(_START)
_DRS_LINE = re.compile(rf"^(?!# ::)(?:[^\t\n]*+\t){{0,2}}?{_START}", re.MULTILINE)
# A name or a lemma may have a percent sign too.
_NAME_OR_COMMENT = re.compile(rf'(?<!\S)(?:("[^"\n]*+")|%(?!{_SENSE}).*)')


def count(sample: str) -> int:
    """How many lines start as a DRS does."""
    return len(_DRS_LINE.findall(sample)) if SENSE.search(sample) else 0


def without_comments(text: str) -> str:
    """All else keeps its line and its column."""
    return _NAME_OR_COMMENT.sub(r"\1", text) if "%" in text else text


def text_length(line: str) -> int:
    """How many characters come before a line's DRS: its text, perhaps an id, and their tabs."""
    start = 0
    while not _DRS_START.match(line, start) and (tab := line.find("\t", start)) >= 0:
        start = tab + 1
    return start


def has_drs_per_line(text: str) -> bool:
    """If not, the file has the PMB's layout: comments, and at most one synset on a line."""
    if "%" not in text:
        return True
    has_comments = False
    for line in text.split("\n"):
        written = line if _is_comment(line) else line[text_length(line) :]
        bare = without_comments(written)
        if len(SENSE.findall(bare)) > 1:
            return True
        has_comments |= bare != written
    return not has_comments


def has_synset_per_line(text: str) -> bool:
    """Whether it is one DRS in the PMB's layout, if perhaps without the comments."""
    lines = text.strip().split("\n")
    return all(line.strip() and len(SENSE.findall(line)) < 2 for line in lines)


def split(text: str, format: str) -> Iterator[Entry]:
    """Among DRSs that follow each other line by line, an empty line is one that failed."""
    if not has_drs_per_line(text):
        yield from paragraphs(text, format)
        return
    lines = text.split("\n")
    while lines and not lines[-1].strip():
        lines.pop()
    keeps_empty = any(one.strip() and other.strip() for one, other in pairwise(lines))
    for number, line in enumerate(lines, 1):
        if (keeps_empty or line.strip()) and not _is_comment(line):
            sentence = line[: text_length(line)].strip().rpartition("\t")[2]
            yield Entry(format=format, line=number, size=len(line), text=line, sentence=sentence)


def _is_comment(line: str) -> bool:
    """A DRS's text may start with a percent sign."""
    return line.lstrip().startswith("%") and not _DRS_LINE.match(line)
