"""PENMAN notation, the format of AMR: text, lists of triples and the penman library's objects."""

import re

from ...frameworks.amr import AMR
from .. import blocks
from ..format import Format, Repairing
from . import completions, objects, reader, repair, triple_lists

PENMAN = Format(
    name="penman",
    framework=AMR,
    count=reader.count,
    split=blocks.split,
    read=reader.read,
    faults=reader.all_faults,
    repairing=Repairing(read=repair.read, split=completions.split),
    write_triples=objects.text_of_triples,
    is_bracketed=True,
    inline_start=re.compile(reader.NODE_START),
)
# No file is in this format, so it is never counted or split.
TRIPLE_LISTS = PENMAN._replace(name="triples", read=triple_lists.read, faults=None, repairing=None)
