"""Makes each clause one triple, so that it matches whole or not at all.

A label ends with its clause's kind. Boxes pair only with boxes, since no label has a box in one
clause where it has a referent in another.
"""

from ...align.triples import Triple, Triples, Within
from ...frameworks.drs import BOX, clauses_of
from ...graph import Graph
from ..rules import Rules
from .normalising import SYMMETRIC, Normalisation, normalised


def clause_triples(how: Normalisation, graph: Graph, _rules: Rules) -> Triples:
    """A triple for each clause that counts.

    With two variables it goes from the box to the other, whose places in the label have `_`.
    """
    items: list[Triple] = []
    symmetric = set()
    has_third_nodes = False
    for box, name, first, second, kind in normalised(clauses_of(graph), how):
        if second is None:
            if isinstance(first, str):
                items.append(((name, first, kind), box, box))
            else:
                items.append(((name, None, kind), box, first))
        elif isinstance(first, str):
            if isinstance(second, str):
                items.append(((name, f"{first} {second}", kind), box, box))
            else:
                items.append(((f"{name} {first} _", None, kind), box, second))
        elif isinstance(second, str):
            items.append(((f"{name} _ {second}", None, kind), box, first))
        elif first == second:
            items.append(((f"{name} _ _", None, kind), box, first))
        elif name in SYMMETRIC:
            # One that is written both ways round counts twice, and a repeat matches only a repeat.
            is_repeat = (box, name, second, first) in symmetric
            symmetric.add((box, name, first, second))
            items.append(((name, None, Within(box, True), is_repeat, kind), first, second))
            has_third_nodes = True
        else:
            # Once all roles are one, the name no longer says which arguments are boxes.
            types = graph.concepts[first] == BOX, graph.concepts[second] == BOX
            items.append(((name, None, Within(box), types, kind), first, second))
            has_third_nodes = True
    return Triples(graph.names, items, has_third_nodes=has_third_nodes)
