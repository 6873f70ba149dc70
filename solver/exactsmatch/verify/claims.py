"""Scores that other programs printed, and what their digits allow."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from ..errors import InputError, quote
from ..formats.text import Text, is_text, read_text
from ..validation import adapter

Plausibility = Literal[
    "the optimum",
    "within hill-climbing's range",
    "the script's own",
    "lower",
    "impossible",
    "unknown",
    "not allowed",
]
Alignments = Text | Sequence[Mapping[str, str]]
PairScores = Text | Sequence[str | float]

_NUMBER = re.compile(r"(\d{0,3})(?:[.,](\d{0,20}))?\s*(%?)")
_LAST_SCORE = re.compile(r"(?:.*F-score:\s*|(?:\S+\s+)?)(\S+)", re.IGNORECASE)
_OTHER_LINE = re.compile(r"(Precision|Recall):\s*\S+|#.*|", re.IGNORECASE)


class Claim(NamedTuple):
    """The fractions that round to a printed score."""

    low: float
    high: float

    @classmethod
    def read(cls, printed: str | float) -> Claim:
        """Text keeps its trailing zeros. A number from 2 up, or with %, is a percentage."""
        parts = _NUMBER.fullmatch(str(printed).strip())
        if not parts or not (parts[1] or parts[2]):
            raise InputError(f"expected a score such as 0.77 or 77.39, found {quote(printed)}")
        value = float(f"0{parts[1]}.{parts[2] or ''}")
        scale = 100 if parts[3] or value >= 2 else 1
        # A bare 0 or 1 is meant exactly, not as anything that rounds to it.
        half = 0.5 / 10 ** len(parts[2] or "") if parts[2] or scale > 1 else 0
        return cls((value - half) / scale - 1e-12, (value + half) / scale + 1e-12)

    @property
    def value(self) -> float:
        """The score as a fraction."""
        return round((self.low + self.high) / 2, 11)

    def judge(
        self, best: float, bound: float, lowest_likely: float, is_random: bool = True
    ) -> Plausibility:
        """`best` is the F1 of the best alignment, and equals `bound` when it is proven.

        A script whose search is not random gives just one F1, which is `lowest_likely`.
        """
        if self.low > bound:
            return "impossible"
        if self.high >= best:
            return "the optimum" if best == bound else "unknown"
        if not is_random:
            return "the script's own" if self.low <= lowest_likely <= self.high else "lower"
        return "within hill-climbing's range" if self.high >= lowest_likely else "lower"


def read_pair_scores(scores: PairScores) -> list[Claim]:
    """The F-scores that a script prints with --ms, or one number a line."""
    if not is_text(scores):
        return list(map(Claim.read, scores))
    claims = []
    for number, line in enumerate(map(str.strip, read_text(scores).split("\n")), 1):
        if not _OTHER_LINE.fullmatch(line):
            found = _LAST_SCORE.fullmatch(line)
            try:
                claims.append(Claim.read(found[1] if found else line))
            except InputError as error:
                raise InputError(error.cause, line=number) from None
    return claims


def read_alignments(alignments: Alignments) -> list[dict[str, str]]:
    """JSON: a list of objects, or an object a line, each from predicted to gold variables."""
    given: object = alignments
    try:
        if is_text(alignments):
            text = read_text(alignments).strip()
            given = json.loads(
                text if text.startswith("[") else "[{}]".format(re.sub(r"}\s*{", "},{", text))
            )
        return list(adapter(list[dict[str, str]]).validate_python(given))
    except ValueError, RecursionError:
        raise InputError('expected JSON with an object such as {"w": "w2"} for each pair') from None
