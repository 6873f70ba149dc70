"""Smatch for DocAMR: two nodes pair only if they share a sentence."""

from ...align.triples import Triples
from ...frameworks.amr import AMR
from ...graph import Graph
from ..building_blocks import role_table
from ..metric import AlignedMetric, DependentMetric
from ..rules import Rules
from ..scripts import smatch_py
from ..smatch import smatch
from .coreference import coreference_items, count_coreference
from .sentences import sentence_sets


def docsmatch(graph: Graph, rules: Rules) -> Triples:
    """Smatch's triples. Among the best alignments, the best for coreference is taken."""
    if rules.inversion == AMR.inversion:  # DocAMR's own triples keep :mod-of apart from :domain
        rules = rules._replace(inversion=smatch_py.INVERSION)
    if upward := graph.notation.upward_edges:  # sentences pass from parent to child
        turned = role_table(rules.inversion).turned_round
        graph = graph._replace(edges=[turned(one) if one in upward else one for one in graph.edges])
    sentences = sentence_sets(graph)
    return smatch(graph, rules)._replace(
        groups=sentences.by_node(), tie_breakers=coreference_items(graph, rules, sentences.masks)
    )


DOCSMATCH = AlignedMetric(
    name="docsmatch",
    frameworks=(AMR,),
    uses=("top", "wiki"),
    triples=docsmatch,
    parts=(
        DependentMetric(
            name="docsmatch-coref", frameworks=(AMR,), base="docsmatch", count=count_coreference
        ),
    ),
)
