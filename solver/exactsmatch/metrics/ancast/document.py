"""The document-level scores of AnCast++: modal, temporal and coreference."""

import functools
from collections.abc import Mapping, Sequence

from ...errors import PairLimitError, check_limit
from ...frameworks.umr import document_of
from ...graph import Graph
from ...limits import MAX_NODES
from ..metric import Counts
from .clusters import Link, derive_facts

MODAL, TEMPORAL, COREFERENCE = ":modal", ":temporal", ":coref"
End = int | str  # a node or a keyword
WrittenLink = tuple[End, str, End]


class DocumentComparer:
    """Serves for any number of alignments of one pair, and derives the same facts only once."""

    def __init__(self, pred: Graph, gold: Graph) -> None:
        self._pred, self._gold = _links_by_group(pred), _links_by_group(gold)
        self._derive_facts = functools.cache(derive_facts)

    def counts(self, group: str, columns: Sequence[int]) -> Counts:
        """A group's counts under an alignment."""
        ours, theirs = _translated(self._pred[group], columns), self._gold[group]
        if group == MODAL:
            return Counts(len(set(ours).intersection(theirs)), len(ours), len(theirs))
        ends = dict.fromkeys(end for link in theirs + ours for end in (link[0], link[2]))
        what = f"nodes and keywords under {group} in the two documents"
        check_limit(len(ends), 2 * MAX_NODES, what, kind=PairLimitError)
        numbers = {end: number for number, end in enumerate(ends)}
        pred = self._derive_facts(_numbered(ours, numbers), len(numbers))
        gold = self._derive_facts(_numbered(theirs, numbers), len(numbers))
        return Counts(pred.earnings(gold), pred.size(), gold.size(), recalled=gold.earnings(pred))


def _links_by_group(graph: Graph) -> dict[str, list[WrittenLink]]:
    """In lower case, and without repeats."""
    groups: dict[str, list[WrittenLink]] = {MODAL: [], TEMPORAL: [], COREFERENCE: []}
    for _, group, source, relation, target in document_of(graph).relations:
        link = (
            source.lower() if isinstance(source, str) else source,
            relation.lower(),
            target.lower() if isinstance(target, str) else target,
        )
        groups.setdefault(group.lower(), []).append(link)
    return {group: list(dict.fromkeys(links)) for group, links in groups.items()}


def _translated(links: list[WrittenLink], columns: Sequence[int]) -> list[WrittenLink]:
    """With gold's nodes for the prediction's. A node that has no partner gets a negative number."""

    def partner(end: End) -> End:
        if isinstance(end, str):
            return end
        return columns[end] if columns[end] >= 0 else -1 - end

    return [(partner(source), relation, partner(target)) for source, relation, target in links]


def _numbered(links: list[WrittenLink], numbers: Mapping[End, int]) -> frozenset[Link]:
    return frozenset(
        [(numbers[source], relation, numbers[target]) for source, relation, target in links]
    )
