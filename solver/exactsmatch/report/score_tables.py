"""The tables that show a score."""

from collections.abc import Iterator, Mapping, Sequence

from ..scoring.results import (
    CorpusPairScore,
    CorpusResult,
    CorpusScore,
    Exact,
    HillClimbing,
    InputNotes,
    PairResult,
    Repair,
    Score,
    SinglePairScore,
    Totals,
    TotalsResult,
    Unscored,
)
from ..scoring.signatures import Signature
from .tables import Cell, Table, shortened


def tables_of_scores(result: PairResult | TotalsResult) -> list[Table]:
    """The tables of what `score` or `score_corpus` returns."""
    if isinstance(result, PairResult):
        return [score_table(result.scores), repair_table(result.repairs)]
    tables = [
        score_table(result.scores),
        extras_table(result.scores),
        invalid_table(result.invalid),
        repair_table(result.repairs),
    ]
    details = [detail_table(result.scores)] if isinstance(result, CorpusResult) else []
    return with_notes(result, tables) + details


def with_notes(notes: InputNotes, tables: list[Table]) -> list[Table]:
    """A result's tables, with its remarks on the first that has rows, and the gold left out."""
    first = next((index for index, table in enumerate(tables) if table.rows), 0)
    tables[first] = tables[first]._replace(remarks=notes.remarks())
    return [*tables, fault_table("Gold graphs left out", notes.skipped_gold)]


def proof_notes(optimal: bool) -> list[str]:
    """The note that a table needs if its figures are not proven."""
    return [] if optimal else ["NOT PROVEN."]


def score_table(scores: Mapping[str, Totals] | Mapping[str, SinglePairScore]) -> Table:
    """A row for each metric's optimum and for its hill-climbing, with the signatures below."""
    rows: list[list[Cell]] = []
    notes = []
    for metric, score in scores.items():
        exact, climbing = score.exact, score.hill_climbing
        macro = score.macro if isinstance(score, Totals) else None
        method = "exact" if exact.optimal else "not proven"
        sizes = exact.pred_total, exact.gold_total
        macro_f1 = macro.f1 if macro else None
        rows.append([metric, method, *ratio_cells(exact, exact), macro_f1, exact.matched, *sizes])
        if climbing:
            ratios = ratio_cells(climbing, exact)
            macro_f1 = macro.hill_climbing_f1 if macro else None
            rows.append([metric, "hill-climbing", *ratios, macro_f1, climbing.matched, *sizes])
        notes += [f"{metric}: {remark}" for remark in _remarks(score)]
    columns = [
        "metric",
        "method",
        "precision",
        "recall",
        "F1",
        "macro F1",
        "matched",
        "pred",
        "gold",
    ]
    if not any(isinstance(score, Totals) for score in scores.values()):  # a single pair
        columns, rows = columns[:5] + columns[6:], [row[:5] + row[6:] for row in rows]
    signatures = {metric: score.signature for metric, score in scores.items()}
    return Table("", columns, rows, ["", *notes, *_shortened_signatures(signatures)])


def ratio_cells(score: Exact | HillClimbing, counts: Exact) -> list[Cell]:
    """Precision, recall and F1, which are blank where neither side has anything to count."""
    return [None] * 3 if counts.is_empty else [score.precision, score.recall, score.f1]


def _shortened_signatures(signatures: dict[str, str]) -> list[str]:
    """Where there are many, those that differ only in the metric are shown as one."""
    if len(signatures) <= 3:
        return list(signatures.values())
    metrics_by_setting: dict[str, list[str]] = {}
    for metric, signature in signatures.items():
        setting = str(Signature.parse(signature).without(["metric"]))
        metrics_by_setting.setdefault(setting, []).append(metric)
    return [
        str(Signature(Signature.parse(setting), metric=",".join(names)))
        for setting, names in metrics_by_setting.items()
    ]


def extras_table(scores: Mapping[str, Totals]) -> Table:
    """The intervals, the complete matches and well-formedness, where a metric has them."""
    if not any(score.intervals or score.well_formed for score in scores.values()):
        return Table("", [], [])
    rows: list[list[Cell]] = []
    notes = []
    for metric, score in scores.items():
        around = score.intervals
        parts = (around.precision, around.recall, around.f1) if around else ()
        ranges = [f"{one.low:.4f} to {one.high:.4f}" for one in parts]
        rows.append(
            [metric, score.exact_match, *(None if score.exact.is_empty else one for one in ranges)]
        )
        notes += [
            f"{key.replace('_', ' ')}: {share:.4f}"
            for key, share in (score.well_formed or {}).items()
        ]
    columns = ["metric", "exact match", "precision, 95%", "recall, 95%", "F1, 95%"]
    return Table(
        "", columns[: len(rows[0])], rows, ["", "Well-formed predictions", *notes] if notes else []
    )


def _remarks(score: Score) -> Iterator[str]:
    if not score.exact.optimal:
        yield f"NOT PROVEN. From {score.exact.matched} to {score.exact.upper_bound} triples match."
    if score.exact.is_empty:
        yield "no score, since neither side has anything to count."
    if score.gap:
        noun = "triple" if score.gap == 1 else "triples"
        yield f"hill-climbing missed {score.gap:g} {noun}."
    if score.hill_climbing and not score.hill_climbing.complete:
        yield "the time limit cut hill-climbing short."


def invalid_table(invalid: Sequence[Unscored]) -> Table:
    """The first of the predictions that could not be scored."""
    return fault_table("Predictions that scored nothing", invalid)


def fault_table(title: str, faults: Sequence[Unscored], most: int | None = 20) -> Table:
    """Up to `most` faults, each with its place."""
    rows: list[list[Cell]] = [
        [item.file, getattr(item, "id", None), item.line, item.column, item.message]
        for item in faults
    ]
    return _without_unused_files(
        shortened(title, ["file", "id", "line", "column", "cause"], rows, most)
    )


def repair_table(repairs: Sequence[Repair]) -> Table:
    """Every repair, with its place."""
    rows: list[list[Cell]] = [[one.file, one.line, one.column, one.message] for one in repairs]
    return _without_unused_files(
        Table(f"Repairs: {len(rows)}", ["file", "line", "column", "repair"], rows)
    )


def _without_unused_files(table: Table) -> Table:
    """The first column names the file, which most corpora have only one of."""
    if any(row[0] for row in table.rows):
        return table
    return table._replace(columns=table.columns[1:], rows=[row[1:] for row in table.rows])


def pair_table(result: CorpusResult) -> Table:
    """A row for each pair under each metric."""
    columns = ["metric", "index", "id", "precision", "recall", "F1", "matched", "pred", "gold"]
    rows = [_pair_row(name, pair) for name, score in result.scores.items() for pair in score.pairs]
    return Table("", [*columns, "bound", "proof", "gap"], rows, remarks=result.remarks())


def _pair_row(metric: str, pair: CorpusPairScore) -> list[Cell]:
    exact = pair.exact
    counts = exact.matched, exact.pred_total, exact.gold_total, exact.upper_bound
    ratios = ratio_cells(exact, exact)
    return [metric, pair.index, pair.id, *ratios, *counts, pair.proof or "none", pair.gap]


def detail_table(scores: Mapping[str, CorpusScore]) -> Table:
    """A row for each aligned node and each triple, of the pairs that have details."""
    rows: list[list[Cell]] = [
        [metric, pair.index, pair.id, kind, *triple]
        for metric, score in scores.items()
        for pair in score.pairs
        if pair.details
        for kind, triples in (
            (
                "aligned",
                [(one, "with", other) for one, other in pair.details.exact.alignment.items()],
            ),
            ("matched", [triple for triple, _ in pair.details.exact.matched]),
            ("missing", pair.details.exact.missing),
            ("extra", pair.details.exact.extra),
        )
        for triple in triples
    ]
    return Table("", ["metric", "index", "id", "triple", "source", "role", "target"], rows)
