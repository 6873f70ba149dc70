"""Semantic dependencies, which are arcs between the words of a sentence."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ..graph import Graph, components
from .framework import Framework

_CORE_ROLE = re.compile(r"arg\d$|-arg$")
NO_FRAME = "_"


class TableParticulars(NamedTuple):
    """What only a table says: a word can be marked as a predicate, and have no arcs."""

    verbs: Sequence[tuple[str, str]]  # the anchor and the frame of each predicate that is a verb


def verbs_of(graph: Graph) -> Sequence[tuple[str, str]]:
    """The `verbs`. Where no table marks the predicates, they are the words that arcs leave."""
    if isinstance(graph.particulars, TableParticulars):
        return graph.particulars.verbs
    heads = {source for source, _, _ in graph.edges}
    frames = {node: value for node, name, value in graph.properties if name == ":frame"}
    return [
        (graph.anchors[node], frames.get(node, NO_FRAME))
        for node, name, value in graph.properties
        if name == ":pos" and value.startswith("v") and node in heads
    ]


def well_formedness(graph: Graph) -> dict[str, bool]:
    """Whether the graph is connected, repeats no core role, and has one arc between two words."""
    edges = set(graph.edges)
    core = Counter((source, role) for source, role, _ in edges if _CORE_ROLE.search(role))
    return {
        "connected": components(graph) == 1,
        "unique_core_arguments": max(core.values(), default=1) == 1,
        "single_arcs": len({frozenset((s, t)) for s, _, t in edges}) == len(edges),
    }


SDP = Framework(
    name="SDP",
    default_metrics=("sdp", "smatch"),
    main_metric="sdp",
    variants=("dm", "pas", "psd"),
    nodes_are_words=True,
    checks=well_formedness,
)
