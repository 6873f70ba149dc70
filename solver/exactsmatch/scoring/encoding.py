"""Turns a graph into what each metric compares. The outcome serves for any number of pairs."""

from collections.abc import Iterable
from typing import NamedTuple

from ..align.problem import AlignmentProblem
from ..align.triples import EncodedGraph, Triples, Vocabulary
from ..errors import InputError, check_limit
from ..graph import Graph
from ..limits import MAX_TRIPLES
from ..metrics.building_blocks import kind_of
from ..metrics.metric import AlignedMetric, CountedMetric, DependentMetric, WrittenTriple
from ..metrics.rewriting import as_read_by
from ..metrics.rules import Rules
from .plan import Plan


class ScorableGraph(NamedTuple):
    """A graph with its triples or its facts under each of a plan's metrics, by their names."""

    graph: Graph
    encoded: dict[str, EncodedGraph]
    facts: dict[str, list[WrittenTriple]]


def make_scorable(plan: Plan, graph: Graph, vocabulary: Vocabulary) -> ScorableGraph:
    """Get a graph ready to be scored against any other that has the same plan and vocabulary."""
    encoded, facts = {}, {}
    readings: dict[object, tuple[Graph, Rules]] = {}
    for metric in plan.prepared_metrics():
        if metric.reading not in readings:
            readings[metric.reading] = as_read_by(metric, graph, plan.rules)
        ready, rules = readings[metric.reading]
        if isinstance(metric, AlignedMetric):
            triples = _triples(metric, ready, rules)
            if triples.tie_breakers and not plan.bases:  # no score would depend on them
                triples = triples._replace(tie_breakers=())
            encoded[metric.name] = vocabulary.encode(triples)
        elif isinstance(metric, CountedMetric):
            facts[metric.name] = metric.facts(ready, rules)
    return ScorableGraph(graph, encoded, facts)


def scorable_pair(plan: Plan, pred: Graph, gold: Graph) -> tuple[ScorableGraph, ScorableGraph]:
    """Get two graphs ready for each other. If both are past a limit, gold's error is raised."""
    vocabulary = Vocabulary()
    scorable_gold = make_scorable(plan, gold, vocabulary)
    return make_scorable(plan, pred, vocabulary), scorable_gold


def searched_metric(plan: Plan) -> AlignedMetric:
    """The plan's first metric, for work that looks into its search. It must have one."""
    metric = plan.metrics[0]
    if isinstance(metric, DependentMetric):
        raise InputError(
            f"{metric.name} is counted under the alignment of {metric.base}, "
            "so only that metric has a search to look into"
        )
    if not isinstance(metric, AlignedMetric):
        raise InputError(f"{metric.name} aligns no nodes, so there is no search to look into")
    return metric


def first_problem(plan: Plan, pred: Graph, gold: Graph) -> AlignmentProblem:
    """The problem that is solved for the plan's first metric, which is not a counted one."""
    metric = plan.aligner_of(plan.metrics[0])
    assert metric
    return problem_for(metric, *scorable_pair(plan.with_first_metric(), pred, gold))


def is_symmetric(plan: Plan, graphs: Iterable[ScorableGraph]) -> bool:
    """Whether any two of the graphs have one F1 under the first metric, whichever is gold."""
    # An order binds only from gold to the prediction, and a tie may be broken either way.
    return not isinstance(plan.metrics[0], DependentMetric) and not any(
        encoded.triples.successors for graph in graphs for encoded in graph.encoded.values()
    )


def problem_for(
    metric: AlignedMetric, pred: ScorableGraph, gold: ScorableGraph
) -> AlignmentProblem:
    """What the aligner must solve to score two graphs under one of their metrics."""
    return metric.problem(pred.encoded[metric.name], gold.encoded[metric.name])


def _triples(metric: AlignedMetric, graph: Graph, rules: Rules) -> Triples:
    triples = metric.triples(graph, rules)
    check_limit(len(triples.items), MAX_TRIPLES, "triples in one graph")
    if rules.only:
        kept = [triple for triple in triples.items if kind_of(triple[0]) == rules.only]
        return triples._replace(items=kept)
    return triples
