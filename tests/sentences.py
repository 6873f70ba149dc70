"""Invented pairs of graphs that are shaped like a parser's output and its gold graphs."""

import random
from itertools import accumulate

ROLES = [":ARG1", ":ARG0", ":mod", ":op1", ":ARG1-of", ":ARG2", ":name", ":op2", ":time", ":poss"]
CONCEPTS = [f"word{rank}-01" if rank % 3 else f"word{rank}" for rank in range(3000)]
# As in real text, the second commonest is half as common as the first, and so on.
_ROLE_ODDS, _CONCEPT_ODDS = (
    list(accumulate(1 / rank for rank in range(1, len(labels) + 1))) for labels in (ROLES, CONCEPTS)
)


def _role(chance):
    return chance.choices(ROLES, cum_weights=_ROLE_ODDS)[0]


def _concept(chance):
    return chance.choices(CONCEPTS, cum_weights=_CONCEPT_ODDS)[0]


def sentence_pair(seed, mean_nodes, error_rate=0.25):
    """A prediction and its gold graph, as triples that `graphs.as_penman` can write."""
    chance = random.Random(seed)
    size = max(2, round(chance.gauss(mean_nodes, mean_nodes / 3)))
    concepts = [_concept(chance) for _ in range(size)]
    tree = [(chance.randrange(node // 2, node), _role(chance), node) for node in range(1, size)]
    more = [
        (chance.randrange(size), _role(chance), chance.randrange(size)) for _ in range(size // 8)
    ]
    values = [(chance.randrange(size), ":quant", chance.randrange(9)) for _ in range(size // 5)]

    def written(prefix, rate):
        def errs():
            return chance.random() < rate

        names = [f"{prefix}{number}" for number in chance.sample(range(size), size)]
        triples = [
            (name, ":instance", _concept(chance) if errs() else concept)
            for name, concept in zip(names, concepts, strict=True)
        ]
        for source, role, target in tree:
            parent = chance.randrange(target) if errs() else source
            triples.append((names[parent], _role(chance) if errs() else role, names[target]))
        triples += [(names[s], role, names[t]) for s, role, t in more if s != t and not errs()]
        triples += [(names[node], role, str(value)) for node, role, value in values if not errs()]
        return triples

    return written("p", error_rate), written("g", 0)
