"""The changes that conventions and options make to a graph before its triples are taken."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import partial

from ..frameworks.amr import reified_roles
from ..frameworks.framework import Inversion
from ..graph import Graph
from .building_blocks import role_table
from .metric import Metric
from .rules import Rules

_MARKED_STRING = re.compile(r'^"(.*)"~')


def as_read_by(metric: Metric, graph: Graph, rules: Rules) -> tuple[Graph, Rules]:
    """The graph that a metric counts, and the rules that are left to count it by."""
    if metric.reading:
        return metric.reading(graph, rules), rules._replace(inversion=Inversion())
    return rewritten(graph, rules), rules


def rewritten(graph: Graph, rules: Rules) -> Graph:
    """The graph as the rules want it before any metric looks at it."""
    if rules.keep_markers and graph.notation.with_markers:
        # Of a marked string, smatch.py turns the closing quote into "_", and smatchpp drops it.
        closing = "_" if rules.cut_constants else ""
        graph = _respelled(
            graph.notation.with_markers, partial(_MARKED_STRING.sub, rf"\1{closing}~")
        )
    if rules.dereify:
        graph = _dereified(graph, rules)
    if rules.strip_wiki:
        graph = graph._replace(
            attributes=[item for item in graph.attributes if item[1] != ":wiki"],
            edges=[item for item in graph.edges if item[1] != ":wiki"],
        )
    if rules.drop_inverted_attributes:
        roles = role_table(rules.inversion)
        graph = graph._replace(
            attributes=[item for item in graph.attributes if not roles[item[1]][1]]
        )
    if rules.cut_constants:
        graph = _respelled(graph, lambda text: text.partition(" ")[0].rstrip("_"))
    if rules.delete_apostrophes:
        graph = _respelled(graph, lambda text: text.replace("'", ""))
    return graph


def _respelled(graph: Graph, spell: Callable[[str], str]) -> Graph:
    return graph._replace(
        concepts=list(map(spell, graph.concepts)),
        attributes=[(node, role, spell(value)) for node, role, value in graph.attributes],
    )


def _dereified(graph: Graph, rules: Rules) -> Graph:
    """Turn into a role each node that only stands for one: not the top, and nobody's target."""
    arguments: dict[int, set[tuple[str, int | str]]] = defaultdict(set)
    needed = set(graph.tops)
    roles = role_table(rules.inversion)
    for label, head, dependent in map(roles.resolve, graph.edges):
        arguments[head].add((label[0], dependent))
        needed.add(dependent)
    for node, role, value in graph.attributes:
        arguments[node].add((role, value))

    replacements: dict[int, tuple[int, str, int | str]] = {}
    for node, found in arguments.items():
        if len(found) == 2 and node not in needed:
            one, other = found
            for (source_role, start), (target_role, end) in (one, other), (other, one):
                meant = reified_roles().get((graph.concepts[node], source_role, target_role))
                if meant and isinstance(start, int):
                    replacements[node] = start, meant, end
    kept = [node for node in range(len(graph.names)) if node not in replacements]
    new = {node: number for number, node in enumerate(kept)}
    edges = [(new[s], role, new[t]) for s, role, t in graph.edges if s in new and t in new]
    attributes = [(new[node], role, value) for node, role, value in graph.attributes if node in new]
    parents = {(source, target) for source, _, target in graph.edges if target in replacements}
    upward = set()
    for node, (start, role, end) in replacements.items():
        if isinstance(end, int):
            edges.append((new[start], role, new[end]))
            if (end, node) in parents and (start, node) not in parents:
                upward.add(edges[-1])
        else:
            attributes.append((new[start], role, end))
    return graph._replace(
        names=[graph.names[node] for node in kept],
        concepts=[graph.concepts[node] for node in kept],
        anchors=[graph.anchors[node] for node in kept] if graph.anchors else (),
        tops=[new[node] for node in graph.tops],
        edges=edges,
        attributes=attributes,
        notation=graph.notation._replace(upward_edges=upward),
    )
