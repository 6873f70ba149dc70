"""Scores against a hidden reference, so that a submitter learns nothing about any one gold graph.

Three things could tell: how a submission pairs with gold, an error, and a figure with many digits.
"""

import contextlib
import math
from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import replace

import exactsmatch
from exactsmatch.corpus.evidence import sentence_key, with_best_ids
from exactsmatch.corpus.loading import Corpus, CorpusInput
from exactsmatch.corpus.recognition import looks_like
from exactsmatch.errors import InputError, blame
from exactsmatch.formats.entry import Entry, has_most_of
from exactsmatch.formats.reading import read_graph
from exactsmatch.graph import Graph
from exactsmatch.options import Options, for_scoring
from exactsmatch.parallel.runner import Progress
from exactsmatch.scoring.pairs import load_corpora
from exactsmatch.scoring.resampling import Counts
from exactsmatch.scoring.results import (
    CorpusResult,
    Exact,
    HillClimbing,
    Interval,
    Macro,
    Repair,
    Totals,
    counts_of,
    recalled_in,
)

from ..schema.problems import ServiceError
from ..schema.records import HiddenResult, Rounding
from ..store.submissions import Scored

# The options that a submitter keeps. The others are the organiser's, or else the defaults.
FREE_OPTIONS = "format", "framework", "field", "pair_by", "hill_climbing", "intervals"
STEPS = 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0
PROGRESS_STEPS = 10
# Of a mean over groups, which tells less of gold than the exact sums beside it do.
MEAN_DIGITS = 4


def only_totals() -> ServiceError:
    """The refusal of anything that would tell about single gold graphs."""
    return ServiceError(403, "a hidden reference gives corpus totals and nothing else")


def check_readable(pred: CorpusInput, gold: Corpus, **given: object) -> None:
    """Refuse what is wrong with the predictions whatever gold holds."""
    options = for_scoring(given)
    corpus = _predictions(pred, gold, options)
    with blame("pred"):
        _check_any_graph(corpus, options["repair"])
        _check_enough_to_pair(corpus.entries, len(gold.entries), options["pair_by"])


def _predictions(pred: CorpusInput, gold: Corpus, options: Options) -> Corpus:
    return load_corpora({"pred": pred, "gold": gold}, None, options)[0]


def _check_any_graph(pred: Corpus, repair: bool) -> None:
    first_fault = None
    for entry in pred.entries:
        try:
            read_graph(entry, Graph(pred.framework.name), repair)
            return
        except InputError as fault:
            first_fault = first_fault or fault
    cause = "no graph can be read"
    if not (pred.framework.reports_ill_formed and pred.format.count(pred.sample)):
        cause += f": {looks_like(pred.sample)}"
    raise InputError(f"{cause}. The first fault: {first_fault}" if first_fault else cause)


def _check_enough_to_pair(pred: list[Entry], gold_size: int, pair_by: str) -> None:
    having = {
        "id": sum(bool(entry.id or entry.aliases) for entry in pred),
        "sentence": sum(bool(entry.sentence) for entry in pred),
    }
    ways = {way for way, count in having.items() if 2 * count > gold_size}
    if len(pred) == gold_size:
        ways.add("position")
    if not ways or pair_by not in ("auto", *ways):
        raise InputError(
            f"these {len(pred):,} graphs cannot pair with the {gold_size:,} of this hidden "
            "reference: by position it takes as many, and by id or by sentence more than half"
        )


def score(
    pred: CorpusInput, gold: Corpus, jobs: Executor, progress: Progress | None, **given: object
) -> Scored:
    """Score against a hidden reference, with nothing of gold in any error."""
    options = for_scoring(given)

    def advance(done: int, total: int) -> None:
        # A batch ends where the sizes of its graphs say, so the true count would tell of them.
        if progress:
            progress(done * PROGRESS_STEPS // total * total // PROGRESS_STEPS, total)

    try:
        corpus = _without_guesses(_predictions(pred, gold, options), gold, options["pair_by"])
        options["framework"] = None  # it has chosen the submitter's graphs, and chooses no rules
        whole = exactsmatch.score_corpus(corpus, gold, jobs=jobs, progress=advance, **options)
    except InputError as error:
        raise _without_gold(error) from None
    hint = gold.framework.hint
    if hint and hint.is_unfair and whole.hint == hint.text:
        raise InputError(f"these predictions cannot be ranked beside others. {hint.text}")
    shown = _disclosed(whole)
    if corpus.format.remarks_on_gold or gold.format.remarks_on_gold:
        shown.repairs = list(_own_repairs(corpus, options["repair"]))
    return Scored(shown, whole)


def _own_repairs(pred: Corpus, repair: bool) -> Iterator[Repair]:
    """What reading mends with no gold to look at. "Word 3 differs" would confirm words 1 and 2."""
    for entry in pred.entries:
        with contextlib.suppress(InputError):  # which is listed as invalid
            mends = read_graph(entry, Graph(pred.framework.name), repair).notation.mends
            for line, column, message in mends:
                yield Repair(entry.row or line, column, message, entry.file)


def _without_guesses(pred: Corpus, gold: Corpus, pair_by: str) -> Corpus:
    """The predictions with their ids only if they have most of gold's, and likewise sentences.

    Whoever has those was given the test set. For anyone else, a right guess looks like a wrong one.
    """
    sides = with_best_ids(pred.entries, gold.entries)
    knows_ids = has_most_of(*([entry.id for entry in side] for side in sides))
    knows_sentences = has_most_of(*(list(map(sentence_key, side)) for side in sides))
    both_have_ids = all(any(entry.id for entry in side.entries) for side in (pred, gold))
    can_pair = {
        "id": knows_ids,
        "sentence": knows_sentences,
        "position": True,
        # Ids that are being ignored might speak against the order.
        "auto": knows_ids or knows_sentences or not both_have_ids,
    }
    if not can_pair[pair_by]:
        raise InputError(
            f"the predictions do not have most of the hidden reference's "
            f"{'sentences' if pair_by == 'sentence' else 'ids'}; if the graphs are in its order, "
            "leave those out, or use pair_by=position (--pair-by position)"
        )
    entries = pred.entries
    if not knows_ids:
        entries = [entry._replace(id=None, aliases=()) for entry in entries]
    if not knows_sentences:
        entries = [entry._replace(sentence="") for entry in entries]
    return replace(pred, entries=entries)


def _without_gold(error: InputError) -> InputError:
    """The error with no word of the gold graphs: not an id, a place or a quotation."""
    if error.side == "gold":
        return type(error)("the reference cannot be used with these options")
    told = type(error)(error.cause)
    if error.side == "pred":
        told.side, told.file = error.side, error.file
        told.line, told.column = error.line, error.column
    return told


def _disclosed(whole: CorpusResult) -> HiddenResult:
    totals = whole.totals()
    rounding = {metric: rounding_for(counts_of(score)) for metric, score in whole.scores.items()}
    totals.scores = {
        metric: _rounded(score, rounding[metric]) for metric, score in totals.scores.items()
    }
    means = {metric: round(f1, MEAN_DIGITS) for metric, f1 in means_over_groups(whole).items()}
    return HiddenResult(**vars(totals), rounding=rounding, means=means or None)


def means_over_groups(whole: CorpusResult) -> dict[str, float]:
    """Each metric's mean F1 over groups such as languages, without the groups' names."""
    means = whole.breakdown.means if whole.breakdown else None
    return {metric: mean.f1 for metric, mean in (means or {}).items() if mean}


def rounding_for(counts: Counts) -> Rounding:
    """Steps that are no finer than one pair's weight in a mean, and in a sum of triples."""
    counted = sum(bool(pred_total or gold_total) for _, pred_total, gold_total, *_ in counts)
    sizes = list(zip(*counts, strict=True))[1:3]
    weight = max(max(side) / max(sum(side), 1) for side in sizes)
    return Rounding(means=_step_above(1 / max(counted, 1)), intervals=_step_above(weight))


def _step_above(weight: float) -> float:
    return next(step for step in STEPS if step >= weight)


def _rounded(score: Totals, rounding: Rounding) -> Totals:
    def mean(value: float) -> float:
        return _in_steps(round(value / rounding.means), rounding.means)

    # Graded sums have fractions, whose many digits could hold something of every pair.
    exact, climbing = score.exact, score.hill_climbing
    matched, sizes = round(exact.matched), (round(exact.pred_total), round(exact.gold_total))
    recalled = round(exact.recalled)
    # Where just one pair is not proven, the true bound would be about that pair.
    bound = matched if exact.optimal else max(sizes[1], math.ceil(exact.upper_bound))
    score = replace(score, exact=Exact.of(matched, *sizes, bound, exact.optimal, recalled))
    score.exact_match = mean(score.exact_match)
    if climbing:
        climbed = round(climbing.matched)
        own_pred, own_gold = climbing.totals or (exact.pred_total, exact.gold_total)
        recalled, own = round(recalled_in(climbing, own_gold)), (round(own_pred), round(own_gold))
        score.hill_climbing = HillClimbing.beside(sizes, climbed, own, climbing.complete, recalled)
        score.gap = matched - climbed
    if macro := score.macro:
        climbed_f1 = macro.hill_climbing_f1 and mean(macro.hill_climbing_f1)
        score.macro = Macro(mean(macro.precision), mean(macro.recall), mean(macro.f1), climbed_f1)
    if around := score.intervals:
        score.intervals = replace(
            around,
            precision=widened(around.precision, rounding.intervals),
            recall=widened(around.recall, rounding.intervals),
            f1=widened(around.f1, rounding.intervals),
        )
    return score


def widened(interval: Interval, step: float) -> Interval:
    """Rounded outwards, so that it still holds what it held."""
    low, high = (round(end / step, 9) for end in (interval.low, interval.high))
    return Interval(_in_steps(math.floor(low), step), _in_steps(math.ceil(high), step))


def rounded_up(p_value: float) -> float:
    step = 0.001 if p_value <= 0.001 else 0.01
    return widened(Interval(0, p_value), step).high


def _in_steps(count: int, step: float) -> float:
    return round(count * step, 3)
