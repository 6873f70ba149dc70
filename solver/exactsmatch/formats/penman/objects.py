"""The trees and graphs of the penman library, as the text or triples that they stand for."""

import re
from collections.abc import Iterable, Sequence

import penman
from penman import layout

from ...errors import GraphError, LimitError
from ...limits import MAX_DEPTH
from ..labels import role_label

# penman's default model takes :consist-of and these others for inverses, which they are not.
_MISTAKEN_INVERSES = (":consist", ":prep-on-behalf", ":prep-out")


def text_of(tree: penman.Tree) -> str:
    """A tree as PENMAN on one line."""
    try:
        return str(penman.format(tree, indent=None))
    except RecursionError:
        raise LimitError(f"the graph is nested deeper than the limit of {MAX_DEPTH}") from None
    except (TypeError, ValueError) as error:
        raise GraphError(f"penman cannot write this tree: {error}") from None


def text_of_triples(triples: Iterable[Sequence[object]], top: str) -> str:
    """Triples as PENMAN, laid out from the variable `top`."""
    from penman.models import amr  # here, so that no other command waits for it to load

    rows = [[str(item).strip() for item in triple] for triple in triples]
    usual = [
        (source, ":instance" if role_label(role) in (":/", ":instance") else role, _token(target))
        for source, role, target in rows
        if role_label(role) != ":top"
    ]
    try:
        return str(penman.encode(penman.Graph(usual, top=top), model=amr.model))
    except (penman.PenmanError, RecursionError) as error:
        raise GraphError(f"PENMAN cannot hold these triples: {error}") from None


def _token(value: str) -> str:
    return value if re.fullmatch(r'".*"|[^\s"()/:~#]+', value) else f'"{value}"'


def triples_of(graph: penman.Graph) -> list[list[object]]:
    """The triples as they were written, whichever model decoded them, with the top's first."""
    variables = graph.variables()
    with_concept = {source for source, _, concept in graph.instances() if concept is not None}
    triples = []
    for triple in graph.triples:
        source, role, target = triple
        if role == ":instance" and target is None and source in with_concept:
            continue  # `(s)` refers to a node that is defined elsewhere
        if role.lower() in _MISTAKEN_INVERSES and target in variables:
            # AMR has no such role, so it was written so only if the layout says that it was.
            was_written_so = (
                triple in graph.epidata and layout.get_pushed_variable(graph, triple) == target
            )
            if not was_written_so:
                source, role, target = target, f"{role}-of", source
        triples.append([source, role, target])
    return sorted(triples, key=lambda triple: triple[:2] != [graph.top, ":instance"])
