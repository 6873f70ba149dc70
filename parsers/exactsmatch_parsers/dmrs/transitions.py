"""The arc-eager transition system of Buys and Blunsom (2017), and its oracle.

The buffer holds one node, the newest. Links join it to nodes on the stack.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from .graphs import MODIFIER, Link, TokenGraph, role_of

MAX_DEPTH = 24  # how far down the stack a cross-arc reaches
MAX_NODES_AT_A_TOKEN = 32  # so that parsing always ends; the treebank has up to 26


class Shift(NamedTuple):
    """Push the buffer's node, and start a new node at this token."""

    first: int


class Finish(NamedTuple):
    """Push the buffer's node, and start no more."""


class Reduce(NamedTuple):
    """Pop the top of the stack, whose span ends at this token."""

    last: int


class Arc(NamedTuple):
    """Link the buffer's node with the node at this depth of the stack.

    At depth 0 it is a left-arc, which points at the stack, or a right-arc. Below, it's a cross-arc.
    """

    depth: int
    label: str
    is_leftward: bool


type Transition = Shift | Finish | Reduce | Arc


@dataclass(slots=True)
class State:
    """A graph half built. Nodes are numbered in the order in which they were started."""

    firsts: list[int] = field(default_factory=list)
    lasts: dict[int, int] = field(default_factory=dict)
    links: list[Link] = field(default_factory=list)
    roles_out: list[set[str]] = field(default_factory=list)
    roles_in: list[set[str]] = field(default_factory=list)
    stack: list[int] = field(default_factory=list)
    buffer: int | None = None
    has_finished: bool = False  # no more nodes will be started
    linked_with_buffer: set[tuple[int, str, int]] = field(default_factory=set)

    @property
    def is_final(self) -> bool:
        """Whether every node has been started and reduced."""
        return self.has_finished and not self.stack

    @property
    def earliest_first(self) -> int:
        """The first token at which a new node may start."""
        if not self.firsts:
            return 0
        latest = self.firsts[-1]
        return latest + (self.firsts[-MAX_NODES_AT_A_TOKEN:].count(latest) == MAX_NODES_AT_A_TOKEN)

    def link_of(self, arc: Arc) -> Link:
        """The link that an arc would add."""
        assert self.buffer is not None
        other = self.stack[-1 - arc.depth]
        if arc.is_leftward:
            return Link(self.buffer, arc.label, other)
        return Link(other, arc.label, self.buffer)

    def allows(self, arc: Arc) -> bool:
        """Whether both ends are there, and the source doesn't have that argument yet."""
        if self.buffer is None or arc.depth >= min(len(self.stack), MAX_DEPTH):
            return False
        source, label, target = self.link_of(arc)
        role = role_of(label)
        if role == MODIFIER:
            return (source, role, target) not in self.linked_with_buffer
        return role not in self.roles_out[source]

    def apply(self, transition: Transition) -> None:
        """Change the state."""
        match transition:
            case Shift(first):
                self._push_buffer()
                self.buffer = len(self.firsts)
                self.firsts.append(first)
                self.roles_out.append(set())
                self.roles_in.append(set())
            case Finish():
                self._push_buffer()
                self.has_finished = True
            case Reduce(last):
                self.lasts[self.stack.pop()] = last
            case Arc():
                link = self.link_of(transition)
                role = role_of(link.label)
                self.links.append(link)
                self.linked_with_buffer.add((link.source, role, link.target))
                self.roles_out[link.source].add(role)
                self.roles_in[link.target].add(role)

    def _push_buffer(self) -> None:
        if self.buffer is not None:
            self.stack.append(self.buffer)
        self.buffer = None
        self.linked_with_buffer.clear()


def oracle(graph: TokenGraph) -> Iterator[tuple[State, Transition]]:
    """The transitions that build a graph, each with the state before it, which then changes.

    A link that no transition can add is left out.
    """
    links_back: list[list[Link]] = [[] for _ in graph.nodes]  # by their later end
    last_neighbour = list(range(len(graph.nodes)))
    for link in graph.links:
        earlier, later = sorted((link.source, link.target))
        if earlier != later:
            links_back[later].append(link)
            last_neighbour[earlier] = max(last_neighbour[earlier], later)
    state = State()
    while not state.is_final:
        transition = _next_transition(state, graph, links_back, last_neighbour)
        yield state, transition
        state.apply(transition)


def _next_transition(
    state: State, graph: TokenGraph, links_back: list[list[Link]], last_neighbour: list[int]
) -> Transition:
    buffer = state.buffer
    arc = None if buffer is None else min(_open_arcs(state, links_back[buffer]), default=None)
    if arc is not None and arc.depth == 0:
        return arc
    if state.stack and (buffer is None or last_neighbour[state.stack[-1]] <= buffer):
        return Reduce(graph.nodes[state.stack[-1]].last)
    if arc is not None:
        return arc
    started = len(state.firsts)
    return Shift(graph.nodes[started].first) if started < len(graph.nodes) else Finish()


def _open_arcs(state: State, links: list[Link]) -> Iterator[Arc]:
    for source, label, target in links:
        other = min(source, target)
        if other in state.stack:
            depth = len(state.stack) - 1 - state.stack.index(other)
            arc = Arc(depth, label, is_leftward=other == target)
            if state.allows(arc):
                yield arc
