"""Sorts one pair's matched, missing and extra triples into kinds of error."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator

from ..anchors import spans_of
from ..frameworks import framework_of
from ..graph import Graph
from ..metrics.building_blocks import ANCHOR, INSTANCE, TOP
from ..metrics.metric import WrittenTriple
from ..scoring.results import Comparison

# Where a triple is counted: a table, a row's name in it, and the outcome that names the column.
TableCell = tuple[str, str, str]
_EDGE_ATTRIBUTE = re.compile(r":\S* ([^\s=:]+)=")  # as in `:a remote=true`


def sort_triples(shown: Comparison, gold: Graph, by_anchor: bool) -> Counter[TableCell]:
    """How many triples each cell gets. With `by_anchor`, equal names mean the same node."""
    partner: Callable[[str], str | None] = (lambda name: name) if by_anchor else shown.alignment.get
    class_of = framework_of(gold).predicate_class
    if is_concept := framework_of(gold).is_concept:
        shown = _with_instances(shown, is_concept)
    found: Counter[TableCell] = Counter()
    sides = (
        ("common", [gold for _, gold in shown.matched]),
        ("only gold", shown.missing),
        ("only pred", shown.extra),
    )
    for outcome, triples in sides:
        for _, role, value in triples:
            if role == INSTANCE:
                found["predicates", class_of(value) if class_of else "all", outcome] += 1
            elif outcome == "common":
                found["arguments", _role(role), "correct"] += 1
    missing, extra = (
        [item for item in side if item[1] != INSTANCE] for side in (shown.missing, shown.extra)
    )
    for wanted, given in _paired(
        missing,
        extra,
        lambda item: _slot(item, item[0]),
        lambda item: _slot(item, partner(item[0])),
    ):
        outcome = "incorrect" if wanted and given else "missing" if wanted else "extra"
        found["arguments", _role((wanted or given or ("", "", ""))[1]), outcome] += 1
        if wanted and given and wanted[1] == ANCHOR:
            found["spans", "all", _span_fault(wanted[2], given[2]) or "elsewhere"] += 1
    found.update(_predicate_faults(shown, partner, by_anchor and gold.anchor_unit == "characters"))
    return found


def confusions(alignment: dict[str, str], pred: Graph, gold: Graph) -> Iterator[TableCell]:
    """The partners whose concepts differ, for a metric that has no triples for concepts."""
    ours, theirs = (dict(zip(one.names, one.concepts, strict=True)) for one in (pred, gold))
    for name, partner in alignment.items():
        if ours[name] != theirs[partner]:
            yield _confused(theirs[partner], ours[name])


def _confused(wanted: str, given: str) -> TableCell:
    return (
        "confused",
        f"{wanted} → {'the same, elsewhere' if given == wanted else given}",
        "confused",
    )


def _with_instances(shown: Comparison, is_concept: Callable[[str], bool]) -> Comparison:
    """With an instance for each triple whose role is a concept."""

    def restated(triple: WrittenTriple) -> WrittenTriple:
        _, role, target = triple
        return (target, INSTANCE, role) if is_concept(role) else triple

    return Comparison(
        alignment=shown.alignment,
        matched=[(restated(ours), restated(theirs)) for ours, theirs in shown.matched],
        missing=list(map(restated, shown.missing)),
        extra=list(map(restated, shown.extra)),
    )


def _role(role: str) -> str:
    """A row's name: the role without what follows it, or the name of an edge's attribute."""
    if role == ":":
        return "no label"
    attribute = _EDGE_ATTRIBUTE.match(role)
    return attribute[1] if attribute else role.partition(" ")[0]


def _slot(triple: WrittenTriple, source: str | None) -> Hashable:
    """What a wrong triple shares with the right one."""
    return (TOP,) if triple[1] == TOP else (source, _role(triple[1]))


def _paired(
    missing: list[WrittenTriple],
    extra: list[WrittenTriple],
    gold_key: Callable[[WrittenTriple], Hashable],
    pred_key: Callable[[WrittenTriple], Hashable],
) -> Iterator[tuple[WrittenTriple | None, WrittenTriple | None]]:
    """Each triple once: beside one of the other side with the same key, or beside None."""
    waiting = defaultdict(list)
    for triple in reversed(missing):
        waiting[gold_key(triple)].append(triple)
    for triple in extra:
        alike = waiting[pred_key(triple)]
        yield alike.pop() if alike else None, triple
    yield from ((triple, None) for left in waiting.values() for triple in left)


def _predicate_faults(
    shown: Comparison, partner: Callable[[str], str | None], has_spans: bool
) -> Iterator[TableCell]:
    missing, extra = (
        [item for item in side if item[1] == INSTANCE] for side in (shown.missing, shown.extra)
    )
    if has_spans:
        for given in extra[:]:
            for wanted in missing:
                if wanted[2] == given[2] and (fault := _span_fault(wanted[0], given[0])):
                    yield "spans", "all", fault
                    missing.remove(wanted)
                    extra.remove(given)
                    break
    for one, other in _paired(missing, extra, lambda item: item[0], lambda item: partner(item[0])):
        if one and other:
            yield _confused(one[2], other[2])
        elif other:
            yield "spurious", other[2], "spurious"
        elif one:
            yield "omitted", one[2], "omitted"


def _span_fault(wanted: str, given: str) -> str | None:
    """None if the two do not overlap."""
    (start, stop), (given_start, given_stop) = _extent(wanted), _extent(given)
    if given_stop <= start or stop <= given_start:
        return None
    if start <= given_start and given_stop <= stop:
        return "too short"
    return "too long" if given_start <= start and stop <= given_stop else "shifted"


def _extent(anchor: str) -> tuple[int, int]:
    """In characters or, for an id made of words, in hundredths of a word."""
    spans = spans_of(anchor)
    for word, characters in re.findall(r"x(\d{1,9})((?:_\d{1,2})*)", anchor):
        start = 100 * int(word)
        inner = [start + int(number) for number in characters.split("_")[1:]]
        spans += [(place, place + 1) for place in inner] or [(start, start + 100)]
    return (min(spans)[0], max(stop for _, stop in spans)) if spans else (0, 0)
