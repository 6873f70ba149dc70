"""The facts of AnCast++, against a search that follows its rules one step at a time."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exactsmatch.metrics.ancast.clusters import KINDS, derive_facts

SAME = ":same-entity", ":same-event"
FOLDS = {("R", "R"): "R", ("R", "Down"): "R", ("Up", "R"): "R"}
FOLDS |= {(first, second): first for first in SAME for second in SAME}
for way in "Up", "Down":
    FOLDS |= {(way, other): way for other in (way, *SAME)}
    FOLDS |= {(other, way): way for other in SAME}
NODES = 7
nodes = st.integers(0, NODES - 1)
links = st.lists(st.tuples(nodes, st.sampled_from([*KINDS, ":contains"]), nodes), max_size=10)


def steps_of(source, relation, target):
    if source == target or relation == ":contains":
        return []
    if relation in (":contained", ":includes", ":subset-of"):
        return [(source, "Up", target), (target, "Down", source)]
    if relation in (":after", ":before"):
        return [(source, "R", target) if relation == ":after" else (target, "R", source)]
    return [(source, relation, target), (target, relation, source)][: 1 + is_symmetric(relation)]


def is_symmetric(kind):
    return kind in (*SAME, ":overlap")


def listed_facts(given_links):
    steps = {step for link in given_links for step in steps_of(*link)}
    paths, new = set(), steps
    while new:
        paths |= new
        new = {
            (start, FOLDS[kind, step], end)
            for start, kind, middle in new
            for source, step, end in steps
            if source == middle and (kind, step) in FOLDS
        } - paths
    return {
        (min(start, end), kind, max(start, end)) if is_symmetric(kind) else (start, kind, end)
        for start, kind, end in paths
        if start != end and kind != "Down"
    }


def earnings_and_size(ours, theirs):
    cluster_of = {node: {node} for node in range(NODES)}
    for start, _, end in ours:
        joined = cluster_of[start] | cluster_of[end]
        cluster_of |= dict.fromkeys(joined, joined)
    own = [{fact for fact in ours if fact[0] in cluster_of[node]} for node in range(NODES)]
    shares = [len(facts & theirs) / len(facts) for facts in own if facts]
    return sum(shares), len(shares)


@settings(max_examples=300)
@given(links, links, links)
def test_clusters_earn_what_their_listed_facts_do(common, only_ours, only_theirs):
    ours, theirs = common + only_ours, common + only_theirs
    derived = derive_facts(ours, NODES)
    found = derived.earnings(derive_facts(theirs, NODES)), derived.size()
    assert found == pytest.approx(earnings_and_size(listed_facts(ours), listed_facts(theirs)))


@pytest.mark.parametrize("relation", [":after", ":contained", ":same-event"])
def test_a_chain_with_fifty_million_facts(relation):
    size = 10_000
    chain = [(node, relation, node + 1) for node in range(size - 1)]
    whole = derive_facts(chain, size)
    halves = derive_facts(chain[: size // 2 - 1] + chain[size // 2 :], size)
    assert halves.earnings(whole) == halves.size() == size
    assert whole.earnings(halves) == pytest.approx(size * (size / 2 - 1) / (size - 1))
