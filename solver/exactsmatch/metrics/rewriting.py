"""The changes that conventions and options make to a graph before its triples are taken."""

import functools
import re
from collections import defaultdict
from collections.abc import Callable
from functools import partial

from ..graph import Graph
from .rules import Rules
from .smatch import role_table

_MARKED_STRING = re.compile(r'^"(.*)"~')


def rewritten(graph: Graph, rules: Rules) -> Graph:
    if rules.keep_markers and graph.with_markers:
        # Of a marked string, smatch.py turns the closing quote into "_", and smatchpp drops it.
        closing = "_" if rules.cut_constants else ""
        graph = _respelled(graph.with_markers, partial(_MARKED_STRING.sub, rf"\1{closing}~"))
    if rules.dereify:
        graph = _dereified(graph, rules)
    if rules.strip_wiki:
        graph = graph._replace(
            attributes=[item for item in graph.attributes if item[1] != ":wiki"],
            edges=[item for item in graph.edges if item[1] != ":wiki"],
        )
    if rules.drop_inverted_attributes:
        roles = role_table(graph.family, rules)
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


@functools.cache
def _reifications() -> dict[tuple[str, str, str], str]:
    """The role that a concept stands for, given the arguments for the role's source and target."""
    from penman.models.amr import reifications

    table: dict[tuple[str, str, str], str] = {}
    for role, concept, source, target in reifications:
        if (concept, target.lower(), source.lower()) not in table:
            table.setdefault((concept, source.lower(), target.lower()), role)
    return table


def _dereified(graph: Graph, rules: Rules) -> Graph:
    """Turn into a role each node that only stands for one: not the top, and nobody's target."""
    arguments: dict[int, set[tuple[str, int | str]]] = defaultdict(set)
    needed = set(graph.tops)
    roles = role_table(graph.family, rules)
    for source, written, target in graph.edges:
        label, reverse = roles[written]
        head, dependent = (target, source) if reverse else (source, target)
        arguments[head].add((label[0], dependent))
        needed.add(dependent)
    for node, role, value in graph.attributes:
        arguments[node].add((role, value))

    replacements: dict[int, tuple[int, str, int | str]] = {}
    for node, found in arguments.items():
        if len(found) == 2 and node not in needed:
            one, other = found
            for (source_role, start), (target_role, end) in (one, other), (other, one):
                meant = _reifications().get((graph.concepts[node], source_role, target_role))
                if meant and isinstance(start, int):
                    replacements[node] = start, meant, end
    kept = [node for node in range(len(graph.names)) if node not in replacements]
    new = {node: number for number, node in enumerate(kept)}
    edges = [(new[s], role, new[t]) for s, role, t in graph.edges if s in new and t in new]
    attributes = [(new[node], role, value) for node, role, value in graph.attributes if node in new]
    for start, role, end in replacements.values():
        if isinstance(end, int):
            edges.append((new[start], role, new[end]))
        else:
            attributes.append((new[start], role, end))
    return graph._replace(
        names=[graph.names[node] for node in kept],
        concepts=[graph.concepts[node] for node in kept],
        places=[graph.places[node] for node in kept] if graph.places else (),
        tops=[new[node] for node in graph.tops],
        edges=edges,
        attributes=attributes,
    )
