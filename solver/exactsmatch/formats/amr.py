"""PENMAN notation, parsed by penman."""

import logging
import re
from typing import Any

import penman

from ..errors import GraphError
from ..graph import Attribute, Edge, Family, Graph
from ..limits import MAX_DEPTH
from . import penman_faults
from .blocks import head_of
from .entry import Entry
from .labels import label, role_label, unmarked

# penman warns about faults that are reported here as errors.
logging.getLogger("penman").addHandler(logging.NullHandler())
_ODD_SPACE = re.compile(penman_faults.ODD_SPACE)
_Node = tuple[str | None, list[tuple[str, Any]]]


class _FaultError(Exception):
    """Something is wrong, and `penman_faults` can say what."""


def read(entry: Entry, _gold: Graph | None) -> Graph:
    text = entry.body[len(head_of(entry.body)) :]
    brackets = text.count(")")
    if brackets > MAX_DEPTH:
        penman_faults.check(entry.body, entry.line)
    if "#" in text or (not text.isascii() and _ODD_SPACE.search(text)):
        text = " ".join(token[0] for token in penman_faults.tokens(text))
    else:
        # penman's lexer is slow to skip indentation, and to start on each line.
        text = "\n".join(map(str.strip, text.split("\n"))).rstrip()
    try:
        graph, nodes_read = _interpret(next(penman.iterparse([text])).node)
    except (penman.DecodeError, StopIteration, RecursionError, _FaultError):
        penman_faults.check(entry.body, entry.line)
        raise GraphError("this is not a PENMAN graph", line=entry.line, column=1) from None
    if nodes_read != brackets or text[-1] != ")":
        penman_faults.check(entry.body, entry.line)  # penman stops at the end of the graph
    return graph


def _interpret(root: _Node) -> tuple[Graph, int]:
    """The graph, and the number of bracketed nodes in the tree."""
    numbers: dict[str, int] = {}
    concepts: list[str] = []
    links: list[tuple[str, str, str]] = []
    references: list[str] = []

    def visit(node: _Node) -> None:
        variable, branches = node
        if variable is None:
            raise _FaultError
        if not branches or branches[0][0] != "/":
            references.append(variable)
        for role, target in branches:
            if target.__class__ is tuple:
                links.append((variable, role, target[0]))
                visit(target)
            elif target is None or "\n" in target:
                raise _FaultError
            elif role == "/":
                numbers[variable] = len(concepts)
                concepts.append(label(target))
            else:
                links.append((variable, role, unmarked(target)))

    visit(root)
    if len(numbers) != len(concepts) or not all(map(numbers.__contains__, references)):
        raise _FaultError
    edges, attributes = connect(numbers, links)
    graph = Graph(Family.AMR, list(numbers), concepts, (numbers[root[0] or ""],), edges, attributes)
    return graph, len(concepts) + len(references)


def connect(
    numbers: dict[str, int], links: list[tuple[str, str, str]]
) -> tuple[list[Edge], list[Attribute]]:
    """A target is a node if it is a variable, and a constant otherwise."""
    edges: list[Edge] = []
    attributes: list[Attribute] = []
    for source, written_role, target in links:
        role = role_label(written_role)
        if role == ":":
            raise _FaultError
        if target in numbers:
            edges.append((numbers[source], role, numbers[target]))
        else:
            attributes.append((numbers[source], role, label(target)))
    return edges, attributes
