"""A corpus's result as JSON in small pieces, so that one which is too large is stopped early."""

from array import array
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields
from typing import NamedTuple

from exactsmatch.errors import LimitError
from exactsmatch.report.rendering import to_json
from exactsmatch.scoring.results import CorpusPairScore, CorpusResult, Totals, TotalsResult

# An index has these numbers for each pair. `start` and `end` are its place in the whole JSON.
INDEX_COLUMNS = "matched", "pred_total", "gold_total", "gap", "start", "end"


class StoredPair(NamedTuple):
    """A pair's JSON, with the numbers that go into the index."""

    json: bytes
    matched: float
    pred_total: float
    gold_total: float
    gap: float


class ResultJson:
    """`totals` and `pairs` are by metric, and `others` has the result's fields beside `scores`."""

    def __init__(
        self,
        totals: Mapping[str, object],
        others: Mapping[str, object],
        pairs: Mapping[str, Iterable[StoredPair]],
    ) -> None:
        self._totals, self._others, self._pairs = totals, others, pairs
        self.indexes = {metric: array("d") for metric in totals}
        self.recalled: dict[str, array[float]] = {}  # by pair, if it differs from `matched`

    @classmethod
    def of(cls, shown: TotalsResult, whole: CorpusResult) -> ResultJson:
        """The totals of `shown`, which may be all of `whole` that can be shown."""
        totals = {metric: _fields(score, Totals) for metric, score in shown.scores.items()}
        others = _fields(shown, type(shown))
        del others["scores"]
        pairs = {metric: map(_stored, score.pairs) for metric, score in whole.scores.items()}
        result = cls(totals, others, pairs)
        for metric, score in whole.scores.items():
            if any(pair.exact.recalled != pair.exact.matched for pair in score.pairs):
                result.recalled[metric] = array("d", (pair.exact.recalled for pair in score.pairs))
        return result

    def without_pairs(self) -> bytes:
        """The JSON of the totals alone."""
        others = {name: value for name, value in self._others.items() if name != "sentences"}
        return to_json({"scores": self._totals, **others})

    def with_pairs(self) -> Iterator[bytes]:
        """This can be read once, and fills `indexes` as it goes."""
        offset, opening = 0, b'{"scores":{'
        for metric, totals in self._totals.items():
            opening += b'%s:%s,"pairs":[' % (to_json(metric), to_json(totals)[:-1])
            for pair in self._pairs[metric]:
                start = offset + len(opening)
                offset = start + len(pair.json)
                self.indexes[metric].extend((*pair[1:], start, offset))
                yield opening + pair.json
                opening = b","
            opening = opening.removesuffix(b",") + b"]},"
        yield b"%s},%s" % (opening.removesuffix(b","), to_json(self._others)[1:])


def _fields(record: object, kind: type) -> dict[str, object]:
    return {field.name: getattr(record, field.name) for field in fields(kind)}


def _stored(pair: CorpusPairScore) -> StoredPair:
    exact = pair.exact
    return StoredPair(
        json=to_json(pair),
        matched=exact.matched,
        pred_total=exact.pred_total,
        gold_total=exact.gold_total,
        gap=pair.gap or 0,
    )


def within_limit(pieces: Iterable[bytes], most_megabytes: int) -> Iterator[bytes]:
    """Pass the pieces on, and raise a `LimitError` once they are too large together."""
    size = 0
    for piece in pieces:
        size += len(piece)
        if size > most_megabytes << 20:
            raise LimitError(
                f"the result is larger than the limit of {most_megabytes:,} MiB; "
                "ask for less, such as no details, or send fewer graphs"
            )
        yield piece
