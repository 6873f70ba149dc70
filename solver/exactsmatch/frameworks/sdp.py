"""Semantic dependencies, which are arcs between the words of a sentence."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..graph import Graph
from .conditions import disconnected, node_name, repeated_roles
from .framework import Conditions, Framework, GrammarFiles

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


def is_core_role(role: str) -> bool:
    """Whether a word may have only one argument with this role."""
    return bool(_CORE_ROLE.search(role))


def _repeated_core_roles(graph: Graph) -> Iterator[str]:
    arcs = dict.fromkeys(graph.edges)
    return repeated_roles(graph, ((head, role) for head, role, _ in arcs if is_core_role(role)))


def _parallel_arcs(graph: Graph) -> Iterator[str]:
    ends = Counter((min(head, end), max(head, end)) for head, _, end in dict.fromkeys(graph.edges))
    for (one, other), count in ends.items():
        if count > 1:
            yield f"{count} arcs join {node_name(graph, one)} and {node_name(graph, other)}"


def _conditions(_files: GrammarFiles) -> Conditions:
    return {
        "disconnected": disconnected,
        "repeated_core_role": _repeated_core_roles,
        "parallel_arcs": _parallel_arcs,
    }


def well_formedness(graph: Graph) -> dict[str, bool]:
    """Whether the graph is connected, repeats no core role, and has one arc between two words."""
    return {
        "connected": not any(disconnected(graph)),
        "unique_core_arguments": not any(_repeated_core_roles(graph)),
        "single_arcs": not any(_parallel_arcs(graph)),
    }


SDP = Framework(
    name="SDP",
    default_metrics=("sdp", "smatch"),
    main_metric="sdp",
    variants=("dm", "pas", "psd"),
    nodes_are_words=True,
    conditions=_conditions,
    checks=well_formedness,
)
