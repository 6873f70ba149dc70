"""Gives each part of a graph the status of the triple that it was counted as."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable
from functools import partial
from typing import NamedTuple

from ..align.problem import AlignmentProblem
from ..align.triples import Triple, Triples
from ..metrics.building_blocks import ANCHOR, INSTANCE, TOP
from ..metrics.metric import CountedMetric, WrittenTriple
from ..metrics.rules import Rules
from ..scoring.matched_triples import match_triples, numbered
from ..scoring.results import Comparison
from .parts import Part
from .records import LabelKind, LabelStatus


class _CountedTriple(NamedTuple):
    """A triple in the terms of a part, and what became of it."""

    kind: LabelKind
    text: str
    source: str
    target: str
    value: str
    status: LabelStatus


def mark_facts(
    pred: list[Part], gold: list[Part], found: Comparison, metric: CountedMetric, rules: Rules
) -> None:
    """Mark both graphs' parts under a metric that aligns no nodes."""
    matched = [fact for fact, _ in found.matched]
    _mark_facts(pred, {"matched": matched, "extra": found.extra}, metric, rules)
    _mark_facts(gold, {"matched": matched, "missing": found.missing}, metric, rules)


def _mark_facts(
    parts: list[Part],
    facts: dict[LabelStatus, list[WrittenTriple]],
    metric: CountedMetric,
    rules: Rules,
) -> None:
    """A fact names no node, so each part is asked which facts it would give alone."""
    statuses: dict[WrittenTriple, deque[LabelStatus]] = defaultdict(deque)
    for status, listed in facts.items():
        for fact in listed:
            statuses[fact].append(status)
    for part in parts:
        if part.label.kind == "anchor":
            part.label.status = None
        own = Counter(metric.facts(part.alone, rules)) - Counter(metric.facts(part.ends, rules))
        for fact in own:
            if statuses[fact]:
                part.label.status = statuses[fact].popleft()


def mark_triples(
    pred: list[Part], gold: list[Part], problem: AlignmentProblem, alignment: dict[str, str]
) -> None:
    """Mark both graphs' parts under an alignment of their nodes."""
    columns = numbered(problem, alignment)
    assert columns is not None
    matched, missing, extra = match_triples(problem, columns)
    ours, theirs = [triple for triple, _ in matched], [triple for _, triple in matched]
    _mark_triples(pred, problem.pred.triples, {"matched": ours, "extra": extra})
    _mark_triples(gold, problem.gold.triples, {"matched": theirs, "missing": missing})


def _mark_triples(
    parts: list[Part], whole: Triples, triples: dict[LabelStatus, list[Triple]]
) -> None:
    """A metric may respell a part, or turn it round, and it is then shown as it was counted."""
    counted = [
        _as_part(whole, triple, status) for status, listed in triples.items() for triple in listed
    ]
    # Parts that were counted just as they are go first, so that no other takes their triple.
    counted = _claim(parts, counted, _exact_key)
    _claim(parts, counted, _loose_key)


def _as_part(whole: Triples, triple: Triple, status: LabelStatus) -> _CountedTriple:
    label, source, target = triple
    role, value = label[:2]
    counted = partial(
        _CountedTriple, source=whole.names[source], target=whole.names[target], status=status
    )
    if value is None:
        if whole.words and (word := whole.words.get((role, source, target))):
            return counted(kind="function word", text=word.text, value=word.text)
        return counted(kind="role", text=role, value="")
    if role == TOP:
        return counted(kind="top", text="top", value="")
    if role in (INSTANCE, ANCHOR):
        return counted(kind="concept" if role == INSTANCE else "anchor", text=value, value="")
    return counted(kind="attribute", text=f'{role} "{value}"', value=value)


def _exact_key(kind: LabelKind, text: str, source: str, target: str, _value: str) -> Hashable:
    return kind, text.lower(), source, target


def _loose_key(kind: LabelKind, _text: str, source: str, target: str, value: str) -> Hashable:
    return kind, frozenset([source, target]), value


def _claim(
    parts: list[Part],
    counted: list[_CountedTriple],
    key: Callable[[LabelKind, str, str, str, str], Hashable],
) -> list[_CountedTriple]:
    """Give each triple an uncounted part with the same key. Returns those that found none."""
    waiting: dict[Hashable, deque[Part]] = defaultdict(deque)
    for part in parts:
        if (label := part.label).status == "uncounted":
            waiting[key(label.kind, label.text, part.source, part.target, part.value)].append(part)
    left = []
    for triple in counted:
        alike = waiting[key(triple.kind, triple.text, triple.source, triple.target, triple.value)]
        if not alike:
            left.append(triple)
            continue
        part = alike.popleft()
        part.label.text, part.label.status = triple.text, triple.status
        if part.arc:
            part.arc.source, part.arc.target = triple.source, triple.target
    return left
