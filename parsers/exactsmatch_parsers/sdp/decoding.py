"""The exact decoder: the graph with the greatest sum of scores that meets the constraints."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
import numpy.typing as npt

from exactsmatch import InputError
from exactsmatch.formats.labels import role_label

from .arcs import Arc, Floats, Subgraph, find_candidates
from .connecting import best_connected
from .constraints import (
    CONNECTED,
    DEFAULT_CONSTRAINTS,
    SINGLE_ARC,
    UNIQUE_CORE,
    checked_constraints,
    is_core,
)
from .matching import best_without_rivals

DEFAULT_TIME_LIMIT = 5.0
_LARGEST_SCORE = 1e100  # so that no sum overflows


class Decoded(NamedTuple):
    """A graph that meets the constraints. It is `optimal` unless the time limit cut the search."""

    arcs: list[Arc]
    top: int | None
    score: float
    optimal: bool


class Decoder:
    """Decodes many sentences with the same labels and constraints, and trusts their scores."""

    def __init__(
        self,
        labels: Sequence[str],
        constraints: Collection[str],
        time_limit: float = DEFAULT_TIME_LIMIT,
    ) -> None:
        self._constraints = checked_constraints(constraints)
        self._labels = list(labels)
        self._is_unique = np.fromiter(map(is_core, labels), bool) & (UNIQUE_CORE in constraints)
        self._time_limit = time_limit

    def best_graph(self, scores: Floats, tops: Floats) -> tuple[Subgraph, bool]:
        """The best graph that was found, and whether it is proven to be the best."""
        arcs_above = partial(
            find_candidates,
            scores,
            is_unique=self._is_unique,
            single_arc=SINGLE_ARC in self._constraints,
        )
        arcs = best_without_rivals(arcs_above(0))
        if CONNECTED in self._constraints:
            return best_connected(arcs, tops - tops.max(), arcs_above, self._time_limit)
        return Subgraph(arcs, int(tops.argmax())), True

    def decode(self, scores: Floats, tops: Floats) -> Decoded:
        """The same, with the arcs labelled and in order."""
        (found, top), optimal = self.best_graph(scores, tops)
        labels = [self._labels[label] for label in found.label]
        arcs = sorted(map(Arc, found.head.tolist(), found.dependent.tolist(), labels, strict=True))
        return Decoded(arcs, top, float(found.score.sum() + tops[top]), optimal)


def decode(
    scores: npt.ArrayLike,
    labels: Sequence[str],
    constraints: Collection[str] = DEFAULT_CONSTRAINTS,
    *,
    top_scores: npt.ArrayLike | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> Decoded:
    """Find the graph with the greatest sum of scores that meets the `constraints`.

    `scores[head, dependent, label]` is what an arc adds to the sum, and -inf forbids the arc. No
    word gets an arc to itself, or two arcs to the same word. With `top_scores`, one for each word,
    the graph also has exactly one top.

    Only connectedness needs a search. `time_limit` bounds it, in CP-SAT's deterministic seconds,
    which count work done. Bad input raises an `InputError`.
    """
    arc_scores = _checked_scores(scores, "scores")
    words = len(arc_scores) if arc_scores.ndim else 0
    if isinstance(labels, str) or not all(isinstance(label, str) for label in labels):
        raise InputError("labels: give a list of strings")
    if len(set(map(role_label, labels))) != len(labels):
        raise InputError("labels: two are the same, or differ only in case")
    if not words or arc_scores.shape != (words, words, len(labels)):
        raise InputError(
            f"scores: expected the shape (words, words, {len(labels)}) with one word or more, "
            f"found {arc_scores.shape}"
        )
    tops = np.zeros(words) if top_scores is None else _checked_scores(top_scores, "top_scores")
    if tops.shape != (words,):
        raise InputError(f"top_scores: expected the shape ({words},), found {tops.shape}")
    if tops.max() == -np.inf:
        raise InputError("top_scores: all are -inf, so no word can be the top")
    if not time_limit >= 0:
        raise InputError(f"time_limit: expected 0 or more, found {time_limit}")
    decoded = Decoder(labels, constraints, time_limit).decode(arc_scores, tops)
    return decoded._replace(top=None) if top_scores is None else decoded


def _checked_scores(scores: npt.ArrayLike, name: str) -> Floats:
    try:
        array = np.ascontiguousarray(scores, np.float64)
    except TypeError, ValueError:
        raise InputError(f"{name}: expected an array of numbers") from None
    if len(faults := np.argwhere(~(array <= _LARGEST_SCORE))):
        place = faults[0].tolist()
        raise InputError(
            f"{name}{place} is {array[*place]}: expected -inf or a number up to {_LARGEST_SCORE:g}"
        )
    return array
