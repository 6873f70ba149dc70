"""Takes a graph apart into what a metric may count, before anything is known of the score."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..anchors import NOWHERE, spans_of
from ..frameworks import framework_of
from ..graph import Edge, Graph, Notation
from ..metrics.building_blocks import INSTANCE, role_table
from ..metrics.rules import Rules
from .records import Arc, Label, LabelKind, Node, Side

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
    bare, roles = _each_node_alone(graph), role_table(rules.inversion)
    parts = []
    for node, part in _node_parts(graph, bare):
        nodes[node].labels.append(part.label)
        parts.append(part)
    if aligned_words := framework_of(graph).aligned_words:
        for drawn, (place, words) in zip(nodes, aligned_words(graph), strict=True):
            if place:
                drawn.labels.insert(1, Label("anchor", place, status=None))
                drawn.words = words
    arcs: dict[Edge, list[Arc]] = {}
    for edge in graph.edges:
        (role, *_), head, dependent = roles.resolve(edge)
        source, target = graph.names[head], graph.names[dependent]
        arc = Arc(source=source, target=target, labels=[Label("role", role)])
        arcs.setdefault(edge, []).append(arc)
        both, own_edge = _ends_of(edge, bare)
        alone = both._replace(edges=[own_edge])
        parts.append(Part(arc.labels[0], source, target, value="", alone=alone, ends=both, arc=arc))
    for word in graph.function_words:
        # Where an edge is written twice, each copy may have a word of its own.
        arc = min(arcs[word.edge], key=lambda copy: len(copy.labels))
        text = f"{word.word_id}/{word.word}"
        arc.labels.append(Label("function word", text, word_numbers=_word_numbers(word.word_id)))
        both, own_edge = _ends_of(word.edge, bare)
        alone = both._replace(function_words=[word._replace(edge=own_edge)])
        parts.append(
            Part(arc.labels[-1], arc.source, arc.target, value=text, alone=alone, ends=both)
        )
    return Side(nodes, [arc for copies in arcs.values() for arc in copies]), parts


def _node_parts(graph: Graph, bare: list[Graph]) -> Iterator[tuple[int, Part]]:
    def part(
        node: int, kind: LabelKind, text: str, alone: Graph, value: str = ""
    ) -> tuple[int, Part]:
        name = graph.names[node]
        ends = Graph(graph.framework) if kind == "concept" else bare[node]
        return node, Part(
            Label(kind, text), source=name, target=name, value=value, alone=alone, ends=ends
        )

    for node, concept in enumerate(graph.concepts):
        yield part(node, "concept", concept, bare[node])
    for node, anchor in enumerate(graph.anchors):
        if anchor != NOWHERE and graph.anchor_unit != "tokens":  # a token is drawn as the node
            _, anchored = part(node, "anchor", anchor, bare[node])
            anchored.label.word_numbers = _word_numbers(anchor)
            yield node, anchored
    for node in dict.fromkeys(graph.tops):
        yield part(node, "top", "top", bare[node]._replace(tops=[0]))
    constants = {(node, ":carg", value.lower()): value for node, value in graph.notation.constants}
    for node, role, value in graph.attributes:
        alone = bare[node]._replace(attributes=[(0, role, value)])
        if constant := constants.get((node, role, value)):
            alone = alone._replace(notation=alone.notation._replace(constants=[(0, constant)]))
        if role == INSTANCE:  # a second concept, where a convention has merged two nodes
            yield part(node, "concept", value, alone)
        else:
            yield part(node, "attribute", f'{role} "{constant or value}"', alone, value)
    for node, role, value in graph.properties:
        alone = bare[node]._replace(properties=[(0, role, value)])
        yield part(node, "attribute", f'{role} "{value}"', alone, value)


def _each_node_alone(graph: Graph) -> list[Graph]:
    """A graph for each node, with just its concept and its place in the sentence."""
    notation = Notation(format=graph.notation.format, variant=graph.notation.variant)
    return [
        Graph(
            framework=graph.framework,
            names=[name],
            concepts=[graph.concepts[node]],
            anchors=graph.anchors[node : node + 1],
            notation=notation,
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
        anchors=[*one.anchors, *other.anchors],
    )
    return both, (0, role, 1)


def _word_numbers(node_id: str) -> list[int]:
    return list(dict.fromkeys(map(int, _WORD_NUMBER.findall(node_id))))


def _words(graph: Graph, node: int) -> str:
    """The text that a node covers. The page finds that of a word id by its `word_numbers`."""
    if not graph.anchors or graph.anchors[node] == NOWHERE or graph.anchor_unit == "word ids":
        return ""
    if graph.anchor_unit == "tokens":
        return graph.sentence.tokens[int(graph.anchors[node]) - 1]
    return " ".join(
        graph.sentence.text[start:stop] for start, stop in spans_of(graph.anchors[node])
    )
