"""Scores a pair, and says how to draw it under each metric."""

import re
from collections import defaultdict, deque
from typing import Unpack

from ..anchors import NOWHERE, spans_of
from ..corpus.inputs import GraphInput
from ..errors import GraphError
from ..formats.camr.nodes import Lengths
from ..graph import Family, Graph, empty
from ..metrics import METRICS, Counted
from ..metrics.camr import collapse_names
from ..metrics.rewriting import rewritten
from ..metrics.rules import Rules
from ..options import Options, complete
from ..scoring.corpus import plan_for_pair, score_graphs
from ..scoring.each_pair import read_pair
from ..scoring.results import Comparison
from .marking import Outcomes, mark_facts, mark_triples
from .parts import take_apart
from .records import Diagram, Diagrams, DrawnPair, Node, Side

MOST_NODES, MOST_EDGES, MOST_ATTRIBUTES, LONGEST_SENTENCE = 1000, 2000, 10_000, 20_000


def draw(
    pred: GraphInput,
    gold: GraphInput,
    *,
    lengths: Lengths | None = None,
    **options: Unpack[Options],
) -> DrawnPair:
    """As `score`, with diagrams. A prediction that is blank scores nothing, as in a corpus."""
    options = complete(Options, options)
    try:
        pred_graph, gold_graph, basis = read_pair(pred, gold, lengths, options)
        has_prediction = True
    except GraphError as error:
        if error.side != "pred" or not _is_blank(pred):
            raise
        _, gold_graph, basis = read_pair(gold, gold, lengths, options)
        pred_graph, has_prediction = empty(gold_graph.family), False
    graphs = pred_graph, gold_graph
    undrawn = _why_too_large(pred_graph) or _why_too_large(gold_graph)
    plan = plan_for_pair(*graphs, options | {"details": not undrawn})
    result = score_graphs(*graphs, plan, basis)
    drawn = rewritten(pred_graph, plan.rules), rewritten(gold_graph, plan.rules)
    diagrams = {}
    for metric, score in result.scores.items():
        if details := score.details:
            climbed = details.hill_climbing
            diagrams[metric] = Diagrams(
                exact=_diagram(*drawn, metric, plan.rules, details.exact),
                hill_climbing=_diagram(*drawn, metric, plan.rules, climbed) if climbed else None,
            )
        if not options["details"]:
            score.details = None
    return DrawnPair(
        scores=result.scores,
        repairs=result.repairs,
        sentence=result.sentence,
        diagrams=diagrams,
        undrawn=undrawn,
        over_sentence=gold_graph.family == Family.SDP,
        tokens=list(gold_graph.tokens or pred_graph.tokens),
        has_prediction=has_prediction,
    )


def _is_blank(graph: GraphInput) -> bool:
    """Whether it has only comments. An EDS may stand on the line of its `#id`."""
    if not isinstance(graph, str):
        return False
    return all(
        not line or (line[0] == "#" and "{" not in line)
        for line in map(str.strip, graph.split("\n"))
    )


def _why_too_large(graph: Graph) -> str | None:
    drawn_sentence = graph.sentence if graph.places or graph.tokens else ""
    sizes = (
        (len(graph.names), MOST_NODES, "nodes"),
        (len(graph.edges), MOST_EDGES, "arcs"),
        (len(graph.attributes) + len(graph.properties), MOST_ATTRIBUTES, "attributes"),
        (len(drawn_sentence), LONGEST_SENTENCE, "characters of text"),
    )
    for size, most, what in sizes:
        if size > most:
            return f"A graph of more than {most:,} {what} is not drawn."
    return None


def _diagram(pred: Graph, gold: Graph, name: str, rules: Rules, found: Comparison) -> Diagram:
    ours: Outcomes = [(triple, "matched") for triple, _ in found.matched]
    ours += [(triple, "extra") for triple in found.extra]
    theirs: Outcomes = [(triple, "matched") for _, triple in found.matched]
    theirs += [(triple, "missing") for triple in found.missing]
    diagram = Diagram(_side(pred, name, rules, ours), _side(gold, name, rules, theirs))
    alignment = _alike(pred, gold) if isinstance(METRICS[name], Counted) else found.alignment
    backwards = {partner: own for own, partner in alignment.items()}
    for side, partners in (diagram.pred, alignment), (diagram.gold, backwards):
        for node in side.nodes:
            node.partner = None if node.name is None else partners.get(node.name)
    return diagram


def _side(graph: Graph, name: str, rules: Rules, outcomes: Outcomes) -> Side:
    metric = METRICS[name]
    if metric.collapses_names:
        graph = collapse_names(graph)
    side, parts = take_apart(graph, rules)
    if isinstance(metric, Counted):
        mark_facts(parts, outcomes, metric, rules)
    else:
        mark_triples(parts, outcomes)
    if graph.family == Family.SDP:
        side.nodes = _among_other_words(graph, side.nodes)
    return side


def _alike(pred: Graph, gold: Graph) -> dict[str, str]:
    """Where no alignment is searched for, nodes go together by their places and concepts."""
    alignment: dict[str, str] = {}
    for by_concept in [True, False] if gold.places else [True]:
        taken = set(alignment.values())
        waiting: dict[tuple[str, str], deque[str]] = defaultdict(deque)
        for name, key in zip(gold.names, _identities(gold, by_concept), strict=True):
            if name not in taken:
                waiting[key].append(name)
        for name, key in zip(pred.names, _identities(pred, by_concept), strict=True):
            if name not in alignment and waiting[key]:
                alignment[name] = waiting[key].popleft()
    return alignment


def _identities(graph: Graph, by_concept: bool) -> list[tuple[str, str]]:
    places = graph.places or [""] * len(graph.names)
    return [
        (place, concept if by_concept else "")
        for place, concept in zip(places, graph.concepts, strict=True)
    ]


def _among_other_words(graph: Graph, nodes: list[Node]) -> list[Node]:
    """The nodes in the order of the sentence, with the words that are no nodes between them.

    A node that has no word comes last.
    """
    if graph.tokens:
        by_number = {int(place): node for place, node in zip(graph.places, nodes, strict=True)}
        numbered = enumerate(graph.tokens, 1)
        return [by_number.get(number) or Node(None, word, []) for number, word in numbered]
    uncovered = list(graph.sentence)
    starts = []
    for place, node in zip(graph.places, nodes, strict=True):
        spans = [] if place == NOWHERE else spans_of(place)
        starts.append((spans[0][0] if spans else len(uncovered), node))
        for start, stop in spans:
            uncovered[start:stop] = " " * len(uncovered[start:stop])
    words = re.finditer(r"\S+", "".join(uncovered))
    starts += [(word.start(), Node(None, word[0], [])) for word in words]
    return [node for _, node in sorted(starts, key=lambda item: item[0])]
