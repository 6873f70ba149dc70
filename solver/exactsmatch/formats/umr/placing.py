"""Decides which gold sentence each predicted sentence is for, and says where the two differ."""

import unicodedata
from collections.abc import Hashable, Sequence
from itertools import zip_longest

from ...errors import quote
from ...frameworks.umr import UmrDocument
from .remarks import Remarks
from .sentences import SentenceParts


def in_gold_order(
    sentences: list[SentenceParts], gold: UmrDocument, remarks: Remarks
) -> list[SentenceParts]:
    """A sentence for each of gold's, which is empty where none was predicted, and then the rest."""
    places = _places(sentences, gold)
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


def _places(sentences: list[SentenceParts], gold: UmrDocument) -> Sequence[int]:
    """By position, unless one side has fewer, and their words or numbers say which are left out."""
    if len(sentences) != len(gold.words):
        words = [_composed(one.words) for one in sentences], list(map(_composed, gold.words))
        numbers = [sentence.number for sentence in sentences], gold.numbers
        for ours, theirs in words, numbers:
            if len(ours) < len(theirs):
                if places := _positions_within(ours, theirs):
                    return places
            elif kept := _positions_within(theirs, ours):
                place_of = {position: place for place, position in enumerate(kept)}
                return [place_of.get(position, -1 - position) for position in range(len(ours))]
    return range(len(sentences))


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
