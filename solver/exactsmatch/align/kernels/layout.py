"""Where things stand in what the kernels are given and in what they leave behind."""

# One triple's gain. The fine unit lets a bound split a triple and still be exact.
UNIT = 1 << 14
NO_BOUND = (1 << 31) - 1

# A request has these cells, and then:
# - The predicted and the gold graph: each its triples' labels, then their sources, then their
#   targets. A label is any number from 0 up.
# - The graded gains: each a row and a column, another row and column, and what the two pairs earn
#   together. For the gain of a single pair, the two are the same. Any other amount is even.
# - The mask, if any. For each group: how many rows and how many columns it has, and then those.
# - With an order, the successors of each row and then of each column, a bit each, in whole cells.
(
    TASK,
    STARTS,  # of hill-climbing; 0 turns it off
    SEED,
    ENOUGH,  # a gain at which further starts are pointless
    BRANCH_BUDGET,
    TOLERANCE,  # the least gain that counts as an improvement
    FLOOR,  # a lower gain is of no use, so it need not be proven the best
    MOST_MATCHES,  # the limit on the pairs of triples that could match
    ROWS,  # the predicted nodes
    COLUMNS,  # the gold nodes
    PRED_TRIPLES,
    GOLD_TRIPLES,
    GRADED_GAINS,
    MASK_CELLS,  # 0 lets any row pair with any column
    ORDER,
    STAND_INS,  # the last rows, each of which stands for a triple of three nodes
    REQUEST_HEADER,
) = range(17)
GRADED_CELLS = 5

# The kinds of order. In a total one, each node follows all those with lower numbers.
NO_ORDER, PARTIAL_ORDER, TOTAL_ORDER = range(3)

# The tasks. Each includes hill-climbing. DESCRIBE lists the whole problem for another solver,
# and CERTIFY solves it without pruning, so that the shares which it lists are a proof.
ONLY_CLIMB, DESCRIBE, SOLVE, CERTIFY = range(4)
# This task has a request and a reply of its own, which `bank_layout` describes.
SEARCH_BANK = 4

# The reply follows the arena's own cells: these, and then the column of each row, first in the
# best alignment and then in hill-climbing's. LISTING is where `one_pair.list_problem` wrote.
STATUS, BOUND, GAIN, CLIMBED_GAIN, LISTING, REPLY_HEADER = range(3, 9)

# The statuses. The last two say what proved the optimum.
UNFINISHED, TOO_LARGE, BOUNDED, BRANCHED = range(4)
