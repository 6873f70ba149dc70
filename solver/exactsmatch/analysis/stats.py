"""What a corpus holds."""

from collections import Counter
from dataclasses import dataclass
from typing import Unpack

from ..corpus.loading import CorpusInput
from ..errors import InputError, blame
from ..formats import read_graph
from ..formats.entry import Entry
from ..graph import Family, components, empty
from ..metrics.anchored import well_formedness
from ..metrics.rules import Rules
from ..metrics.smatch import relations
from ..options import Format, complete, for_scoring
from ..parallel.runner import Jobs, Progress, Runner
from ..report.score_tables import fault_table
from ..report.tables import Cell, Table
from ..scoring.each_pair import load_corpora, map_entries
from ..scoring.results import Invalid


@dataclass
class Stats:
    """Counts over the valid graphs, and shares of them.

    A re-entrancy is an edge beyond those of a spanning tree: in PENMAN, a variable used again.
    """

    family: str
    graphs: int
    nodes: int
    edges: int
    attributes: int
    most_nodes: int
    reentrancies: int
    trees: float
    well_formed: dict[str, float]
    invalid: list[Invalid]

    def tables(self) -> list[Table]:
        figures = {
            key: value for key, value in vars(self).items() if isinstance(value, int | float)
        }
        shown = figures | self.well_formed | {"invalid": len(self.invalid)}
        rows: list[list[Cell]] = [[key.replace("_", " "), value] for key, value in shown.items()]
        invalid = fault_table("Invalid graphs", self.invalid)
        return [Table(self.family, ["figure", "value"], rows), invalid]


def stats(
    corpus: CorpusInput,
    *,
    jobs: Jobs = 1,
    progress: Progress | None = None,
    **options: Unpack[Format],
) -> Stats:
    """Count a corpus's graphs, nodes, edges, trees and re-entrancies, and list invalid graphs."""
    (loaded,) = load_corpora({"corpus": corpus}, None, for_scoring(complete(Format, options)))
    with Runner(jobs, progress) as runner, blame("corpus"):
        found = map_entries(_count, loaded.entries, runner)
    valid = [one for one in found if isinstance(one, dict)]
    total: Counter[str] = Counter()
    for counts in valid:
        total.update(counts)
    share = {key: count / len(valid) for key, count in total.items()}
    checks = list(well_formedness(empty(loaded.family))) if loaded.family == Family.SDP else []
    return Stats(
        loaded.family,
        len(valid),
        total["nodes"],
        total["edges"],
        total["attributes"],
        max((counts["nodes"] for counts in valid), default=0),
        total["reentrancies"],
        share.get("trees", 0.0),
        {key: share.get(key, 0.0) for key in checks},
        [one for one in found if isinstance(one, Invalid)],
    )


def _count(item: tuple[int, Entry]) -> dict[str, int] | Invalid:
    index, entry = item
    try:
        graph = read_graph(entry)
    except InputError as error:
        return Invalid.of(error, entry, index, entry.id)
    triples = set(relations(graph, Rules()))
    nodes, edges = len(graph.names), sum(label[1] is None for label, _, _ in triples)
    parts = components(graph)
    reentrancies = edges - nodes + parts
    counts = {"nodes": nodes, "edges": edges, "attributes": len(triples) - edges}
    shape = {"reentrancies": reentrancies, "trees": parts == 1 and not reentrancies}
    return counts | shape | (well_formedness(graph) if graph.family == Family.SDP else {})
