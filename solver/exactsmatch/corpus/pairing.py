"""Finds each gold graph's prediction, and never against the evidence of ids or sentences."""

import functools
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from itertools import pairwise
from string import punctuation, whitespace
from typing import Literal, NamedTuple

from ..errors import InputError, quote
from ..formats import blocks
from ..formats.entry import Entry
from .loading import Corpus
from .recognition import looks_like, recognise
from .splitting import is_stray, stray_remark

PairedBy = Literal["id", "position", "sentence"]
# For each gold graph, the place of its prediction among the predictions.
_Places = list[int | None]
# The share of sentences that two sides must have in common to count as the same text.
MOSTLY = 0.5
_NOT_WORDS = (punctuation + whitespace).encode()


class Pairing(NamedTuple):
    partners: list[Entry | None]  # in gold order, with None for those that are missing
    by: PairedBy
    remark: str | None  # how they were paired, unless that is plain
    overrides: bool  # whether it was forced, and the evidence alone would not give it


def pair_up(pred: Corpus, gold: Corpus, pair_by: str, sides: tuple[str, str]) -> Pairing:
    """`sides` are what errors call the two corpora."""
    pairer = _Pairer(pred, gold, sides)
    if not gold.entries:
        error = InputError("there are no graphs")
        error.side = sides[1]
        raise error
    forced: dict[str, tuple[PairedBy, Callable[[], _Places]]] = {
        "id": ("id", pairer.by_id_alone),
        "position": ("position", pairer.by_position),
        "sentence": ("sentence", pairer.by_sentence),
    }
    overrides = False
    if pair_by in forced:
        by, find_places = forced[pair_by]
        places = find_places()
        try:
            overrides = places != pairer.by_evidence()[1]
        except InputError:
            overrides = True
    else:
        by, places = pairer.by_evidence()
    partners = [None if place is None else pred.entries[place] for place in places]
    return Pairing(partners, by, pairer.remark(by, places, overrides), overrides)


def sentence_key(entry: Entry) -> bytes:
    """The sentence without what tokenisers change: case, spaces and punctuation."""
    text = entry.sentence.casefold()
    if not text.isascii():
        text = re.sub(r"\W", "", text)
    return text.encode(errors="replace").translate(None, _NOT_WORDS)


def _hint(way: str) -> str:
    return f"pair_by={way} (--pair-by {way})"


class _Pairer:
    def __init__(self, pred: Corpus, gold: Corpus, sides: tuple[str, str]) -> None:
        self.corpora = pred, gold
        self.pred, self.gold = pred.entries, gold.entries
        self.side, self.gold_side = sides

    def by_evidence(self) -> tuple[PairedBy, _Places]:
        gold_ids = {entry.id for entry in self.gold} - {None}
        # A tuple file always names its sentences, so other names mean other sentences.
        named = self.pred and all(corpus.format == "camr-tuples" for corpus in self.corpora)
        if named or any(entry.id in gold_ids for entry in self.pred):
            places = self.by_id()
            if (misplaced := self.first_misplaced(places)) is not None:
                raise self.error(
                    misplaced,
                    f"this graph has the id of one {self.gold_side} graph and the sentence of "
                    f"another; choose with {_hint('sentence')} or {_hint('id')}",
                )
            return "id", places
        places = self.by_position()
        if (misplaced := self.first_misplaced(places)) is None:
            self.check_order_of_files(places)
            return "position", places
        try:
            return "sentence", self.by_sentence()
        except InputError:
            raise self.error(
                misplaced,
                f"the sentence {quote(self.pred[misplaced].sentence)} is elsewhere in "
                f"{self.gold_side}; put the graphs in order, give them ids, or use "
                + _hint("position"),
            ) from None

    def by_position(self) -> _Places:
        if len(self.pred) == len(self.gold):
            return list(range(len(self.gold)))
        cause = (
            f"{self.side} has {len(self.pred):,} graphs and {self.gold_side} has "
            f"{len(self.gold):,}; to pair by position the numbers must be equal"
        )
        sample = self.corpora[0].sample
        if not recognise(sample) and (sample or not self.pred):
            cause += f". No graph is recognised in {self.side}: {looks_like(sample)}"
        elif all(entry.sentence for entry in (*self.pred, *self.gold)):
            cause += f". Both have their sentences, so try {_hint('sentence')}"
        else:
            cause += stray_remark(self.pred)
        raise InputError(cause)

    def by_id_alone(self) -> _Places:
        for entries, in_gold in (self.pred, False), (self.gold, True):
            for place, entry in enumerate(entries):
                if entry.id is None and not is_stray(entry):
                    raise self.error(place, "this graph has no id", in_gold)
        return self.by_id()

    def by_id(self) -> _Places:
        places: _Places = [None] * len(self.gold)
        gold_by_id = _grouped(range(len(self.gold)), lambda place: self.gold[place].id)
        pred_by_id = _grouped(range(len(self.pred)), lambda place: self.pred[place].id)
        without_id = pred_by_id.pop(None, [])
        for name, members in pred_by_id.items():
            targets = gold_by_id.get(name)
            if not targets:
                raise self.error(
                    members[0],
                    f"{self.gold_side} has no graph with the id {quote(name)}; if these ids just "
                    f"count the graphs, use {_hint('position')}",
                )
            if len(members) == len(targets) == 1:
                places[targets[0]] = members[0]
            elif unplaced := self.place_alike(members, targets, places):
                raise self.error(
                    unplaced[-1],
                    f"the id {quote(name)} is used twice or more, and neither the order nor the "
                    "sentences tell which graph is which",
                )
        self.place_without_id(without_id, places)
        return places

    def place_without_id(self, members: list[int], places: _Places) -> None:
        """Graphs that have lost their ids belong to the gold graphs that are left."""
        left = [target for target, place in enumerate(places) if place is None]
        graphs = [member for member in members if not is_stray(self.pred[member])]
        # Text with no graph in it scores nothing wherever it goes, but it may hold a place.
        if self.place_alike(members, left, places) and (
            unplaced := self.place_alike(graphs, left, places)
        ):
            raise self.error(unplaced[0], "this graph has no id, and the others pair by theirs")

    def by_sentence(self) -> _Places:
        places: _Places = [None] * len(self.gold)
        gold_by_key = _grouped(range(len(self.gold)), lambda at: sentence_key(self.gold[at]))
        pred_by_key = _grouped(range(len(self.pred)), lambda at: sentence_key(self.pred[at]))
        for key, members in pred_by_key.items():
            sentence = self.pred[members[0]].sentence
            if not sentence:
                raise self.error(members[0], "this graph has no sentence")
            if key not in gold_by_key:
                cause = f"{self.gold_side} has no graph for the sentence {quote(sentence)}"
                raise self.error(members[0], cause)
            if unplaced := self.place_alike(members, gold_by_key[key], places):
                cause = f"the sentence {quote(sentence)} is there twice or more, in no clear order"
                raise self.error(unplaced[-1], cause)
        return places

    def place_alike(self, members: list[int], targets: list[int], places: _Places) -> list[int]:
        """Pair graphs that their ids do not tell apart, and return any that stay in doubt."""
        alike = _grouped(targets, lambda place: sentence_key(self.gold[place]))
        in_doubt: list[int] = []
        for key, group in _grouped(members, lambda place: sentence_key(self.pred[place])).items():
            if not key or not self.place_in_order(group, alike.get(key, []), places):
                in_doubt += group
        in_doubt.sort()
        if self.ids_stand_in_place and all(places[member] is None for member in in_doubt):
            for member in in_doubt:
                places[member] = member
            return []
        left = [target for target in targets if places[target] is None]
        return [] if not in_doubt or self.place_in_order(in_doubt, left, places) else in_doubt

    def place_in_order(self, members: list[int], targets: list[int], places: _Places) -> bool:
        """Pair the first with the first and so on, if they have not moved or it cannot matter."""
        if len(members) != len(targets):
            return False
        certain = (
            len(members) == 1
            or members == targets
            or _all_alike(self.pred[place] for place in members)
            or _all_alike(self.gold[place] for place in targets)
            or self.is_in_gold_order
        )
        if certain:
            for member, target in zip(members, targets, strict=True):
                places[target] = member
        return certain

    @functools.cached_property
    def ids_stand_in_place(self) -> bool:
        """Whether there are ids, and each stands just where gold has it."""
        both = list(zip(self.pred, self.gold, strict=False))
        return (
            len(self.pred) == len(self.gold)
            and any(one.id for one, _ in both)
            and all(one.id in (None, other.id) for one, other in both)
        )

    @functools.cached_property
    def is_in_gold_order(self) -> bool:
        """Whether the predictions have ids, and these are gold's with at most some left out."""
        gold_ids = (entry.id for entry in self.gold)
        return all(entry.id and entry.id in gold_ids for entry in self.pred)

    def first_misplaced(self, places: _Places) -> int | None:
        """The first prediction whose sentence is that of another gold graph than its partner.

        Sides that differ on purpose, as paraphrases do, share a sentence here and there by chance.
        So this counts only where most of the sentences are on both sides.
        """
        agreeing, differing = 0, []
        wanted: Counter[bytes] = Counter()
        for gold, place in zip(self.gold, places, strict=True):
            if not gold.sentence:
                continue
            if place is None:
                wanted[sentence_key(gold)] += 1
            elif self.pred[place].sentence == gold.sentence:
                agreeing += 1
            elif self.pred[place].sentence:
                key, gold_key = sentence_key(self.pred[place]), sentence_key(gold)
                if key == gold_key:
                    agreeing += 1
                else:
                    differing.append((place, key))
                    wanted[gold_key] += 1
        misplaced = []
        for place, key in sorted(differing):
            if key and wanted[key]:
                wanted[key] -= 1
                misplaced.append(place)
        on_both_sides = agreeing + len(misplaced)
        is_shifted = misplaced and on_both_sides >= MOSTLY * (agreeing + len(differing))
        return misplaced[0] if is_shifted else None

    def sentences_confirm(self, places: _Places) -> bool:
        return all(
            place is not None
            and gold.sentence
            and sentence_key(self.pred[place]) == sentence_key(gold)
            for gold, place in zip(self.gold, places, strict=True)
        )

    def check_order_of_files(self, places: _Places) -> None:
        """In name order 10.amr comes before 2.amr, which the other side may not expect."""
        doubts = [_files_out_of_numeric_order(entries) for entries in (self.pred, self.gold)]
        if any(doubts) and not all(doubts) and not self.sentences_confirm(places):
            first, second = doubts[0] or doubts[1] or ("", "")
            error = InputError(
                f"in name order {quote(first)} comes before {quote(second)}, and nothing says that "
                "the other side has this order; pad the numbers with zeros, or use "
                + _hint("position")
            )
            error.side = self.side if doubts[0] else self.gold_side
            raise error

    def remark(self, by: PairedBy, places: _Places, overrides: bool) -> str | None:
        reasons = []
        if overrides:
            reasons.append("as asked, and not as the files themselves suggest")
        elif by == "position":
            has_ids = [any(entry.id for entry in side) for side in (self.pred, self.gold)]
            same_ids = [one.id for one in self.pred] == [one.id for one in self.gold]
            if not same_ids and (all(has_ids) or not self.sentences_confirm(places)):
                reasons.append("since the two sides have no id in common")
        else:
            reasons += self.irregularities(places)
        for corpus, side in zip(self.corpora, (self.side, self.gold_side), strict=True):
            read = tuple(dict.fromkeys(entry.file for entry in corpus.entries))
            if by == "position" and corpus.files_given and read != corpus.files_given:
                reasons.append(f"with the files of {side} in name order")
        return f"Paired by {by}, {'; '.join(reasons)}." if reasons else None

    def irregularities(self, places: _Places) -> list[str]:
        found = [place for place in places if place is not None]
        names = [self.pred[place].id for place in found]
        ids = list(filter(None, names))
        counts = {
            "without a prediction": len(places) - len(found),
            "with a repeated id": len(ids) - len(set(ids)),
            "without an id": len(names) - len(ids) if ids else 0,
        }
        reasons = [] if found == sorted(found) else ["since the two sides are in different orders"]
        reasons += [f"graphs {kind}: {count:,}" for kind, count in counts.items() if count]
        if passed_over := sorted(set(range(len(self.pred))) - set(found)):
            line = self.pred[passed_over[0]].line_in_file
            reasons.append(f"passing over text that holds no graph, first on line {line}")
        return reasons

    def error(self, place: int, cause: str, in_gold: bool = False) -> InputError:
        entry = (self.gold if in_gold else self.pred)[place]
        error = InputError(cause, line=entry.line_in_file)
        error.side, error.file = self.gold_side if in_gold else self.side, entry.file
        if entry.line_in_file == 1 and place and not entry.file:  # as for every item of a list
            error.index = place
        return error


def _grouped(places: Iterable[int], key: Callable[[int], object]) -> dict[object, list[int]]:
    groups: dict[object, list[int]] = defaultdict(list)
    for place in places:
        groups[key(place)].append(place)
    return dict(groups)


def _all_alike(entries: Iterable[Entry]) -> bool:
    """Whether they are one graph, written the same way."""
    bodies = (str(entry.body) for entry in entries)
    return len({body[len(blocks.head_of(body)) :].strip() for body in bodies}) == 1


def _files_out_of_numeric_order(entries: list[Entry]) -> tuple[str, str] | None:
    def numeric(name: str) -> str:
        return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name)

    files = [file for file in dict.fromkeys(entry.file for entry in entries) if file]
    if files != sorted(files):
        return None  # the caller chose their order
    return next((both for both in pairwise(files) if numeric(both[0]) > numeric(both[1])), None)
