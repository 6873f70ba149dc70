"""Reads the corpora that are to meet. An invalid graph counts as empty, and is listed."""

import contextlib
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple, cast

from ...align.packing import PackedBatch, PackedGraphs, join, number_labels, pack
from ...align.triples import TripleLabel
from ...corpus.loading import Corpus, CorpusInput
from ...corpus.recognition import looks_like
from ...errors import GraphError, InputError, LimitError
from ...formats.entry import Entry
from ...formats.lengths import Lengths
from ...formats.reading import read_graph
from ...metrics.metric import DependentMetric
from ...options import Options
from ...parallel.kept_workers import kept_workers
from ...parallel.runner import Progress, Runner, Workers, scaled
from ..encoding import ScorableGraph
from ..graph_reader import GraphReader, content_of
from ..pairs import basis_of, kind_of_corpora, load_corpora, require_graphs
from ..plan import Plan, make_plan
from ..results import Invalid
from ..signatures import basis_of_lengths, sign
from .graph_sets import GraphSet, NotPackableError, bare, suits_packing

# In characters. This much is parsed by one task, and is small enough to share out evenly.
PART_SIZE = 100_000
KEPT_ENCODINGS = 2


class ReadCorpus(NamedTuple):
    """One corpus's graphs, the faults of those that count as empty, and their entries."""

    graphs: GraphSet
    invalid: list[Invalid]
    entries: Sequence[Entry]


class Sides(NamedTuple):
    """What to score. With just one corpus, `columns` is `rows`."""

    plan: Plan
    rows: ReadCorpus
    columns: ReadCorpus
    signature: str
    unreadable: str | None


class _Part(NamedTuple):
    """Entries that follow each other in a corpus."""

    first: int
    entries: Sequence[Entry]
    repair: bool


class _PackedCorpus(NamedTuple):
    graphs: PackedGraphs
    numbers: dict[TripleLabel, int]
    invalid: list[Invalid]


class _ReadPart(NamedTuple):
    batch: PackedBatch
    invalid: list[Invalid]


def load_unpaired(
    inputs: Mapping[str, CorpusInput], lengths: Lengths | None, options: Options
) -> dict[str, Corpus]:
    """Find the graphs of one or two corpora. Errors call each by its key."""
    corpora = dict(zip(inputs, load_corpora(inputs, lengths, options, paired=False), strict=True))
    for name, corpus in corpora.items():
        require_graphs(corpus, name)
    return corpora


def read_sides(
    corpora: Mapping[str, Corpus], options: Options, jobs: Workers, progress: Progress | None
) -> Sides:
    """Parse and encode the corpora. The first gives the rows, and only that one is repaired."""
    listed = list(corpora.values())
    first, last = listed[0], listed[-1]
    plan = make_plan(options, kind_of_corpora(first, last)).with_first_metric()
    if isinstance(metric := plan.metrics[0], DependentMetric):
        raise InputError(f"{metric.name} cannot set many graphs against many; {metric.base} can")
    wholes = [_Part(0, one.entries, options["repair"] and not n) for n, one in enumerate(listed)]
    read: Sequence[tuple[GraphSet, list[Invalid]]] = ()
    if suits_packing(plan):
        with contextlib.suppress(NotPackableError):
            read = _pack_all(plan, wholes, last, jobs, progress)
    if not read:
        reader = GraphReader(plan)
        read = [_read_each(reader, whole, keep=lambda graph: graph) for whole in wholes]
    sides = [ReadCorpus(*one, corpus.entries) for one, corpus in zip(read, listed, strict=True)]
    basis = basis_of(first, last)
    if last.lengths:
        basis |= basis_of_lengths([entry.length for one in listed for entry in one.entries])
    unreadable = (
        f"no graph in {name} can be read: {looks_like(corpus.sample)}"
        for (name, corpus), side in zip(corpora.items(), sides, strict=True)
        if len(side.invalid) == len(side.entries)
    )
    signature = str(sign(plan.metrics[0], plan, basis))
    return Sides(plan, sides[0], sides[-1], signature, next(unreadable, None))


def _pack_all(
    plan: Plan, wholes: list[_Part], last: Corpus, jobs: Workers, progress: Progress | None
) -> list[tuple[GraphSet, list[Invalid]]]:
    """The last corpus numbers the labels. If it is a prepared one, it keeps its packed graphs."""
    key = str(sign(plan.metrics[0], plan, {})), plan.rules, wholes[-1].repair
    columns = cast(_PackedCorpus | None, last.encodings.get(key))
    read = _read_in_parts(plan, wholes[:-1] if columns else wholes, jobs, progress)
    if not columns:
        parts = read.pop()
        numbers = number_labels([part.batch for part in parts])
        columns = _joined(parts, numbers)
        if last.digest:
            last.encodings[key] = columns
            for stale in list(last.encodings)[:-KEPT_ENCODINGS]:
                last.encodings.pop(stale, None)
    corpora = [*(_joined(parts, columns.numbers) for parts in read), columns]
    return [(one.graphs, list(one.invalid)) for one in corpora]


def _joined(parts: list[_ReadPart], numbers: dict[TripleLabel, int]) -> _PackedCorpus:
    graphs = join([part.batch for part in parts], numbers)
    return _PackedCorpus(graphs, numbers, [fault for part in parts for fault in part.invalid])


def _read_in_parts(
    plan: Plan, wholes: list[_Part], jobs: Workers, progress: Progress | None
) -> list[list[_ReadPart]]:
    """The parts of each corpus, read on as many workers as pays."""
    split = [list(_parts_of(whole)) for whole in wholes]
    parts = [part for own in split for part in own]
    graphs = sum(len(whole.entries) for whole in wholes)
    weight = sum(entry.size for whole in wholes for entry in whole.entries)
    with (
        kept_workers(jobs, weight) as workers,
        Runner(workers, scaled(progress, len(parts), graphs)) as runner,
    ):
        read = runner.map_tasks(partial(_read_part, plan), parts, weight)
    if not all(read):
        raise NotPackableError
    done = filter(None, read)
    return [[next(done) for _ in own] for own in split]


def _parts_of(whole: _Part) -> Iterator[_Part]:
    first = size = 0
    for stop, entry in enumerate(whole.entries, 1):
        size += entry.size
        if size >= PART_SIZE or stop == len(whole.entries):
            yield whole._replace(first=first, entries=whole.entries[first:stop])
            first, size = stop, 0


def _read_part(plan: Plan, part: _Part) -> _ReadPart | None:
    """None, as soon as one of its graphs cannot be packed."""
    reader = GraphReader(plan)
    try:
        graphs, invalid = _read_each(reader, part, keep=partial(bare, reader))
    except NotPackableError:
        return None
    return _ReadPart(pack(graphs, reader.vocabulary.numbers), invalid)


def _read_each[Kept](
    reader: GraphReader, part: _Part, keep: Callable[[ScorableGraph], Kept]
) -> tuple[list[Kept], list[Invalid]]:
    """What to `keep` of each entry's graph, and the faults. A repeated text is parsed once."""
    graphs, invalid = [], []
    known: dict[Hashable, Kept] = {}
    for index, entry in enumerate(part.entries, part.first):
        content = content_of(entry)
        try:
            if content not in known:
                known[content] = keep(reader.scorable(read_graph(entry, None, part.repair)))
            graphs.append(known[content])
        except (GraphError, LimitError) as error:
            graphs.append(keep(reader.empty()))
            invalid.append(Invalid.of(error, entry, index, entry.id))
        except InputError as error:
            error.index, error.id = index, entry.id
            raise
    return graphs, invalid
