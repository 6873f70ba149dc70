"""The table that every result is shown as, and its layout in plain text."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple, overload
from unicodedata import east_asian_width

NOT_PROVEN = "NOT PROVEN."
# A wider cell sticks out of its own row, and does not pad all the others.
_WIDEST_COLUMN = 120
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


class Percent(NamedTuple):
    """A score as a paper shows it. CSV has just the `fraction`."""

    fraction: float
    is_best: bool = False
    is_lower_bound: bool = False
    marks: str = ""  # which the table's caption explains

    @property
    def digits(self) -> str:
        """The number alone."""
        return f"{100 * self.fraction:.1f}"

    @property
    def number(self) -> str:
        """The number, with a sign if it is not proven."""
        return f"≥{self.digits}" if self.is_lower_bound else self.digits


Cell = str | int | float | Percent | None


class LazyRows(Sequence[Sequence[Cell]]):
    """Rows that are made when they are asked for, so that showing a few of millions is quick."""

    def __init__(self, count: int, row_at: Callable[[int], Sequence[Cell]]) -> None:
        self._places, self._row_at = range(count), row_at

    def __len__(self) -> int:
        return len(self._places)

    @overload
    def __getitem__(self, place: int) -> Sequence[Cell]: ...
    @overload
    def __getitem__(self, place: slice) -> list[Sequence[Cell]]: ...
    def __getitem__(self, place: int | slice) -> Sequence[Cell] | list[Sequence[Cell]]:
        if isinstance(place, slice):
            return list(map(self._row_at, self._places[place]))
        return self._row_at(self._places[place])


class Table(NamedTuple):
    """CSV holds just the rows. The other forms also show the title, the caption and the notes.

    `remarks` are notes that no form may lose, so CSV has a last column for them if there are any.
    Where only its title tells a table from others, `title_column` names a CSV column for that.
    """

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    notes: Sequence[str] = ()
    remarks: Sequence[str] = ()
    title_column: str = ""
    name: str = ""  # to choose it by; tables with one name have the same columns in CSV
    is_main: bool = False  # for CSV, which otherwise takes the first table that has rows
    is_extra: bool = False  # shown only if it is chosen
    in_csv: Table | None = None  # the same, laid out for programs
    most_shown: int | None = None  # of its rows, in any form but CSV
    caption: str = ""  # which makes it a table for a paper
    spans: Sequence[str] = ()  # by column: a heading above it, which equal neighbours share

    @property
    def headings(self) -> list[str]:
        """The columns' names, for a form that has only one row for them."""
        if not self.spans:
            return list(self.columns)
        return [" ".join(filter(None, both)) for both in zip(self.spans, self.columns, strict=True)]

    def as_shown(self) -> Table:
        """Without the rows past `most_shown`, and with a note that counts them."""
        rows = self.rows[: self.most_shown]
        if more := len(self.rows) - len(rows):
            notes = [f"and {more} more, which the JSON lists", *self.notes]
            return self._replace(rows=rows, notes=notes)
        return self

    def footnotes(self) -> list[str]:
        """The notes and the remarks, without the blank lines that space them in plain text."""
        return [text for text in (*self.notes, *self.remarks) if text]

    def are_text(self) -> list[bool]:
        """For each column, whether it holds text, which goes to the left."""
        return [any(isinstance(cell, str) for cell in one) for one in zip(*self.rows, strict=True)]

    def padded(self, show: Callable[[Cell], str]) -> list[tuple[str, ...]]:
        """The headings and then the rows, with each column's cells equally wide."""
        columns = zip(self.headings, *self.rows, strict=True)
        padded = [
            _padded(list(map(show, column)), left)
            for column, left in zip(columns, self.are_text(), strict=True)
        ]
        return list(zip(*padded, strict=True))


def printable(text: str) -> str:
    """Without the control characters that a terminal would obey."""
    return text if text.isprintable() else _CONTROL.sub("\ufffd", text)


def plain(cell: Cell) -> str:
    """A cell as plain text."""
    if isinstance(cell, str):
        return printable(cell)
    if isinstance(cell, Percent):
        return (f"[{cell.number}]" if cell.is_best else f"{cell.number} ") + cell.marks.ljust(2)
    return "" if cell is None else f"{cell:.4f}" if isinstance(cell, float) else str(cell)


def as_text(table: Table) -> str:
    """The table for a terminal."""
    lines = [plain(table.title)] if table.title else []
    if table.rows:
        head, *body = table.padded(plain)
        rules = ["-" * width_of(cell) for cell in head]
        lines += ["  ".join(row).rstrip() for row in (head, rules, *body)]
    if table.caption:
        lines += ["", f"{plain(table.caption)} Brackets stand for bold."]
    lines += map(plain, [*table.notes, *([""] if table.remarks else []), *table.remarks])
    return "\n".join(lines) + "\n"


def width_of(text: str) -> int:
    """In a terminal, where a Chinese character takes two cells."""
    return len(text) if text.isascii() else sum(1 + (east_asian_width(one) in "WF") for one in text)


def _padded(cells: list[str], left: bool) -> list[str]:
    widths = list(map(width_of, cells))
    widest = max(1, *(width if width <= _WIDEST_COLUMN else 0 for width in widths))
    return [
        cell + " " * (widest - width) if left else " " * (widest - width) + cell
        for cell, width in zip(cells, widths, strict=True)
    ]
