"""What a corpus holds."""

from collections import Counter
from dataclasses import dataclass
from typing import Unpack

from ..corpus.loading import CorpusInput
from ..errors import InputError, blame
from ..formats.entry import Entry
from ..formats.reading import read_graph
from ..frameworks import framework_of
from ..graph import Graph, components
from ..metrics.building_blocks import relations
from ..metrics.rules import standard_rules
from ..options import FormatOptions, for_scoring
from ..parallel.runner import Progress, Runner, Workers
from ..report.score_tables import fault_table
from ..report.tables import Cell, Table
from ..scoring.each_pair import map_entries
from ..scoring.notebook import ShownAsTable
from ..scoring.pairs import load_corpora
from ..scoring.results import Invalid
from ..validation import complete


@dataclass
class Stats(ShownAsTable):
    """Counts over the valid graphs, and shares of them.

    A re-entrancy is an edge beyond those of a spanning tree: in PENMAN, a variable used again.
    Where a graph is a document of separate `sentences`, `trees` is the share of those.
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
    sentences: int | None = None

    def tables(self) -> list[Table]:
        figures = {
            key: value for key, value in vars(self).items() if isinstance(value, int | float)
        }
        shown = figures | self.well_formed | {"invalid": len(self.invalid)}
        rows: list[list[Cell]] = [[key.replace("_", " "), value] for key, value in shown.items()]
        invalid = fault_table("Invalid graphs", self.invalid)
        return [Table(self.family, ["figure", "value"], rows, name="counts"), invalid]


def stats(
    corpus: CorpusInput,
    *,
    jobs: Workers = 1,
    progress: Progress | None = None,
    **options: Unpack[FormatOptions],
) -> Stats:
    """Count a corpus's graphs, nodes, edges, trees and re-entrancies, and list invalid graphs."""
    (loaded,) = load_corpora(
        {"corpus": corpus}, None, for_scoring(complete(FormatOptions, options))
    )
    with Runner(jobs, progress) as runner, blame("corpus"):
        found = map_entries(_count, loaded.entries, runner)
    valid = [one for one in found if isinstance(one, dict)]
    total: Counter[str] = Counter()
    for counts in valid:
        total.update(counts)
    share = {key: count / len(valid) for key, count in total.items()}
    checks = loaded.framework.checks
    check_names = list(checks(Graph(loaded.framework.name))) if checks else []
    return Stats(
        family=loaded.framework.name,
        graphs=len(valid),
        nodes=total["nodes"],
        edges=total["edges"],
        attributes=total["attributes"],
        most_nodes=max((counts["nodes"] for counts in valid), default=0),
        reentrancies=total["reentrancies"],
        trees=total["trees"] / (total["sentences"] or len(valid) or 1),
        well_formed={name: share.get(name, 0.0) for name in check_names},
        invalid=[one for one in found if isinstance(one, Invalid)],
        sentences=total["sentences"] or None,
    )


def _count(item: tuple[int, Entry]) -> dict[str, int] | Invalid:
    index, entry = item
    try:
        graph = read_graph(entry)
    except InputError as error:
        return Invalid.of(error, entry, index, entry.id)
    framework = framework_of(graph)
    triples = set(relations(graph, standard_rules(framework)))
    heads = [head for label, head, _ in triples if label[1] is None]
    nodes, edges = len(graph.names), len(heads)
    parts = components(graph)
    reentrancies = edges - nodes + parts
    counts = {"nodes": nodes, "edges": edges, "attributes": len(triples) - edges}
    shape = {"reentrancies": reentrancies, "trees": parts == 1 and not reentrancies}
    if graph.sentence_of:  # each sentence's graph is connected, as it hangs from its top
        sizes, arcs = Counter(graph.sentence_of), Counter(graph.sentence_of[one] for one in heads)
        trees = sum(arcs[sentence] == size - 1 for sentence, size in sizes.items())
        shape |= {"trees": trees, "sentences": len(sizes)}
    return counts | shape | (framework.checks(graph) if framework.checks else {})
