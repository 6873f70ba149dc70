"""Align-smatch and its relatives. A concept rule is just the end concepts folded into a label."""

import re
from collections.abc import Sequence
from functools import partial

from ..align.triples import Triple, Triples, WordOnArc
from ..anchors import NOWHERE
from ..errors import InputError
from ..formats.camr.nodes import without_sense
from ..frameworks.camr import CAMR
from ..graph import Graph
from .building_blocks import ANCHOR, counted, instances, relations, role_table, tops
from .metric import AlignedMetric
from .rules import Rules

_OPERAND = re.compile(r":op(\d{1,9})")


def anchors(graph: Graph) -> list[Triple]:
    """A triple for each node that is aligned with words."""
    if len(graph.anchors) < len(graph.names):
        raise InputError(
            "this metric needs the sentence's length to tell aligned nodes from added ones: "
            "supply lengths (for one pair a number, or else lines of sid, tab, length) or give "
            "gold a '# ::wid' comment or a '# ::snt' with spaces between its words, "
            "or ask for smatch alone"
        )
    return [
        ((ANCHOR, node_id), node, node)
        for node, node_id in enumerate(graph.anchors)
        if node_id != NOWHERE
    ]


def function_words(
    graph: Graph, rules: Rules
) -> tuple[list[Triple], dict[tuple[str, int, int], WordOnArc]]:
    """The triples of the function words, and what `Triples.words` shows of them."""
    roles = role_table(rules.inversion)
    found: list[Triple] = []
    shown: dict[tuple[str, int, int], WordOnArc] = {}
    for edge, word, word_id in graph.function_words:
        label, head, dependent = roles.resolve(edge)
        text = f"{word_id}/{word}"
        role = f"word {text}"
        found.append(((role, None), head, dependent))
        shown.setdefault((role, head, dependent), WordOnArc(text, label[0]))
    return found, shown


def _requiring(concepts: Sequence[str], triples: list[Triple]) -> list[Triple]:
    """The triples, made to match only where the concepts at both their ends are equal too."""
    return [
        ((*label, concepts[source], concepts[target]), source, target)
        for label, source, target in triples
    ]


def with_alignments(graph: Graph, rules: Rules, *, words: bool, strict: bool) -> Triples:
    """Smatch's triples with anchors, and perhaps function `words`. If `strict`, concepts count."""
    word_triples, shown = function_words(graph, rules) if words else ([], None)
    arcs = relations(graph, rules) + word_triples
    others = tops(graph, rules) + anchors(graph) + counted(arcs, rules)
    items = instances(graph) + (_requiring(graph.concepts, others) if strict else others)
    return Triples(graph.names, items, shown)


def shared_task(graph: Graph, rules: Rules) -> Triples:
    """The triples of the scorer that ranks the CAMRP shared tasks."""
    graph = collapse_names(graph) if graph.attributes else graph
    stems = list(map(without_sense, graph.concepts))
    word_triples, shown = function_words(graph, rules)
    arcs = counted(relations(graph, rules) + word_triples, rules)
    root = _requiring(graph.concepts, tops(graph, rules))
    items = instances(graph) + root + anchors(graph) + _requiring(stems, arcs)
    return Triples(graph.names, items, shown)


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


def _variant(name: str, *, words: bool, strict: bool) -> AlignedMetric:
    """One row of the table in Xiao et al. (2022)."""
    return AlignedMetric(
        name=name,
        frameworks=(CAMR,),
        # Where the top needs equal concepts anyway, the `top` option changes nothing.
        uses=("lengths", "wiki") if strict else ("top", "lengths", "wiki"),
        triples=partial(with_alignments, words=words, strict=strict),
    )


ALIGN_SMATCHES = (
    _variant("align-smatch", words=True, strict=True),
    AlignedMetric(
        name="align-smatch-camrp",
        frameworks=(CAMR,),
        uses=("lengths", "wiki"),
        triples=shared_task,
        reshape=collapse_names,
    ),
    _variant("concept-smatch", words=False, strict=True),
    _variant("align-smatch-loose", words=True, strict=False),
    _variant("concept-smatch-loose", words=False, strict=False),
)
