"""Random requests for the kernels, of every task."""

import random
from array import array

from exactsmatch.align.bank_search import new_arena
from exactsmatch.align.kernels import bank_layout, layout
from exactsmatch.align.native.library import load_kernels
from exactsmatch.align.packing import BareGraph, join, number_labels, pack
from exactsmatch.align.problem import AlignmentProblem
from exactsmatch.align.requests import new_request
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
    request = new_request(problem, task, starts=3, seed=5)
    request[layout.BRANCH_BUDGET] = 6 if task == layout.SOLVE else 0
    return request


def comparable(reply):
    return reply._replace(listing=reply.listing and list(reply.listing))


def bank_requests():
    """Requests with their arenas. Some queries have labels that the bank lacks, or no nodes."""

    def batch(seeds, concepts):
        vocabulary, graphs = Vocabulary(), []
        for seed in seeds:
            pick, nodes = random.Random(seed).randrange, seed % 7
            items = [(("instance", str(pick(concepts))), node, node) for node in range(nodes)]
            items += [((f":r{pick(2)}", None), pick(nodes), pick(nodes)) for _ in range(2 * nodes)]
            graphs.append(BareGraph(nodes, vocabulary.encode(Triples(range(nodes), items)).cells))
        return pack(graphs, vocabulary.numbers)

    in_bank = [batch(range(20), 3)]
    numbers = number_labels(in_bank)
    bank, queries = join(in_bank, numbers), join([batch([27, 28, 33], 4)], numbers)
    for query, first, wanted in (0, 0, 3), (1, 0, 2), (2, 0, 1), (2, 9, 0):
        arena = array("i", new_arena(queries, bank).tobytes())
        arena[bank_layout.QUERY], arena[bank_layout.FIRST] = query, first
        arena[bank_layout.WANTED] = wanted
        yield array("i", bank.cells.tobytes()), arena


def compiled_arena(request, arena):
    after = arena[:]
    load_kernels()(request.buffer_info()[0], after.buffer_info()[0])
    return after
