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
    return Table("", columns, rows, ["", *notes, *(score.signature for score in scores.values())])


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
            ("matched", [triple for triple, _ in pair.details.exact.matched]),
            ("missing", pair.details.exact.missing),
            ("extra", pair.details.exact.extra),
        )
        for triple in triples
    ]
    return Table("", ["metric", "index", "id", "triple", "source", "role", "target"], rows)
