"""Small inputs for each kind of alignment problem."""

import json

from support import example


def example_files(extension):
    return {"pred": example(f"pred.{extension}"), "gold": example(f"gold.{extension}")}


def mrp_line(framework, nodes, edges=(), flavor=1):
    """A graph with a label or None for each node. An edge is a source, a label and a target."""
    graph = {"id": "1", "framework": framework, "flavor": flavor, "input": "a b c d"}
    graph["nodes"] = [{"id": n} | ({"label": one} if one else {}) for n, one in enumerate(nodes)]
    graph["edges"] = [{"source": a, "label": label, "target": b} for a, label, b in edges]
    return json.dumps(graph)


# In each, the rule costs triples: an alignment that broke it would match more.
SWAPPED_SENTENCES = {
    "pred": "(d / document :snt1 (a / rain-01 :time (n / now)) :snt2 (b / snow-01))",
    "gold": "(d / document :snt1 (b / snow-01) :snt2 (a / rain-01 :time (n / now)))",
}
SWAPPED_WORDS = {
    "pred": mrp_line("dm", ["ice", "melt", "fast"], [(1, "ARG1", 0)], flavor=0),
    "gold": mrp_line("dm", ["melt", "ice", "fast"], [(0, "ARG1", 1)], flavor=0),
}
# Dominance holds with the sides swapped, so that way round they score more.
UNNESTED = {
    "pred": mrp_line("ucca", [None] * 4, [(0, "A", 1), (2, "P", 3)]),
    "gold": mrp_line("ucca", [None] * 4, [(0, "A", 1), (0, "H", 2), (2, "P", 3)]),
}
ALIGNED_CASES = {
    "jumatch": (example_files("umr"), "jumatch"),
    "sections": (example_files("umr"), "smatch"),
    "graded sections": (example_files("umr"), "ancast"),
    "graded": (example_files("amr"), "ancast"),
    "docsmatch": (example_files("docamr"), "docsmatch"),
    "mask": (SWAPPED_SENTENCES, "docsmatch"),
    "clauses": (example_files("clf"), "counter"),
    "sbn": (example_files("sbn"), "smatch"),
    "ucca": (example_files("mrp"), "mrp"),
    "dominance": (UNNESTED, "mrp"),
    "order": (SWAPPED_WORDS, "mrp"),
    "table": (example_files("sdp"), "mrp"),
}
