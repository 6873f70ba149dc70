"""Trains a model by AdaGrad, and keeps the one with the best LF on held-out sentences."""

import random
from collections.abc import Collection

import numpy as np
import numpy.typing as npt

from exactsmatch import InputError, score_corpus
from exactsmatch.errors import quote

from ..sentences import Sentence
from ..training import Run, progress
from ..treebank import Annotated, hold_out
from .arcs import Floats, Integers
from .constraints import CONNECTED, DEFAULT_CONSTRAINTS, checked_constraints
from .decoding import Decoder
from .features import BUCKETS, Forest, batches, require_syntax
from .learners import DEFAULT_LEARNER, LEARNER_BY_NAME, LEARNERS, Learner, Prediction
from .model import SHARED, UNKNOWN, Model, feature_matrix
from .parsing import Parser
from .tables import WordGraph, layout_of, read_gold, write_table

_FEWEST_SIGHTINGS = 2  # on gold arcs and tops, for a feature to get weights
_SEARCH_TIME_LIMIT = 0.05  # for one sentence; a step towards a nearly best graph is still useful


def train(
    treebank: list[Annotated],
    run: Run,
    *,
    learner: str = DEFAULT_LEARNER,
    constraints: Collection[str] = DEFAULT_CONSTRAINTS,
    epochs: int | None = None,
    connect_in_training: bool = False,
) -> None:
    """Train for `epochs`, or the learner's usual number. The run keeps the best model.

    The SVM learns under the `constraints`, but under connectedness only with `connect_in_training`,
    which is many times slower.
    """
    if learner not in LEARNERS:
        raise InputError(f"no learner is called {quote(learner)}: try {', '.join(LEARNERS)}")
    if epochs is not None and epochs < 1:
        raise InputError(f"epochs: expected 1 or more, found {epochs}")
    constraints, settings = checked_constraints(constraints), LEARNER_BY_NAME[learner]
    require_syntax(annotated.sentence for annotated in treebank)

    examples, held_out = hold_out(treebank, run.seed)
    spellings: dict[str, str] = {}
    graphs = run.read_in_time(examples, lambda example: read_gold(example, spellings))
    labels = sorted(spellings.values())
    held_out_graphs = [read_gold(example, spellings) for example in held_out]
    sentences = [example.sentence for example in examples[: len(graphs)]]
    all_batches = [_Batch(sentences[span], graphs[span], labels) for span in batches(sentences)]

    buckets = _frequent_buckets(all_batches)
    weights = np.zeros((len(buckets) + 1, len(labels) + 1), np.float32)
    model = Model(buckets, weights, labels, constraints, layout_of(treebank[0].entry))
    run.report(f"{len(graphs):,} sentences, {len(labels)} labels, {len(buckets):,} features")

    from .optimiser import Optimiser  # PyTorch is slow to load, and parsing doesn't need it

    optimiser = Optimiser(weights, settings.learning_rate)
    enforced = [name for name in constraints if name != CONNECTED or connect_in_training]
    decoder = Decoder(labels, enforced, _SEARCH_TIME_LIMIT)
    shuffler = random.Random(run.seed)
    for title in run.epochs(epochs or settings.epochs):
        shuffler.shuffle(all_batches)
        for batch in run.steps(all_batches, title):
            optimiser.step(*batch.gradient(model, settings, decoder))
        score = _labelled_f1(model, held_out, held_out_graphs)
        run.keep_if_best(score, f"{title}: held-out LF", model.stored)


class _Batch:
    """Sentences that make one step of training together."""

    def __init__(self, sentences: list[Sentence], graphs: list[WordGraph], labels: list[str]):
        self._forest = Forest(sentences)
        self._pairs = self._forest.pairs()
        column = {label: number for number, label in enumerate(labels, 1)}
        columns = np.full((self._forest.starts[-1],) * 2, -1, np.int16)
        for start, graph in zip(self._forest.starts.tolist(), graphs, strict=False):
            for head, dependent, label in graph.arcs:
                if head != dependent:
                    columns[start + head, start + dependent] = column[label]
            for top in graph.tops:
                columns[start + top, start + top] = SHARED
        self._gold_column = columns[self._pairs.head, self._pairs.dependent]  # or -1
        self._features: tuple[Integers, npt.NDArray[np.unsignedinteger]] | None = None

    def gold_buckets(self) -> Integers:
        """The features of the gold arcs and tops."""
        return self._forest.features(self._pairs.take(self._gold_column >= 0))

    def gradient(self, model: Model, learner: Learner, decoder: Decoder) -> tuple[Integers, Floats]:
        """The rows of weights that this batch uses, and the gradient of its loss by them."""
        if self._features is None:
            self._features = _renumbered(model.rows(self._forest, self._pairs))
        rows, features = self._features
        matrix, weights = feature_matrix(features, len(rows)), model.weights[rows]
        gold = (self._gold_column[:, None] == np.arange(weights.shape[1])).astype(np.float32)
        prediction = Prediction(self._forest, self._pairs, matrix @ weights, gold)
        by_score = learner.gradient(prediction, decoder)
        by_score[:, SHARED] = by_score.sum(axis=1)
        gradient = matrix.T @ by_score + learner.l2_penalty * weights
        gradient[rows == UNKNOWN] = 0
        return rows, gradient


def _frequent_buckets(all_batches: list[_Batch]) -> Integers:
    sightings = np.zeros(BUCKETS, np.int32)
    for batch in progress(all_batches, "Counting features"):
        np.add.at(sightings, batch.gold_buckets(), np.int32(1))
    return np.flatnonzero(sightings >= _FEWEST_SIGHTINGS)


def _renumbered(rows: npt.NDArray[np.int32]) -> tuple[Integers, npt.NDArray[np.unsignedinteger]]:
    """As `np.unique` with its inverse, but without sorting, and in as few bytes as will do."""
    is_used = np.zeros(rows.max() + 1, bool)
    is_used[rows] = True
    used = np.flatnonzero(is_used)
    number = np.zeros(len(is_used), np.min_scalar_type(len(used)))
    number[used] = np.arange(len(used))
    return used, np.ascontiguousarray(number[rows])


def _labelled_f1(model: Model, held_out: list[Annotated], graphs: list[WordGraph]) -> float:
    sentences = [example.sentence._replace(id=str(n)) for n, example in enumerate(held_out)]
    gold = "".join(
        write_table(sentence, str(number), graph, model.layout)
        for number, (sentence, graph) in enumerate(zip(sentences, graphs, strict=True))
    )
    parses = "".join(Parser(model.stored()).parse(sentences))
    return score_corpus(parses, gold, metrics=["sdp"]).scores["sdp"].exact.f1
