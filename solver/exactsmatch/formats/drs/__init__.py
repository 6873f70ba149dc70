"""The Parallel Meaning Bank's two ways to write a DRS: as clauses, and as a sequence (SBN)."""

from ...frameworks.drs import DRS
from ...frameworks.sbn import SBN
from ..format import Format
from . import clauses, files, sequence_files, sequences

CLAUSES = Format(
    name="clf",
    framework=DRS,
    count=clauses.count,
    split=files.paragraphs,
    read=clauses.read,
    is_table=True,
    ending_in_tree=".clf",
)
SEQUENCES = Format(
    name="sbn",
    framework=SBN,
    count=sequence_files.count,
    split=sequence_files.split,
    read=sequences.read,
    has_graph_per_line=sequence_files.has_drs_per_line,
    is_one_graph=sequence_files.has_synset_per_line,
    ending_in_tree=".sbn",
)
