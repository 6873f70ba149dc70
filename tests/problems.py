"""Random problems of every kind, and their optima by brute force."""

import random
from itertools import permutations

from exactsmatch.align.problem import AlignmentProblem
from exactsmatch.align.triples import Triples, Vocabulary, Within

KINDS = [
    *("mask", "sections", "total order", "partial order", "masked order"),
    *("credit", "credit in sections", "third nodes", "ties", "masked ties", "credit with ties"),
]


def problem_of(kind, seed, most_nodes=5):
    chance, vocabulary = random.Random(f"{kind} {seed}"), Vocabulary()
    fewest = 3 if kind == "third nodes" else 1
    sides = [_side(kind, chance, chance.randint(fewest, most_nodes)) for _ in range(2)]
    likeness = [[chance.choice([0, 1, 0.9, 2 / 7]) for _ in sides[1].names] for _ in sides[0].names]

    def credit(ours, theirs):
        return (likeness[ours[1]][theirs[1]] + likeness[ours[2]][theirs[2]]) / 2

    return AlignmentProblem(
        *map(vocabulary.encode, sides), (), credit if "credit" in kind else None
    )


def _side(kind, chance, nodes):
    pick = chance.randrange
    items = [(("instance", str(pick(3))), node, node) for node in range(nodes)]
    items += [((f":r{pick(2)}", None), pick(nodes), pick(nodes)) for _ in range(2 * nodes)]
    side = Triples([f"n{node}" for node in range(nodes)], list(dict.fromkeys(items)))
    if "mask" in kind:
        side = side._replace(groups=[chance.sample(range(3), pick(1, 3)) for _ in range(nodes)])
    if "sections" in kind:
        groups = [(pick(2),) for _ in range(nodes)]
        inside = [item for item in side.items if groups[item[1]] == groups[item[2]]]
        side = side._replace(groups=groups, items=inside)
    if kind == "total order":
        side = side._replace(successors=[(1 << nodes) - (2 << node) for node in range(nodes)])
    elif "order" in kind:
        successors = [0] * nodes
        for child in range(nodes - 1, 0, -1):
            successors[pick(child)] |= 1 << child | successors[child]
        side = side._replace(successors=successors)
    if "ties" in kind:
        breakers = {((f":t{pick(2)}", None), pick(nodes), pick(nodes)) for _ in range(3 * nodes)}
        side = side._replace(tie_breakers=sorted(breakers))
    if kind == "third nodes":
        clauses = set()
        for _ in range(nodes + 3):
            third, *ends = chance.sample(range(nodes), 3)
            is_symmetric = pick(3) == 0
            label = ":same" if is_symmetric else ":role", None, Within(third, is_symmetric)
            clauses.add((label, *(sorted(ends) if is_symmetric else ends)))
        side = side._replace(items=side.items[: nodes + 2] + sorted(clauses), has_third_nodes=True)
    return side


def is_allowed(problem, columns):
    pred, gold = problem.pred.triples, problem.gold.triples
    pairs = [(row, column) for row, column in enumerate(columns) if column >= 0]
    if len({column for _, column in pairs}) < len(pairs):
        return False
    if pred.groups and any(not {*pred.groups[r]} & {*gold.groups[c]} for r, c in pairs):
        return False
    return not pred.successors or all(
        pred.successors[row] >> far_row & 1
        for row, column in pairs
        for far_row, far_column in pairs
        if gold.successors[column] >> far_column & 1
    )


def worth(problem, columns):
    """An alignment's score, and the tie-breakers that it matches."""

    def is_match(ours, theirs):
        (label, source, target), (their_label, *their_ends) = ours, theirs
        ends = [columns[source], columns[target]]
        if label[:2] != their_label[:2] or len(label) == 2:
            return label == their_label and ends == their_ends
        is_reversed = label[2].is_symmetric and ends[::-1] == their_ends
        return columns[label[2].node] == their_label[2].node and (ends == their_ends or is_reversed)

    pred, gold = problem.pred.triples, problem.gold.triples
    credit = problem.credit or (lambda ours, theirs: 1)
    score = sum(credit(a, b) for a in pred.items for b in gold.items if is_match(a, b))
    return round(score, 9), sum(
        is_match(a, b) for a in pred.tie_breakers for b in gold.tie_breakers
    )


def best_worth(problem):
    rows, columns = len(problem.pred.triples.names), len(problem.gold.triples.names)
    alignments = set(permutations([*range(columns), *[-1] * rows], rows))
    return max(worth(problem, one) for one in alignments if is_allowed(problem, one))
