"""Scores a corpus, and finds what another convention would give, from one reading of it."""

from functools import partial
from typing import NamedTuple, Unpack

from ..align.triples import Vocabulary
from ..corpus.loading import CorpusInput
from ..errors import InputError, LimitError
from ..formats.lengths import Lengths
from ..graph import Graph
from ..options import Options, for_scoring
from ..parallel.runner import Progress, Runner, Workers
from ..validation import complete
from .corpus import corpus_result, score_pairs
from .each_pair import map_pairs
from .encoding import ScorableGraph, make_scorable
from .outcomes import Outcome, score_graphs, score_scorables
from .pairs import load_pairs
from .plan import Plan, make_plan
from .results import CorpusResult, Exact


class TwoScores(NamedTuple):
    """`other` has each pair under the other convention. It is None if that cannot count them."""

    result: CorpusResult
    other: list[Exact] | None


class _Outcomes(NamedTuple):
    own: list[Outcome]
    other: Outcome | None


def score_under_two_conventions(
    pred: CorpusInput,
    gold: CorpusInput,
    *,
    other_convention: str,
    lengths: Lengths | None = None,
    jobs: Workers = 1,
    progress: Progress | None = None,
    **options: Unpack[Options],
) -> TwoScores:
    """As `score_corpus`, under the first metric alone, and under `other_convention` besides."""
    options = complete(Options, options)
    pairs = load_pairs(pred, gold, lengths, options)
    plan = make_plan(options, pairs.kind).with_first_metric()
    with Runner(jobs, progress) as runner:
        try:
            changed = for_scoring(options, convention=other_convention, details=False)
            other_plan = make_plan(changed, pairs.kind).with_first_metric()
        except InputError:  # the convention is for another framework
            return TwoScores(result=score_pairs(pairs, plan, runner), other=None)
        work = partial(_score_both_ways, plan, other_plan)
        mapped = map_pairs(work, pairs, runner, plan.effort(), list_failures=True)
        own = mapped.with_results([outcomes.own for outcomes in mapped.results])
        result = corpus_result(own, pairs, plan, runner)
    others = [outcomes.other.exact() for outcomes in mapped.results if outcomes.other]
    return TwoScores(result=result, other=others if len(others) == len(mapped.results) else None)


def _score_both_ways(plan: Plan, other_plan: Plan, pred: Graph, gold: Graph) -> _Outcomes:
    """A limit that only the other convention's triples pass must not cost the pair its score."""
    vocabulary = Vocabulary()
    try:
        for_other = [make_scorable(other_plan, graph, vocabulary) for graph in (pred, gold)]
    except LimitError:
        return _Outcomes(own=score_graphs(plan, pred, gold), other=None)
    just_keeps_repeats = other_plan.rules == plan.rules._replace(repeats="product")
    for_own = [
        one
        if just_keeps_repeats and not _has_repeats(one)
        else make_scorable(plan, one.graph, vocabulary)
        for one in for_other
    ]
    own = score_scorables(plan, *for_own)
    if for_own == for_other:  # as for most pairs
        return _Outcomes(own=own, other=own[0])
    try:
        return _Outcomes(own=own, other=score_scorables(other_plan, *for_other)[0])
    except LimitError:
        return _Outcomes(own=own, other=None)


def _has_repeats(scorable: ScorableGraph) -> bool:
    """Whether a triple occurs twice. Facts cannot show that, so they are taken to."""
    listed = [encoded.triples.items for encoded in scorable.encoded.values()]
    return bool(scorable.facts) or any(len(set(items)) < len(items) for items in listed)
