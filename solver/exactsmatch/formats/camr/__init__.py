"""Chinese AMR, as text and as tuple files."""

from ...frameworks.camr import CAMR
from ..format import Dialect, Format
from . import nodes, text, tuples

CAMR_TEXT = Format(
    name="camr",
    framework=CAMR,
    count=text.count,
    split=text.split,
    read=text.read,
    dialect=Dialect(base="penman", could_be=text.could_be),
    anchor_unit="word ids",
    is_bracketed=True,
    clean_id=nodes.sentence_id,
)
CAMR_TUPLES = Format(
    name="camr-tuples",
    framework=CAMR,
    count=tuples.count,
    split=tuples.split,
    read=tuples.read,
    faults=tuples.faults,
    anchor_unit="word ids",
    is_table=True,
    has_true_ids=True,
    clean_id=nodes.sentence_id,
)
