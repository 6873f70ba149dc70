"""Reads a DRS in SBN. Its nodes are boxes and synsets, which point to each other by counting."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ...errors import GraphError, quote
from ...frameworks.drs import BOX
from ...frameworks.sbn import SBN
from ...graph import Attribute, Edge, Graph, Notation, SourceSentence
from ..entry import Entry
from . import names, ordering
from .sequence_files import SENSE, text_length, without_comments

MEMBER = ":member"
_MOST_DIGITS = 9  # more would point past every node too
_LABELS = {
    **{name: f":{name.lower()}" for name in names.SEQUENCE_ROLES | names.SEQUENCE_OPERATORS},
    **{name: f":{role.lower()}-of" for name, role in names.SEQUENCE_INVERSES.items()},
}
Tokens = Iterator[tuple[int, str]]  # each with its number


class _Link(NamedTuple):
    """An edge whose ends may be yet to come. An end is a list of nodes and a place in it."""

    sources: list[int]
    source: int
    role: str
    targets: list[int]
    target: int
    token: int  # the number of the token that made it


def read(entry: Entry, _gold: Graph | None) -> Graph:
    """Parse a DRS, or raise a `GraphError` if it is ill-formed."""
    return _Reader(entry).graph()


class _Reader:
    def __init__(self, entry: Entry) -> None:
        self.entry = entry
        start = 0 if "\n" in entry.text else text_length(entry.text)
        self.text = " " * start + without_comments(entry.text[start:])
        self.tokens = self.text.split()
        self.names, self.concepts = ["b0"], [BOX]
        self.boxes = [0]
        self.synsets: list[int] = []
        self.links: list[_Link] = []
        self.attributes: list[Attribute] = []

    def graph(self) -> Graph:
        if not self.tokens:
            raise GraphError("there is no DRS: the line is empty", line=self.entry.line, column=1)
        rest = enumerate(self.tokens)
        for at, token in rest:
            if token in _LABELS:
                self.add_role(at, token, rest)
            elif token in names.SEQUENCE_BOX_RELATIONS:
                self.add_box(at, token, rest)
            elif _is_synset(token):
                self.add_synset(at, token)
            else:
                cause = f"{quote(token)} is no synset, and no role, operator or relation of PMB 5"
                raise self.fault(at, cause)
        edges = list(map(self.edge, self.links))
        self.refuse_cycles(edges)
        return Graph(
            framework=SBN.name,
            names=self.names,
            concepts=self.concepts,
            edges=edges,
            attributes=self.attributes,
            sentence=SourceSentence(text=self.entry.sentence),
            notation=Notation(self.entry.format),
        )

    def add_node(self, nodes: list[int], letter: str, concept: str) -> int:
        """Its place among the `nodes` of its kind."""
        place = len(nodes)
        nodes.append(len(self.names))
        self.names.append(f"{letter}{place}")
        self.concepts.append(concept)
        return place

    def add_synset(self, at: int, synset: str) -> None:
        place = self.add_node(self.synsets, "s", synset.lower())
        self.links.append(_Link(self.boxes, len(self.boxes) - 1, MEMBER, self.synsets, place, at))

    def add_box(self, at: int, relation: str, rest: Tokens) -> None:
        offset = _offset(self.argument(at, rest))
        if offset is None:
            found = quote(self.tokens[at + 1])
            raise self.fault(at, f"{relation} needs an index such as <1, and has {found}")
        place = self.add_node(self.boxes, "b", BOX)
        if offset:
            source, role = max(0, place + offset), f":{relation.lower()}"
            self.links.append(_Link(self.boxes, source, role, self.boxes, place, at))

    def add_role(self, at: int, role: str, rest: Tokens) -> None:
        if not self.synsets:
            raise self.fault(at, f"{role} comes before any synset")
        argument = self.argument(at, rest)
        offset, counts_boxes = _offset(argument), argument[0] in "<>"
        if offset is None or (counts_boxes and role in names.SEQUENCE_OPERATORS):
            constant = self.constant(at + 1, rest)
            self.attributes.append((self.synsets[-1], _LABELS[role], constant))
            return
        targets = self.boxes if counts_boxes else self.synsets
        source, target = len(self.synsets) - 1, len(targets) - 1 + offset
        self.links.append(_Link(self.synsets, source, _LABELS[role], targets, target, at))

    def argument(self, at: int, rest: Tokens) -> str:
        for _, token in rest:
            return token
        raise self.fault(at, f"{self.tokens[at]} has no argument")

    def constant(self, at: int, rest: Tokens) -> str:
        written = self.tokens[at]
        if written[0] != '"' and _is_synset(written):
            raise self.fault(at - 1, f"{self.tokens[at - 1]} has no argument before the synset")
        if written[0] == '"' and written[-1] != '"':
            last = next((number for number, token in rest if token[-1] == '"'), None)
            if last is None:
                raise self.fault(at, "this quotation mark is never closed")
            written = " ".join(self.tokens[at : last + 1])
        is_quoted = len(written) > 1 and written[0] == written[-1] and written[0] in "\"'"
        return (written[1:-1] if is_quoted else written).lower()

    def edge(self, link: _Link) -> Edge:
        sources, source, role, targets, target, at = link
        if source < len(sources) and 0 <= target < len(targets):
            return sources[source], role, targets[target]
        written = quote(" ".join(self.tokens[at : at + 2]))
        kind = "box" if targets is self.boxes else "synset"
        raise self.fault(at, f"{written} points to a {kind} that does not exist")

    def refuse_cycles(self, edges: list[Edge]) -> None:
        arcs = [(source, target) for source, _, target in edges]
        order = ordering.in_order(len(self.names), arcs)
        if len(order) < len(self.names):
            cycle = ordering.cycle_in(arcs, order)
            path = ordering.shown([self.concepts[node] for node in cycle])
            at = self.links[arcs.index((cycle[-2], cycle[-1]))].token
            raise self.fault(at, f"the edges form a cycle: {path}")

    def fault(self, at: int, cause: str) -> GraphError:
        token = next(islice(re.finditer(r"\S+", self.text), at, None))
        return GraphError.at(cause, self.text, token.start(), self.entry.line)


def _is_synset(token: str) -> bool:
    return bool(SENSE.search(token, 1))


def _offset(token: str) -> int | None:
    """How far an index points ahead, or None if the token is no index."""
    digits = token[1:]
    if not (token[0] in "+-<>" and digits.isdigit() and digits.isascii()):
        return None
    distance = int(digits.lstrip("0")[:_MOST_DIGITS] or 0)
    return distance if token[0] in "+>" else -distance
