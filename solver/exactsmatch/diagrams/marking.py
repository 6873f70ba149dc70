"""Gives each part of a graph the status of the triple that it was counted as."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable

from ..metrics import Counted
from ..metrics.rules import Rules
from ..scoring.results import WrittenTriple
from .parts import Part
from .records import Kind, Status

Outcomes = list[tuple[WrittenTriple, Status]]


def mark_facts(parts: list[Part], outcomes: Outcomes, metric: Counted, rules: Rules) -> None:
    """A fact names no node, so each part is asked which facts it would give alone."""
    statuses: dict[WrittenTriple, deque[Status]] = defaultdict(deque)
    for fact, status in outcomes:
        statuses[fact].append(status)
    for part in parts:
        if part.label.kind == "anchor":
            part.label.status = None
        own = Counter(metric.facts(part.alone, rules)) - Counter(metric.facts(part.ends, rules))
        for fact in own:
            if statuses[fact]:
                part.label.status = statuses[fact].popleft()


def mark_triples(parts: list[Part], outcomes: Outcomes) -> None:
    """A metric may respell a part, or turn it round, and it is then shown as it was counted."""
    counted = [(_Reading(triple), status) for triple, status in outcomes]
    # Parts that were counted just as they are go first, so that no other takes their triple.
    counted = _claim(parts, counted, _exact_key)
    _claim(parts, counted, _loose_key)


class _Reading:
    """A written triple, in the terms of a part."""

    def __init__(self, triple: WrittenTriple) -> None:
        self.source, role, target = triple
        self.target, self.value, self.text = self.source, "", target
        self.kind: Kind
        if role == "instance":
            self.kind = "concept"
        elif role == "top":
            self.kind, self.text = "top", "top"
        elif role == "anchor":
            self.kind = "anchor"
        elif role.startswith("word "):
            self.kind, self.target = "function word", target
            self.text = self.value = role.removeprefix("word ").rpartition(" ")[0]
        elif target.startswith('"'):
            self.kind, self.text, self.value = "attribute", f"{role} {target}", target[1:-1]
        else:
            self.kind, self.text, self.target = "role", role, target


def _exact_key(kind: Kind, text: str, source: str, target: str, _value: str) -> Hashable:
    return kind, text.lower(), source, target


def _loose_key(kind: Kind, _text: str, source: str, target: str, value: str) -> Hashable:
    return kind, frozenset([source, target]), value


def _claim(
    parts: list[Part],
    counted: list[tuple[_Reading, Status]],
    key: Callable[[Kind, str, str, str, str], Hashable],
) -> list[tuple[_Reading, Status]]:
    """Give each triple an uncounted part with the same key. Returns those that found none."""
    waiting: dict[Hashable, deque[Part]] = defaultdict(deque)
    for part in parts:
        if (label := part.label).status == "uncounted":
            waiting[key(label.kind, label.text, part.source, part.target, part.value)].append(part)
    left = []
    for read, status in counted:
        alike = waiting[key(read.kind, read.text, read.source, read.target, read.value)]
        if not alike:
            left.append((read, status))
            continue
        part = alike.popleft()
        part.label.text, part.label.status = read.text, status
        if part.arc:
            part.arc.source, part.arc.target = read.source, read.target
    return left
