"""Lists every fault in a corpus."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Unpack

from ..corpus.loading import CorpusInput
from ..corpus.recognition import looks_like
from ..corpus.splitting import is_stray
from ..errors import GraphError, InputError, blame, quote
from ..formats.entry import Entry
from ..formats.reading import read_graph
from ..options import FormatOptions, for_scoring
from ..parallel.runner import Progress, Runner, Workers
from ..report.score_tables import fault_table
from ..report.tables import Cell, Table
from ..scoring.each_pair import faults_in_graph, map_entries
from ..scoring.notebook import ShownAsTable
from ..scoring.pairs import load_corpora
from ..scoring.results import Invalid
from ..validation import complete


@dataclass
class Validation(ShownAsTable):
    """`valid` if there is no fault. One that is mended, or in an id, leaves a graph `readable`."""

    valid: bool
    format: str
    graphs: int
    readable: int
    faults: list[Invalid]

    def tables(self) -> list[Table]:
        columns = ["format", "graphs", "readable", "faults"]
        counts: list[Cell] = [self.format, self.graphs, self.readable, len(self.faults)]
        faults = fault_table("Faults", self.faults, most=None, name="faults")
        return [Table("", columns, [counts], name="counts"), faults._replace(is_main=True)]


def validate(
    corpus: CorpusInput,
    *,
    jobs: Workers = 1,
    progress: Progress | None = None,
    **options: Unpack[FormatOptions],
) -> Validation:
    """List all that is wrong in a corpus: graphs that cannot be read, and repeated or lost ids."""
    (loaded,) = load_corpora(
        {"corpus": corpus}, None, for_scoring(complete(FormatOptions, options))
    )
    if not loaded.entries:
        with blame("corpus"):
            raise InputError(f"there are no graphs: {looks_like(loaded.sample)}")
    with Runner(jobs, progress) as runner:
        by_graph = map_entries(_examine, loaded.entries, runner)
    faults = [fault for _, found in by_graph for fault in found]
    faults += _faults_in_ids(loaded.entries)
    faults.sort(key=lambda fault: (fault.index, fault.line or 0, fault.column or 0))
    return Validation(
        valid=not faults,
        format=loaded.format.name,
        graphs=len(by_graph),
        readable=sum(is_readable for is_readable, _ in by_graph),
        faults=faults,
    )


def _examine(item: tuple[int, Entry]) -> tuple[bool, list[Invalid]]:
    """Whether a graph can be read, and its faults, with those that reading mends."""
    index, entry = item
    try:
        mends = read_graph(entry).notation.mends
    except InputError:
        return False, faults_in_graph(item)
    mended = [GraphError(message, line=line, column=column) for line, column, message in mends]
    for fault in mended:
        entry.locate(fault)
    return True, [Invalid.of(fault, entry, index, entry.id) for fault in mended]


def _faults_in_ids(entries: list[Entry]) -> Iterator[Invalid]:
    has_ids = any(entry.id for entry in entries)
    first_use: dict[str, int] = {}
    for index, entry in enumerate(entries):
        if entry.id is None:
            if not has_ids or is_stray(entry):
                continue
            cause = "this graph has no id, and others have"
        elif first_use.setdefault(entry.id, index) == index:
            continue
        else:
            first = entries[first_use[entry.id]]
            place = f"line {first.line_in_file}" + (f" of {first.file}" if first.file else "")
            cause = f"the id {quote(entry.id)} is used already on {place}"
        yield Invalid.of(GraphError(cause), entry, index, entry.id)
