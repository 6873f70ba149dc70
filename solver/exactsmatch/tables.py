"""Results as tables, in plain text, CSV, Markdown or LaTeX."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, Protocol

import pydantic_core

Output = Literal["text", "json", "csv", "markdown", "latex"]
Cell = str | int | float | None

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|&~$]")


class Table(NamedTuple):
    """CSV holds just the rows. The other forms also show the title and the notes."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    notes: Sequence[str] = ()


class Report(Protocol):
    def tables(self) -> Iterable[Table]: ...


def shortened(
    title: str, columns: Sequence[str], rows: Sequence[Sequence[Cell]], most: int = 20
) -> Table:
    """A list's first rows, under a title that counts them all."""
    notes = [f"and {len(rows) - most} more, which the JSON lists"] if len(rows) > most else []
    return Table(f"{title}: {len(rows)}", columns, rows[:most], notes)


def to_json(result: object) -> bytes:
    """Any result of this package, as UTF-8 JSON."""
    return pydantic_core.to_json(result)


def render(result: Report, output: Output = "text") -> str:
    """Any result of this package, as text to print or to save."""
    if output == "json":
        return to_json(result).decode() + "\n"
    return render_tables(result.tables(), output)


def render_tables(tables: Iterable[Table], output: Output) -> str:
    shown = (table for table in tables if table.rows or (table.notes and output != "csv"))
    return "\n".join(_csv(table) if output == "csv" else _aligned(table, output) for table in shown)


def printable(text: str) -> str:
    """Without the control characters that a terminal would obey."""
    return _CONTROL.sub("\ufffd", text)


def _csv(table: Table) -> str:
    text = io.StringIO()
    rows = ([_inert(cell) for cell in row] for row in [table.columns, *table.rows])
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def _inert(cell: Cell) -> Cell:
    """Text that a spreadsheet will not take for a formula."""
    if not isinstance(cell, str):
        return cell
    return "'" * cell.lstrip().startswith(("=", "+", "-", "@")) + printable(cell)


def _aligned(table: Table, output: Output) -> str:
    from tabulate import tabulate  # not needed for JSON, and slow to import

    def show(cell: Cell) -> str:
        if isinstance(cell, str):
            return (
                _MARKDOWN.sub(r"\\\g<0>", printable(cell))
                if output == "markdown"
                else printable(cell)
            )
        return "" if cell is None else f"{cell:.4f}" if isinstance(cell, float) else str(cell)

    sides = [
        "left" if any(isinstance(cell, str) for cell in column) else "right"
        for column in zip(*table.rows, strict=True)
    ]
    style, heading, note = {
        "markdown": ("pipe", "**{}**\n", "\n{}"),
        "latex": ("latex_booktabs", "% {}", "% {}"),
    }.get(output, ("simple", "{}", "{}"))
    lines = [heading.format(show(table.title))] if table.title else []
    if table.rows:
        rows = [[show(cell) for cell in row] for row in table.rows]
        headers = [show(column) for column in table.columns]
        lines.append(tabulate(rows, headers, style, disable_numparse=True, colalign=sides))
    return "\n".join([*lines, *(note.format(show(text)) for text in table.notes)]) + "\n"
