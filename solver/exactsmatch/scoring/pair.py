"""Scoring one pair."""

from typing import NamedTuple, Unpack

from ..corpus.inputs import GraphInput, graph_material
from ..corpus.loading import Corpus
from ..errors import InputError, SeveralGraphsError, blame
from ..formats import FORMATS, LIST_FORMAT
from ..formats.entry import Entry
from ..formats.lengths import Lengths
from ..formats.reading import faults_of, read_graph
from ..frameworks import framework_of
from ..graph import Graph
from ..options import Options
from ..validation import complete
from .outcomes import Outcome, score_graphs
from .pairs import load_corpora, reading_choices
from .plan import InputKind, Plan, make_plan
from .results import PairResult, Repair, SinglePairScore
from .signatures import Basis, basis_of_lengths, sign

GRAPHS_TRIED = 5


class GraphPair(NamedTuple):
    """Two graphs that have been read, and how they were read."""

    pred: Graph
    gold: Graph
    basis: Basis


def score(
    pred: GraphInput,
    gold: GraphInput,
    *,
    lengths: Lengths | None = None,
    **options: Unpack[Options],
) -> PairResult:
    """Score one predicted graph against its gold graph.

    A graph is text, a `pathlib.Path`, an open file, a `penman.Graph` or `Tree`, or a list of
    `[source, role, target]` triples. An invalid graph on either side raises a `GraphError`.
    """
    options = complete(Options, options)
    pair = read_pair(pred, gold, lengths, options)
    plan = plan_for_pair(pair, options)
    return pair_result(pair, plan, score_graphs(plan, pair.pred, pair.gold))


def plan_for_pair(pair: GraphPair, options: Options) -> Plan:
    """The plan for one pair, whose result always has the alignments."""
    framework = framework_of(pair.gold)
    kind = InputKind(
        framework=framework,
        format=FORMATS.get(pair.gold.notation.format, LIST_FORMAT),
        automatic_properties=framework.automatic_properties(
            in_pred=bool(pair.pred.properties), in_gold=bool(pair.gold.properties)
        ),
        variant=pair.gold.notation.variant,
    )
    return make_plan(options, kind)._replace(keeps_alignments=True)


def pair_result(pair: GraphPair, plan: Plan, outcomes: list[Outcome]) -> PairResult:
    """The result, given the pair's outcome under each of the plan's metrics."""
    scores = {
        metric.name: SinglePairScore(
            exact=outcome.exact(),
            hill_climbing=outcome.hill_climbing(),
            gap=outcome.gap(),
            proof=outcome.proof,
            alignment=outcome.alignment,
            details=outcome.details,
            certificate=outcome.certificate,
            signature=str(sign(metric, plan, pair.basis)),
        )
        for metric, outcome in zip(plan.metrics, outcomes, strict=True)
    }
    repairs = [Repair(**mend._asdict()) for mend in pair.pred.notation.mends]
    repairs += [Repair(**mend._asdict(), side="gold") for mend in pair.gold.notation.mends]
    return PairResult(
        scores=scores, repairs=repairs, sentence=pair.gold.sentence.text, hint=outcomes[0].hint
    )


def read_pair(
    pred: GraphInput, gold: GraphInput, lengths: Lengths | None, options: Options
) -> GraphPair:
    """Read one graph a side. Here an invalid prediction is an error too."""
    inputs = {}
    for side, graph in ("pred", pred), ("gold", gold):
        with blame(side):
            inputs[side] = [graph_material(graph)]
    try:
        pred_corpus, gold_corpus = load_corpora(inputs, lengths, options)
        with blame("gold"):
            gold_graph = read_graph(_only(gold_corpus))
        with blame("pred"):
            pred_graph = read_graph(_only(pred_corpus), gold_graph, options["repair"])
    except InputError as error:
        if error.side in inputs:
            with blame(error.side):
                _refuse_a_corpus(inputs[error.side][0], options)
        raise
    basis = reading_choices(pred_corpus, gold_corpus)
    basis |= basis_of_lengths([gold_graph.sentence.given_length])
    return GraphPair(pred=pred_graph, gold=gold_graph, basis=basis)


def _refuse_a_corpus(given: object, options: Options) -> None:
    """One broken graph can split into several entries too, so two of them must be whole."""
    if not isinstance(given, str):
        return
    try:
        (corpus,) = load_corpora({"corpus": given}, None, options)
    except InputError:
        return
    are_whole = (not any(faults_of(entry)) for entry in corpus.entries[:GRAPHS_TRIED])
    if len(corpus.entries) > 1 and sum(are_whole) > 1:
        cause = f"there are {len(corpus.entries):,} graphs here, so score them as a corpus"
        raise SeveralGraphsError(cause, line=corpus.entries[1].line_in_file, column=1) from None


def _only(corpus: Corpus) -> Entry:
    if not corpus.entries:
        raise InputError("the graph is not of the framework that was asked for")
    return corpus.entries[0]
