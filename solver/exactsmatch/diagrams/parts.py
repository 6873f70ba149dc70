"""Takes a graph apart into what a metric may count, before anything is known of the score."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..anchors import NOWHERE, spans_of
from ..graph import Edge, Graph, empty
from ..metrics.rules import Rules
from ..metrics.smatch import role_table
from .records import Arc, Kind, Label, Node, Side

_WORD_NUMBER = re.compile(r"x(\d{1,9})")


class Part(NamedTuple):
    """A label, with its node or the ends of its arc.

    `alone` is the graph of just this part, and `ends` the same graph without it.
    """

    label: Label
    source: str
    target: str
    value: str  # an attribute's, in lower case, or the word that a function word is
    alone: Graph
    ends: Graph
    arc: Arc | None = None


def take_apart(graph: Graph, rules: Rules) -> tuple[Side, list[Part]]:
    """The drawing, in which nothing is counted yet, and its labels as parts."""
    nodes = [Node(name, _words(graph, node), []) for node, name in enumerate(graph.names)]
    bare, roles = _each_node_alone(graph), role_table(graph.family, rules)
    parts = []
    for node, part in _node_parts(graph, bare):
        nodes[node].labels.append(part.label)
        parts.append(part)
    arcs: dict[Edge, list[Arc]] = {}
    for edge in graph.edges:
        (role, *_), is_reversed = roles[edge[1]]
        source, target = graph.names[edge[0]], graph.names[edge[2]]
        ends = (target, source) if is_reversed else (source, target)
        arc = Arc(*ends, [Label("role", role)])
        arcs.setdefault(edge, []).append(arc)
        both, own_edge = _ends_of(edge, bare)
        parts.append(Part(arc.labels[0], *ends, "", both._replace(edges=[own_edge]), both, arc))
    for word in graph.function_words:
        # Where an edge is written twice, each copy may have a word of its own.
        arc = min(arcs[word.edge], key=lambda copy: len(copy.labels))
        text = f"{word.word_id}/{word.word}"
        arc.labels.append(Label("function word", text, word_numbers=_word_numbers(word.word_id)))
        both, own_edge = _ends_of(word.edge, bare)
        alone = both._replace(function_words=[word._replace(edge=own_edge)])
        parts.append(Part(arc.labels[-1], arc.source, arc.target, text, alone, both))
    return Side(nodes, [arc for copies in arcs.values() for arc in copies]), parts


def _node_parts(graph: Graph, bare: list[Graph]) -> Iterator[tuple[int, Part]]:
    def part(node: int, kind: Kind, text: str, alone: Graph, value: str = "") -> tuple[int, Part]:
        name = graph.names[node]
        ends = empty(graph.family) if kind == "concept" else bare[node]
        return node, Part(Label(kind, text), name, name, value, alone, ends)

    for node, concept in enumerate(graph.concepts):
        yield part(node, "concept", concept, bare[node])
    for node, place in enumerate(graph.places):
        if place != NOWHERE and not graph.tokens:
            yield part(node, "anchor", place, bare[node])
    for node, node_id in graph.anchors or ():
        _, anchor = part(node, "anchor", node_id, bare[node])
        anchor.label.word_numbers = _word_numbers(node_id)
        yield node, anchor
    for node in dict.fromkeys(graph.tops):
        yield part(node, "top", "top", bare[node]._replace(tops=[0]))
    constants = {(node, ":carg", value.lower()): value for node, value in graph.constants}
    for node, role, value in graph.attributes:
        alone = bare[node]._replace(attributes=[(0, role, value)])
        if constant := constants.get((node, role, value)):
            alone = alone._replace(constants=[(0, constant)])
        yield part(node, "attribute", f'{role} "{constant or value}"', alone, value)
    for node, role, value in graph.properties:
        alone = bare[node]._replace(properties=[(0, role, value)])
        yield part(node, "attribute", f'{role} "{value}"', alone, value)


def _each_node_alone(graph: Graph) -> list[Graph]:
    """A graph for each node, with just its concept and its place in the sentence."""
    anchors = dict(graph.anchors or ())
    blank = empty(graph.family)._replace(framework=graph.framework, in_mrp=graph.in_mrp)
    return [
        blank._replace(
            names=[name],
            concepts=[graph.concepts[node]],
            places=graph.places[node : node + 1],
            anchors=[(0, anchors[node])] if node in anchors else [],
        )
        for node, name in enumerate(graph.names)
    ]


def _ends_of(edge: Edge, bare: list[Graph]) -> tuple[Graph, Edge]:
    """The graph of an edge's ends, and the edge in that graph's numbers."""
    source, role, target = edge
    one, other = bare[source], bare[target]
    if source == target:
        return one, (0, role, 0)
    both = one._replace(
        names=[*one.names, *other.names],
        concepts=[*one.concepts, *other.concepts],
        places=[*one.places, *other.places],
    )
    return both, (0, role, 1)


def _word_numbers(node_id: str) -> list[int]:
    return list(dict.fromkeys(map(int, _WORD_NUMBER.findall(node_id))))


def _words(graph: Graph, node: int) -> str:
    if not graph.places or graph.places[node] == NOWHERE:
        return ""
    if graph.tokens:
        return graph.tokens[int(graph.places[node]) - 1]
    return " ".join(graph.sentence[start:stop] for start, stop in spans_of(graph.places[node]))
