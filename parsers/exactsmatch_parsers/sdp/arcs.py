"""The arcs that the decoder chooses among, and which of them exclude each other."""

from typing import NamedTuple

import numpy as np
import numpy.typing as npt

type Integers = npt.NDArray[np.int64]
type Floats = npt.NDArray[np.floating]
type Mask = npt.NDArray[np.bool]

# OR-tools works in 64-bit integers. This leaves room to add up millions of scores.
_LARGEST_WHOLE_SCORE = 2**38


class Arc(NamedTuple):
    """An arc between two words, which are counted from 0."""

    head: int
    dependent: int
    label: str


class Candidates(NamedTuple):
    """Arcs, as arrays with an entry for each. Two with the same `pair` or `slot` are rivals.

    A pair stands for two words, and a slot for a head's core role. An arc that fills no core role
    has a slot that no other pair can use. A graph may have only one of two rivals.
    """

    head: Integers
    dependent: Integers
    label: Integers
    score: Floats
    pair: Integers
    slot: Integers

    def take(self, which: Mask | Integers) -> Candidates:
        """Some of the arcs."""
        return Candidates._make(column[which] for column in self)

    def plus(self, more: Candidates) -> Candidates:
        """These arcs and some more."""
        return Candidates._make(map(np.concatenate, zip(self, more, strict=True)))

    def parts(self, words: int) -> Integers:
        """For each word, a number that it shares with just the words that it is connected to."""
        part = np.arange(words)
        for head, dependent in zip(self.head.tolist(), self.dependent.tolist(), strict=True):
            if part[head] != part[dependent]:
                part[part == part[head]] = part[dependent]
        return part

    def has_rival(self) -> Mask:
        """For each arc, whether another of these excludes it."""
        return (np.bincount(self.pair)[self.pair] > 1) | (np.bincount(self.slot)[self.slot] > 1)


class Subgraph(NamedTuple):
    """Some of the candidates, and the word that is the top."""

    arcs: Candidates
    top: int


def find_candidates(scores: Floats, floor: float, is_unique: Mask, single_arc: bool) -> Candidates:
    """The arcs that score above `floor`, apart from those that no best graph needs.

    `scores` is indexed by head, dependent and label. A head may use a label that `is_unique` once.
    """
    words, _, labels = scores.shape
    found = np.flatnonzero(scores > floor)
    score = scores.ravel()[found]
    head, dependent, label = np.unravel_index(found, scores.shape)
    pair = head * words + dependent
    if single_arc:
        pair = np.minimum(pair, dependent * words + head)
    is_free = ~is_unique[label]
    slot = np.where(is_free, words * labels + pair, head * labels + label)

    # An arc that fills no core role can replace any worse arc of its pair, and break nothing.
    best_free = np.full(words * words, -np.inf)
    np.maximum.at(best_free, pair[is_free], score[is_free])
    is_needed = (score >= best_free[pair]) & (head != dependent)
    return Candidates(head, dependent, label, score, pair, slot).take(is_needed)


def whole_numbers(scores: Floats) -> Integers:
    """Finite scores as integers in the same proportions, to about 11 digits of the largest."""
    largest = np.abs(scores).max() or 1.0
    return np.ceil(scores / largest * _LARGEST_WHOLE_SCORE).astype(np.int64)
