"""The largest inputs that are accepted. Anything larger raises a `LimitError`."""

MAX_CORPUS_BYTES = 256 * 2**20
MAX_GRAPHS = 1_000_000
MAX_GRAPH_CHARACTERS = 8 * 2**20
MAX_NODES = 10_000
# An id, a variable, a concept, a role or a file's name. Results repeat these many times.
MAX_NAME_CHARACTERS = 1_000
# PyDelphin turns an MRS into an EDS in quadratic time. A long sentence has a hundred.
MAX_MRS_PREDICATIONS = 1_000
# penman takes two stack frames a level, of Python's thousand.
MAX_DEPTH = 300
# For UCCA's F1: the stretches of text below one node. Punctuation ends a stretch.
MAX_YIELD_SPANS = 1_000
# Working out what a DRS's nested boxes imply can take cubic time. This many take about a second.
MAX_NESTING_STEPS = 5_000_000
# Twice this many, in the kernels' unit, still fits 32 bits.
MAX_TRIPLES = 60_000
# The size of an alignment problem: the pairs of a predicted and a gold triple with one label.
MAX_MATCHES = 30_000_000
# The same, where a solver gets the whole integer program.
MAX_PROGRAM_MATCHES = 1_000_000
# The pairs of concepts or triples that earn part of a triple, or that break ties.
MAX_GRADED_PAIRS = 4_000_000
# The pairs of nodes that jumatch's greedy choice starts from.
MAX_LINKS = 200_000
# Systems or annotators.
MAX_CORPORA = 200
# For one sentence. Consensus takes 12 bytes for each pair of them.
MAX_CANDIDATES = 5_000
# The scores that `matrix` or `nearest` returns. 20,000 graphs against each other take 4.8 GB.
MAX_CELLS = 400_000_000
# Of one breakdown.
MAX_GROUPS = 200
# Among the gold graphs. Each becomes a column of the pairs' table.
MAX_METADATA_KEYS = 100
# In one plot.
MAX_PANELS, MAX_POINTS = 60, 2000
