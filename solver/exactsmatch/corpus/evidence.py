"""What says that two graphs belong together, besides their ids: sentences, columns and files."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import product
from pathlib import Path
from string import punctuation, whitespace
from typing import NamedTuple

from ..errors import quote
from ..formats.entry import Entry

# For each gold graph, the index of its prediction among the predictions.
Indexes = list[int | None]
_Column = Sequence[str | None]
_NOT_WORDS = (punctuation + whitespace).encode()


class Sentences(NamedTuple):
    """How the pairs compare that have a sentence on both sides."""

    agreeing: int
    differing: int
    misplaced: list[int]  # the differing predictions whose sentence is another gold graph's

    @property
    def first_out_of_place(self) -> int | None:
        """Sides that differ on purpose, as paraphrases do, share a sentence here and there.

        So this counts only where at least half of the sentences are on both sides.
        """
        on_both_sides = self.agreeing + len(self.misplaced)
        is_same_text = 2 * on_both_sides >= self.agreeing + self.differing
        return self.misplaced[0] if self.misplaced and is_same_text else None


def sentence_key(entry: Entry) -> bytes:
    """The sentence without what tokenisers change: case, spaces and punctuation."""
    text = entry.sentence.casefold()
    if not text.isascii():
        text = re.sub(r"\W", "", unicodedata.normalize("NFC", text))
    return text.encode(errors="replace").translate(None, _NOT_WORDS)


def compare_sentences(pred: list[Entry], gold: list[Entry], indexes: Indexes) -> Sentences:
    """How the sentences agree, if each gold graph gets the prediction at its item of `indexes`."""
    agreeing, differing = 0, []
    wanted: Counter[bytes] = Counter()
    for target, index in zip(gold, indexes, strict=True):
        if not target.sentence:
            continue
        if index is None:
            wanted[sentence_key(target)] += 1
        elif pred[index].sentence == target.sentence:
            agreeing += 1
        elif pred[index].sentence:
            key, gold_key = sentence_key(pred[index]), sentence_key(target)
            if key == gold_key:
                agreeing += 1
            else:
                differing.append((index, key))
                wanted[gold_key] += 1
    misplaced = []
    for index, key in sorted(differing):
        if key and wanted[key]:
            wanted[key] -= 1
            misplaced.append(index)
    return Sentences(agreeing, len(differing), misplaced)


def with_best_ids(pred: list[Entry], gold: list[Entry]) -> tuple[list[Entry], list[Entry]]:
    """Where the ids say nothing, another column or the files' names may serve in their place.

    That takes distinct values which gold has too, and which do not just count the predictions.
    """
    if not any(entry.aliases for entry in (*pred[:1], *gold[:1])):
        return pred, gold
    pred_columns, gold_columns = _columns(pred), _columns(gold)
    shares_ids = set(pred_columns[0]) & set(gold_columns[0]) - {None}
    if shares_ids and not (_just_counts(pred_columns[0]) and _just_counts(gold_columns[0])):
        return pred, gold
    ours = [column for column in pred_columns if _is_key(column) and not _just_counts(column)]
    theirs = [(column, set(column)) for column in gold_columns if _is_key(column)]
    for names, (gold_names, known) in product(ours, theirs):
        if known.issuperset(names):
            return _renamed(pred, names), _renamed(gold, gold_names)
    return pred, gold


def _columns(entries: list[Entry]) -> list[_Column]:
    """The ids, and then each alias that all the entries have."""
    aliases = zip(*(entry.aliases for entry in entries), strict=False)
    return [[entry.id for entry in entries], *aliases]


def _is_key(column: _Column) -> bool:
    return bool(column) and all(column) and len(set(column)) == len(column)


def _just_counts(column: _Column) -> bool:
    return any(all(name == str(n) for n, name in enumerate(column, first)) for first in (0, 1))


def _renamed(entries: list[Entry], names: _Column) -> list[Entry]:
    return [entry._replace(id=name) for entry, name in zip(entries, names, strict=True)]


def stem_of(file: str) -> str:
    """A file's name without its folder and its suffixes."""
    return Path(file.removesuffix(".gz")).stem


def doubt_from_files(pred: list[Entry], gold: list[Entry]) -> str | None:
    """What the files' names say against pairing equally many graphs by position."""
    pred_files, gold_files = (_files(side) for side in (pred, gold))
    if len(pred_files) > 1 and set(map(stem_of, pred_files)) == set(map(stem_of, gold_files)):
        for one, other in zip(pred, gold, strict=True):
            if one.file and other.file and stem_of(one.file) != stem_of(other.file):
                return f"by position, a graph in {quote(one.file)} would go with another file's"
    orders = [
        _numeric_order(side, files) for side, files in ((pred, pred_files), (gold, gold_files))
    ]
    if orders[0] != orders[1]:
        return (
            "in name order a file numbered 10 comes before one numbered 2, and nothing says that "
            "the other side has this order; pad the numbers with zeros"
        )
    return None


def _files(entries: list[Entry]) -> list[str]:
    return [file for file in dict.fromkeys(entry.file for entry in entries) if file]


def _numeric_order(entries: list[Entry], files: list[str]) -> list[int]:
    """The order that the graphs would have if their files were sorted by the numbers in them."""
    indexes = list(range(len(entries)))
    if len(files) < 2 or files != sorted(files):
        return indexes  # the caller chose the order
    padded = {file: re.sub(r"\d+", lambda digits: digits[0].zfill(20), file) for file in files}
    return sorted(indexes, key=lambda index: padded.get(entries[index].file or "", ""))
