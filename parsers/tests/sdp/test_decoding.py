"""The decoder against a search through every graph, with the scorer as the judge of form."""

import doctest
import itertools
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exactsmatch import InputError
from exactsmatch.frameworks.sdp import well_formedness
from exactsmatch.graph import Graph
from exactsmatch_parsers.sdp import CONSTRAINTS, Arc, decode

LABELS = ["ARG1", "ACT-arg", "compound"]
CONDITION = {
    "unique-core": "unique_core_arguments",
    "single-arc": "single_arcs",
    "connected": "connected",
}


def is_allowed(arcs, top, constraints):
    nodes = sorted({top, *(word for arc in arcs for word in arc[:2])})
    names = list(map(str, nodes))
    edges = [
        (nodes.index(head), f":{label.lower()}", nodes.index(end)) for head, end, label in arcs
    ]
    graph = Graph(
        framework="SDP", names=names, concepts=names, tops=[nodes.index(top)], edges=edges
    )
    checks = well_formedness(graph)
    fits_in_table = len({arc[:2] for arc in arcs}) == len(arcs)
    return fits_in_table and all(checks[CONDITION[name]] for name in constraints)


def best_by_brute_force(arc_scores, top_scores, constraints):
    graphs = [
        (sum(map(arc_scores.get, arcs)) + top_score, arcs, top)
        for size in range(len(arc_scores) + 1)
        for arcs in itertools.combinations(arc_scores, size)
        for top, top_score in enumerate(top_scores)
    ]
    graphs.sort(key=lambda graph: -graph[0])
    return next(score for score, arcs, top in graphs if is_allowed(arcs, top, constraints))


def as_array(arc_scores, words):
    scores = np.full((words, words, len(LABELS)), -np.inf)
    for (head, dependent, label), score in arc_scores.items():
        scores[head, dependent, LABELS.index(label)] = score
    return scores


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(
    seed=st.integers(0, 2**32),
    words=st.integers(3, 7),
    constraints=st.sets(st.sampled_from(CONSTRAINTS)) | st.just(CONSTRAINTS),
    decimals=st.sampled_from([0, 9]),  # whole numbers make ties
    scale=st.sampled_from([1e-30, 1, 1e30]),
)
def test_finds_the_best_allowed_graph(seed, words, constraints, decimals, scale):
    random = np.random.default_rng(seed)
    arcs = [
        Arc(*ends, label) for ends in itertools.permutations(range(words), 2) for label in LABELS
    ]
    values = scale * random.normal(0, 2, 8).round(decimals)
    chosen = random.choice(len(arcs), len(values), replace=False)
    arc_scores = {arcs[index]: value for index, value in zip(chosen, values, strict=True)}
    top_scores = scale * random.normal(0, 2, words).round(decimals)

    found = decode(as_array(arc_scores, words), LABELS, constraints, top_scores=top_scores)

    best = pytest.approx(best_by_brute_force(arc_scores, top_scores, constraints), abs=1e-9 * scale)
    assert found.optimal
    assert is_allowed(found.arcs, found.top, constraints)
    assert found.score == best
    assert sum(map(arc_scores.get, found.arcs)) + top_scores[found.top] == best


def test_connects_through_a_word_that_has_only_negative_arcs():
    arc_scores = {(0, 1, "ARG1"): 5, (1, 2, "ARG1"): -1, (2, 3, "ARG1"): -1, (3, 4, "ARG1"): 4}
    found = decode(as_array(arc_scores | {(0, 4, "compound"): -3}, 5), LABELS)
    assert found == (list(arc_scores), None, 7, True)


def test_raises_the_fine_until_a_dear_arc_is_found():
    pieces = {(word, word + 1, "compound"): 20 for word in (0, 2, 4, 6)}
    cheap = {(0, 2, "compound"): -0.1, (2, 4, "compound"): -0.1}
    # The quick repair takes the arc of -9, and misses the way through the last word.
    detour = {(4, 8, "compound"): -0.1, (8, 6, "compound"): -8}
    found = decode(as_array(pieces | cheap | detour | {(4, 6, "compound"): -9}, 9), LABELS)
    assert found.arcs == sorted(pieces | cheap | detour)


@pytest.mark.parametrize("mask", [-1e9, np.finfo(float).min])
def test_a_huge_negative_score_does_not_blur_the_others(mask):
    arc_scores = {(0, 1, "ARG1"): 1, (0, 2, "ARG1"): 1 + 1e-8, (3, 4, "ARG1"): 1}
    bridges = {(2, 3, "compound"): -0.5, (1, 3, "compound"): -0.5}
    scores = np.maximum(as_array(arc_scores | bridges, 5), mask)
    found = decode(scores, LABELS, top_scores=[0, mask, mask, mask, mask])
    assert found.arcs == [(0, 2, "ARG1"), (2, 3, "compound"), (3, 4, "ARG1")]


def test_no_word_gets_an_arc_to_itself():
    assert decode(np.ones((1, 1, 3)), LABELS) == ([], None, 0, True)


def test_says_when_the_time_limit_cut_the_search():
    scores = np.random.default_rng(0).normal(-2.6, 1, (30, 30, 3))
    hurried, best = decode(scores, LABELS, time_limit=0), decode(scores, LABELS)
    assert (hurried.optimal, best.optimal) == (False, True)
    assert is_allowed(hurried.arcs, hurried.arcs[0].head, CONSTRAINTS)
    assert hurried.score <= best.score


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"scores": np.zeros((2, 3, 3))}, r"shape \(words, words, 3\)"),
        ({"scores": np.zeros((0, 0, 3))}, "one word or more"),
        ({"scores": 1.0}, "shape"),
        ({"scores": [[1], [1, 2]]}, "array of numbers"),
        ({"scores": as_array({(1, 0, "compound"): np.nan}, 2)}, r"scores\[1, 0, 2\] is nan"),
        ({"scores": np.full((2, 2, 3), np.inf)}, "is inf"),
        ({"labels": ["ARG1", "arg1", "BV"]}, "differ only in case"),
        ({"labels": "abc"}, "list of strings"),
        ({"constraints": ["tree"]}, "no constraint is called 'tree'"),
        ({"constraints": "connected"}, "list of names"),
        ({"top_scores": [1]}, r"shape \(2,\)"),
        ({"top_scores": [-np.inf, -np.inf]}, "no word can be the top"),
        ({"time_limit": np.nan}, "0 or more"),
    ],
)
def test_refuses_bad_input(arguments, message):
    with pytest.raises(InputError, match=message):
        decode(**{"scores": np.zeros((2, 2, 3)), "labels": LABELS} | arguments)


def test_the_manual_s_example():
    manual = Path(__file__).parents[2] / "docs" / "sdp.md"
    results = doctest.testfile(str(manual), module_relative=False)
    assert results.attempted
    assert not results.failed
