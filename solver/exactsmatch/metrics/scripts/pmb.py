"""The graph that the PMB 5 script scores: it writes SBN as PENMAN, and smatch 1.0.4 reads that."""

from collections.abc import Iterable
from dataclasses import replace

from ...frameworks.sbn import SBN
from ...graph import Graph
from ..building_blocks import role_table
from ..rewriting import rewritten
from ..rules import Rules
from ..smatch import SMATCH

_TOP_OPERATOR = ":top"  # whose constants the script takes for smatch's top triple


def as_script_reads(graph: Graph, rules: Rules) -> Graph:
    """With what the script loses left out, and the indentation that it takes for a concept's."""
    if not graph.names:
        return graph
    # Of the edges between two nodes, the last one's role takes the first one's place.
    children: list[dict[int, str]] = [{} for _ in graph.names]
    for source, role, target in graph.edges:
        children[source][target] = role
    root = min(set(range(len(children))).difference(*children))
    depths = _depths(root, children)
    kept = {node: number for number, node in enumerate(sorted(depths))}
    with_constants = {node for node, _, _ in graph.attributes}
    resolved = (
        role_table(SBN.inversion).resolve((kept[source], role, kept[target]))
        for source in kept
        for target, role in children[source].items()
    )
    reached = graph._replace(
        names=[graph.names[node] for node in kept],
        edges=[(source, label[0], target) for label, source, target in resolved],
        attributes=[
            (kept[node], role, value)
            for node, role, value in graph.attributes
            if node in kept and role != _TOP_OPERATOR
        ],
    )
    concepts = [
        f"{graph.concepts[node]} at depth {depths[node]}"
        if children[node] or node in with_constants
        else graph.concepts[node]
        for node in kept
    ]
    return rewritten(reached, rules)._replace(concepts=concepts)


def _depths(root: int, children: Iterable[Iterable[int]]) -> dict[int, int]:
    """The depth at which a depth-first walk first meets each node that it reaches."""
    last_first = [list(own)[::-1] for own in children]
    depths: dict[int, int] = {}
    waiting = [(root, 0)]
    while waiting:
        node, depth = waiting.pop()
        if node not in depths:
            depths[node] = depth
            waiting += [(child, depth + 1) for child in last_first[node]]
    return depths


SCRIPT_SMATCH = replace(SMATCH, frameworks=(SBN,), reading=as_script_reads)
