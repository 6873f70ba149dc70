"""Tables, and how they are written in plain text, CSV, Markdown or LaTeX."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple
from unicodedata import east_asian_width

Output = Literal["text", "json", "csv", "markdown", "latex"]
Cell = str | int | float | None

# A wider cell sticks out of its own row, and does not pad all the others.
_WIDEST_COLUMN = 120
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


class _Style(NamedTuple):
    title: str
    row: str
    between: str
    note: str
    escapes: dict[int, str]


_LATEX = {one: "\\" + one for one in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",
    "*": "{*}",
    "→": r"$\to$",
}
_MARKDOWN = {one: "\\" + one for one in "\\`*_[]<>|&~$"}
_STYLES = {
    "text": _Style("{}", "{}", "  ", "{}", {}),
    "markdown": _Style("**{}**\n", "| {} |", " | ", "\n{}", str.maketrans(_MARKDOWN)),
    "latex": _Style("% {}", r"{} \\", " & ", "% {}", str.maketrans(_LATEX)),
}


class Table(NamedTuple):
    """CSV holds just the rows. The other forms also show the title and the notes.

    `remarks` are notes that no form may lose, so CSV has a last column for them if there are any.
    Where only its title tells a table from others, `title_column` names a CSV column for that.
    """

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    notes: Sequence[str] = ()
    remarks: Sequence[str] = ()
    title_column: str = ""


def shortened(
    title: str, columns: Sequence[str], rows: Sequence[Sequence[Cell]], most: int | None = 20
) -> Table:
    """A list's first rows, under a title that counts them all."""
    more = len(rows) - len(rows[:most])
    notes = [f"and {more} more, which the JSON lists"] if more else []
    return Table(f"{title}: {len(rows)}", columns, rows[:most], notes)


def render_tables(tables: Iterable[Table], output: Output) -> str:
    """The tables that have something to show, one after another."""
    shown = (table for table in tables if table.rows or (table.notes and output != "csv"))
    return "\n".join(_csv(table) if output == "csv" else _aligned(table, output) for table in shown)


def printable(text: str) -> str:
    """Without the control characters that a terminal would obey."""
    return _CONTROL.sub("\ufffd", text)


def _csv(table: Table) -> str:
    text = io.StringIO()
    added = {table.title_column: table.title} if table.title_column else {}
    if table.remarks:
        added["note"] = " ".join(table.remarks)
    cells: list[list[Cell]] = [
        [*table.columns, *added],
        *([*row, *added.values()] for row in table.rows),
    ]
    rows = ([_inert(cell) for cell in row] for row in cells)
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def _inert(cell: Cell) -> Cell:
    """Text that a spreadsheet will not take for a formula."""
    if not isinstance(cell, str):
        return cell
    if cell.lstrip().startswith(("=", "+", "-", "@")):
        return "'" + printable(cell)
    return printable(cell)


def _aligned(table: Table, output: Output) -> str:
    style = _STYLES[output]

    def show(cell: Cell) -> str:
        if isinstance(cell, str):
            return (cell if cell.isprintable() else printable(cell)).translate(style.escapes)
        return "" if cell is None else f"{cell:.4f}" if isinstance(cell, float) else str(cell)

    lines = [style.title.format(show(table.title))] if table.title else []
    if table.rows:
        columns = list(zip(table.columns, *table.rows, strict=True))
        left = [any(isinstance(cell, str) for cell in column[1:]) for column in columns]
        padded = [
            _padded(list(map(show, column)), side)
            for column, side in zip(columns, left, strict=True)
        ]
        head, *body = (
            style.row.format(style.between.join(row)).rstrip() for row in zip(*padded, strict=True)
        )
        widths = [_width(column[0]) for column in padded]
        if output == "latex":
            sides = "".join("l" if side else "r" for side in left)
            lines += [rf"\begin{{tabular}}{{{sides}}}", r"\toprule", head, r"\midrule", *body]
            lines += [r"\bottomrule", r"\end{tabular}"]
        else:
            rules = [
                "-" * width if side or output == "text" else "-" * max(1, width - 1) + ":"
                for width, side in zip(widths, left, strict=True)
            ]
            lines += [head, style.row.format(style.between.join(rules)), *body]
    texts = [*table.notes, *([""] if table.remarks else []), *table.remarks]
    notes = [style.note.format(show(text)) for text in texts if text or output == "text"]
    return "\n".join(lines + notes) + "\n"


def _width(text: str) -> int:
    """In a terminal, where a Chinese character takes two cells."""
    return len(text) if text.isascii() else sum(1 + (east_asian_width(one) in "WF") for one in text)


def _padded(cells: list[str], left: bool) -> list[str]:
    widths = list(map(_width, cells))
    widest = max(1, *(width if width <= _WIDEST_COLUMN else 0 for width in widths))
    return [
        cell + " " * (widest - width) if left else " " * (widest - width) + cell
        for cell, width in zip(cells, widths, strict=True)
    ]
