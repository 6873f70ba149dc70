"""Decides which gold sentence each predicted sentence is for, and says where the two differ."""

import unicodedata
from collections import Counter
from collections.abc import Hashable, Sequence
from difflib import SequenceMatcher
from itertools import zip_longest

from ...errors import quote
from ...frameworks.umr import UmrDocument
from ..entry import has_most_of
from .remarks import Remarks
from .sentences import SentenceParts

MOST_SENTENCES_COMPARED = 2000  # a diff can take the square of that


def in_gold_order(
    sentences: list[SentenceParts], gold: UmrDocument, by_words: bool, remarks: Remarks
) -> list[SentenceParts]:
    """A sentence for each of gold's, which is empty where none was predicted, and then the rest."""
    places = _places(sentences, gold, by_words)
    by_place = dict(zip(places, sentences, strict=True))
    placed: list[SentenceParts] = []
    for place, words in enumerate(gold.words):
        sentence = by_place.get(place)
        if sentence is None:
            sentence = SentenceParts(placed[-1].start if placed else 0)
            remarks.mend(sentence.start, f"gold's sentence {place + 1} is missing, and scores 0")
        elif words and sentence.words != words and _composed(sentence.words) != _composed(words):
            remarks.mend(sentence.words_start or sentence.start, _difference(sentence.words, words))
        sentence.words = sentence.words or words
        placed.append(sentence)
    for place, sentence in by_place.items():
        if not 0 <= place < len(gold.words):
            remarks.mend(sentence.start, "gold does not have this sentence, so all of it is wrong")
            placed.append(sentence)
    return placed


def _composed(words: Sequence[str]) -> tuple[str, ...]:
    """An accent can be stored in two ways, which look the same."""
    return tuple(unicodedata.normalize("NFC", word) for word in words)


def _places(sentences: list[SentenceParts], gold: UmrDocument, by_words: bool) -> Sequence[int]:
    """Each one's place in gold, or a number that is none. Of equally good ways, the first wins."""
    ours, theirs = [_composed(one.words) for one in sentences], list(map(_composed, gold.words))
    by_words = by_words or has_most_of(ours, theirs)
    ways: list[Sequence[int]] = []
    if len(ours) != len(theirs):
        ways.append(_with_some_left_out([one.number for one in sentences], gold.numbers))
        ways.append(_with_some_left_out(ours, theirs) if by_words else [])
    ways = [*filter(None, ways), range(len(ours))]

    def agreeing(places: Sequence[int]) -> int:
        placed = zip(ours, places, strict=True)
        return sum(0 <= at < len(theirs) and bool(own) and own == theirs[at] for own, at in placed)

    if not by_words or agreeing(ways[0]) == min(len(ours), len(theirs)):
        return ways[0]
    if max(len(ours), len(theirs)) <= MOST_SENTENCES_COMPARED:
        ways.append(_around_equal_ones(ours, theirs))
    return max(ways, key=agreeing)


def _with_some_left_out(ours: Sequence[Hashable], theirs: Sequence[Hashable]) -> list[int]:
    """The places if one side has just some of the other's keys. Otherwise none."""
    if len(ours) < len(theirs):
        return _positions_within(ours, theirs)
    kept = _positions_within(theirs, ours)
    place_of = {position: place for place, position in enumerate(kept)}
    return [place_of.get(position, -1 - position) for position in range(len(ours))] if kept else []


def _around_equal_ones(ours: Sequence[Hashable], theirs: Sequence[Hashable]) -> list[int]:
    """The places by a diff. Between two sentences that both sides have, the others go in order."""

    def telling(keys: Sequence[Hashable]) -> list[Hashable]:
        # A repeated sentence shows no place, and would make the diff slow.
        copies = Counter(keys)
        return [key if key and copies[key] == 1 else object() for key in keys]

    places = [-1 - position for position in range(len(ours))]
    diff = SequenceMatcher(None, telling(ours), telling(theirs), autojunk=False)
    for _, start, end, gold_start, gold_end in diff.get_opcodes():
        for position, place in zip(range(start, end), range(gold_start, gold_end), strict=False):
            places[position] = place
    return places


def _positions_within(fewer: Sequence[Hashable], more: Sequence[Hashable]) -> list[int]:
    """Where each of `fewer` stands among `more`, in order. Nothing unless they all do."""
    positions: list[int] = []
    for position, key in enumerate(more):
        if key and len(positions) < len(fewer) and key == fewer[len(positions)]:
            positions.append(position)
    return positions if len(positions) == len(fewer) else []


def _difference(words: Sequence[str], gold_words: Sequence[str]) -> str:
    """Where a sentence's words first differ from gold's."""
    if not words:
        return "took gold's words for this sentence, which has none"
    pairs = enumerate(zip_longest(_composed(words), _composed(gold_words)), 1)
    number, word = next((number, ours) for number, (ours, theirs) in pairs if ours != theirs)
    shown = quote(word) if word else "which is missing"
    return f"the words differ from gold's at word {number}, {shown}; alignments go by their numbers"
