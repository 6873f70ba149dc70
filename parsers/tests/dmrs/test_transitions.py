from hypothesis import given
from hypothesis import strategies as st

from exactsmatch_parsers.dmrs.graphs import Link, Node, TokenGraph
from exactsmatch_parsers.dmrs.transitions import (
    MAX_DEPTH,
    Arc,
    Finish,
    Reduce,
    Shift,
    State,
    oracle,
)


@st.composite
def graphs(draw):
    """Graphs with crossing links, cycles and loose nodes, in which no node has a role twice."""
    firsts = sorted(draw(st.lists(st.integers(0, 5), min_size=1, max_size=9)))
    nodes = [Node("p", first, first + draw(st.integers(0, 3))) for first in firsts]
    ends = st.integers(0, len(nodes) - 1)
    labels = st.sampled_from(["ARG1/EQ", "ARG2/NEQ", "RSTR/H", "MOD/EQ"])
    targets = draw(st.dictionaries(st.tuples(ends, labels), ends))
    links = [Link(*start, target) for start, target in targets.items() if start[0] != target]
    return TokenGraph(nodes, links, top=0)


def rebuilt(graph):
    state = State()
    for _, transition in oracle(graph):
        assert not isinstance(transition, Arc) or state.allows(transition)
        state.apply(transition)
    assert state.is_final
    return state


@given(graphs())
def test_the_oracle_rebuilds_any_graph(graph):
    state = rebuilt(graph)
    spans = [(first, state.lasts[node]) for node, first in enumerate(state.firsts)]
    assert spans == [(node.first, node.last) for node in graph.nodes]
    assert sorted(state.links) == sorted(graph.links)


def test_a_link_over_a_waiting_node_is_a_cross_arc():
    nodes = [Node("p", token, token) for token in range(4)]
    graph = TokenGraph(nodes, [Link(2, "ARG1/EQ", 0), Link(1, "ARG2/H", 3)], top=0)
    assert [transition for _, transition in oracle(graph)] == [
        *(Shift(0), Shift(1), Shift(2), Arc(1, "ARG1/EQ", is_leftward=True)),
        *(Shift(3), Reduce(2), Arc(0, "ARG2/H", is_leftward=False), Reduce(1), Reduce(0)),
        *(Finish(), Reduce(3)),
    ]


def test_the_oracle_leaves_out_a_loop_a_second_argument_and_a_link_too_deep():
    count = MAX_DEPTH + 3
    nodes = [Node("p", token, token) for token in range(count)]
    waiting = [Link(node, "ARG1/EQ", count - 1) for node in range(1, count - 2)]
    beyond = [Link(0, "ARG2/EQ", 0), Link(2, "ARG1/H", count - 1), Link(0, "ARG1/EQ", count - 2)]
    assert sorted(rebuilt(TokenGraph(nodes, waiting + beyond, 0)).links) == waiting
