"""Lists every fault in a corpus."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, Unpack

from ..corpus.loading import CorpusInput
from ..corpus.recognition import looks_like
from ..corpus.splitting import is_stray
from ..errors import GraphError, InputError, blame, quote
from ..formats.entry import Entry
from ..formats.reading import faults_of, read_graph
from ..frameworks.framework import Conditions
from ..options import ValidationOptions, for_scoring
from ..parallel.runner import Progress, Runner, Workers
from ..report.fault_tables import rate_table, table_of_faults
from ..report.tables import Cell, Table
from ..scoring.each_pair import map_entries
from ..scoring.notebook import ShownAsTable
from ..scoring.pairs import load_corpora
from ..scoring.well_formedness import Fault, FaultRate, Sentence, breaches_in, fault_rates
from ..validation import complete


@dataclass
class Validation(ShownAsTable):
    """`valid` if there is no fault.

    One that is mended, in an id or against a condition leaves a graph `readable`. `well_formedness`
    has a rate for each condition that was checked, and `sentences` the graphs that fail any.
    """

    valid: bool
    format: str
    graphs: int
    readable: int
    faults: list[Fault]
    well_formedness: list[FaultRate]
    sentences: list[Sentence]

    def tables(self) -> list[Table]:
        columns = ["format", "graphs", "readable", "faults"]
        counts: list[Cell] = [self.format, self.graphs, self.readable, len(self.faults)]
        faults = table_of_faults("Faults", self.faults, self.sentences, most=None, name="faults")
        return [
            Table("", columns, [counts], name="counts"),
            rate_table({"": self.well_formedness}, self.sentences),
            faults._replace(is_main=True),
        ]


class _Examined(NamedTuple):
    is_readable: bool
    faults: list[Fault]
    sentence: Sentence | None = None  # if the graph fails a condition


def validate(
    corpus: CorpusInput,
    *,
    jobs: Workers = 1,
    progress: Progress | None = None,
    **options: Unpack[ValidationOptions],
) -> Validation:
    """List all that is wrong in a corpus: unreadable or ill-formed graphs, and faulty ids."""
    options = complete(ValidationOptions, options)
    (loaded,) = load_corpora({"corpus": corpus}, None, for_scoring(options))
    if not loaded.entries:
        with blame("corpus"):
            raise InputError(f"there are no graphs: {looks_like(loaded.sample)}")
    conditions = loaded.framework.conditions(options) if options["well_formedness"] else {}
    with Runner(jobs, progress) as runner:
        examined = map_entries(partial(_examine, conditions), loaded.entries, runner)
    faults = [fault for one in examined for fault in one.faults]
    faults += _faults_in_ids(loaded.entries)
    faults.sort(key=lambda fault: (fault.index, fault.line or 0, fault.column or 0))
    readable = sum(one.is_readable for one in examined)
    return Validation(
        valid=not faults,
        format=loaded.format.name,
        graphs=len(examined),
        readable=readable,
        faults=faults,
        well_formedness=fault_rates(conditions, faults, readable),
        sentences=[one.sentence for one in examined if one.sentence],
    )


def _examine(conditions: Conditions, item: tuple[int, Entry]) -> _Examined:
    """A graph's faults, with those that reading mends."""
    index, entry = item
    try:
        graph = read_graph(entry)
    except InputError:
        faults = [Fault.of(error, entry, index, entry.id) for error in faults_of(entry)]
        return _Examined(is_readable=False, faults=faults)
    faults = []
    for line, column, message in graph.notation.mends:
        mended = GraphError(message, line=line, column=column)
        entry.locate(mended)
        faults.append(Fault.of(mended, entry, index, entry.id))
    breaches = breaches_in(graph, conditions)
    faults += [Fault.of_breach(breach, entry, index, entry.id) for breach in breaches]
    sentence = Sentence(index, entry.id, graph.sentence.text or entry.sentence)
    return _Examined(is_readable=True, faults=faults, sentence=sentence if breaches else None)


def _faults_in_ids(entries: list[Entry]) -> Iterator[Fault]:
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
        yield Fault.of(GraphError(cause), entry, index, entry.id)
