"""The scores of the SemEval tasks on semantic dependencies. A node is known by its word."""

from functools import partial

from ..frameworks.sdp import SDP
from ..graph import Graph
from .edm import top
from .metric import CountedMetric, WrittenTriple
from .rules import Rules


def dependencies(graph: Graph, rules: Rules, *, labels: bool, tops: bool) -> list[WrittenTriple]:
    """The set of arcs, with or without their `labels`, and perhaps the `tops`."""
    anchors = graph.anchors
    facts = [
        (anchors[source], role if labels else ":role", anchors[target])
        for source, role, target in graph.edges
    ]
    if tops:
        facts += top(graph, rules)
    return list(dict.fromkeys(facts))


def _part(name: str, *, labels: bool, tops: bool) -> CountedMetric:
    facts = partial(dependencies, labels=labels, tops=tops)
    return CountedMetric(name=name, frameworks=(SDP,), facts=facts)


SDP_METRIC = CountedMetric(
    name="sdp",
    frameworks=(SDP,),
    facts=partial(dependencies, labels=True, tops=True),
    reports_checks=True,
    parts=(
        _part("sdp-unlabeled", labels=False, tops=True),
        _part("sdp-no-tops", labels=True, tops=False),
        _part("sdp-unlabeled-no-tops", labels=False, tops=False),
    ),
)
