"""The linear model: a row of weights for each known feature, and the scores that they add up to."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple, Self

import numpy as np
import numpy.typing as npt
from scipy.sparse import csr_array

from exactsmatch import InputError

from ..storage import StoredModel
from .arcs import Floats, Integers
from .features import BUCKETS, TEMPLATES, Forest, Pairs
from .tables import Layout

KIND = "sdp"
UNKNOWN = 0  # the row of the features that training left out, whose weights stay at zero
SHARED = 0  # the column that counts towards every label, and alone scores a top


class Model:
    """`weights` has the row `UNKNOWN`, and then a row for each of the known `buckets`.

    It has the column `SHARED`, and then a column for each of the `labels`.
    """

    def __init__(
        self,
        buckets: Integers,
        weights: Floats,
        labels: list[str],
        constraints: tuple[str, ...],
        layout: Layout,
    ) -> None:
        self.weights = weights
        self.labels = labels
        self.constraints = constraints
        self.layout = layout
        self._buckets = buckets
        self._row_of_bucket = np.full(BUCKETS, UNKNOWN, np.int32)
        self._row_of_bucket[buckets] = np.arange(1, len(buckets) + 1)

    @classmethod
    def from_stored(cls, stored: StoredModel) -> Self:
        """The model that `stored` describes."""
        description, arrays = stored.description, stored.arrays
        with stored.unpacking(KIND):
            if description["templates"] != list(TEMPLATES):
                raise InputError("this model has the features of another release: train it again")
            buckets, weights, labels = arrays["buckets"], arrays["weights"], description["labels"]
            if weights.shape != (len(buckets) + 1, len(labels) + 1):
                raise InputError("this model is damaged")
            constraints, layout = description["constraints"], Layout(**description["layout"])
            return cls(buckets, weights.astype(np.float32), labels, tuple(constraints), layout)

    def stored(self) -> StoredModel:
        """The model as it is saved, with weights of half the precision to halve the file."""
        description = {
            "templates": list(TEMPLATES),
            "labels": self.labels,
            "constraints": list(self.constraints),
            "layout": self.layout._asdict(),
        }
        weights = self.weights.astype(np.float16)
        return StoredModel(KIND, description, {"buckets": self._buckets, "weights": weights})

    def rows(self, forest: Forest, pairs: Pairs) -> npt.NDArray[np.int32]:
        """For each pair and template, the row of that feature's weights."""
        return self._row_of_bucket[forest.features(pairs)]


def feature_matrix(rows: npt.NDArray[Any], row_count: int) -> csr_array:
    """A matrix of ones which, times the weights, adds up the `rows` of each pair."""
    starts = np.arange(0, rows.size + 1, rows.shape[1], dtype=np.int32)
    entries = np.ones(rows.size, np.float32), rows.ravel(), starts
    return csr_array(entries, shape=(len(rows), row_count))


class SentenceScores(NamedTuple):
    """What the decoder takes, and the `place` in its batch of each head and dependent."""

    arcs: Floats
    tops: Floats
    place: Integers


def sentence_scores(forest: Forest, pairs: Pairs, sums: Floats) -> Iterator[SentenceScores]:
    """Spread the summed weights of a batch's pairs out by sentence. Other arcs are forbidden."""
    scores = sums[:, 1:] + sums[:, [SHARED]]
    for start, end in pairwise(forest.starts):
        among = np.arange(*np.searchsorted(pairs.head, [start, end]))
        cells = pairs.head[among] - start, pairs.dependent[among] - start
        place = np.full((end - start, end - start), -1)
        place[cells] = among
        arcs = np.full((*place.shape, scores.shape[1]), -np.inf)
        arcs[cells] = scores[among]
        yield SentenceScores(arcs, sums[place.diagonal(), SHARED].astype(np.float64), place)
