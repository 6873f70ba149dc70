"""The pairs of words that may get an arc, and their features, for many sentences at once.

A feature is a few facts about a pair, such as the head's lemma and the path between the words.
Each fact is a 64-bit number, and they are hashed together into one of `BUCKETS` buckets.
"""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt

from exactsmatch import InputError

from ..sentences import Sentence
from ..tokenising import usual_spelling
from .arcs import Integers, Mask

type Hashes = npt.NDArray[np.uint64]

LONGEST_PATH = 4
_BUCKET_BITS = 24
BUCKETS = 2**_BUCKET_BITS
_GOLDEN_RATIO = np.uint64(0x9E3779B97F4A7C15)  # the multiplier of Fibonacci hashing
_PAIRS_IN_A_BATCH = 20_000
_DISTANCE_THRESHOLDS = (1, 2, 4, 8, 16)

# A saved model depends on these and on their order. `h.` is the head, and `d.` the dependent.
TEMPLATES = (
    # The paper's features.
    "order",
    "h.form",
    "d.form",
    "h.lemma",
    "d.lemma",
    "h.tag",
    "d.tag",
    "h.lemma d.lemma",
    "h.tag d.tag order",
    "distance",
    *(f"beyond{threshold}" for threshold in _DISTANCE_THRESHOLDS),
    "plain_path",
    "path",
    "sided_path",
    "tag_path",
    "length",
    "kinship",
    "h.context d.context order",
    "h.subcat place",
    "h.tagged_subcat place",
    # Combinations of those facts, and of the words' own relations and neighbours.
    "h.lemma path",
    "d.lemma path",
    "h.lemma d.lemma path",
    "h.tag d.tag sided_path",
    "h.lemma d.tag order kinship",
    "h.tag d.lemma order kinship",
    "h.tag d.tag distance",
    "h.lemma distance",
    "d.lemma distance",
    "h.tag h.relation d.relation path",
    "h.subcat path",
    "d.subcat path",
    "h.lemma h.subcat path",
    "h.context path",
    "d.context path",
    "h.tag h.after d.before d.tag order",
    "h.before h.tag d.tag d.after order",
    "h.lemma h.next_lemma order",
    "h.lemma h.previous_lemma order",
    "d.lemma d.next_lemma order",
    "d.lemma d.previous_lemma order",
    "h.lemma h.parent_lemma path",
    "d.lemma d.parent_lemma kinship",
    "turn_lemma path",
    "first_lemma path",
    "h.ancestry h.tag kinship",
    "d.ancestry d.tag kinship",
)


class Pairs(NamedTuple):
    """Pairs of words. The path from the head goes `up` the syntactic tree, and then `down`.

    A word paired with itself stands for that word as the top.
    """

    head: Integers
    dependent: Integers
    up: Integers
    down: Integers

    def take(self, which: Mask) -> Pairs:
        """Some of the pairs."""
        return Pairs._make(column[which] for column in self)


def require_syntax(sentences: Iterable[Sentence]) -> None:
    """Raise an `InputError` at the first sentence that has no tags or no tree."""
    for sentence in sentences:
        if not (sentence.has_tree and any(token.tag for token in sentence.tokens)):
            raise InputError(
                "the SDP parser needs CoNLL-U with tags and a syntactic parse, "
                "and this sentence lacks them",
                line=sentence.line,
            )


def batches(sentences: Sequence[Sentence]) -> Iterator[slice]:
    """Runs of sentences that have about the same number of pairs."""
    start = pairs = 0
    for end, sentence in enumerate(sentences, 1):
        pairs += len(sentence.tokens) ** 2
        if pairs >= _PAIRS_IN_A_BATCH or end == len(sentences):
            yield slice(start, end)
            start, pairs = end, 0


class Forest:
    """The syntactic trees of some sentences, whose words are numbered in one sequence.

    Sentence `i` has the words from `starts[i]` to `starts[i + 1]`. The number after the last word
    is a blank, which stands for the parent of a root and for whatever else is missing.
    """

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self._tokens = [token for sentence in sentences for token in sentence.tokens]
        self._blank = len(self._tokens)
        lengths = [len(sentence.tokens) for sentence in sentences]
        self.starts = np.cumsum([0, *lengths])
        self._sentence = np.repeat(np.arange(len(sentences)), lengths)
        heads = np.array([token.head for token in self._tokens])
        parents = np.where(heads < 0, self._blank, heads + self.starts[self._sentence])
        self._parent = np.append(parents, self._blank)
        ancestors = [np.arange(self._blank + 1)]
        for _ in range(LONGEST_PATH):
            ancestors.append(self._parent[ancestors[-1]])
        self._ancestors = np.array(ancestors)  # by the number of steps up, and the word

    def pairs(self) -> Pairs:
        """The pairs that a path of at most `LONGEST_PATH` steps joins, in order of their heads."""
        head, dependent = np.nonzero(self._sentence[:, None] == self._sentence)
        above_head, above_dependent = self._ancestors[:, head], self._ancestors[:, dependent]
        up, down = np.full((2, len(head)), -1)
        for length in range(LONGEST_PATH, -1, -1):  # the shortest path is written last
            for steps in range(length + 1):
                meet = above_head[steps] == above_dependent[length - steps]
                up[meet], down[meet] = steps, length - steps
        return Pairs(head, dependent, up, down).take(up >= 0)

    def features(self, pairs: Pairs) -> Integers:
        """The buckets of the features: a row for each pair, and a column for each template."""
        words = self._word_facts()
        facts = self._pair_facts(pairs, words)
        facts |= {f"h.{name}": values[pairs.head] for name, values in words.items()}
        facts |= {f"d.{name}": values[pairs.dependent] for name, values in words.items()}
        # Tops share no features with arcs.
        kind = _mix(pairs.head == pairs.dependent)
        hashes = [
            _mix(kind + np.uint64(number), *(facts[name] for name in template.split()))
            for number, template in enumerate(TEMPLATES)
        ]
        return (np.array(hashes) >> np.uint64(64 - _BUCKET_BITS)).view(np.int64).T

    def _word_facts(self) -> dict[str, Hashes]:
        tokens = self._tokens
        lemma = _hashed(usual_spelling(token.lemma or token.form).lower() for token in tokens)
        tag = _hashed(token.tag for token in tokens)
        relation = _hashed(token.relation for token in tokens)
        previous, following = np.arange(self._blank + 1) + np.array([[-1], [1]])
        previous[self.starts] = following[self.starts - 1] = self._blank
        return {
            "form": _hashed(usual_spelling(token.form) for token in tokens),
            "lemma": lemma,
            "tag": tag,
            "relation": relation,
            "before": tag[previous],
            "after": tag[following],
            "context": _mix(tag[previous], tag, tag[following]),
            "previous_lemma": lemma[previous],
            "next_lemma": lemma[following],
            "parent_lemma": lemma[self._parent],
            "ancestry": _mix(*relation[self._ancestors[:3]]),
            "subcat": self._subcategorisation([token.relation for token in tokens]),
            "tagged_subcat": self._subcategorisation([f"{t.relation}/{t.tag}" for t in tokens]),
        }

    def _subcategorisation(self, names: list[str]) -> Hashes:
        """For each word, the names of its children in order, with a mark at its own place."""
        sequences: list[list[str]] = [[] for _ in self._parent]
        for word, name in enumerate(names):
            sequences[word].append("*")
            sequences[self._parent[word]].append(name)
        return _hashed(map(" ".join, sequences[:-1]))

    def _pair_facts(self, pairs: Pairs, words: dict[str, Hashes]) -> dict[str, npt.NDArray[Any]]:
        head, dependent, up, down = pairs
        length, distance = up + down, dependent - head
        # Each step of a path crosses the relation between a word and its parent.
        step = np.arange(LONGEST_PATH)[:, None]
        goes_up = step < up
        on_way_down = self._ancestors[np.maximum(length - 1 - step, 0), dependent]
        crossed = np.where(goes_up, self._ancestors[step, head], on_way_down)
        is_step = step < length
        crossed[~is_step] = self._blank
        goes_right = is_step & ((crossed < self._parent[crossed]) == goes_up)
        turn = self._ancestors[up, head]
        plain_path = _mix(*words["relation"][crossed])
        path = _mix(plain_path, up)
        is_child = (up == 0) & (down == 1)
        return {
            "order": distance > 0,
            "distance": np.clip(distance, -10, 10),
            **{f"beyond{n}": np.sign(distance) * (abs(distance) > n) for n in _DISTANCE_THRESHOLDS},
            "plain_path": plain_path,
            "path": path,
            "sided_path": _mix(path, *goes_right),
            "tag_path": _mix(up, words["tag"][turn], *words["tag"][crossed]),
            "length": length,
            "kinship": np.where(length == 1, up - down, 0),
            "place": np.where(is_child, self._places()[dependent], -1),
            "turn_lemma": words["lemma"][turn],
            "first_lemma": words["lemma"][np.where(up > 0, self._parent[head], crossed[0])],
        }

    def _places(self) -> Integers:
        """For each word, how many earlier words have the same parent."""
        order = np.argsort(self._parent, stable=True)
        places = np.empty_like(order)
        places[order] = np.arange(len(order))
        return places - np.searchsorted(self._parent[order], self._parent)


def _hashed(texts: Iterable[str]) -> Hashes:
    """A number for each word, and 0 for the blank. Python's own `hash` differs between runs."""
    return np.array([*(zlib.crc32(text.encode()) for text in texts), 0], np.uint64)


def _mix(*columns: npt.NDArray[Any]) -> Hashes:
    """Hash some arrays of integers together, element by element."""
    mixed = np.ones(len(columns[0]), np.uint64)
    for column in columns:
        mixed ^= mixed >> np.uint64(32)
        mixed += column.astype(np.uint64, copy=False)
        mixed *= _GOLDEN_RATIO
    return mixed
