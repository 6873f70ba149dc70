"""Semantic dependencies, which are arcs between the words of a sentence."""

import re
from collections import Counter

from ..graph import Graph, components
from .framework import Framework

_CORE_ROLE = re.compile(r"arg\d$|-arg$")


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
