"""Random requests for the kernels, of every task."""

import random

from exactsmatch.align import engine
from exactsmatch.align.kernels import layout
from exactsmatch.align.problem import AlignmentProblem
from exactsmatch.align.triples import Triples, Vocabulary

TASKS = [layout.ONLY_CLIMB, layout.DESCRIBE, layout.SOLVE, layout.CERTIFY]
# The last two give problems that need branching.
SEEDS = [*range(10), 16, 71]


def random_problem(seed, graded=False):
    """Dense enough that some need branching, with loops and parallel arcs."""
    chance = random.Random(seed)
    pick, vocabulary = chance.randrange, Vocabulary()

    def side(nodes):
        items = [(("instance", str(pick(2))), node, node) for node in range(nodes)]
        items += [((f":r{pick(2)}", None), pick(nodes), pick(nodes)) for _ in range(3 * nodes)]
        return vocabulary.encode(Triples([f"n{node}" for node in range(nodes)], items))

    rows = seed % 9
    gains = [(pick(rows), pick(8), chance.random()) for _ in range(2 * rows if graded else 0)]
    return AlignmentProblem(side(rows), side(8), gains)


def request_for(problem, task):
    request = engine.new_request(problem, task, starts=3, seed=5)
    request[layout.BRANCH_BUDGET] = 6 if task == layout.SOLVE else 0
    return request


def comparable(reply):
    return reply._replace(listing=reply.listing and list(reply.listing))
