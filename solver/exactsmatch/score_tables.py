"""The tables that show a score."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from .tables import Cell, Table, shortened

if TYPE_CHECKING:
    from .results import (
        CorpusPairScore,
        CorpusScore,
        Repair,
        Score,
        SinglePairScore,
        Totals,
        Unscored,
    )


def score_table(scores: "Mapping[str, Totals] | Mapping[str, SinglePairScore]") -> Table:
    rows: list[list[Cell]] = []
    notes = []
    for metric, score in scores.items():
        exact, climbing = score.exact, score.hill_climbing
        macro = getattr(score, "macro", None)
        method = "exact" if exact.optimal else "not proven"
        sizes = exact.pred_total, exact.gold_total
        rows.append(
            [
                metric,
                method,
                exact.precision,
                exact.recall,
                exact.f1,
                macro and macro.f1,
                exact.matched,
                *sizes,
            ]
        )
        if climbing:
            ratios = climbing.precision, climbing.recall, climbing.f1
            macro_f1 = macro and macro.hill_climbing_f1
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
    # Many signatures that differ only in the metric are shown as one.
    settings = dict.fromkeys(score.signature.partition("|")[2] for score in scores.values())
    signatures = [score.signature for score in scores.values()]
    if len(settings) == 1 and len(scores) > 3:
        signatures = [f"metric:*|{next(iter(settings))}"]
    if not any(row[5] is not None for row in rows):  # a single pair has no macro score
        columns, rows = columns[:5] + columns[6:], [row[:5] + row[6:] for row in rows]
    return Table("", columns, rows, ["", *notes, *signatures])


def extras_table(scores: "Mapping[str, Totals]") -> Table:
    """The intervals, and for SDP the complete matches and well-formedness."""
    if not any(score.intervals or score.well_formed for score in scores.values()):
        return Table("", [], [])
    rows: list[list[Cell]] = []
    notes = []
    for metric, score in scores.items():
        around = score.intervals
        parts = (around.precision, around.recall, around.f1) if around else ()
        rows.append(
            [metric, score.exact_match, *(f"{one.low:.4f} to {one.high:.4f}" for one in parts)]
        )
        notes += [
            f"{key.replace('_', ' ')}: {share:.4f}"
            for key, share in (score.well_formed or {}).items()
        ]
    columns = ["metric", "exact match", "precision, 95%", "recall, 95%", "F1, 95%"]
    return Table(
        "", columns[: len(rows[0])], rows, ["", "Well-formed predictions", *notes] if notes else []
    )


def _remarks(score: "Score") -> Iterator[str]:
    if not score.exact.optimal:
        yield f"NOT PROVEN. From {score.exact.matched} to {score.exact.upper_bound} triples match."
    if score.gap:
        yield f"hill-climbing missed {score.gap:g} triple{'s' * (score.gap != 1)}."
    if score.hill_climbing and not score.hill_climbing.complete:
        yield "the time limit cut hill-climbing short."


def invalid_table(invalid: "Sequence[Unscored]") -> Table:
    rows = [[getattr(item, "id", None), item.line, item.column, item.message] for item in invalid]
    return shortened("Predictions that scored nothing", ["id", "line", "column", "cause"], rows)


def repair_table(repairs: "Sequence[Repair]") -> Table:
    rows: list[list[Cell]] = [[repair.line, repair.column, repair.message] for repair in repairs]
    return Table(f"Repairs: {len(rows)}", ["line", "column", "repair"], rows)


def pair_table(scores: "Mapping[str, CorpusScore]") -> Table:
    columns = ["metric", "index", "id", "precision", "recall", "F1", "matched", "pred", "gold"]
    rows = [_pair_row(metric, pair) for metric, score in scores.items() for pair in score.pairs]
    return Table("", [*columns, "bound", "proof", "gap"], rows)


def _pair_row(metric: str, pair: "CorpusPairScore") -> list[Cell]:
    exact = pair.exact
    counts = exact.matched, exact.pred_total, exact.gold_total, exact.upper_bound
    ratios = exact.precision, exact.recall, exact.f1
    return [metric, pair.index, pair.id, *ratios, *counts, pair.proof or "none", pair.gap]


def detail_table(scores: "Mapping[str, CorpusScore]") -> Table:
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
