"""Sorts one pair's matched, missing and extra triples into kinds of error."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator

from ..anchors import spans_of
from ..graph import Family, Graph
from ..scoring.results import Comparison, WrittenTriple

# A table, a row's name in it, and the outcome.
Finding = tuple[str, str, str]


def findings(shown: Comparison, gold: Graph, by_place: bool) -> Counter[Finding]:
    """With `by_place`, nodes go by their places, so that equal names mean the same node."""
    partner: Callable[[str], str | None] = (lambda name: name) if by_place else shown.alignment.get
    split = gold.family == Family.MRS
    found: Counter[Finding] = Counter()
    sides = (
        ("common", [gold for _, gold in shown.matched]),
        ("only gold", shown.missing),
        ("only pred", shown.extra),
    )
    for outcome, triples in sides:
        for _, role, value in triples:
            if role == "instance":
                found[
                    "predicates",
                    "all" if not split else "surface" if value[:1] == "_" else "abstract",
                    outcome,
                ] += 1
            elif outcome == "common":
                found["arguments", _role(role), "correct"] += 1
    missing, extra = (
        [item for item in side if item[1] != "instance"] for side in (shown.missing, shown.extra)
    )
    for wanted, given in _paired(
        missing,
        extra,
        lambda item: _slot(item, item[0]),
        lambda item: _slot(item, partner(item[0])),
    ):
        outcome = "incorrect" if wanted and given else "missing" if wanted else "extra"
        found["arguments", _role((wanted or given or ("", "", ""))[1]), outcome] += 1
        if wanted and given and wanted[1] == "anchor":
            found["spans", "all", _span_fault(wanted[2], given[2]) or "elsewhere"] += 1
    found.update(_predicate_faults(shown, partner, by_place and split))
    return found


def _role(role: str) -> str:
    return role.partition(" ")[0]


def _slot(triple: WrittenTriple, source: str | None) -> Hashable:
    """What a wrong triple shares with the right one."""
    return ("top",) if triple[1] == "top" else (source, _role(triple[1]))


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
) -> Iterator[Finding]:
    missing, extra = (
        [item for item in side if item[1] == "instance"] for side in (shown.missing, shown.extra)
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
            yield "confused", f"{one[2]} → {other[2]}", "confused"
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


def _extent(place: str) -> tuple[int, int]:
    """In characters or, for a Chinese AMR id, in hundredths of a word."""
    spans = spans_of(place)
    for word, characters in re.findall(r"x(\d{1,9})((?:_\d{1,2})*)", place):
        start = 100 * int(word)
        inner = [start + int(number) for number in characters.split("_")[1:]]
        spans += [(place, place + 1) for place in inner] or [(start, start + 100)]
    return (min(spans)[0], max(stop for _, stop in spans)) if spans else (0, 0)
