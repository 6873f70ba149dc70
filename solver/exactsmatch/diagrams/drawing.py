"""Scores a pair, and says how to draw it under each metric."""

import re
from collections import defaultdict, deque
from collections.abc import Sequence
from functools import partial
from typing import Unpack

from ..anchors import NOWHERE, spans_of
from ..corpus.inputs import GraphInput
from ..errors import GraphError
from ..formats.lengths import Lengths
from ..frameworks import framework_of
from ..graph import Attribute, Graph
from ..metrics.metric import AlignedMetric, CountedMetric, DependentMetric, Metric
from ..metrics.rewriting import as_read_by
from ..metrics.rules import Rules
from ..options import Options
from ..scoring.encoding import ScorableGraph, problem_for, scorable_pair
from ..scoring.outcomes import score_scorables
from ..scoring.pair import pair_result, plan_for_pair, read_pair
from ..scoring.plan import Plan
from ..scoring.results import Comparison, Details
from ..validation import complete
from .marking import TakenApart, mark_facts, mark_triples
from .parts import take_apart
from .records import Diagram, Diagrams, DrawnPair, Node, Side

MOST_NODES, MOST_EDGES, MOST_ATTRIBUTES, LONGEST_SENTENCE = 1000, 2000, 10_000, 20_000


class _NotDrawnError(Exception):
    """Says why a metric has no drawing."""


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
        pair, has_prediction = read_pair(pred, gold, lengths, options), True
    except GraphError as error:
        if error.side != "pred" or not _is_blank(pred):
            raise
        pair, has_prediction = read_pair(gold, gold, lengths, options), False
        pair = pair._replace(pred=Graph(pair.gold.framework))
    too_large = _why_too_large(pair.pred) or _why_too_large(pair.gold)
    plan = plan_for_pair(pair, options | {"details": not too_large})
    scorables = scorable_pair(plan, pair.pred, pair.gold)
    result = pair_result(pair, plan, score_scorables(plan, *scorables))
    diagrams, undrawn = {}, {}
    for metric, score in zip(plan.metrics, result.scores.values(), strict=True):
        try:
            if too_large:
                raise _NotDrawnError(too_large)
            diagrams[metric.name] = _diagrams(plan, metric, *scorables, score.details)
        except _NotDrawnError as reason:
            undrawn[metric.name] = str(reason)
        if not options["details"]:
            score.details = None
    return DrawnPair(
        scores=result.scores,
        repairs=result.repairs,
        sentence=result.sentence,
        hint=result.hint,
        diagrams=diagrams,
        undrawn=undrawn,
        family=plan.framework.name,
        over_sentence=plan.framework.nodes_are_words,
        tokens=list(pair.gold.sentence.tokens or pair.pred.sentence.tokens),
        has_prediction=has_prediction,
    )


def _is_blank(graph: GraphInput) -> bool:
    """Whether it has only comments. A graph in braces may stand on the line of its `#id`."""
    if not isinstance(graph, str):
        return False
    return all(
        not line or (line[0] == "#" and "{" not in line)
        for line in map(str.strip, graph.split("\n"))
    )


def _why_too_large(graph: Graph) -> str | None:
    drawn_sentence = graph.sentence.text if graph.anchors or graph.sentence.tokens else ""
    return _past_a_limit(
        (len(graph.names), MOST_NODES, "nodes"),
        (len(graph.edges), MOST_EDGES, "arcs"),
        (len(graph.attributes) + len(_shown_properties(graph)), MOST_ATTRIBUTES, "attributes"),
        (len(drawn_sentence), LONGEST_SENTENCE, "characters of text"),
    )


def _check_size(side: Side) -> None:
    """A metric can add to what the graph has."""
    labels = [label for node in side.nodes for label in node.labels]
    if reason := _past_a_limit(
        (sum(node.name is not None for node in side.nodes), MOST_NODES, "nodes"),
        (len(side.arcs), MOST_EDGES, "arcs"),
        (
            sum(label.kind in ("attribute", "link") for label in labels),
            MOST_ATTRIBUTES,
            "attributes",
        ),
    ):
        raise _NotDrawnError(reason)


def _past_a_limit(*sizes: tuple[int, int, str]) -> str | None:
    for size, most, what in sizes:
        if size > most:
            return f"A graph of more than {most:,} {what} is not drawn."
    return None


def _shown_properties(graph: Graph) -> Sequence[Attribute]:
    """Those that hardly ever count would crowd the drawing. Where they do, marking adds them."""
    return graph.properties if framework_of(graph).scores_properties else ()


def _diagrams(
    plan: Plan, metric: Metric, pred: ScorableGraph, gold: ScorableGraph, details: Details | None
) -> Diagrams:
    if isinstance(metric, DependentMetric):
        raise _NotDrawnError(
            f"{metric.name} is counted under the alignment of {metric.base}, "
            "and has no drawing of its own."
        )
    assert details
    diagram = partial(_diagram, plan, metric, pred, gold)
    return Diagrams(
        exact=diagram(details.exact),
        hill_climbing=diagram(details.hill_climbing) if details.hill_climbing else None,
    )


def _diagram(
    plan: Plan, metric: Metric, pred: ScorableGraph, gold: ScorableGraph, found: Comparison
) -> Diagram:
    """Both graphs under one metric and one alignment."""
    pred_graph, rules = as_read_by(metric, pred.graph, plan.rules)
    gold_graph, _ = as_read_by(metric, gold.graph, plan.rules)
    ours, theirs = _take_apart(pred_graph, metric, rules), _take_apart(gold_graph, metric, rules)
    if isinstance(metric, CountedMetric):
        if not mark_facts(ours, theirs, found, metric, rules):
            raise _NotDrawnError(
                f"What {metric.name} counts here is no node or arc, so it is not drawn. "
                "The option details lists it."
            )
        alignment = _alike(pred_graph, gold_graph)
    else:
        alignment = found.alignment
        assert isinstance(metric, AlignedMetric)
        mark_triples(ours, theirs, problem_for(metric, pred, gold), alignment)
    backwards = {partner: own for own, partner in alignment.items()}
    for (graph, side, _), partners in (ours, alignment), (theirs, backwards):
        _check_size(side)
        for node in side.nodes:
            node.partner = None if node.name is None else partners.get(node.name)
        if plan.framework.nodes_are_words:
            side.nodes = _among_other_words(graph, side.nodes)
    return Diagram(pred=ours.side, gold=theirs.side)


def _take_apart(graph: Graph, metric: Metric, rules: Rules) -> TakenApart:
    if metric.name in framework_of(graph).drawn_from_triples:
        return TakenApart(graph, Side(nodes=[], arcs=[]), parts=[])
    graph = graph._replace(properties=_shown_properties(graph))
    if metric.reshape:
        graph = metric.reshape(graph)
    return TakenApart(graph, *take_apart(graph, rules))


def _alike(pred: Graph, gold: Graph) -> dict[str, str]:
    """Where no alignment is searched for, nodes go together by their places and concepts."""
    alignment: dict[str, str] = {}
    for by_concept in [True, False] if _places(gold) else [True]:
        taken = set(alignment.values())
        waiting: dict[tuple[str, str], deque[str]] = defaultdict(deque)
        for name, key in zip(gold.names, _identities(gold, by_concept), strict=True):
            if name not in taken:
                waiting[key].append(name)
        for name, key in zip(pred.names, _identities(pred, by_concept), strict=True):
            if name not in alignment and waiting[key]:
                alignment[name] = waiting[key].popleft()
    return alignment


def _places(graph: Graph) -> Sequence[str]:
    """The anchors, unless they are ids, which a concept that stands for no word does not have."""
    return () if graph.anchor_unit == "word ids" else graph.anchors


def _identities(graph: Graph, by_concept: bool) -> list[tuple[str, str]]:
    places = _places(graph) or [""] * len(graph.names)
    return [
        (place, concept if by_concept else "")
        for place, concept in zip(places, graph.concepts, strict=True)
    ]


def _among_other_words(graph: Graph, nodes: list[Node]) -> list[Node]:
    """The nodes in the order of the sentence, with the words that are no nodes between them.

    A node that has no word comes last.
    """
    if graph.sentence.tokens:
        by_number = {int(place): node for place, node in zip(graph.anchors, nodes, strict=True)}
        numbered = enumerate(graph.sentence.tokens, 1)
        return [by_number.get(number) or Node(None, word, []) for number, word in numbered]
    uncovered = list(graph.sentence.text)
    starts = []
    for place, node in zip(graph.anchors, nodes, strict=True):
        spans = [] if place == NOWHERE else spans_of(place)
        starts.append((spans[0][0] if spans else len(uncovered), node))
        for start, stop in spans:
            uncovered[start:stop] = " " * len(uncovered[start:stop])
    words = re.finditer(r"\S+", "".join(uncovered))
    starts += [(word.start(), Node(None, word[0], [])) for word in words]
    return [node for _, node in sorted(starts, key=lambda item: item[0])]
