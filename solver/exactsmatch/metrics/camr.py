"""Align-smatch and its relatives. A concept rule is just the end concepts folded into a label."""

import re
from collections.abc import Sequence

from ..align.triples import Triple, Triples
from ..errors import InputError
from ..formats.camr.nodes import SENSE
from ..graph import Graph
from .rules import Rules
from .smatch import counted, instances, relations, role_table, tops

_OPERAND = re.compile(r":op(\d{1,9})")


def anchors(graph: Graph) -> list[Triple]:
    if graph.anchors is None:
        raise InputError(
            "this metric needs the sentence's length to tell aligned nodes from added ones: "
            "supply lengths (for one pair a number, or else lines of sid, tab, length) or give "
            "gold a '# ::wid' comment or a '# ::snt' with spaces between its words, "
            "or ask for smatch alone"
        )
    return [(("anchor", node_id), node, node) for node, node_id in graph.anchors]


def function_words(
    graph: Graph, rules: Rules
) -> tuple[list[Triple], dict[tuple[str, int, int], str]]:
    """Their triples, and the role of the arc that each is on."""
    roles = role_table(graph.family, rules)
    found: list[Triple] = []
    arc_roles: dict[tuple[str, int, int], str] = {}
    for (source, written, target), word, word_id in graph.function_words:
        (role, *_), reverse = roles[written]
        head, dependent = (target, source) if reverse else (source, target)
        name = f"word {word_id}/{word}"
        found.append(((name, None), head, dependent))
        arc_roles.setdefault((name, head, dependent), role)
    return found, arc_roles


def _requiring(concepts: Sequence[str], triples: list[Triple]) -> list[Triple]:
    return [
        ((*label, concepts[source], concepts[target]), source, target)
        for label, source, target in triples
    ]


def with_alignments(graph: Graph, rules: Rules, *, words: bool, strict: bool) -> Triples:
    word_triples, arc_roles = function_words(graph, rules) if words else ([], None)
    arcs = relations(graph, rules) + word_triples
    others = tops(graph, rules) + anchors(graph) + counted(arcs, rules)
    items = instances(graph) + (_requiring(graph.concepts, others) if strict else others)
    return Triples(graph.names, items, arc_roles)


def shared_task(graph: Graph, rules: Rules) -> Triples:
    graph = collapse_names(graph) if graph.attributes else graph
    stems = [SENSE.sub("", concept) if "-" in concept else concept for concept in graph.concepts]
    word_triples, arc_roles = function_words(graph, rules)
    arcs = counted(relations(graph, rules) + word_triples, rules)
    root = _requiring(graph.concepts, tops(graph, rules))
    items = instances(graph) + root + anchors(graph) + _requiring(stems, arcs)
    return Triples(graph.names, items, arc_roles)


def collapse_names(graph: Graph) -> Graph:
    """Make each name one node whose concept is its words, as tuple files have it."""
    names: dict[int, dict[tuple[int, str], None]] = {}
    attributes = []
    for node, role, value in graph.attributes:
        if graph.concepts[node] == "name" and (operand := _OPERAND.fullmatch(role)):
            names.setdefault(node, {})[int(operand[1]), value] = None
        else:
            attributes.append((node, role, value))
    concepts = list(graph.concepts)
    for node, words in names.items():
        concepts[node] = "".join(word for _, word in sorted(words, key=lambda item: item[0]))
    return graph._replace(concepts=concepts, attributes=attributes)
