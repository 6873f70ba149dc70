"""Finds each gold graph's prediction, and never against the evidence of ids or sentences."""

import functools
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from ..errors import InputError, SentenceError, blame, quote
from ..formats import blocks
from ..formats.entry import Entry
from ..formats.reading import source_of
from .evidence import (
    Indexes,
    Sentences,
    compare_sentences,
    doubt_from_files,
    sentence_key,
    with_best_ids,
)
from .loading import Corpus
from .recognition import looks_like, recognise
from .splitting import is_stray

PairedBy = Literal["id", "position", "sentence"]


class Partners(NamedTuple):
    """Each gold graph's prediction, and how it was found."""

    partners: list[Entry | None]  # in gold order, with None for those that are missing
    by: PairedBy
    remark: str | None  # how they were paired, unless that is plain
    overrides: bool  # whether it was forced, and the evidence alone would not give it


class _Found(NamedTuple):
    by: PairedBy
    indexes: Indexes
    sentences: Sentences


def pair_up(
    pred: Corpus, gold: Corpus, pair_by: PairedBy | Literal["auto"], sides: tuple[str, str]
) -> Partners:
    """Pair two corpora, or raise an `InputError`. `sides` are what errors call the two."""
    if not gold.entries:
        with blame(sides[1]):
            raise InputError("there are no graphs")
    pairer = _Pairer(pred, gold, sides)
    if pair_by == "auto":
        found, overrides = pairer.by_evidence(), False
    else:
        found = pairer.forced(pair_by)
        try:
            overrides = found.indexes != pairer.by_evidence().indexes
        except InputError:
            overrides = True
    partners = [None if index is None else pred.entries[index] for index in found.indexes]
    return Partners(
        partners=partners,
        by=found.by,
        remark=_remark(pairer, found, overrides),
        overrides=overrides,
    )


def _hint(way: PairedBy) -> str:
    return f"pair_by={way} (--pair-by {way})"


class _Pairer:
    def __init__(self, pred: Corpus, gold: Corpus, sides: tuple[str, str]) -> None:
        self.corpora = pred, gold
        self.pred, self.gold = with_best_ids(pred.entries, gold.entries)
        self.side, self.gold_side = sides

    def found(self, by: PairedBy, indexes: Indexes) -> _Found:
        return _Found(by, indexes, compare_sentences(self.pred, self.gold, indexes))

    def forced(self, by: PairedBy) -> _Found:
        if by == "position":
            return self.found(by, self.by_position())
        if by == "sentence":
            return self.found(by, self.by_sentence(repeats_in_order=True))
        for entries, in_gold in (self.pred, False), (self.gold, True):
            for index, entry in enumerate(entries):
                if entry.id is None and not is_stray(entry):
                    raise self.error(index, "this graph has no id", in_gold=in_gold)
        return self.found(by, self.by_id())

    def by_evidence(self) -> _Found:
        gold_ids = {entry.id for entry in self.gold} - {None}
        # Where ids always name sentences, other ids mean other sentences.
        named = self.pred and all(corpus.format.has_true_ids for corpus in self.corpora)
        if named or any(entry.id in gold_ids for entry in self.pred):
            found = self.found("id", self.by_id())
            if (misplaced := found.sentences.first_out_of_place) is not None:
                cause = (
                    f"this graph has the id of one {self.gold_side} graph and the sentence of "
                    f"another; choose with {_hint('sentence')} or {_hint('id')}"
                )
                raise self.error(misplaced, cause, SentenceError)
            return found
        found = self.found("position", self.by_position())
        if (misplaced := found.sentences.first_out_of_place) is not None:
            return self.found("sentence", self.by_sentence_instead(misplaced))
        is_confirmed = found.sentences.agreeing == len(self.gold)
        if not is_confirmed and (doubt := doubt_from_files(self.pred, self.gold)):
            raise InputError(f"{doubt}, or use {_hint('position')}")
        return found

    def by_position(self) -> Indexes:
        if len(self.pred) == len(self.gold):
            return list(range(len(self.gold)))
        cause = (
            f"{self.side} has {len(self.pred):,} graphs and {self.gold_side} has "
            f"{len(self.gold):,}; to pair by position the numbers must be equal"
        )
        pred, gold = self.corpora
        if not recognise(pred.sample) and (pred.sample or not self.pred):
            cause += f". No graph is recognised in {self.side}: {looks_like(pred.sample)}"
        elif gold.sample and not gold.digest and not recognise(gold.sample):
            cause += f". No graph is recognised in {self.gold_side}: {looks_like(gold.sample)}"
        elif stray := next(filter(is_stray, self.pred), None):
            cause += f". Line {stray.line_in_file} of {self.side} starts text that is no graph"
        elif not gold.digest and (stray := next(filter(is_stray, self.gold), None)):
            cause += f". Line {stray.line_in_file} of {self.gold_side} starts text that is no graph"
        elif all(entry.sentence for entry in (*self.pred, *self.gold)):
            cause += f". Both have their sentences, so try {_hint('sentence')}"
        elif len(self.pred) < len(self.gold) and pred.format.is_table:
            cause += ". To keep a failed prediction's place, write a word there, and not a comment"
        else:
            cause += ". `exactsmatch validate` shows whether a broken graph counts as two"
        raise InputError(cause)

    def by_id(self) -> Indexes:
        indexes: Indexes = [None] * len(self.gold)
        gold_by_id = _grouped(range(len(self.gold)), lambda index: self.gold[index].id)
        pred_by_id = _grouped(range(len(self.pred)), lambda index: self.pred[index].id)
        unclaimed = pred_by_id.pop(None, [])
        ids_lost_in_gold = len(gold_by_id.get(None, ()))
        for name, members in pred_by_id.items():
            targets = gold_by_id.get(name)
            if not targets and len(members) <= ids_lost_in_gold:
                ids_lost_in_gold -= len(members)
                unclaimed += members
            elif not targets:
                raise self.error(
                    members[0],
                    f"{self.gold_side} has no graph with the id {quote(name)}; if these ids just "
                    f"count the graphs, use {_hint('position')}",
                )
            elif len(members) == len(targets) == 1:
                indexes[targets[0]] = members[0]
            elif in_doubt := self.place_alike(members, targets, indexes):
                raise self.error(
                    in_doubt[-1],
                    f"the id {quote(name)} is used twice or more, and neither the order nor the "
                    "sentences tell which graph is which",
                )
        if unclaimed:
            self.place_unclaimed(sorted(unclaimed), indexes)
        return indexes

    def place_unclaimed(self, members: list[int], indexes: Indexes) -> None:
        """Where either side has lost an id, the graph belongs to a gold graph that is left."""
        left = [target for target, index in enumerate(indexes) if index is None]
        in_doubt = self.place_alike(members, left, indexes)
        # Text with no graph in it may hold a place, but it need not.
        graphs = [member for member in in_doubt if not is_stray(self.pred[member])]
        if in_doubt := self.place_alike(
            graphs, [one for one in left if indexes[one] is None], indexes
        ):
            if name := self.pred[in_doubt[0]].id:
                cause = (
                    f"{self.gold_side} has no graph with the id {quote(name)}, and some with none"
                )
            else:
                cause = "this graph has no id, and the others pair by theirs"
            raise self.error(in_doubt[0], cause)

    def by_sentence_instead(self, misplaced: int) -> Indexes:
        try:
            return self.by_sentence(repeats_in_order=False)
        except SentenceError as obstacle:
            cause = (
                f"the sentence {quote(self.pred[misplaced].sentence)} is elsewhere in "
                f"{self.gold_side}, and the graphs cannot pair by sentence ({obstacle}); put them "
                "in order, give them ids, or choose a way with pair_by (--pair-by)"
            )
            raise self.error(misplaced, cause, SentenceError) from None

    def by_sentence(self, repeats_in_order: bool) -> Indexes:
        indexes: Indexes = [None] * len(self.gold)
        gold_by_key = _grouped(range(len(self.gold)), lambda at: sentence_key(self.gold[at]))
        pred_by_key = _grouped(range(len(self.pred)), lambda at: sentence_key(self.pred[at]))
        for key, members in pred_by_key.items():
            sentence, targets = self.pred[members[0]].sentence, gold_by_key.get(key, [])
            if not sentence:
                raise self.error(members[0], "this graph has no sentence", SentenceError)
            if not targets:
                cause = f"{self.gold_side} has no graph for the sentence {quote(sentence)}"
                raise self.error(members[0], cause, SentenceError)
            if not self.place_in_order(members, targets, indexes, is_certain=repeats_in_order):
                cause = f"the sentence {quote(sentence)} is there twice or more"
                if len(members) == len(targets):
                    cause += f", and only {_hint('sentence')} takes its graphs in order"
                raise self.error(members[-1], cause, SentenceError)
        return indexes

    def place_alike(self, members: list[int], targets: list[int], indexes: Indexes) -> list[int]:
        """Pair graphs that their ids do not tell apart, and return any that stay in doubt."""
        alike = _grouped(targets, lambda index: sentence_key(self.gold[index]))
        in_doubt: list[int] = []
        for key, group in _grouped(members, lambda index: sentence_key(self.pred[index])).items():
            if not key or not self.place_in_order(group, alike.get(key, []), indexes):
                in_doubt += group
        in_doubt.sort()
        if self.ids_stand_in_place and all(indexes[member] is None for member in in_doubt):
            for member in in_doubt:
                indexes[member] = member
            return []
        left = [target for target in targets if indexes[target] is None]
        return [] if not in_doubt or self.place_in_order(in_doubt, left, indexes) else in_doubt

    def place_in_order(
        self, members: list[int], targets: list[int], indexes: Indexes, is_certain: bool = False
    ) -> bool:
        """Pair the first with the first and so on, if they have not moved or it cannot matter."""
        can_pair = len(members) == len(targets) and (
            is_certain
            or len(members) == 1
            or members == targets
            or _all_alike(self.pred[index] for index in members)
            or _all_alike(self.gold[index] for index in targets)
            or self.is_in_gold_order
        )
        if can_pair:
            for member, target in zip(members, targets, strict=True):
                indexes[target] = member
        return can_pair

    @functools.cached_property
    def ids_stand_in_place(self) -> bool:
        """Whether each id that both sides have stands just where gold has it."""
        gold_ids = {entry.id for entry in self.gold}
        return len(self.pred) == len(self.gold) and all(
            one.id in (None, other.id) or (other.id is None and one.id not in gold_ids)
            for one, other in zip(self.pred, self.gold, strict=True)
        )

    @functools.cached_property
    def is_in_gold_order(self) -> bool:
        """Whether the predictions have ids, and these are gold's with at most some left out."""
        rest_of_gold_ids = (entry.id for entry in self.gold)
        return all(entry.id and entry.id in rest_of_gold_ids for entry in self.pred)

    def error(
        self, index: int, cause: str, kind: type[InputError] = InputError, in_gold: bool = False
    ) -> InputError:
        entry = (self.gold if in_gold else self.pred)[index]
        error = kind(cause, line=entry.line_in_file)
        error.side, error.file = self.gold_side if in_gold else self.side, entry.file
        if entry.line_in_file == 1 and index and not entry.file:  # as for every item of a list
            error.index = index
        return error


def _remark(pairer: _Pairer, found: _Found, overrides: bool) -> str | None:
    agreeing, differing, _ = found.sentences
    if overrides:
        reasons = ["as asked, and not as the files themselves suggest"]
    elif found.by == "position":
        reasons = _reasons_for_position(pairer, is_confirmed=agreeing == len(pairer.gold))
    else:
        reasons = _irregularities(pairer.pred, found.indexes)
    for corpus, side in zip(pairer.corpora, (pairer.side, pairer.gold_side), strict=True):
        read = tuple(dict.fromkeys(entry.file for entry in corpus.entries))
        if found.by == "position" and len(corpus.files_given) > 1 and read != corpus.files_given:
            reasons.append(f"with the files of {side} in name order")
    if differing > agreeing:
        reasons.append(
            f"the two sentences differ in {differing:,} of {agreeing + differing:,} pairs"
        )
    return f"Paired by {found.by}: {'; '.join(reasons)}." if reasons else None


def _reasons_for_position(pairer: _Pairer, is_confirmed: bool) -> list[str]:
    pred_ids, gold_ids = ([entry.id for entry in side] for side in (pairer.pred, pairer.gold))
    if any(pred_ids) and any(gold_ids):
        return [] if set(pred_ids) & set(gold_ids) - {None} else ["the two sides' ids differ"]
    if pred_ids == gold_ids or is_confirmed:
        return []
    return [f"{pairer.gold_side if any(pred_ids) else pairer.side} has no ids"]


def _irregularities(pred: list[Entry], indexes: Indexes) -> list[str]:
    found = [index for index in indexes if index is not None]
    names = [pred[index].id for index in found]
    ids = list(filter(None, names))
    counts = {
        "without a prediction": len(indexes) - len(found),
        "with a repeated id": len(ids) - len(set(ids)),
        "without an id": len(names) - len(ids) if ids else 0,
    }
    reasons = [] if found == sorted(found) else ["the two sides are in different orders"]
    reasons += [f"{count:,} {kind}" for kind, count in counts.items() if count]
    if passed_over := sorted(set(range(len(pred))) - set(found)):
        line = pred[passed_over[0]].line_in_file
        reasons.append(f"text that holds no graph is passed over, first on line {line}")
    return reasons


def _grouped(indexes: Iterable[int], key: Callable[[int], object]) -> dict[object, list[int]]:
    groups: dict[object, list[int]] = defaultdict(list)
    for index in indexes:
        groups[key(index)].append(index)
    return dict(groups)


def _all_alike(entries: Iterable[Entry]) -> bool:
    """Whether they are one graph, written the same way."""
    bodies = (str(source_of(entry)) for entry in entries)
    return len({body[len(blocks.head_of(body)) :].strip() for body in bodies}) == 1
