"""Gives each part of a graph the status of the triple that it was counted as.

A triple that is no part of the graph, such as a relation between sentences, is added.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import NamedTuple

from ..align.problem import AlignmentProblem
from ..align.triples import Triple, Triples, within_of
from ..graph import Graph
from ..metrics.building_blocks import ANCHOR, INSTANCE, TOP
from ..metrics.metric import CountedMetric, WrittenTriple
from ..metrics.rules import Rules
from ..scoring.matched_triples import match_triples, numbered
from ..scoring.results import Comparison
from .parts import Part
from .records import Arc, Label, LabelKind, LabelStatus, Node, Side


class TakenApart(NamedTuple):
    """A graph as a metric reads it, its drawing, and that drawing's labels as parts."""

    graph: Graph
    side: Side
    parts: list[Part]


class _CountedTriple(NamedTuple):
    """A triple in the terms of a part, and what became of it."""

    kind: LabelKind
    text: str
    source: str
    target: str
    value: str
    status: LabelStatus


def mark_facts(
    pred: TakenApart, gold: TakenApart, found: Comparison, metric: CountedMetric, rules: Rules
) -> bool:
    """Mark both graphs' parts under a metric that aligns no nodes. False if a fact has no place."""
    matched = [fact for fact, _ in found.matched]
    ours = _mark_facts(pred, {"matched": matched, "extra": found.extra}, metric, rules)
    return ours and _mark_facts(gold, {"matched": matched, "missing": found.missing}, metric, rules)


def _mark_facts(
    taken: TakenApart,
    facts: dict[LabelStatus, list[WrittenTriple]],
    metric: CountedMetric,
    rules: Rules,
) -> bool:
    """A fact names no node, so each part is asked which facts it would give alone."""
    statuses: dict[WrittenTriple, deque[LabelStatus]] = defaultdict(deque)
    for status, listed in facts.items():
        for fact in listed:
            statuses[fact].append(status)
    for part in taken.parts:
        if part.label.kind == "anchor":
            part.label.status = None
        own = Counter(metric.facts(part.alone, rules)) - Counter(metric.facts(part.ends, rules))
        for fact in own:
            if statuses[fact]:
                part.label.status = statuses[fact].popleft()
    # One that takes several parts, such as a verb with all its arguments, goes on its word.
    at_anchor = dict(zip(taken.graph.anchors, taken.side.nodes, strict=False))
    for (anchor, role, value), left in statuses.items():
        for status in left:
            if anchor not in at_anchor:
                return False
            at_anchor[anchor].labels.append(Label("attribute", f"{role} {value}", status))
    return True


def mark_triples(
    pred: TakenApart, gold: TakenApart, problem: AlignmentProblem, alignment: dict[str, str]
) -> None:
    """Mark both graphs' parts under an alignment of their nodes."""
    columns = numbered(problem, alignment)
    assert columns is not None
    matched, missing, extra = match_triples(problem, columns)
    ours, theirs = [triple for triple, _ in matched], [triple for _, triple in matched]
    _mark_triples(pred, problem.pred.triples, {"matched": ours, "extra": extra})
    _mark_triples(gold, problem.gold.triples, {"matched": theirs, "missing": missing})


def _mark_triples(
    taken: TakenApart, whole: Triples, triples: dict[LabelStatus, list[Triple]]
) -> None:
    """A metric may respell a part, or turn it round, and it is then shown as it was counted."""
    statuses = {triple: status for status, listed in triples.items() for triple in listed}
    counted = [_as_part(whole, triple, statuses[triple]) for triple in whole.items]
    # Parts that were counted just as they are go first, so that no other takes their triple.
    counted = _claim(taken.parts, counted, _exact_key)
    unclaimed = _claim(taken.parts, counted, _loose_key)
    if taken.graph.sentence_of:
        _add_as_links(taken.side, unclaimed)
    else:
        _add(taken.side, whole.names, unclaimed)


def _add(side: Side, names: Sequence[str], unclaimed: list[_CountedTriple]) -> None:
    """Draw the nodes and triples that the side lacks."""
    nodes = {node.name: node for node in side.nodes}
    for name in names:
        if name not in nodes:
            nodes[name] = _add_bare_node(side, name)
    for triple in unclaimed:
        label = Label(triple.kind, triple.text, triple.status)
        if triple.kind == "role":
            side.arcs.append(Arc(triple.source, triple.target, [label]))
        else:
            nodes[triple.source].labels.append(label)


def _add_as_links(side: Side, unclaimed: list[_CountedTriple]) -> None:
    """Write each into the later of its nodes, as arcs between sentences would tangle a document."""
    nodes = {node.name: node for node in side.nodes}
    places = {name: place for place, name in enumerate(nodes)}
    shown = {name: f"{name}/{node.labels[0].text}" for name, node in nodes.items()}
    for triple in unclaimed:
        ends = triple.source, triple.target
        host = max(ends, key=lambda name: places.get(name, -1))
        if host not in nodes:  # both are keywords
            nodes[host] = _add_bare_node(side, host)
        source, target = ("this" if name == host else shown.get(name, name) for name in ends)
        nodes[host].labels.append(Label("link", f"{source} {triple.text} {target}", triple.status))


def _add_bare_node(side: Side, name: str) -> Node:
    side.nodes.append(Node(name, "", [Label("name", name, status=None)]))
    return side.nodes[-1]


def _as_part(whole: Triples, triple: Triple, status: LabelStatus) -> _CountedTriple:
    label, source, target = triple
    role, value = label[:2]
    counted = partial(
        _CountedTriple, source=whole.names[source], target=whole.names[target], status=status
    )
    if value is None:
        if whole.words and (word := whole.words.get((role, source, target))):
            return counted(kind="function word", text=word.text, value=word.text)
        if within := within_of(label):
            role = f"{role} in {whole.names[within.node]}"
        return counted(kind="role", text=role, value="")
    if role == TOP:
        return counted(kind="top", text="top", value="")
    if role in (INSTANCE, ANCHOR):
        return counted(kind="concept" if role == INSTANCE else "anchor", text=value, value="")
    text = f'{role} "{value}"' if role[0] == ":" else f"{role} {value}"
    return counted(kind="attribute", text=text, value=value)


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
