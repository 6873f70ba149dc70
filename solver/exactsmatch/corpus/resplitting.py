"""Splits predictions again, where it takes their number to tell what prose in them stands for."""

import re
from itertools import pairwise
from typing import NamedTuple

from ..errors import InputError
from ..formats import blocks
from ..formats.entry import Entry
from ..formats.format import Format, Repairing
from .pieces import Piece
from .splitting import in_file, is_stray, one_graph, split_file

_GOES_ON = re.compile(r"[\s:)\]}|]|(?:INDEX|RELS|[HI]CONS):")


class Line(NamedTuple):
    """A line of one of the files of a corpus."""

    file: str | None
    number: int
    text: str


def resplit(
    entries: list[Entry],
    files: list[Piece],
    format: Format,
    expected: int,
    repair: bool,
    gold_is_lines: bool,
) -> list[Entry]:
    """The entries of predictions, split so that there are `expected` of them if that can be done.

    `entries` are what the `files` hold if they are read as gold would be.
    """
    repairing = format.repairing if repair else None
    if len(files) > 1:
        if len(entries) != len(files) and _has_one_graph_each(files, format, expected, repairing):
            return [in_file([one_graph(file, format)], file)[0] for file in files]
    elif repairing:
        entries = in_file(repairing.split(str(files[0].content), entries, expected), files[0])
    if len(entries) == expected:
        return entries
    # A line that starts with # is a comment, unless only counting it gives the right number.
    for with_comments in False, True:
        lines = graph_lines(files, format, with_comments)
        if lines and expected in (len(lines), len(without_final_blanks(lines))):
            if not (format.has_graph_per_line or all(map(is_stray, entries))):
                _refuse_doubtful_blanks(lines[:expected], gold_is_lines)
            return [_entry_on(line, format) for line in lines[:expected]]
    return entries


def _has_one_graph_each(
    files: list[Piece], format: Format, expected: int, repairing: Repairing | None
) -> bool:
    def graphs_in(file: Piece) -> int:
        found = split_file(file, format)
        if repairing:
            found = repairing.split(str(file.content), found, 1)
        return sum(not is_stray(entry) for entry in found)

    return len(files) == expected or all(graphs_in(file) <= 1 for file in files)


def graph_lines(files: list[Piece], format: Format, with_comments: bool = False) -> list[Line]:
    """The lines, empty ones too, of files that have no graph over several lines. Otherwise none."""
    lines = []
    for file in sorted(files, key=lambda file: file.file or ""):
        text = str(file.content)
        if format.is_table or format.is_document or "::id" in text or "::snt" in text:
            return []
        if format.has_graph_per_line and not format.has_graph_per_line(text):
            return []
        numbered = enumerate(text.removesuffix("\n").split("\n"), 1)
        own = [
            Line(file.file, number, line)
            for number, line in numbered
            if with_comments or not _is_comment(line)
        ]
        for line, following in pairwise(line.text for line in own if line.text.strip()):
            if (_GOES_ON.match(following) or line.rstrip().endswith(("{", "["))) and _is_open(line):
                return []
        lines += own
    return lines


def _is_comment(line: str) -> bool:
    return line.startswith("#") and "{" not in line  # EDS has its id there


def _is_open(line: str) -> bool:
    return blocks.depth(line) > 0 or any(line.count(a) > line.count(b) for a, b in ("{}", "[]"))


def is_single_spaced(lines: list[Line]) -> bool:
    """Whether two graphs follow each other. If not, empty lines may just set them apart."""
    return any(one.text.strip() and other.text.strip() for one, other in pairwise(lines))


def without_final_blanks(lines: list[Line]) -> list[Line]:
    """The lines up to the last that is not empty."""
    filled = [index for index, line in enumerate(lines) if line.text.strip()]
    return lines[: filled[-1] + 1] if filled else []


def _refuse_doubtful_blanks(lines: list[Line], gold_is_lines: bool) -> None:
    """An empty line that is mere spacing would make up for a lost prediction, and shift others."""
    if is_single_spaced(lines) or gold_is_lines:
        doubtful = lines[len(without_final_blanks(lines)) :]
    else:
        doubtful = [line for line in lines if not line.text.strip()]
    if doubtful:
        error = InputError(
            f"there are too few graphs for {len(lines):,} sentences, unless this empty line is a "
            "failed prediction; write a word on each line that is",
            line=doubtful[0].number,
        )
        error.file = doubtful[0].file
        raise error


def _entry_on(line: Line, format: Format) -> Entry:
    entry = one_graph(Piece(line.text), format)
    if not line.text.strip():
        entry = entry._replace(fault="there is no graph: the line is empty")
    return entry._replace(line=line.number, file=line.file)
