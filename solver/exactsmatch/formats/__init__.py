"""From text to graphs: a file or a folder for each format, and the table of them all."""

from ..frameworks.framework import Framework
from . import camr, drs, mrp, mrs, penman, sdp, umr
from .entry import Entry
from .format import Format

# Where two formats see as many graphs in a file, the earlier one reads it.
FORMATS = {
    format.name: format
    for format in (
        mrs.DMRS_JSON,
        mrs.EDS_JSON,
        mrp.MRP,
        mrs.DMRS,
        mrs.EDS,
        mrs.SIMPLE_MRS,
        sdp.SDP_TABLES,
        umr.UMR_DOCUMENTS,
        camr.CAMR_TUPLES,
        camr.CAMR_TEXT,
        penman.PENMAN,
        drs.CLAUSES,
        drs.SEQUENCES,
    )
}
# For text that looks like nothing at all, and for graphs that are given as lists.
DEFAULT_FORMAT, LIST_FORMAT = penman.PENMAN, penman.TRIPLE_LISTS


def format_of(entry: Entry) -> Format:
    """The record of an entry's format."""
    return FORMATS[entry.format] if entry.triples is None else LIST_FORMAT


def dialect_of(base: Format, framework: Framework | None) -> Format | None:
    """The format that is written like `base` and holds graphs of `framework`, if there is one."""
    for format in FORMATS.values():
        if format.dialect and format.dialect.base == base.name and format.framework == framework:
            return format
    return None
