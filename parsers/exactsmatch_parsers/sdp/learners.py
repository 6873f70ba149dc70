"""The two models of the paper. They differ in their loss, and so in its gradient."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .arcs import Floats
from .decoding import Decoder
from .features import Forest, Pairs
from .model import SHARED, sentence_scores

# What the SVM pays for a wrong arc and for a missed one. The second is dearer, to raise recall.
_WRONG_COST, _MISSED_COST = 0.3, 0.7
# To the same end, a pair without an arc counts for less in the logistic loss.
_NO_ARC_WEIGHT = 0.3


class Prediction(NamedTuple):
    """A batch's summed weights, with a row for each pair, and its gold in the same shape.

    `gold` is 1 in the column of an arc's label, and in the column `SHARED` for a top.
    """

    forest: Forest
    pairs: Pairs
    sums: Floats
    gold: Floats


def _logistic_gradient(prediction: Prediction, _decoder: Decoder) -> Floats:
    """Each pair chooses among the labels and no arc, and each sentence among its words as top."""
    forest, pairs, sums, gold = prediction
    logits = sums + sums[:, [SHARED]]
    logits[:, SHARED] = 0  # the score of no arc
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    gradient = odds / odds.sum(axis=1, keepdims=True) - gold
    gradient[~gold.any(axis=1)] *= _NO_ARC_WEIGHT
    gradient[:, SHARED] = 0
    words = np.flatnonzero(pairs.head == pairs.dependent)
    gradient[words] = 0
    for rows in np.split(words, forest.starts[1:-1]):
        odds = np.exp(sums[rows, SHARED] - sums[rows, SHARED].max())
        is_top = gold[rows, SHARED]
        gradient[rows, SHARED] = is_top.sum() * odds / odds.sum() - is_top
    return gradient


def _svm_gradient(prediction: Prediction, decoder: Decoder) -> Floats:
    """The graph with the greatest score plus cost, under the constraints, less the gold graph."""
    forest, pairs, sums, gold = prediction
    costs = np.where(gold, np.float32(-_MISSED_COST), np.float32(_WRONG_COST))
    costs[pairs.head != pairs.dependent, SHARED] = 0
    gradient = -gold
    for scores in sentence_scores(forest, pairs, sums + costs):
        (arcs, top), _ = decoder.best_graph(scores.arcs, scores.tops)
        gradient[scores.place[arcs.head, arcs.dependent], arcs.label + 1] += 1
        gradient[scores.place[top, top], SHARED] += gold[scores.place.diagonal(), SHARED].sum()
    return gradient


class Learner(NamedTuple):
    """`gradient` is by the score of each label and top, in the shape of the prediction's `gold`."""

    gradient: Callable[[Prediction, Decoder], Floats]
    learning_rate: float
    l2_penalty: float
    epochs: int


LEARNER_BY_NAME = {
    "logistic": Learner(_logistic_gradient, learning_rate=0.08, l2_penalty=0.001, epochs=3),
    "svm": Learner(_svm_gradient, learning_rate=0.018, l2_penalty=0.01, epochs=4),
}
LEARNERS = tuple(LEARNER_BY_NAME)
DEFAULT_LEARNER = "svm"
