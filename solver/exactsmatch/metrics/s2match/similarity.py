"""How alike two concepts are, by their stems, their senses and their vectors."""

import functools
from typing import NamedTuple

import numpy as np

from ...align.problem import GradedGain
from ...align.triples import Triples
from ...errors import PairLimitError, check_limit
from ...limits import MAX_GRADED_PAIRS
from ..building_blocks import INSTANCE, TOP
from .vectors import Vector, Vectors, load_vectors


class _Concept(NamedTuple):
    stem: str
    sensed: bool
    direction: Vector | None


@functools.lru_cache(maxsize=100_000)
def _concept(vectors: Vectors, concept: str) -> _Concept:
    sensed = "-" in concept and any(map(str.isdigit, concept))
    stem = concept.rpartition("-")[0] if sensed else concept
    own = vectors.get(stem)
    if sensed:
        parts = [] if own is None else [own, vectors.get(f"{stem}s")]
    else:
        parts = [vectors.get(part) for part in concept.split("-")] if own is None else [own]
    total = np.sum([part for part in parts if part is not None], axis=0)
    length = float(np.linalg.norm(total))
    return _Concept(stem, sensed, total / length if length else None)


def graded_gains(
    pred: Triples, gold: Triples, source: str, cutoff: float | None, discount: float
) -> list[GradedGain]:
    """What each pair of nodes earns for instances and tops whose concepts are not identical."""
    vectors = load_vectors(source)
    cutoff = vectors.cutoff if cutoff is None else cutoff
    ours, theirs = (
        [(label, node) for label, node, _ in side.items if label[0] in (INSTANCE, TOP)]
        for side in (pred, gold)
    )
    size = len(ours) * len(theirs)
    check_limit(size, MAX_GRADED_PAIRS, "pairs of concepts to compare", kind=PairLimitError)
    if not ours or not theirs:
        return []
    rows, columns = (
        [_concept(vectors, str(label[1])) for label, _ in side] for side in (ours, theirs)
    )
    nothing = np.zeros(vectors.size)
    left, right = (
        np.array([nothing if one.direction is None else one.direction for one in side])
        for side in (rows, columns)
    )
    # Rounded, so that how the sums were ordered cannot change a score.
    cosines = np.minimum(left @ right.T, 1).round(9).tolist()
    found = []
    for (label, row), one, alike in zip(ours, rows, cosines, strict=True):
        for (partner, column), other, cosine in zip(theirs, columns, alike, strict=True):
            if label == partner or label[0] != partner[0]:
                continue
            if one.stem == other.stem or one.stem == partner[1] or other.stem == label[1]:
                found.append((row, column, discount))
            elif cosine > cutoff:
                found.append(
                    (row, column, cosine * (discount if one.sensed or other.sensed else 1))
                )
    return found
