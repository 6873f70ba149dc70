"""A graph just as it was written: with its case, its quotes, its markers and its layout.

Only some conventions need this, so it is worked out again from the text when they ask.
"""

import functools
import re
from typing import NamedTuple

from ...graph import Graph
from .reader import GLUE, TreeNode, parse

_CORE_ROLE = re.compile(r"^:arg(?=\d)")


class Branch(NamedTuple):
    """A role with its target, which is a variable or a constant."""

    source: str
    role: str
    target: str
    is_nested: bool = True  # whether the target is defined here
    is_last: bool = True  # among the branches of its node
    looks_ahead: bool = False  # whether no node of the target's name is defined yet


class Spelling(NamedTuple):
    """Nodes and branches are in the order of the text."""

    concepts: dict[str, str]  # by variable
    branches: list[Branch]
    top: str | None  # None in a graph with no nodes

    def without_role(self, role: str) -> Spelling:
        """Without the branches that have this role, in any case."""
        return self._replace(branches=[one for one in self.branches if one.role.lower() != role])


def spelling_of(graph: Graph) -> Spelling:
    """How a graph was written. One that was not PENMAN text gets what its format has kept."""
    if graph.notation.text:
        return spelling_in(graph.notation.text)
    # In other formats nodes are often numbers, which a constant must not pass for.
    names = graph.names if graph.notation.triples else [f"#{name}" for name in graph.names]
    triples = graph.notation.triples or [
        *((name, ":instance", graph.concepts[node]) for node, name in enumerate(names)),
        *((names[source], role, names[target]) for source, role, target in graph.edges),
        *((names[node], role, value) for node, role, value in graph.attributes),
    ]
    concepts = {source: target for source, role, target in triples if role == ":instance"}
    branches = [
        Branch(source, _CORE_ROLE.sub(":ARG", role), target)
        for source, role, target in triples
        if role not in (":instance", ":top")
    ]
    return Spelling(concepts, branches, top=names[graph.tops[0]] if graph.tops else None)


@functools.lru_cache(maxsize=2)  # each metric of a convention asks for the same graph
def spelling_in(text: str) -> Spelling:
    """How a PENMAN graph is written. Its first fault is raised. The result must not be changed."""
    found = parse(text, text, line=1)
    spelling = Spelling(concepts={}, branches=[], top=found.root)
    _add(found.tree, spelling)
    return spelling


def _add(node: TreeNode, spelling: Spelling) -> None:
    symbol, branches = node
    variable, _, concept = (symbol or "").partition(GLUE)
    if concept:
        spelling.concepts[variable] = concept
    for number, (role, below) in enumerate(branches, 1):
        if role == "/":
            spelling.concepts[variable] = str(below)
            continue
        child = below if isinstance(below, tuple) else (below, [])
        target, glued, _ = (child[0] or "").partition(GLUE)
        is_nested = bool(glued or child[1])
        looks_ahead = not is_nested and target not in spelling.concepts
        spelling.branches.append(
            Branch(variable, role, target, is_nested, number == len(branches), looks_ahead)
        )
        if is_nested:
            _add(child, spelling)
