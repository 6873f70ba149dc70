"""Picks the best of each sentence's candidate graphs."""

import contextlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations
from statistics import fmean
from typing import Annotated, Literal, NamedTuple, Unpack

from ..corpus.loading import Corpus, CorpusInput
from ..corpus.recognition import looks_like
from ..errors import GraphError, InputError, LimitError, check_limit
from ..formats import Source, read_graph, source_of
from ..formats.camr.nodes import Lengths
from ..formats.entry import Entry
from ..graph import Graph, empty
from ..limits import MAX_CORPORA, MAX_TRIPLES
from ..options import Options, Searching, complete, for_scoring, option
from ..parallel.runner import Jobs, Progress, Runner
from ..report.score_tables import ratio_cells
from ..report.tables import Cell, Table
from ..scoring.each_pair import (
    Mapped,
    Pairs,
    common_traits,
    each_graph,
    load_corpora,
    map_pairs,
    pair_each,
    weight_of,
)
from ..scoring.plan import Outcome, Plan
from ..scoring.results import Exact, InputNotes
from ..scoring.signatures import basis_of_lengths
from .local_weights import Event, LocalWeights, events
from .named import Named, by_name
from .saving import file_of


class RerankOptions(Searching, total=False):
    by: Annotated[
        Literal["consensus", "oracle", "weights"],
        option("consensus", "Mean F1 against the others, F1 against gold, or weights from a bank."),
    ]


@dataclass
class Choice:
    """`score` is what the candidate won by. It is None if none was read, or gold skipped."""

    index: int
    id: str | None
    candidate: str
    score: float | None
    graph: Source | None


@dataclass
class Reranking(InputNotes):
    """Given gold graphs, `scores` has the first candidates, the chosen and the oracle."""

    by: str
    signature: str
    optimal: bool
    scores: dict[str, Exact]
    choices: list[Choice]

    def as_file(self) -> str:
        """The chosen graphs, as a file that reads back with each sentence in its place."""
        return file_of([(choice.id, choice.graph) for choice in self.choices])

    def tables(self) -> list[Table]:
        rows: list[list[Cell]] = [
            [name, *ratio_cells(one, one)] for name, one in self.scores.items()
        ]
        wins = Counter(choice.candidate for choice in self.choices)
        notes = ["", self.signature] + ["NOT PROVEN."] * (not self.optimal)
        return self.with_notes(
            [
                Table("Against gold", ["graphs", "precision", "recall", "F1"], rows),
                Table(
                    f"Chosen by {self.by}", ["candidate", "sentences"], sorted(wins.items()), notes
                ),
            ]
        )


class _Judged(NamedTuple):
    """One sentence's candidates. A merit is None for one that is missing or invalid."""

    merits: list[float | None]
    parts: list[list[Event]]  # for weights to judge
    against_gold: list[Outcome]
    proven: bool


def rerank(
    candidates: Named,
    gold: CorpusInput | None = None,
    *,
    bank: CorpusInput | None = None,
    lengths: Lengths | None = None,
    jobs: Jobs = 1,
    progress: Progress | None = None,
    **options: Unpack[RerankOptions],
) -> Reranking:
    """Choose a graph for each sentence under the first metric. A tie goes to the earlier one.

    Each corpus of `candidates` has one graph for each sentence, or several under the same id.
    """
    options = complete(RerankOptions, options)
    by, scoring = (
        options["by"],
        for_scoring(options, metrics=(options["metrics"] or ["smatch"])[:1]),
    )
    if (by == "oracle" and gold is None) or (by == "weights") != (bank is not None):
        raise InputError("by: the oracle needs gold graphs, and a bank goes with weights alone")
    named = by_name(candidates, "candidates", 1)
    corpora = load_corpora(named | ({} if gold is None else {"gold": gold}), lengths, scoring)
    ranked = {
        rank: part
        for name, corpus in zip(named, corpora, strict=False)
        for rank, part in _ranks(name, corpus).items()
    }
    anchor, anchor_name = (
        (corpora[-1], "gold")
        if gold is not None
        else (next(iter(ranked.values())), next(iter(ranked)))
    )
    lined_up = pair_each(ranked, anchor, anchor_name, scoring)
    plan = Plan.of(scoring, common_traits(lined_up.values()))
    plan = plan._replace(metrics=plan.metrics[:1])
    sentences = [
        [pair.pred for pair in alike]
        for alike in zip(*(pairs.items for pairs in lined_up.values()), strict=True)
    ]
    with Runner(jobs, progress) as runner:
        mapped = _judge_all(
            plan, by, sentences, next(iter(lined_up.values())), gold is not None, runner
        )
        weights = None if bank is None else _learn(bank, scoring, runner)

    choices, picked, judged = [], [], mapped.results
    for pair, found in zip(mapped.pairs, judged, strict=True):
        merits = [
            weights.score(parts) if weights and parts else merit
            for merit, parts in zip(found.merits, found.parts, strict=True)
        ]
        picked.append(best := _first_best(merits))
        graph = (entry := sentences[pair.position][best]) and source_of(entry)
        choices.append(Choice(pair.position, pair.gold.id, list(ranked)[best], merits[best], graph))
    for skipped in mapped.notes.skipped_gold:
        # Its first candidate holds the sentence's place in a saved file.
        graph = (entry := sentences[skipped.index][0]) and source_of(entry)
        choices.append(Choice(skipped.index, skipped.id, next(iter(ranked)), None, graph))
    choices.sort(key=lambda choice: choice.index)
    scores = {}
    if gold is not None:
        oracle = [_first_best([_f1(one) for one in found.against_gold]) for found in judged]
        for name, places in ("first", [0] * len(judged)), ("chosen", picked), ("oracle", oracle):
            outcomes = (
                found.against_gold[place] for found, place in zip(judged, places, strict=True)
            )
            scores[name] = Exact.total(outcome.exact() for outcome in outcomes)
    signature = plan.signature(plan.metrics[0], mapped.basis)
    report = Reranking(by, signature, all(found.proven for found in judged), scores, choices)
    report.take_notes(*(InputNotes(pairing=pairs.pairing) for pairs in lined_up.values()))
    report.skipped_gold = mapped.notes.skipped_gold
    if all(choice.score is None for choice in choices):
        report.unreadable = f"no candidate can be read: {looks_like(corpora[0].sample)}"
    return report


def _ranks(name: str, corpus: Corpus) -> dict[str, Corpus]:
    """An n-best list as a corpus for each rank."""
    seen: Counter[str] = Counter()
    ranks: dict[int, list[Entry]] = {1: []}
    for entry in corpus.entries:
        seen[entry.id or ""] += 1
        ranks.setdefault(seen[entry.id] if entry.id else 1, []).append(entry)
    check_limit(len(ranks), MAX_CORPORA, "candidates for one sentence")
    if len(ranks) == 1:
        return {name: corpus}
    return {f"{name} #{rank}": replace(corpus, entries=entries) for rank, entries in ranks.items()}


def _judge_all(
    plan: Plan,
    by: str,
    sentences: list[list[Entry | None]],
    pairs: Pairs,
    has_gold: bool,
    runner: Runner,
) -> Mapped[_Judged]:
    effort = len(sentences[0]) ** (2 if by == "consensus" else 1) / 2
    if has_gold:
        alone = pairs._replace(items=[pair._replace(pred=None) for pair in pairs.items])
        return map_pairs(partial(_judge_with_gold, plan, by), alone, runner, effort, sentences)
    weights = [effort * weight_of(pair) for pair in pairs.items]
    judged = runner.map(partial(_judge, plan, by, None), sentences, weights)
    basis = {**pairs.basis, **basis_of_lengths([pair.gold.length for pair in pairs.items])}
    return Mapped(pairs.items, judged, [], [], InputNotes(), basis)


def _judge_with_gold(
    plan: Plan, by: str, _nothing: Graph, gold: Graph, entries: list[Entry | None]
) -> _Judged:
    return _judge(plan, by, gold, entries)


def _judge(plan: Plan, by: str, gold: Graph | None, entries: list[Entry | None]) -> _Judged:
    graphs = {}
    for place, entry in enumerate(entries):
        with contextlib.suppress(GraphError, LimitError):
            if entry and (graph := read_graph(entry, gold, plan.options["repair"])).names:
                if len(graph.names) + len(graph.edges) + len(graph.attributes) >= MAX_TRIPLES:
                    continue
                graphs[place] = graph
    places = range(len(entries))
    against_gold = (
        [plan.score(graphs.get(place, empty(gold.family)), gold)[0] for place in places]
        if gold
        else []
    )
    mutual = {}
    if by == "consensus":
        mutual = {(a, b): plan.score(graphs[a], graphs[b])[0] for a, b in combinations(graphs, 2)}

    def merit(place: int) -> float:
        if by == "consensus":
            shared = [_f1(outcome) for both, outcome in mutual.items() if place in both]
            return fmean(shared) if shared else 1.0
        return _f1(against_gold[place]) if by == "oracle" else 0.0

    proven = all(outcome.proof for outcome in [*against_gold, *mutual.values()])
    merits = [merit(place) if place in graphs else None for place in places]
    parts = [
        events(graphs[place]) if place in graphs and by == "weights" else [] for place in places
    ]
    return _Judged(merits, parts, against_gold, proven)


def _learn(bank: CorpusInput, scoring: Options, runner: Runner) -> LocalWeights:
    (corpus,) = load_corpora({"bank": bank}, None, scoring)
    graphs = each_graph(corpus, "bank", scoring["skip_invalid_gold"])
    return LocalWeights(map_pairs(_events_of, graphs, runner).results)


def _events_of(_nothing: Graph, graph: Graph) -> list[Event]:
    return events(graph)


def _f1(outcome: Outcome) -> float:
    """Two graphs with nothing to count agree in full, which matters for choosing."""
    exact = outcome.exact()
    return 1.0 if exact.is_empty else exact.f1


def _first_best(merits: Sequence[float | None]) -> int:
    return max(
        range(len(merits)), key=lambda place: (merits[place] is not None, merits[place] or 0)
    )
