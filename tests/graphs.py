"""Random graphs, and an optimum found by trying every alignment."""

import random
from itertools import permutations

import penman
from hypothesis import strategies as st

ROLES = [":ARG0", ":ARG1", ":ARG0-of", ":mod", ":domain"]


@st.composite
def graphs(draw, most_nodes=5):
    """Connected graphs as triples, with loops, parallel edges, repeats and look-alike nodes."""
    size = draw(st.integers(1, most_nodes))
    node, role = st.integers(0, size - 1), st.sampled_from(ROLES)
    triples = [(f"n{i}", ":instance", draw(st.sampled_from("abc"))) for i in range(size)]
    triples += [(f"n{draw(st.integers(0, i - 1))}", draw(role), f"n{i}") for i in range(1, size)]
    for source, name, target in draw(st.lists(st.tuples(node, role, node), max_size=4)):
        triples.append((f"n{source}", name, f"n{target}"))
    for source, value in draw(st.lists(st.tuples(node, st.sampled_from("12")), max_size=2)):
        triples.append((f"n{source}", ":quant", value))
    return triples


def as_penman(triples, indent=None):
    """Nested along the first edge into each node, with every role as it is."""
    branches = {source: [] for source, _, _ in triples}
    placed = {triples[0][0]}
    for source, role, target in triples:
        if role == ":instance":
            branches[source].insert(0, ("/", target))
        elif target in branches and target not in placed:
            placed.add(target)
            branches[source].append((role, (target, branches[target])))
        else:
            branches[source].append((role, target))
    return penman.format(penman.Tree((triples[0][0], branches[triples[0][0]])), indent=indent)


def facts_of(triples):
    nodes = [source for source, role, _ in triples if role == ":instance"]
    facts = {(nodes[0], "top", None)}
    for source, role, target in triples:
        if role != ":instance" and target in nodes:
            if role.endswith("-of"):
                source, role, target = target, role[:-3], source
            if role == ":mod":
                source, role, target = target, ":domain", source
            facts.add((source, role, target))
        else:
            facts.add((source, (role, target), None))
    return nodes, facts


def brute_force(pred, gold):
    (pred_nodes, pred_facts), (gold_nodes, gold_facts) = facts_of(pred), facts_of(gold)
    partners = gold_nodes + ["nobody"] * max(0, len(pred_nodes) - len(gold_nodes))
    best = 0
    for chosen in permutations(partners, len(pred_nodes)):
        image = dict(zip(pred_nodes, chosen, strict=True)) | {None: None}
        best = max(best, sum((image[s], role, image[t]) in gold_facts for s, role, t in pred_facts))
    return [best, len(pred_facts), len(gold_facts)]


def random_graph(seed, nodes, roles=2, concepts=3, extra_edges=0):
    pick = random.Random(seed).randrange
    triples = [(f"n{i}", ":instance", f"c{pick(concepts)}") for i in range(nodes)]
    triples += [(f"n{pick(i)}", f":r{pick(roles)}", f"n{i}") for i in range(1, nodes)]
    triples += [
        (f"n{pick(nodes)}", f":r{pick(roles)}", f"n{pick(nodes)}") for _ in range(extra_edges)
    ]
    return triples


def hard_pair():
    """Two dense graphs that no solver proves in minutes."""
    return tuple(as_penman(random_graph(seed, 90, 1, 1, 200)) for seed in (1, 2))


def random_corpus(seed, size, nodes=12):
    return "\n\n".join(
        f"# ::id s{index}\n{as_penman(random_graph(seed * 1_000_003 + index, nodes, 4, 8, 1), 4)}"
        for index in range(size)
    )
