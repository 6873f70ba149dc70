"""The tables that show a score."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import cycle

from ..metrics.metric import HILL_CLIMBING
from ..scoring.metric_names import approximation_of, base_of
from ..scoring.results import (
    SCORE_COLUMNS,
    CorpusPairScore,
    CorpusResult,
    CorpusScore,
    InputNotes,
    PairResult,
    Repair,
    Score,
    SinglePairScore,
    Totals,
    TotalsResult,
    Unscored,
    ratio_cells,
    recalled_in,
    score_cells,
)
from ..scoring.signatures import Signature
from .tables import Cell, Table, shortened, table_of_records

_RATIOS = SCORE_COLUMNS[:3]
# So that a wrong name can be refused before it costs a submission. Totals have only the first.
TOTALS_TABLES = "scores", "intervals", "invalid", "repairs", "skipped-gold"
CORPUS_TABLES = *TOTALS_TABLES, "breakdown", "means", "details", "pairs"


def tables_of_scores(result: PairResult | TotalsResult, with_pairs: bool = False) -> list[Table]:
    """The tables of what `score` or `score_corpus` returns. That of the pairs takes time."""
    if isinstance(result, PairResult):
        scores = score_table(result.scores)._replace(remarks=[result.hint] if result.hint else [])
        return [scores, repair_table(result.repairs)]
    tables = [
        score_table(result.scores),
        extras_table(result.scores),
        *(result.breakdown.tables() if result.breakdown else []),
        invalid_table(result.invalid),
        repair_table(result.repairs),
    ]
    tables = with_notes(result, tables)
    if isinstance(result, CorpusResult):
        tables += [detail_table(result.scores), *([pair_table(result)] if with_pairs else [])]
    return tables


def with_notes(notes: InputNotes, tables: list[Table]) -> list[Table]:
    """A result's tables, with its remarks on the first that has rows, and the gold left out."""
    first = next((index for index, table in enumerate(tables) if table.rows), 0)
    tables[first] = tables[first]._replace(remarks=[*tables[first].remarks, *notes.remarks()])
    return [*tables, fault_table("Gold graphs left out", notes.skipped_gold, name="skipped-gold")]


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
            sizes = climbing.totals or sizes
            rows.append(
                [metric, approximation_of(metric), *ratios, macro_f1, climbing.matched, *sizes]
            )
        notes += [f"{metric}: {remark}" for remark in _remarks(metric, score)]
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
    in_csv = table_of_records(
        dict(zip(columns, row, strict=True))
        | (_csv_cells(str(row[0]), row[1], scores[str(row[0])]))
        | {"signature": signatures[str(row[0])]}
        for row in rows
    )
    notes = ["", *notes, *shortened_signatures(signatures)]
    return Table("", columns, rows, notes, name="scores", in_csv=in_csv)


def _csv_cells(metric: str, method: Cell, score: Totals | SinglePairScore) -> dict[str, Cell]:
    """What the other forms say of a row in notes, or in a second table."""
    exact, climbing = score.exact, score.hill_climbing
    if climbing and method == approximation_of(metric):
        recalled = recalled_in(
            climbing, climbing.totals[1] if climbing.totals else exact.gold_total
        )
        return {} if recalled == climbing.matched else {"recalled": recalled}
    cells: dict[str, Cell] = {"bound": exact.upper_bound}
    cells |= _extra_cells(score) if isinstance(score, Totals) else {}
    return cells if exact.recalled == exact.matched else cells | {"recalled": exact.recalled}


def _extra_cells(score: Totals) -> dict[str, Cell]:
    cells: dict[str, Cell] = {"exact match": score.exact_match}
    if score.intervals and not score.exact.is_empty:
        for ratio in _RATIOS:
            ends = getattr(score.intervals, ratio.lower())
            cells |= {f"{ratio}, 95% low": ends.low, f"{ratio}, 95% high": ends.high}
    return cells | {key.replace("_", " "): one for key, one in (score.well_formed or {}).items()}


def shortened_signatures(signatures: Mapping[str, str], most_apart: int = 3) -> list[str]:
    """Where there are many, those that differ only in the metric are shown as one."""
    if len(signatures) <= most_apart:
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
        return Table("", ["metric", "exact match"], [], name="intervals")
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
    notes = ["", "Well-formed predictions", *notes] if notes else []
    in_csv = table_of_records({"metric": name} | _extra_cells(one) for name, one in scores.items())
    return Table("", columns[: len(rows[0])], rows, notes, name="intervals", in_csv=in_csv)


def method_in_words(approximation: str) -> str:
    """The method of a table's row, as the subject of a sentence."""
    return approximation if approximation == HILL_CLIMBING else f"the {approximation} choice"


def _remarks(metric: str, score: Score) -> Iterator[str]:
    exact, base = score.exact, base_of(metric)
    if not exact.optimal and base:
        yield f"NOT PROVEN. Under the best alignment for {base}, it may be higher or lower."
    elif not exact.optimal:
        least, most = _amount(exact.matched, math.floor), _amount(exact.upper_bound, math.ceil)
        yield f"NOT PROVEN. From {least} to {most} triples match."
    if exact.is_empty:
        yield "no score, since neither side has anything to count."
    if (recalled := _amount(exact.recalled)) != _amount(exact.matched):
        yield f"matched is the count for precision, and that for recall is {recalled}."
    gap, method = _amount(abs(score.gap or 0)), method_in_words(approximation_of(metric))
    if score.gap and gap != "0" and base:  # whose alignment is not chosen for this count
        yield f"{method} counts {gap} {'less' if score.gap > 0 else 'more'}."
    elif gap != "0":
        yield f"{method} missed {gap} {'triple' if gap == '1' else 'triples'}."
    if score.hill_climbing and not score.hill_climbing.complete:
        yield "the time limit cut hill-climbing short."


def _amount(triples: float, rounded: Callable[[float], int] = round) -> str:
    """To four places at most, as in the tables."""
    return f"{rounded(round(triples * 10_000, 3)) / 10_000:.4f}".rstrip("0").rstrip(".")


def invalid_table(invalid: Sequence[Unscored]) -> Table:
    """The first of the predictions that could not be scored."""
    return fault_table("Predictions that scored nothing", invalid)


def fault_table(
    title: str, faults: Sequence[Unscored], most: int | None = 20, name: str = "invalid"
) -> Table:
    """Up to `most` faults, each with its place."""
    rows: list[list[Cell]] = [
        [item.file, getattr(item, "id", None), item.line, item.column, item.message]
        for item in faults
    ]
    return _without_unused_files(
        shortened(title, ["file", "id", "line", "column", "cause"], rows, most, name)
    )


def repair_table(repairs: Sequence[Repair]) -> Table:
    """Every repair, with its place."""
    rows: list[list[Cell]] = [
        [one.file, one.line, one.column, ("in gold: " if one.side == "gold" else "") + one.message]
        for one in repairs
    ]
    return _without_unused_files(
        Table(f"Repairs: {len(rows)}", ["file", "line", "column", "repair"], rows)
    )


def _without_unused_files(table: Table) -> Table:
    """The first column names the file, which most corpora have only one of."""
    if any(row[0] for row in table.rows):
        return table
    return table._replace(columns=table.columns[1:], rows=[row[1:] for row in table.rows])


def pair_table(result: CorpusResult) -> Table:
    """A row for each pair under each metric, with its sentence and metadata if there are any."""
    columns = ["metric", "index", "id", *SCORE_COLUMNS, "bound", "proof", "gap"]
    rows = [_pair_row(name, pair) for name, score in result.scores.items() for pair in score.pairs]
    if result.sentences:
        added = table_of_records(
            {"sentence": one.text, **{f"::{key}": value for key, value in one.metadata.items()}}
            for one in result.sentences
        )
        columns += added.columns
        rows = [[*row, *more] for row, more in zip(rows, cycle(added.rows))]
    return Table("", columns, rows, remarks=result.remarks(), name="pairs", is_extra=True)


def _pair_row(metric: str, pair: CorpusPairScore) -> list[Cell]:
    proof = pair.exact.upper_bound, pair.proof or "none", pair.gap
    return [metric, pair.index, pair.id, *score_cells(pair.exact), *proof]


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
    return Table(
        "", ["metric", "index", "id", "triple", "source", "role", "target"], rows, name="details"
    )
