"""Reads the block with a sentence's document-level triples.

Whatever stands between two brackets is judged alone, so a misplaced bracket changes nothing.
"""

import re
from typing import NamedTuple

from ...errors import quote
from .remarks import Remarks
from .sentences import Block, unquoted

_WORD = r"[^\s():/]++"
_GROUP = r":(?i:temporal|modal|coref)\s*+(?=[()]|\Z)"
_PART = re.compile(
    rf"(?P<open>\(\s*+)?(?P<source>{_WORD})\s*+(?P<relation>:{_WORD})\s++(?P<target>{_WORD})"
    rf"\s*+(?:(?P<close>\))|(?=\(|\Z|{_GROUP}))"
    rf"|(?P<group>{_GROUP})"
    rf"|{_WORD}\s*+/\s*+{_WORD}"
    rf"|(?P<stray>[^\s()](?:(?!{_GROUP})[^()\n])*+)"
)


class WrittenRelation(NamedTuple):
    """A triple whose ends are still names, with its offset in the document."""

    start: int
    group: str
    source: str
    relation: str
    target: str


def read(block: Block, remarks: Remarks) -> list[WrittenRelation]:
    """The triples, in the order in which they are written."""
    text = block.without_comments()
    found = []
    group = ""
    mends_before = len(remarks.mends)
    for part in _PART.finditer(text):
        opens, source, relation, target, closes, new_group, stray = part.groups()
        start = block.start + part.start()
        if source:
            found.append(
                WrittenRelation(start, group, unquoted(source), relation, unquoted(target))
            )
            if not (opens and closes):
                triple = quote(f"{source} {relation} {target}")
                remarks.mend(start, f"read {triple} as a triple, though a bracket is misplaced")
            if not group:
                remarks.mend(start, "this triple stands under none of :temporal, :modal and :coref")
        elif new_group:
            group = new_group.rstrip().lower()
        elif stray:
            remarks.mend(start, f"ignored {quote(stray.rstrip())}, which is not a triple")
    if text.count("(") != text.count(")") and len(remarks.mends) == mends_before:
        start = block.start + len(text) - len(text.lstrip())
        remarks.mend(start, "read the triples of this block, though its brackets are unbalanced")
    return found
