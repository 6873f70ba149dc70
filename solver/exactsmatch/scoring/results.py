"""What scoring returns. The JSON of the command line and the service has the same shape."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Literal, Self

from ..align.records import Proof
from ..corpus.pairing import PairedBy
from ..errors import GraphError, InputError
from ..formats.entry import Entry
from ..metrics.metric import WrittenTriple
from .metric_names import approximation_of
from .notebook import ShownAsTable
from .table import NOT_PROVEN, Cell, Table

# What a corpus breaks down by without a key, as a reader would call it.
MEASURES = {"length": "sentence length in words", "size": "graph size in nodes"}
SCORE_COLUMNS = "precision", "recall", "F1", "matched", "pred", "gold"


def ratios(
    matched: float, pred_total: float, gold_total: float, recalled: float | None = None
) -> tuple[float, float, float]:
    """Precision, recall and F1, each 0 where it is undefined.

    `recalled` is the count for recall, where a metric has one apart from `matched`.
    """
    if recalled is None or recalled == matched:
        if not matched:
            return 0.0, 0.0, 0.0
        return matched / pred_total, matched / gold_total, 2 * matched / (pred_total + gold_total)
    precision = matched / pred_total if matched else 0.0
    recall = recalled / gold_total if recalled else 0.0
    return precision, recall, 2 * precision * recall / (precision + recall)


def recalled_in(score: Exact | HillClimbing, gold_total: float) -> float:
    """The count for a score's recall. Results need no field for it, as the recall gives it back."""
    if not gold_total or score.recall == score.matched / gold_total:
        return score.matched
    return score.recall * gold_total


@dataclass(slots=True)
class Exact:
    """The best alignment's score. It is the maximum only if `optimal`.

    Where a metric counts apart for precision and for recall, `matched` is precision's count.
    """

    matched: int | float
    pred_total: int | float
    gold_total: int | float
    precision: float
    recall: float
    f1: float
    upper_bound: int | float
    optimal: bool

    @property
    def is_empty(self) -> bool:
        """Whether neither side has anything to count. Its F1 of 0 then says nothing."""
        return not (self.pred_total or self.gold_total)

    @property
    def recalled(self) -> float:
        """The count for recall. Under most metrics it is `matched`."""
        return recalled_in(self, self.gold_total)

    def f1_of(self, matched: float) -> float:
        """The F1 that these graphs would get with another number of matches."""
        return ratios(matched, self.pred_total, self.gold_total)[2]

    @classmethod
    def of(
        cls,
        matched: float,
        pred_total: float,
        gold_total: float,
        upper_bound: float,
        optimal: bool,
        recalled: float | None = None,
    ) -> Exact:
        """The score with these counts."""
        precision, recall, f1 = ratios(matched, pred_total, gold_total, recalled)
        return cls(
            matched=matched,
            pred_total=pred_total,
            gold_total=gold_total,
            precision=precision,
            recall=recall,
            f1=f1,
            upper_bound=upper_bound,
            optimal=optimal,
        )

    @classmethod
    def total(cls, parts: Iterable[Exact]) -> Exact:
        """The score of the summed counts, which is optimal if every part is."""
        matched: float = 0
        recalled: float = 0
        pred_total: float = 0
        gold_total: float = 0
        upper_bound: float = 0
        optimal = True
        for part in parts:
            matched += part.matched
            recalled += recalled_in(part, part.gold_total)
            pred_total += part.pred_total
            gold_total += part.gold_total
            upper_bound += part.upper_bound
            optimal &= part.optimal
        return cls.of(matched, pred_total, gold_total, upper_bound, optimal, recalled)


@dataclass(slots=True)
class HillClimbing:
    """Hill-climbing's score. It is not `complete` if the time limit cut it short."""

    matched: int | float
    precision: float
    recall: float
    f1: float
    complete: bool
    # Its predicted and gold totals, where they depend on the alignment and are not the exact ones.
    totals: tuple[int | float, int | float] | None = None

    @classmethod
    def of(
        cls,
        matched: float,
        pred_total: float,
        gold_total: float,
        complete: bool,
        recalled: float | None = None,
    ) -> HillClimbing:
        """The score with these counts."""
        precision, recall, f1 = ratios(matched, pred_total, gold_total, recalled)
        return cls(matched=matched, precision=precision, recall=recall, f1=f1, complete=complete)

    @classmethod
    def beside(
        cls,
        exact: tuple[float, float],
        matched: float,
        own: tuple[float, float],
        complete: bool,
        recalled: float | None = None,
    ) -> HillClimbing:
        """The same, given the `exact` score's predicted and gold totals, and its `own`."""
        score = cls.of(matched, *own, complete, recalled)
        score.totals = None if own == exact else own
        return score


def ratio_cells(score: Exact | HillClimbing, counts: Exact) -> list[Cell]:
    """Precision, recall and F1, which are blank where neither side has anything to count."""
    return [None] * 3 if counts.is_empty else [score.precision, score.recall, score.f1]


def score_cells(exact: Exact) -> list[Cell]:
    """What goes under `SCORE_COLUMNS`."""
    return [*ratio_cells(exact, exact), exact.matched, exact.pred_total, exact.gold_total]


def proof_notes(optimal: bool) -> list[str]:
    """The note that a table needs if its figures are not proven."""
    return [] if optimal else [NOT_PROVEN]


def invalid_notes(count: int) -> list[str]:
    """The note that a table needs if some predictions counted as empty."""
    return [f"Predictions that scored nothing: {count:,}."] if count else []


def _summary(scores: Iterable[SinglePairScore | Totals], remarks: Sequence[str] = ()) -> Table:
    """The exact scores alone. `render` gives much more."""
    scores = list(scores)
    signatures = [one.signature for one in scores]  # each of which starts with its metric
    metrics = [one.partition("|")[0].removeprefix("metric:") for one in signatures]
    rows = [[name, *score_cells(one.exact)] for name, one in zip(metrics, scores, strict=True)]
    remarks = [*proof_notes(all(one.exact.optimal for one in scores)), *remarks]
    return Table("", ["metric", *SCORE_COLUMNS], rows, signatures, remarks)


@dataclass(slots=True)
class Comparison:
    """The triples under one alignment. A match is a predicted triple and its gold partner."""

    alignment: dict[str, str]
    matched: list[tuple[WrittenTriple, WrittenTriple]]
    missing: list[WrittenTriple]
    extra: list[WrittenTriple]


@dataclass(slots=True)
class Details:
    """The triples under the best alignment, and under hill-climbing's."""

    exact: Comparison
    hill_climbing: Comparison | None


@dataclass(slots=True)
class Certificate:
    """What lets `check` confirm an optimum. One that `rests_on` the solver has no shares.

    A share names two pairs of nodes, each predicted and then gold, and the first pair's part of
    the arcs that they match, in `unit`s of a triple. Any other two pairs go halves.
    """

    rests_on: Literal["shares", "solver"]
    sha256: str  # of the two graphs' triples, and of what restricts their alignment
    unit: int
    shares: list[tuple[str, str, str, str, int]]


@dataclass(slots=True)
class Repair:
    """A change made to a graph so that it could be read, with its place in that `side`'s file."""

    line: int
    column: int
    message: str
    file: str | None = None
    side: Literal["pred", "gold"] = "pred"


@dataclass(slots=True)
class Score:
    """`gap` is the exact count less hill-climbing's.

    It can be negative for a metric that is counted under another's alignment.
    """

    exact: Exact
    hill_climbing: HillClimbing | None
    gap: int | float | None


@dataclass(slots=True)
class PairScore(Score):
    """`proof` says what proved the optimum, if anything did."""

    proof: Proof | None
    alignment: dict[str, str] | None
    details: Details | None
    certificate: Certificate | None


@dataclass(slots=True)
class SinglePairScore(PairScore, ShownAsTable):
    """A pair that was scored alone, under one metric."""

    signature: str

    def tables(self) -> list[Table]:
        return [_summary([self])]


@dataclass(slots=True)
class CorpusPairScore(PairScore):
    """A pair of a corpus under one metric. `index`, from 0, and `id` are the gold graph's."""

    index: int
    id: str | None


@dataclass(slots=True)
class PairResult(ShownAsTable):
    """What `score` returns: the scores by metric, what was repaired, and gold's sentence."""

    scores: dict[str, SinglePairScore]
    repairs: list[Repair]
    sentence: str
    hint: str | None = field(default=None, kw_only=True)  # as in `TotalsResult`

    @property
    def optimal(self) -> bool:
        """Whether the pair is proven under every metric."""
        return all(score.exact.optimal for score in self.scores.values())

    def tables(self) -> list[Table]:
        return [_summary(self.scores.values(), [self.hint] if self.hint else [])]


@dataclass(slots=True)
class Macro:
    """The mean of the pairs' exact scores, and of their hill-climbing F1.

    Pairs with nothing to count on either side are left out.
    """

    precision: float
    recall: float
    f1: float
    hill_climbing_f1: float | None


@dataclass(slots=True)
class Interval:
    """The ends of a confidence interval."""

    low: float
    high: float


@dataclass(slots=True)
class Intervals:
    """Bootstrap intervals for a micro score, and how they were drawn."""

    precision: Interval
    recall: Interval
    f1: Interval
    confidence: float
    resamples: int
    seed: int


@dataclass(slots=True)
class Significance:
    """A system's F1 minus the baseline's, and two-sided p-values for that difference."""

    difference: float
    interval: Interval
    p_bootstrap: float
    p_randomisation: float


@dataclass(slots=True)
class Totals(Score, ShownAsTable):
    """The micro score, from summed counts.

    `macro` is None if no pair has anything to count. `exact_match` is the share of pairs that
    match in full. Where the metric reports it, `well_formed` has
    the shares of the predictions that pass each check.
    """

    macro: Macro | None
    exact_match: float
    intervals: Intervals | None
    well_formed: dict[str, float] | None
    signature: str

    def tables(self) -> list[Table]:
        return [_summary([self])]


@dataclass(slots=True)
class CorpusScore(Totals):
    """A corpus under one metric, with its pairs in gold order."""

    pairs: list[CorpusPairScore]


def counts_of(score: CorpusScore) -> list[tuple[float, ...]]:
    """Each pair's matched, predicted and gold triples, and `recalled` if that ever differs."""
    exacts = [pair.exact for pair in score.pairs]
    if all(one.recalled == one.matched for one in exacts):
        return [(one.matched, one.pred_total, one.gold_total) for one in exacts]
    return [(one.matched, one.pred_total, one.gold_total, one.recalled) for one in exacts]


@dataclass(slots=True)
class GroupScore:
    """A group's micro score under one metric and, on request, the interval of its F1."""

    exact: Exact
    interval: Interval | None
    hill_climbing: HillClimbing | None = None


@dataclass(slots=True)
class Group:
    """`size` pairs, of which `invalid` scored nothing. Those that lack a value have no `name`.

    A bin holds the values from `low` to `high`, and the last may have no `high`.
    """

    name: str | None
    low: int | None
    high: int | None
    size: int
    invalid: int
    scores: dict[str, GroupScore]

    @property
    def label(self) -> str:
        """Its name in a table or a plot."""
        return "(missing)" if self.name is None else self.name


@dataclass(slots=True)
class Breakdown(ShownAsTable):
    """The groups `by` length, size or a `::key`. `bins` are those that were asked for.

    Where scores are averaged over such groups, as over languages, `means` has that by metric.
    """

    by: str
    bins: list[int] | None
    groups: list[Group]
    means: dict[str, Macro | None] | None = None

    @property
    def subject(self) -> str:
        """What the groups differ in, as a reader would call it."""
        return MEASURES.get(self.by, self.by)

    def tables(self) -> list[Table]:
        columns = ["metric", "group", "pairs", "invalid", *SCORE_COLUMNS, "proven", "low", "high"]
        rows: list[list[Cell]] = [
            [
                *(metric, group.label, group.size, group.invalid, *score_cells(score.exact)),
                "yes" if score.exact.optimal else "NO",
                *((score.interval.low, score.interval.high) if score.interval else ()),
            ]
            for metric in self.groups[0].scores
            for group in self.groups
            for score in [group.scores[metric]]
        ]
        title = f"By {self.subject}"
        table = Table(title, columns[: len(rows[0])], rows, name="breakdown", is_main=True)
        return [table, *([self._mean_table(self.means)] if self.means else [])]

    def _mean_table(self, means: Mapping[str, Macro | None]) -> Table:
        """Each group's F1 and their mean, exact and by hill-climbing."""
        rows: list[list[Cell]] = []
        for metric, mean in means.items():
            scores = [group.scores[metric] for group in self.groups]
            if mean:
                f1s = [ratio_cells(one.exact, one.exact)[2] for one in scores]
                method = "exact" if all(one.exact.optimal for one in scores) else "not proven"
                rows.append([metric, method, mean.f1, *f1s])
            if mean and mean.hill_climbing_f1 is not None:
                f1s = [ratio_cells(one.hill_climbing or one.exact, one.exact)[2] for one in scores]
                rows.append([metric, approximation_of(metric), mean.hill_climbing_f1, *f1s])
        columns = ["metric", "method", "mean F1", *(group.label for group in self.groups)]
        return Table(f"Mean over {self.subject}", columns, rows, name="means")


@dataclass(slots=True)
class GoldSentence:
    """A pair's sentence, and its gold graph's `::key`s or columns."""

    index: int
    id: str | None
    text: str
    metadata: dict[str, str]


@dataclass(slots=True)
class Unscored:
    """A prediction that could not be scored, with its place in the prediction's file."""

    kind: Literal["invalid", "missing", "failed"]
    line: int | None
    column: int | None
    message: str
    file: str | None = field(default=None, kw_only=True)  # where the corpus has several


@dataclass(slots=True)
class Invalid(Unscored):
    """`index`, from 0, and `id` are those of the gold graph."""

    index: int
    id: str | None

    @classmethod
    def of(cls, error: InputError, entry: Entry, index: int, name: str | None) -> Self:
        """An error about `entry`, as the fault of the pair with this index and id."""
        line = error.line or entry.line_in_file
        return cls(
            kind="invalid",
            line=line,
            column=error.column,
            message=error.cause,
            index=index,
            id=name,
            file=entry.file,
        )

    def as_error(self, side: str) -> GraphError:
        """The fault as an error, where it must stop the work."""
        error = GraphError(self.message, line=self.line, column=self.column)
        error.side, error.file, error.index, error.id = side, self.file, self.index, self.id
        return error


@dataclass(kw_only=True)
class InputNotes:
    """What a reader of any result on a corpus must know about its inputs.

    `pairing` says how the graphs were paired, unless that is plain. `skipped_gold` lists the gold
    graphs that were left out. `unreadable` is set if not one prediction could be read.
    """

    pairing: str | None = None
    skipped_gold: list[Invalid] = field(default_factory=list)
    unreadable: str | None = None

    def take_notes(self, *sources: InputNotes) -> None:
        """Those of several sets of predictions against the same gold graphs, or of just one."""
        remarks = dict.fromkeys(source.pairing for source in sources if source.pairing)
        self.pairing = " ".join(remarks) or None
        self.skipped_gold = sources[0].skipped_gold
        self.unreadable = next(filter(None, (source.unreadable for source in sources)), None)

    def remarks(self) -> list[str]:
        """The notes as sentences to show."""
        count = len(self.skipped_gold)
        skipped = f"Left out with their gold graphs: {count:,} pair{'' if count == 1 else 's'}."
        remarks = [self.pairing] if self.pairing else []
        if count:
            remarks.append(skipped)
        if self.unreadable:
            remarks.append(self.unreadable[0].upper() + self.unreadable[1:])
        return remarks


@dataclass
class _Scores:
    """Apart from `TotalsResult`, so that these fields come before the notes in its JSON."""

    scores: Mapping[str, Totals]
    invalid: Sequence[Unscored]
    repairs: list[Repair]
    paired_by: PairedBy


@dataclass
class TotalsResult(InputNotes, _Scores, ShownAsTable):
    """A corpus's scores, without those of its pairs.

    `hint` is advice on these graphs, such as a metric that is made for them and was not asked for.
    Where the framework reports it, `ill_formed_rate` is the share of pairs whose prediction is
    invalid or missing.
    """

    breakdown: Breakdown | None = field(default=None, kw_only=True)
    hint: str | None = field(default=None, kw_only=True)
    ill_formed_rate: float | None = field(default=None, kw_only=True)

    def remarks(self) -> list[str]:
        rate = self.ill_formed_rate
        remarks = [] if rate is None else [f"Ill-formed rate: {rate:.4f}."]
        return remarks + super().remarks() + ([self.hint] if self.hint else [])

    def tables(self) -> list[Table]:
        remarks = invalid_notes(len(self.invalid)) + self.remarks()
        groups = self.breakdown.tables() if self.breakdown else []
        return [_summary(self.scores.values(), remarks), *groups]

    @property
    def optimal(self) -> bool:
        """Whether every pair is proven under every metric."""
        return all(score.exact.optimal for score in self.scores.values())

    def totals(self) -> TotalsResult:
        """This result without anything that tells of one gold graph."""
        scores = {
            metric: Totals(**{one.name: getattr(score, one.name) for one in fields(Totals)})
            for metric, score in self.scores.items()
        }
        unscored = [
            Unscored(
                kind=item.kind,
                line=item.line,
                column=item.column,
                message=item.message,
                file=item.file,
            )
            for item in self.invalid
        ]
        unscored.sort(key=lambda item: (item.file or "", item.line or 0))
        return TotalsResult(
            scores=scores,
            invalid=unscored,
            repairs=[repair for repair in self.repairs if repair.side == "pred"],
            paired_by=self.paired_by,
            pairing=f"Paired by {self.paired_by}." if self.pairing else None,
            unreadable=self.unreadable,
            ill_formed_rate=self.ill_formed_rate,
        )


@dataclass
class CorpusResult(TotalsResult):
    """What `score_corpus` returns: the scores by metric, and the predictions that failed."""

    scores: Mapping[str, CorpusScore]
    invalid: Sequence[Invalid]
    sentences: list[GoldSentence] | None = field(default=None, kw_only=True)  # on request
