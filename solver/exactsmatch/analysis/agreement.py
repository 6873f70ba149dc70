"""Agreement among annotators."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import combinations
from statistics import fmean
from typing import Annotated, Unpack

from ..corpus.evidence import sentence_key
from ..corpus.loading import Corpus
from ..errors import InputError
from ..formats.entry import Entry
from ..formats.lengths import Lengths
from ..options import SearchOptions, for_scoring
from ..parallel.runner import Progress, Runner, Workers
from ..report.score_tables import with_notes
from ..report.tables import Cell, Table
from ..scoring.corpus import score_pairs
from ..scoring.each_pair import faults_in_graph, map_entries
from ..scoring.notebook import ShownAsTable
from ..scoring.pair_task import INVALID_GOLD_ADVICE
from ..scoring.pairs import EntryPair, Pairs, common_kind, load_corpora, pair_each
from ..scoring.plan import Plan, make_plan
from ..scoring.results import CorpusResult, Exact, InputNotes, Invalid, proof_notes
from ..validation import Option, complete
from .named import Named, by_name

_SHARED_ONLY_ADVICE = "shared_only (--shared-only) uses just the sentences that all annotators have"


class AgreementOptions(SearchOptions, total=False):
    """The options of `agreement`."""

    most: Annotated[int, Option(10, "How many sentences to list.", ge=0)]
    shared_only: Annotated[bool, Option(False, "Use just the sentences that all annotators have.")]


@dataclass
class Pairing:
    """Two annotators, and their score by metric."""

    first: str
    second: str
    scores: dict[str, Exact]


@dataclass
class Disagreement:
    """A sentence's mean F1 over all pairings, by metric. None if none has anything to count."""

    index: int
    id: str | None
    f1: dict[str, float | None]


@dataclass
class Agreement(InputNotes, ShownAsTable):
    """`mean` is the mean F1 of the pairings. `skipped_gold` has the sentences left out."""

    signatures: dict[str, str]
    pairings: list[Pairing]
    mean: dict[str, float | None]
    disagreements: list[Disagreement]

    @property
    def optimal(self) -> bool:
        """Whether every score in it is proven."""
        return all(exact.optimal for pairing in self.pairings for exact in pairing.scores.values())

    def tables(self) -> list[Table]:
        rows: list[list[Cell]] = [
            [one.first, one.second, *(_mean_f1([exact]) for exact in one.scores.values())]
            for one in self.pairings
        ]
        if len(rows) > 1:
            rows.append(["mean", "", *self.mean.values()])
        notes = ["", *self.signatures.values(), *proof_notes(self.optimal)]
        worst = [[one.index, one.id, *one.f1.values()] for one in self.disagreements]
        return with_notes(
            self,
            [
                Table("F1", ["first", "second", *self.mean], rows, notes, name="scores"),
                Table(
                    "Where they agree least",
                    ["index", "id", *self.mean],
                    worst,
                    name="disagreements",
                ),
            ],
        )


def agreement(
    annotators: Named,
    *,
    lengths: Lengths | None = None,
    jobs: Workers = 1,
    progress: Progress | None = None,
    **options: Unpack[AgreementOptions],
) -> Agreement:
    """Score each annotator against each other one.

    All must have every sentence, unless `shared_only`, and well formed, unless `skip_invalid_gold`.
    """
    options = complete(AgreementOptions, options)
    scoring, named = for_scoring(options), by_name(annotators, "annotators", 2, ())
    corpora = dict(zip(named, load_corpora(named, lengths, scoring), strict=True))
    left_out = _keep_shared(corpora) if options["shared_only"] else []
    last = list(named)[-1]
    try:
        lined_up = pair_each(corpora, corpora[last], last, scoring)
    except InputError as error:
        if not options["shared_only"]:
            error.cause += f". If their sentences differ, {_SHARED_ONLY_ADVICE}"
        raise
    if options["shared_only"]:
        for name, pairs in lined_up.items():
            lined_up[name] = pairs._replace(basis={**pairs.basis, "shared-only": "yes"})
    plan = make_plan(scoring, common_kind(lined_up.values()))
    with Runner(jobs, progress) as runner:
        if options["skip_invalid_gold"]:
            left_out += _keep_valid(lined_up, runner)
        else:
            _refuse_broken_documents(corpora, runner)
        results = _score_pairings(lined_up, plan, runner)
    pairings = [
        Pairing(
            first=first,
            second=second,
            scores={name: score.exact for name, score in results[first, second].scores.items()},
        )
        for first, second in combinations(named, 2)
    ]
    signatures = {name: one.signature for name, one in next(iter(results.values())).scores.items()}
    report = Agreement(
        signatures=signatures,
        pairings=pairings,
        mean={metric: _mean_f1(one.scores[metric] for one in pairings) for metric in signatures},
        disagreements=_disagreements(list(results.values()), list(signatures))[: options["most"]],
    )
    report.take_notes(*(InputNotes(pairing=pairs.pairing) for pairs in lined_up.values()))
    report.skipped_gold = left_out
    return report


def _keep_shared(corpora: dict[str, Corpus]) -> list[Invalid]:
    """Cut each corpus down to the sentences that all have, and list the others."""
    entries = [entry for corpus in corpora.values() for entry in corpus.entries]
    shares_ids = set.intersection(*({one.id for one in each.entries} for each in corpora.values()))
    by_id = shares_ids - {None} and all(entry.id for entry in entries)
    if not by_id and not all(entry.sentence for entry in entries):
        raise InputError("shared_only: the graphs need ids in common, or all need their sentences")

    def key(entry: Entry) -> object:
        return entry.id if by_id else sentence_key(entry)

    keys = {name: set(map(key, corpus.entries)) for name, corpus in corpora.items()}
    shared = set.intersection(*keys.values())
    if not shared:
        raise InputError("shared_only: there is no sentence that all annotators have")
    left_out: dict[object, Invalid] = {}
    for name, corpus in corpora.items():
        for index, entry in enumerate(corpus.entries):
            if key(entry) not in shared:
                lacking = ", ".join(other for other in keys if key(entry) not in keys[other])
                cause = f"{name} has this sentence, and it is not in {lacking}"
                missing = Invalid(
                    kind="missing",
                    line=entry.line_in_file,
                    column=None,
                    message=cause,
                    index=index,
                    id=entry.id,
                )
                left_out.setdefault(key(entry), missing)
        kept = [entry for entry in corpus.entries if key(entry) in shared]
        corpora[name] = replace(corpus, entries=kept)
    return list(left_out.values())


def _refuse_broken_documents(corpora: dict[str, Corpus], runner: Runner) -> None:
    """In a prediction's place, a document would lose its broken sentences without an error."""
    for name, corpus in corpora.items():
        if corpus.format.is_document:
            for faults in filter(None, map_entries(faults_in_graph, corpus.entries, runner)):
                error = faults[0].as_error(name)
                error.cause += INVALID_GOLD_ADVICE
                raise error


def _keep_valid(lined_up: dict[str, Pairs], runner: Runner) -> list[Invalid]:
    """Every annotator is gold to another, so a sentence goes if anyone's graph is invalid."""
    faults: dict[int, Invalid] = {}
    for name, pairs in lined_up.items():
        entries = [pair.pred or pair.gold for pair in pairs.items]
        for first, *_ in filter(None, map_entries(faults_in_graph, entries, runner)):
            faults.setdefault(first.index, replace(first, message=f"{name}: {first.message}"))
    for name, pairs in lined_up.items():
        valid = [pair for pair in pairs.items if pair.position not in faults]
        if not valid:
            raise InputError("there is no sentence whose graphs are all valid")
        lined_up[name] = pairs._replace(items=valid)
    return [faults[index] for index in sorted(faults)]


def _score_pairings(
    lined_up: dict[str, Pairs], plan: Plan, runner: Runner
) -> dict[tuple[str, str], CorpusResult]:
    last = list(lined_up)[-1]
    results = {}
    # Against the last first, which finds any graph that is missing or invalid.
    for first, second in sorted(combinations(lined_up, 2), key=lambda names: names[1] != last):
        items = [
            EntryPair(one.position, one.pred, other.pred or other.gold)
            for one, other in zip(lined_up[first].items, lined_up[second].items, strict=True)
        ]
        reading = lined_up[first].reading._replace(sides=(first, second), skips_invalid_gold=False)
        result = score_pairs(lined_up[first]._replace(items=items, reading=reading), plan, runner)
        for fault in result.invalid:
            error = fault.as_error(first)
            if fault.kind != "failed":
                is_missing = fault.kind == "missing"
                error.cause += f"; {_SHARED_ONLY_ADVICE}" if is_missing else INVALID_GOLD_ADVICE
            raise error
        results[first, second] = result
    return results


def _disagreements(results: list[CorpusResult], metrics: list[str]) -> list[Disagreement]:
    """The sentences whose F1 under the first metric is not perfect, worst first."""
    sentences = []
    for index, pair in enumerate(results[0].scores[metrics[0]].pairs):
        f1s = {
            metric: _mean_f1(result.scores[metric].pairs[index].exact for result in results)
            for metric in metrics
        }
        if f1s[metrics[0]] not in (None, 1):
            sentences.append(Disagreement(index=pair.index, id=pair.id, f1=f1s))
    return sorted(sentences, key=lambda one: [1 if f1 is None else f1 for f1 in one.f1.values()])


def _mean_f1(scores: Iterable[Exact]) -> float | None:
    f1s = [exact.f1 for exact in scores if not exact.is_empty]
    return fmean(f1s) if f1s else None
