"""The metric of the MRP shared tasks, with its constraints of order and dominance."""

from ..align.triples import Triple, Triples
from ..anchors import NOWHERE, normalised
from ..frameworks import OTHER, framework_of
from ..frameworks.amr import AMR
from ..frameworks.framework import Inversion
from ..frameworks.mrp import DRG, PTG, UCCA, mrp_particulars
from ..frameworks.mrs import MRS
from ..frameworks.sdp import SDP
from ..graph import Graph
from .building_blocks import ANCHOR, CONSTANT_TOP, INSTANCE, relations, role_table
from .metric import AlignedMetric
from .reachability import gathered_bits
from .rules import Rules
from .ucca import children_of, primary_and_remote

_NOT_INVERSES = frozenset({":consist-of", ":subset-of"})


def mrp(graph: Graph, rules: Rules) -> Triples:
    """A graph's triples, and what an alignment of its nodes must keep."""
    particulars, nodes_are_words = mrp_particulars(graph), framework_of(graph).nodes_are_words
    if nodes_are_words:  # no other metric counts their parts of speech and frames
        rules = rules._replace(properties=True)
    items: list[Triple] = [
        ((INSTANCE, concept), node, node) for node, concept in enumerate(graph.concepts) if concept
    ]
    items += [(CONSTANT_TOP, node, node) for node in graph.tops]
    # The anchor of a word has just one spelling as it is read.
    sentence = "" if nodes_are_words else graph.sentence.text
    items += [
        ((ANCHOR, normalised(anchor, sentence)), node, node)
        for node, anchor in enumerate(graph.anchors)
        if anchor != NOWHERE or node in particulars.punctuation
    ]
    items += _relations(graph, rules)
    triples = Triples(graph.names, list(dict.fromkeys(items)))
    if nodes_are_words or particulars.is_flavor_zero:
        return _keeping_order(triples)
    if graph.framework == UCCA.name and particulars.has_input:
        return _keeping_dominance(triples, graph)
    return triples


def _relations(graph: Graph, rules: Rules) -> list[Triple]:
    """As in mtool, inverses are resolved the same way in every framework."""
    prepositions = {role for _, role, _ in graph.edges if role.startswith(":prep-")}
    kept = prepositions if rules.reverse_consist_of else prepositions | _NOT_INVERSES
    inversion = Inversion(
        by_suffix=True,
        not_inverses=frozenset(role for role in kept if role.endswith("-of")),
        renamed=((":mod", ":domain"),),
    )
    rules = rules._replace(inversion=inversion)
    attributes = mrp_particulars(graph).edge_attributes
    if not attributes:
        return relations(graph, rules)
    plain = [edge for edge in graph.edges if edge[1] not in attributes]
    found, roles = relations(graph._replace(edges=plain), rules), role_table(inversion)
    for source, role, target in graph.edges:
        if attribute := attributes.get(role):  # which turns round with its edge
            label, head, dependent = roles.resolve((source, attribute.role, target))
            found.append(((attribute.as_role(label[0]), None), head, dependent))
    return found


def _keeping_order(triples: Triples) -> Triples:
    """Each node is followed by all that are listed after it."""
    size = len(triples.names)
    return triples._replace(successors=[(1 << size) - (2 << node) for node in range(size)])


def _keeping_dominance(triples: Triples, graph: Graph) -> Triples:
    """Leaves pair only with leaves, and each node is followed by its descendants."""
    primary, _ = primary_and_remote(graph)
    children = children_of(graph, primary)
    own = [1 << node for node in range(len(children))]
    below = gathered_bits(children, own)
    return triples._replace(
        groups=[("inner",) if some else ("leaf",) for some in children],
        successors=[nodes ^ itself for nodes, itself in zip(below, own, strict=True)],
    )


MRP_METRIC = AlignedMetric(
    name="mrp",
    frameworks=(AMR, MRS, SDP, UCCA, PTG, DRG, OTHER),
    uses=("properties", "wiki"),
    triples=mrp,
    script_convention="mtool",
)
