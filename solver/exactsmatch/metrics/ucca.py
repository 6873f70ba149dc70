"""UCCA's four F1s, as mtool counts them. A node is known by its yield, the text below it."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain

from ..anchors import NOWHERE, Span, anchor_of, normalised, spans_of
from ..errors import check_limit
from ..frameworks.mrp import UCCA, mrp_particulars
from ..graph import Edge, Graph
from ..limits import MAX_YIELD_SPANS
from .metric import CountedMetric
from .reachability import gathered
from .rules import Rules
from .sdp import dependencies

_SPACE = re.compile(r"\s++")


def primary_and_remote(graph: Graph) -> tuple[list[Edge], list[Edge]]:
    """The two kinds of edge, without the further edges that stand for attributes."""
    attributes = mrp_particulars(graph).edge_attributes
    if not attributes:
        return list(graph.edges), []
    remote = [
        (source, attributes[role].role, target)
        for source, role, target in graph.edges
        if role in attributes and attributes[role].name == "remote"
    ]
    # An edge can be written once as primary and once as remote.
    every = Counter(edge for edge in graph.edges if edge[1] not in attributes)
    return list(every - Counter(remote)), remote


def children_of(graph: Graph, edges: Iterable[Edge]) -> list[list[int]]:
    """By node: the targets of those of its edges."""
    children: list[list[int]] = [[] for _ in graph.names]
    for source, _, target in edges:
        children[source].append(target)
    return children


def _yields(graph: Graph, primary: list[Edge]) -> list[str]:
    """By node: one anchor for its own text and that of its descendants."""
    sentence = graph.sentence.text
    trimmed = (normalised(anchor, sentence) for anchor in graph.anchors)
    own = [[] if anchor == NOWHERE else spans_of(anchor) for anchor in trimmed]
    spans = gathered(children_of(graph, primary), own, partial(_joined, sentence))
    return list(map(anchor_of, spans))


def _joined(sentence: str, anchors: list[list[Span]]) -> list[Span]:
    """Spans with only space between them become one, so that a yield has just one spelling."""
    runs: list[Span] = []
    for start, stop in sorted(chain.from_iterable(anchors)):
        if runs:
            first, last = runs[-1]
            if start <= last or _SPACE.fullmatch(sentence, last, start):
                runs[-1] = first, max(last, stop)
                continue
        runs.append((start, stop))
    check_limit(len(runs), MAX_YIELD_SPANS, "separate spans of text below one node")
    return runs


def primary_edges(graph: Graph, _rules: Rules) -> Graph:
    """The graph with just its primary edges, and with yields for anchors."""
    primary, _ = primary_and_remote(graph)
    return graph._replace(edges=primary, anchors=_yields(graph, primary))


def remote_edges(graph: Graph, _rules: Rules) -> Graph:
    """The same with just its remote edges. Most graphs have none, and then need no yields."""
    primary, remote = primary_and_remote(graph)
    anchors = _yields(graph, primary) if remote else graph.anchors
    return graph._replace(edges=remote, anchors=anchors)


def _score(
    name: str, edges: Callable[[Graph, Rules], Graph], *parts: CountedMetric, labels: bool
) -> CountedMetric:
    facts = partial(dependencies, labels=labels, tops=False)
    return CountedMetric(name=name, frameworks=(UCCA,), reading=edges, facts=facts, parts=parts)


UCCA_METRIC = _score(
    "ucca",
    primary_edges,
    _score("ucca-remote", remote_edges, labels=True),
    _score("ucca-unlabeled", primary_edges, labels=False),
    _score("ucca-unlabeled-remote", remote_edges, labels=False),
    labels=True,
)
