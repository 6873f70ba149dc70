"""Parses sentences with a trained model."""

import logging
from collections.abc import Collection, Iterator
from concurrent.futures import ThreadPoolExecutor

from ..sentences import Sentence
from ..storage import StoredModel
from .decoding import Decoded, Decoder
from .features import Forest, batches, require_syntax
from .model import Model, feature_matrix, sentence_scores
from .tables import WordGraph, write_table

_THREADS = 2  # SciPy and OR-tools let another thread run, for about half of the time
_log = logging.getLogger(__name__)


class Parser:
    """A trained model under some `constraints`: by default, those that it was trained with."""

    def __init__(self, stored: StoredModel, constraints: Collection[str] | None = None) -> None:
        self._model = Model.from_stored(stored)
        chosen = self._model.constraints if constraints is None else constraints
        self._decoder = Decoder(self._model.labels, chosen)

    def parse(self, sentences: list[Sentence]) -> Iterator[str]:
        """Each sentence's table. Together they are a file in the format of the training graphs."""
        require_syntax(sentences)
        layout = self._model.layout
        parses = zip(sentences, self._decode(sentences), strict=True)
        for number, (sentence, decoded) in enumerate(parses, 1):
            if not decoded.optimal:
                _log.warning(
                    "line %d: the search ran out of time, so this parse may not be the best",
                    sentence.line,
                )
            graph = WordGraph(decoded.arcs, [] if decoded.top is None else [decoded.top])
            table = write_table(sentence, sentence.id or str(number), graph, layout)
            yield layout.header + table if number == 1 else table

    def _decode(self, sentences: list[Sentence]) -> Iterator[Decoded]:
        parts = (sentences[batch] for batch in batches(sentences))
        with ThreadPoolExecutor(_THREADS) as threads:
            for decoded in threads.map(self._decode_batch, parts, buffersize=_THREADS):
                yield from decoded

    def _decode_batch(self, sentences: list[Sentence]) -> list[Decoded]:
        weights, forest = self._model.weights, Forest(sentences)
        pairs = forest.pairs()
        sums = feature_matrix(self._model.rows(forest, pairs), len(weights)) @ weights
        scored = sentence_scores(forest, pairs, sums)
        return [self._decoder.decode(scores.arcs, scores.tops) for scores in scored]
