"""Which senses share a synset: from a table of two columns, or from WordNet's own index."""

import functools
import hashlib
import re
from collections.abc import Mapping
from pathlib import Path
from stat import S_ISDIR
from typing import NamedTuple

from ...errors import InputError, blame, quote
from ...formats.text import read_text

_INDEX_FILE = "index.sense"
_SENSE = r"\S++(?<=\S\.[avnr]\.[0-9][0-9])"
_ROW = rf"{_SENSE}[ \t]++{_SENSE}"
# A sense's key, which starts with its lemma and part of speech; its synset's offset; its number.
_INDEX_ROW = re.compile(r"([^\s%]++)%([1-5]):\S++ ([0-9]{8}) ([0-9]++) [0-9]++")
_PARTS_OF_SPEECH = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}  # 5 is a satellite adjective


class Synsets(NamedTuple):
    """For a sense such as `automobile.n.01`, the one that stands for its whole synset."""

    by_sense: Mapping[str, str]
    digest: str  # of the file's text, for signatures


def load_synsets(source: str) -> Synsets:
    """The synsets in a file, which may be compressed, or in WordNet's folder. They stay loaded."""
    path = Path(source)
    try:
        status = path.stat()
    except OSError, ValueError:
        return _load(path, 0)  # reading it says what is wrong
    return _load(path / _INDEX_FILE if S_ISDIR(status.st_mode) else path, status.st_mtime_ns)


@functools.lru_cache(maxsize=2)
def _load(path: Path, _modified: int) -> Synsets:
    with blame("synsets"):
        text = read_text(path)
        if not text.strip():
            raise InputError("there are no senses in the file")
        if _INDEX_ROW.match(text):
            _check_rows(text, _INDEX_ROW.pattern, f"a line of WordNet's {_INDEX_FILE}")
            by_sense = _from_index(text)
        else:
            _check_rows(text, _ROW, "a sense and its synset, such as 'auto.n.01 car.n.01'")
            senses = iter(text.split())
            by_sense = dict(zip(senses, senses, strict=True))
    return Synsets(by_sense, hashlib.sha256(text.encode()).hexdigest()[:8])


def _check_rows(text: str, row: str, expected: str) -> None:
    if odd := re.search(rf"\n(?![ \t]*+(?:{row})?[ \t]*+(?:\n|\Z))(?P<line>.*)", "\n" + text):
        raise InputError.at(f"expected {expected}, found {quote(odd['line'])}", text, odd.start())


def _from_index(text: str) -> dict[str, str]:
    """The first sense that the index lists stands for its synset."""
    first_senses: dict[tuple[str, str], str] = {}
    by_sense = {}
    for lemma, digit, offset, number in _INDEX_ROW.findall(text):
        part_of_speech = _PARTS_OF_SPEECH[digit]
        sense = f"{lemma}.{part_of_speech}.{number.zfill(2)}"
        by_sense[sense] = first_senses.setdefault((part_of_speech, offset), sense)
    return by_sense
