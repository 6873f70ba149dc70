"""Picks the best of each sentence's candidate graphs."""

import contextlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations
from statistics import fmean
from typing import Annotated, Literal, NamedTuple, Unpack

from ..align.triples import Vocabulary
from ..corpus.loading import Corpus, CorpusInput
from ..corpus.recognition import looks_like
from ..errors import GraphError, InputError, LimitError, check_limit
from ..formats.entry import Entry
from ..formats.lengths import Lengths
from ..formats.reading import WrittenGraph, read_graph, source_of
from ..graph import Graph
from ..limits import MAX_CORPORA, MAX_TRIPLES
from ..metrics import GENERAL_METRIC
from ..options import Options, SearchOptions, for_scoring
from ..parallel.runner import Progress, Runner, Workers
from ..report.score_tables import proof_notes, ratio_cells, with_notes
from ..report.tables import Cell, Table
from ..scoring.each_pair import Mapped, map_pairs, weight_of
from ..scoring.encoding import make_scorable
from ..scoring.outcomes import Outcome, score_scorables
from ..scoring.pairs import Pairs, common_kind, each_graph, load_corpora, pair_each
from ..scoring.plan import Plan, make_plan
from ..scoring.results import Exact, InputNotes
from ..scoring.signatures import basis_of_lengths, sign
from ..validation import Option, complete
from .local_weights import Event, LocalWeights, events
from .named import Named, by_name
from .saving import file_of


class RerankOptions(SearchOptions, total=False):
    """The options of `rerank`."""

    by: Annotated[
        Literal["consensus", "oracle", "weights"],
        Option("consensus", "Mean F1 against the others, F1 against gold, or weights from a bank."),
    ]


@dataclass
class Choice:
    """`score` is what the candidate won by. It is None if none was read, or gold skipped."""

    index: int
    id: str | None
    candidate: str
    score: float | None
    graph: WrittenGraph | None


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
        notes = ["", self.signature, *proof_notes(self.optimal)]
        return with_notes(
            self,
            [
                Table("Against gold", ["graphs", "precision", "recall", "F1"], rows),
                Table(
                    f"Chosen by {self.by}", ["candidate", "sentences"], sorted(wins.items()), notes
                ),
            ],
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
    jobs: Workers = 1,
    progress: Progress | None = None,
    **options: Unpack[RerankOptions],
) -> Reranking:
    """Choose a graph for each sentence under the first metric. A tie goes to the earlier one.

    Each corpus of `candidates` has one graph for each sentence, or several under the same id.
    """
    options = complete(RerankOptions, options)
    by = options["by"]
    scoring = for_scoring(options, metrics=(options["metrics"] or [GENERAL_METRIC.name])[:1])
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
    plan = make_plan(scoring, common_kind(lined_up.values())).with_first_metric()
    sentences = [
        [pair.pred for pair in alike]
        for alike in zip(*(pairs.items for pairs in lined_up.values()), strict=True)
    ]
    with Runner(jobs, progress) as runner:
        mapped = _judge_all(
            plan, by, sentences, next(iter(lined_up.values())), gold is not None, runner
        )
        weights = None if bank is None else _learn(bank, scoring, runner)

    def choice_of(index: int, name: str | None, rank: int, score: float | None) -> Choice:
        entry = sentences[index][rank]
        graph = source_of(entry) if entry else None
        return Choice(index=index, id=name, candidate=list(ranked)[rank], score=score, graph=graph)

    choices, picked, judged = [], [], mapped.results
    for pair, found in zip(mapped.pairs, judged, strict=True):
        merits = [
            weights.score(parts) if weights and parts else merit
            for merit, parts in zip(found.merits, found.parts, strict=True)
        ]
        picked.append(best := _first_best(merits))
        choices.append(choice_of(pair.position, pair.gold.id, best, merits[best]))
    for skipped in mapped.notes.skipped_gold:
        # Its first candidate holds the sentence's place in a saved file.
        choices.append(choice_of(skipped.index, skipped.id, rank=0, score=None))
    choices.sort(key=lambda choice: choice.index)
    scores = {}
    if gold is not None:
        oracle = [_first_best([_f1(one) for one in found.against_gold]) for found in judged]
        for name, ranks in ("first", [0] * len(judged)), ("chosen", picked), ("oracle", oracle):
            outcomes = (found.against_gold[rank] for found, rank in zip(judged, ranks, strict=True))
            scores[name] = Exact.total(outcome.exact() for outcome in outcomes)
    signature = str(sign(plan.metrics[0], plan, mapped.basis))
    report = Reranking(
        by=by,
        signature=signature,
        optimal=all(found.proven for found in judged),
        scores=scores,
        choices=choices,
    )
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
    return Mapped(
        pairs=pairs.items, results=judged, invalid=[], repairs=[], notes=InputNotes(), basis=basis
    )


def _judge_with_gold(
    plan: Plan, by: str, _nothing: Graph, gold: Graph, entries: list[Entry | None]
) -> _Judged:
    return _judge(plan, by, gold, entries)


def _judge(plan: Plan, by: str, gold: Graph | None, entries: list[Entry | None]) -> _Judged:
    graphs = {}
    for rank, entry in enumerate(entries):
        with contextlib.suppress(GraphError, LimitError):
            if entry and (graph := read_graph(entry, gold, plan.options["repair"])).names:
                if len(graph.names) + len(graph.edges) + len(graph.attributes) >= MAX_TRIPLES:
                    continue
                graphs[rank] = graph
    ranks = range(len(entries))
    against_gold, mutual = [], {}
    vocabulary = Vocabulary()
    # Each candidate is encoded once, however many others it meets.
    scored = graphs if gold or (by == "consensus" and len(graphs) > 1) else {}
    scorable = {rank: make_scorable(plan, graph, vocabulary) for rank, graph in scored.items()}
    if gold:
        wanted = make_scorable(plan, gold, vocabulary)
        nothing = make_scorable(plan, Graph(gold.framework), vocabulary)
        against_gold = [
            score_scorables(plan, scorable.get(rank, nothing), wanted)[0] for rank in ranks
        ]
    if by == "consensus":
        mutual = {
            (one, other): score_scorables(plan, scorable[one], scorable[other])[0]
            for one, other in combinations(graphs, 2)
        }

    def merit(rank: int) -> float:
        if by == "consensus":
            shared = [_f1(outcome) for both, outcome in mutual.items() if rank in both]
            return fmean(shared) if shared else 1.0
        return _f1(against_gold[rank]) if by == "oracle" else 0.0

    proven = all(outcome.proof for outcome in [*against_gold, *mutual.values()])
    merits = [merit(rank) if rank in graphs else None for rank in ranks]
    parts = [events(graphs[rank]) if rank in graphs and by == "weights" else [] for rank in ranks]
    return _Judged(merits=merits, parts=parts, against_gold=against_gold, proven=proven)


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
    return max(range(len(merits)), key=lambda rank: (merits[rank] is not None, merits[rank] or 0))
