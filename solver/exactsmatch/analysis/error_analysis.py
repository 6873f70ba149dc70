"""What kinds of error a system makes, after Chen, Buys and Bender."""

from collections import Counter
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from typing import Annotated, NamedTuple, Unpack

from ..align.triples import EncodedGraph, Triples
from ..corpus.loading import CorpusInput
from ..errors import InputError
from ..formats.lengths import Lengths
from ..frameworks.framework import Conditions, GrammarFiles
from ..graph import Graph
from ..metrics.metric import AlignedMetric, CountedMetric, DependentMetric, Metric
from ..options import SearchOptions, for_scoring
from ..parallel.runner import Progress, Runner, Workers
from ..report.fault_tables import example_lister, rate_table, table_of_faults
from ..report.score_tables import invalid_table, with_notes
from ..report.tables import Cell, Table
from ..scoring.each_pair import Mapped, map_pairs
from ..scoring.notebook import ShownAsTable
from ..scoring.outcomes import score_graphs
from ..scoring.pairs import load_pairs
from ..scoring.plan import Plan, make_plan
from ..scoring.results import Exact, InputNotes, Invalid, proof_notes
from ..scoring.signatures import sign
from ..scoring.well_formedness import Breach, Fault, FaultRate, Sentence, breaches_in, fault_rates
from ..validation import Option, complete
from .error_kinds import TableCell, confusions, sort_triples

OUTCOMES = {
    "predicates": ["common", "only gold", "only pred"],
    "arguments": ["correct", "incorrect", "missing", "extra"],
    "spans": ["too short", "too long", "shifted", "elsewhere"],
    "confused": ["confused"],
    "spurious": ["spurious"],
    "omitted": ["omitted"],
}
RIGHT = ("common", "correct")
OTHERS = "(all others)"
FAULTS_SHOWN = 20
PARTIAL_CREDIT = (
    "A triple that is correct here earns less than 1 where the concepts at its ends are confused."
)


class ErrorOptions(SearchOptions, GrammarFiles, total=False):
    """The options of `analyse_errors`."""

    most: Annotated[int, Option(10, "How many of the commonest predicates to list.", ge=0)]
    examples: Annotated[
        int | None, Option(None, "The most pairs to list for a fault. By default all.", ge=0)
    ]


@dataclass
class Row:
    """By outcome: how many triples had it and, for the faults, the indexes of their pairs."""

    name: str
    counts: dict[str, int]
    pairs: dict[str, list[int]]

    def faults(self) -> int:
        """How many of its triples are wrong in any way."""
        return sum(count for outcome, count in self.counts.items() if outcome not in RIGHT)


@dataclass
class WellFormedness:
    """Each condition's rate on both sides, and the predictions' faults in the pairs listed."""

    pred: list[FaultRate] = field(default_factory=list)
    gold: list[FaultRate] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)


class _Analysed(NamedTuple):
    exact: Exact
    counts: Counter[TableCell]
    sentence: str
    pred_breaches: list[Breach]
    gold_breaches: list[Breach]


@dataclass
class ErrorAnalysis(InputNotes, ShownAsTable):
    """`predicates` and `arguments` add up to the counts. The next four break their faults down.

    An argument is incorrect if the right node has the role with the wrong target or value. It
    counts once on each side.
    """

    signature: str
    exact: Exact
    predicates: list[Row]
    arguments: list[Row]
    spans: list[Row]
    confused: list[Row]
    spurious: list[Row]
    omitted: list[Row]
    sentences: list[Sentence]
    invalid: list[Invalid]
    note: str | None = None  # where the tables add up to more than `matched`
    well_formedness: WellFormedness = field(default_factory=WellFormedness)

    @property
    def optimal(self) -> bool:
        """Whether every score in it is proven."""
        return self.exact.optimal

    def tables(self) -> list[Table]:
        examples = example_lister(self.sentences)
        sides = {"pred": self.well_formedness.pred, "gold": self.well_formedness.gold}

        def cells(row: Row) -> list[Cell]:
            indexes = sorted({index for listed in row.pairs.values() for index in listed})
            return [row.name, *row.counts.values(), examples(indexes)]

        columns = ["table", "name", "outcome", "count", "sentences"]
        counts: list[list[Cell]] = [
            [name, row.name, outcome, count, examples(row.pairs.get(outcome, []))]
            for name in OUTCOMES
            for row in getattr(self, name)
            for outcome, count in row.counts.items()
        ]
        counts += [
            ["well-formedness", rate.condition, side, rate.faults, examples(rate.indexes)]
            for side, rates in sides.items()
            for rate in rates
        ]
        exact = self.exact
        f1 = None if exact.is_empty else exact.f1
        totals: list[Cell] = [f1, exact.matched, exact.pred_total, exact.gold_total]
        notes = proof_notes(self.optimal) + ([self.note] if self.note else [])
        tables = [
            Table(
                self.signature, ["F1", "matched", "pred", "gold"], [totals], notes, name="scores"
            ),
            *(
                Table(
                    "",
                    [
                        "confused (gold → pred)" if name == "confused" else name,
                        *(outcomes if outcomes[1:] else ["count"]),
                        "sentences",
                    ],
                    list(map(cells, getattr(self, name))),
                    name=name,
                )
                for name, outcomes in OUTCOMES.items()
            ),
            rate_table(sides, self.sentences),
            table_of_faults(
                "Faults in predictions",
                self.well_formedness.faults,
                self.sentences,
                most=FAULTS_SHOWN,
                name="faults",
            ),
            invalid_table(self.invalid),
            Table("", columns, counts, name="errors", is_main=True, is_extra=True),
        ]
        return with_notes(self, tables)


def analyse_errors(
    pred: CorpusInput,
    gold: CorpusInput,
    *,
    lengths: Lengths | None = None,
    jobs: Workers = 1,
    progress: Progress | None = None,
    **options: Unpack[ErrorOptions],
) -> ErrorAnalysis:
    """Sort the triples of the first metric, under the best alignment, into kinds of error."""
    options = complete(ErrorOptions, options)
    pairs = load_pairs(pred, gold, lengths, for_scoring(options))
    metric = (options["metrics"] or [pairs.kind.framework.main_metric])[0]
    plan = make_plan(for_scoring(options, metrics=[metric], details=True), pairs.kind)
    _check_countable(plan)
    conditions = plan.framework.conditions(options)
    with Runner(jobs, progress) as runner:
        first = plan.with_first_metric()._replace(keeps_alignments=False)
        work = partial(_analyse, first, conditions)
        mapped = map_pairs(work, pairs, runner, 2)
    analysed = {pair.position: one for pair, one in zip(mapped.pairs, mapped.results, strict=True)}

    tables: dict[str, dict[str, Row]] = {table: {} for table in OUTCOMES}
    for position, one in analysed.items():
        for (table, name, outcome), count in one.counts.items():
            row = tables[table].get(name) or tables[table].setdefault(name, _empty_row(table, name))
            row.counts[outcome] += count
            if outcome not in RIGHT:
                row.pairs[outcome].append(position)
    rows = {
        table: _ordered(table, list(named.values()), options["most"])
        for table, named in tables.items()
    }
    well_formedness = _well_formedness(conditions, mapped, options["examples"])
    listed = {
        index for rate in well_formedness.pred + well_formedness.gold for index in rate.indexes
    }
    for row in chain.from_iterable(rows.values()):
        row.pairs = {
            outcome: indexes[: options["examples"]] for outcome, indexes in row.pairs.items()
        }
        listed.update(*row.pairs.values())
    sentences = [
        Sentence(index=index, id=pairs.items[index].gold.id, text=analysed[index].sentence)
        for index in sorted(listed)
    ]
    total = Exact.total(one.exact for one in mapped.results)
    report = ErrorAnalysis(
        signature=str(sign(plan.metrics[0], plan, mapped.basis)),
        exact=total,
        predicates=rows["predicates"],
        arguments=rows["arguments"],
        spans=rows["spans"],
        confused=rows["confused"],
        spurious=rows["spurious"],
        omitted=rows["omitted"],
        sentences=sentences,
        invalid=mapped.invalid,
        note=PARTIAL_CREDIT if _grades_matches(plan.metrics[0]) else None,
        well_formedness=well_formedness,
    )
    report.take_notes(mapped.notes)
    return report


def _check_countable(plan: Plan) -> None:
    metric = plan.metrics[0]
    if isinstance(metric, DependentMetric):
        raise InputError(
            f"{metric.name} is counted under the alignment of {metric.base}, and has no error "
            f"tables of its own; ask for those of {metric.base}"
        )
    if plan.rules.repeats == "product" or (metric.is_graded and not _grades_matches(metric)):
        raise InputError("errors cannot be counted where a triple matches in part, or many times")


def _grades_matches(metric: Metric) -> bool:
    """Whether its triples match whole or not at all, and only what a match earns varies."""
    if not (metric.is_graded and isinstance(metric, AlignedMetric)):
        return False
    nothing = EncodedGraph(Triples(names=(), items=[]), b"")
    return metric.problem(nothing, nothing).credit is not None


def _analyse(plan: Plan, conditions: Conditions, pred: Graph, gold: Graph) -> _Analysed:
    (outcome,) = score_graphs(plan, pred, gold)
    assert outcome.details
    by_anchor = isinstance(plan.metrics[0], CountedMetric)
    found = sort_triples(outcome.details.exact, gold, by_anchor)
    if plan.metrics[0].is_graded:
        found.update(confusions(outcome.details.exact.alignment, pred, gold))
    return _Analysed(
        exact=outcome.exact(),
        counts=found,
        sentence=gold.sentence.text,
        pred_breaches=breaches_in(pred, conditions),
        gold_breaches=breaches_in(gold, conditions),
    )


def _well_formedness(
    conditions: Conditions, mapped: Mapped[_Analysed], examples: int | None
) -> WellFormedness:
    """A prediction that is missing or cannot be read counts in no rate."""
    unread = {one.index for one in mapped.invalid}
    in_pred: list[Fault] = []
    in_gold: list[Fault] = []
    for pair, analysed in zip(mapped.pairs, mapped.results, strict=True):
        place = pair.position, pair.gold.id
        in_gold += [Fault.of_breach(one, pair.gold, *place) for one in analysed.gold_breaches]
        if pair.pred and pair.position not in unread:
            in_pred += [Fault.of_breach(one, pair.pred, *place) for one in analysed.pred_breaches]
    pred = fault_rates(conditions, in_pred, readable=len(mapped.pairs) - len(unread))
    gold = fault_rates(conditions, in_gold, readable=len(mapped.pairs))
    for rate in pred + gold:
        rate.indexes = rate.indexes[:examples]
    listed = {(rate.condition, index) for rate in pred for index in rate.indexes}
    faults = [fault for fault in in_pred if (fault.condition, fault.index) in listed]
    return WellFormedness(pred=pred, gold=gold, faults=faults)


def _empty_row(table: str, name: str) -> Row:
    outcomes = OUTCOMES[table]
    return Row(name, dict.fromkeys(outcomes, 0), {one: [] for one in outcomes if one not in RIGHT})


def _ordered(table: str, rows: list[Row], most: int) -> list[Row]:
    rows.sort(key=lambda row: (-row.faults(), row.name))
    if OUTCOMES[table] != [table] or len(rows) <= most:
        return rows
    rest = rows[most:]
    indexes = sorted({index for row in rest for index in row.pairs[table]})
    return [*rows[:most], Row(OTHERS, {table: sum(row.faults() for row in rest)}, {table: indexes})]
