"""What each node reaches."""

from hypothesis import given
from hypothesis import strategies as st

from exactsmatch.metrics.reachability import gathered_bits

SIZE = 7


@given(st.lists(st.lists(st.integers(0, SIZE - 1), max_size=3), min_size=SIZE, max_size=SIZE))
def test_it_equals_the_transitive_closure(neighbours):
    reached = [{node} for node in range(SIZE)]
    for _ in range(SIZE):
        reached = [some.union(*(neighbours[node] for node in some)) for some in reached]
    wanted = [sum(1 << node for node in some) for some in reached]
    assert gathered_bits(neighbours, [1 << node for node in range(SIZE)]) == wanted


def test_depth_is_no_obstacle():
    size = 5000
    path, own = [[node + 1] for node in range(size)], [0] * size
    assert gathered_bits([*path, []], [*own, 1]) == [1] * (size + 1)
    assert gathered_bits([*path, [0]], [1, *own]) == [1] * (size + 1)
