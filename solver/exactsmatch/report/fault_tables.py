"""Tables of the faults in graphs, with their kinds and the sentences behind them."""

from collections.abc import Callable, Mapping, Sequence

from ..errors import clipped
from ..scoring.well_formedness import Fault, FaultRate, Sentence
from .score_tables import fault_table
from .tables import Cell, Table

EXAMPLES_SHOWN = 3
LONGEST_SENTENCE = 80


def example_lister(sentences: Sequence[Sentence]) -> Callable[[Sequence[int]], str]:
    """A function that names the first few of some sentences, given their indexes."""
    ids = {one.index: one.id or f"#{one.index}" for one in sentences}

    def examples(indexes: Sequence[int]) -> str:
        shown = [ids[index] for index in indexes[:EXAMPLES_SHOWN]]
        return " ".join([*shown, "…"] if len(indexes) > len(shown) else shown)

    return examples


def rate_table(by_side: Mapping[str, Sequence[FaultRate]], sentences: Sequence[Sentence]) -> Table:
    """A row for each condition, with the figures of each side and the first side's sentences."""
    examples = example_lister(sentences)
    figures = "faults", "graphs", "rate"
    columns = [f"{side} {figure}".strip() for side in by_side for figure in figures]
    rows: list[list[Cell]] = [
        [
            rates[0].condition,
            *(cell for rate in rates for cell in (rate.faults, rate.graphs, rate.rate)),
            examples(rates[0].indexes),
        ]
        for rates in zip(*by_side.values(), strict=True)
    ]
    return Table("", ["condition", *columns, "sentences"], rows, name="well-formedness")


def table_of_faults(
    title: str, faults: Sequence[Fault], sentences: Sequence[Sentence], most: int | None, name: str
) -> Table:
    """Up to `most` faults, with columns for their conditions and sentences if any has one."""
    table = fault_table(title, faults, most, name)
    texts = {one.index: clipped(one.text, LONGEST_SENTENCE) for one in sentences}
    further = {
        "condition": [fault.condition for fault in faults],
        "sentence": [texts.get(fault.index) for fault in faults],
    }
    filled = {column: cells for column, cells in further.items() if any(cells)}
    rows = [[*row, *cells] for row, *cells in zip(table.rows, *filled.values(), strict=True)]
    return table._replace(columns=[*table.columns, *filled], rows=rows)
