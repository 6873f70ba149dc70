"""A DMRS whose nodes span tokens, and the way to it from SimpleDMRS and back."""

import re
from bisect import bisect_left, bisect_right
from typing import NamedTuple

from delphin import dmrs
from delphin.codecs import simpledmrs
from delphin.lnk import Lnk

from exactsmatch import InputError
from exactsmatch.formats.mrs.reader import delphin_dmrs, predicate_of

from ..sentences import Sentence
from ..treebank import Annotated

MODIFIER = "MOD"  # the role of a link that only shares a scope, and is no argument
_NOT_IN_AN_ID = re.compile(r"""[\s"'()/:;<=>\[\]{}]|--""")


class Node(NamedTuple):
    """`first` and `last` are the positions of its first and last token, from 0."""

    predicate: str
    first: int
    last: int
    constant: str | None = None


class Link(NamedTuple):
    """The ends are positions in the list of nodes. A label is a role and a scope: `ARG1/EQ`."""

    source: int
    label: str
    target: int


class TokenGraph(NamedTuple):
    """Its nodes are in the order of their first tokens, and a longer span comes first."""

    nodes: list[Node]
    links: list[Link]
    top: int | None
    links_without_spans: int = 0  # those of a gold graph that were left out


def role_of(label: str) -> str:
    """`ARG1` for `ARG1/EQ`."""
    return label.partition("/")[0]


def gold_graph(annotated: Annotated) -> TokenGraph:
    """Parse a gold graph. Nodes without a span are left out, with their links."""
    sentence, entry = annotated
    if entry.fault:
        raise InputError(entry.fault, line=entry.line)
    parsed = delphin_dmrs(entry)
    starts = [token.start for token in sentence.tokens]
    ends = [token.end for token in sentence.tokens]
    by_id = {}
    for node in parsed.nodes:
        if not 0 <= node.cfrom < node.cto:
            continue
        if node.cfrom >= max(ends[-1], len(sentence.text)):
            cause = f"the span <{node.cfrom}:{node.cto}> starts after the end of its sentence"
            raise InputError(f"{cause}, which is on line {sentence.line}", line=entry.line)
        first = min(bisect_right(ends, node.cfrom), len(ends) - 1)
        last = max(first, bisect_left(starts, node.cto) - 1)
        by_id[node.id] = Node(predicate_of(node), first, last, node.carg)
    if parsed.nodes and not by_id:
        raise InputError("no node has a span of characters, such as <0:5>", line=entry.line)
    order = sorted(by_id, key=lambda id: (by_id[id].first, -by_id[id].last))
    positions = {id: position for position, id in enumerate(order)}
    links = [
        Link(positions[link.start], f"{link.role or MODIFIER}/{link.post}", positions[link.end])
        for link in parsed.links
        if link.start in positions and link.end in positions
    ]
    return TokenGraph(
        nodes=[by_id[id] for id in order],
        links=links,
        top=positions.get(parsed.top),
        links_without_spans=len(parsed.links) - len(links),
    )


def simple_dmrs(graph: TokenGraph, sentence: Sentence) -> str:
    """The graph as a line of SimpleDMRS, with spans of characters."""
    first_id = dmrs.FIRST_NODE_ID
    nodes = [
        dmrs.Node(
            first_id + position,
            node.predicate,
            # PyDelphin puts quotes around a constant, but escapes nothing in it.
            carg=node.constant and re.sub(r'["\\]', r"\\\g<0>", node.constant),
            lnk=Lnk.charspan(sentence.tokens[node.first].start, sentence.tokens[node.last].end),
        )
        for position, node in enumerate(graph.nodes)
    ]
    links = [
        dmrs.Link(first_id + source, first_id + target, *label.split("/"))
        for source, label, target in sorted(graph.links)
    ]
    structure = dmrs.DMRS(
        top=None if graph.top is None else first_id + graph.top,
        nodes=nodes,
        links=links,
        identifier=sentence.id and _NOT_IN_AN_ID.sub("_", sentence.id),
    )
    return f"{simpledmrs.encode(structure)}\n"
