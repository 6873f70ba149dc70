"""Scores for groups of pairs: by the sentence's length, the graph's size, or a key's value."""

import re
import unicodedata
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import count
from typing import NamedTuple

from ..corpus.metadata import metadata_of
from ..errors import InputError, check_limit, quote
from ..frameworks import FRAMEWORKS
from ..limits import MAX_GROUPS, MAX_NAME_CHARACTERS
from ..parallel.runner import Runner
from .gold_facts import GoldFacts
from .pairs import EntryPair, Pairs
from .results import MEASURES, Breakdown, CorpusScore, Group, GroupScore, Invalid, counts_of
from .totals import macro_of, summarise

MOST_BINS = 6
# A key with more whole numbers than this is taken for a measure, and gets bins.
MOST_NUMBERS_APART = 20
_WHOLE_NUMBER = re.compile(r"[0-9]{1,9}")
# The keys whose groups count alike in a mean, however many pairs each has.
_AVERAGED = {f"::{one.averaged_over}" for one in FRAMEWORKS.values() if one.averaged_over}


class Members(NamedTuple):
    """A group that has no scores yet, and the places of its pairs among those that were scored."""

    name: str | None
    places: list[int]
    low: int | None = None
    high: int | None = None


class Grouping(NamedTuple):
    """What the options `breakdown` and `bins` ask for."""

    by: str
    bins: list[int] | None

    @classmethod
    def of(cls, by: str | None, bins: list[int] | None) -> Grouping | None:
        """None if no breakdown is asked for. A key always gets its `::`."""
        if bins:
            check_limit(len(bins), MAX_GROUPS, "bins")
            if not by:
                raise InputError("bins: these go with breakdown (--breakdown)")
        if not by:
            return None
        name = by if by in MEASURES else "::" + by.removeprefix("::")
        return cls(name, sorted(set(bins)) if bins else None)

    @classmethod
    def usual(cls, pairs: Pairs) -> Grouping | None:
        """By the key that the framework averages over, if all gold graphs have it, and differ."""
        key = pairs.kind.framework.averaged_over
        if not key:
            return None
        values = {metadata_of(pair.gold).get(key) for pair in pairs.items}
        return cls.of(key, None) if all(values) and 1 < len(values) <= MAX_GROUPS else None

    def check_early(self, pairs: Pairs) -> None:
        """Refuse a key that cannot be used, which takes no scoring to tell."""
        if self.by not in MEASURES:
            self.groups_by_key(pairs.items)

    def groups_by_key(self, pairs: Sequence[EntryPair]) -> list[Members]:
        """The `groups` of a key, for which no graph has to be read."""
        return self._by_key([metadata_of(pair.gold) for pair in pairs])

    def groups(self, facts: Sequence[GoldFacts]) -> list[Members]:
        """The groups that have pairs, in order, and last the pairs that lack a value."""
        if self.by not in MEASURES:
            return self._by_key([one.metadata for one in facts])
        values = [one.words if self.by == "length" else one.nodes for one in facts]
        if all(value is None for value in values):
            raise InputError(
                "breakdown: no gold graph has its sentence or its length; size needs neither"
            )
        return _binned(values, self.bins) + _lacking(values)

    def _by_key(self, metadata: Sequence[Mapping[str, str]]) -> list[Members]:
        keys = list(dict.fromkeys(key for one in metadata for key in one))
        wanted = self.by.removeprefix("::")
        if wanted not in keys:
            wanted = next((key for key in keys if key.casefold() == wanted.casefold()), wanted)
        # An accent can be stored in two ways, which look the same.
        values = [unicodedata.normalize("NFC", one.get(wanted, "")) or None for one in metadata]
        distinct = set(filter(None, values))
        if not distinct:
            others = f"they have {', '.join(map(quote, keys[:20]))}" if keys else "they have none"
            raise InputError(
                f"breakdown: no gold graph has the key or column {quote(self.by[2:])}; {others}, "
                "and length and size need none"
            )
        are_numbers = all(map(_WHOLE_NUMBER.fullmatch, distinct))
        if are_numbers and (self.bins or len(distinct) > MOST_NUMBERS_APART):
            numbers = [int(value) if value else None for value in values]
            return _binned(numbers, self.bins) + _lacking(values)
        if self.bins:
            raise InputError(f"bins: the values of {quote(self.by)} are not all whole numbers")
        check_limit(len(distinct), MAX_GROUPS, f"values of {quote(self.by)} to break down by")
        longest = max(map(len, distinct))
        check_limit(longest, MAX_NAME_CHARACTERS, f"characters in a value of {quote(self.by)}")
        places: dict[str | None, list[int]] = defaultdict(list)
        for place, value in enumerate(values):
            places[value].append(place)
        names = sorted(distinct, key=lambda name: (int(name) if are_numbers else 0, name))
        return [Members(name, places[name]) for name in names] + _lacking(values)


def why_no_mean(pairs: Pairs) -> str | None:
    """A remark if just some gold graphs lack the key that the framework averages over."""
    key = pairs.kind.framework.averaged_over
    if not key or len({key in metadata_of(pair.gold) for pair in pairs.items}) < 2:
        return None
    return (
        f"There is no mean over {key}, because some gold documents have none. "
        "It comes from a file's name or its subfolder."
    )


def _lacking(values: Sequence[object]) -> list[Members]:
    places = [place for place, value in enumerate(values) if value is None]
    return [Members(None, places)] if places else []


def _binned(values: Sequence[int | None], given: list[int] | None) -> list[Members]:
    """A bin ends with its edge, and one more takes all that is larger."""
    known = sorted(value for value in values if value is not None)
    steps = _round_edges(known)
    edges: Sequence[int] = given or steps
    places: dict[int, list[int]] = defaultdict(list)
    for place, value in enumerate(values):
        if value is not None:
            places[bisect_left(edges, value)].append(place)
    start = 1 if given else steps.start - steps.step + 1
    lows = [min(start, known[0]), *(edge + 1 for edge in edges)]
    highs = [*edges, None]
    return [
        Members(_range_name(lows[at], highs[at]), places[at], lows[at], highs[at])
        for at in sorted(places)
    ]


def _round_edges(ordered: Sequence[int]) -> range:
    """Equal steps of a round width. They leave the largest twentieth to an open last bin."""
    smallest, large = ordered[0], ordered[len(ordered) * 19 // 20]

    def edges(width: int) -> range:
        first = max(1, -(-smallest // width)) * width
        return range(first, max(large, first + 1), width)

    widths = (step * 10**power for power in count() for step in (5, 10, 20))
    return next(one for one in map(edges, widths) if len(one) < MOST_BINS)


def _range_name(low: int, high: int | None) -> str:
    return f"{low}+" if high is None else str(low) if low == high else f"{low}–{high}"


def break_down(
    grouping: Grouping,
    members: Sequence[Members],
    scores: Mapping[str, CorpusScore],
    invalid: Sequence[Invalid],
    runner: Runner,
    draws: tuple[int, int] | None,
) -> Breakdown:
    """Each group's micro scores. With `draws`, resamples and a seed, they get intervals."""
    unscored = {fault.index for fault in invalid}
    pairs = next(iter(scores.values())).pairs
    totals = [
        {
            metric: summarise([score.pairs[place] for place in group.places], score.signature)
            for metric, score in scores.items()
        }
        for group in members
    ]
    groups = [
        Group(
            name=group.name,
            low=group.low,
            high=group.high,
            size=len(group.places),
            invalid=sum(pairs[place].index in unscored for place in group.places),
            scores={
                metric: GroupScore(total.exact, interval=None, hill_climbing=total.hill_climbing)
                for metric, total in by_metric.items()
            },
        )
        for group, by_metric in zip(members, totals, strict=True)
    ]
    if draws:
        from .resampling import intervals  # which imports numpy

        counts = list(map(counts_of, scores.values()))
        for group, (_, places, _, _) in zip(groups, members, strict=True):
            own = [[by_pair[place] for place in places] for by_pair in counts]
            drawn = runner.call(partial(intervals, own, *draws))
            for score, around in zip(group.scores.values(), drawn, strict=True):
                score.interval = around.f1
    means = None
    if grouping.by in _AVERAGED and all(group.name for group in members):
        # Gold alone says which groups count, or systems would be ranked by different means.
        means = {
            metric: macro_of([one[metric] for one in totals if one[metric].exact.gold_total])
            for metric in scores
        }
    return Breakdown(by=grouping.by, bins=grouping.bins, groups=groups, means=means)
