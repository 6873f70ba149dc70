"""The statistics of a leaderboard: each run's interval, and a test between two runs."""

from exactsmatch.errors import InputError
from exactsmatch.frameworks import FRAMEWORKS
from exactsmatch.options import RESAMPLES, SEED
from exactsmatch.report.rendering import to_json
from exactsmatch.scoring import resampling
from exactsmatch.scoring.results import Significance, counts_of
from exactsmatch.scoring.signatures import Signature

from ..schema.records import HiddenResult, Reference, RunComparison
from ..store import leaderboard
from ..store.leaderboard import BoardEntry
from ..store.submissions import Scored
from . import hidden
from .context import Answer, Context, json_answer
from .pair_index import PairIndex


def entries_of(scored: Scored, reference: Reference) -> list[BoardEntry]:
    """A run's entry on each metric's board, with its interval."""
    by_metric = list(map(counts_of, scored.whole.scores.values()))
    drawn = resampling.intervals(by_metric, RESAMPLES, SEED)
    means, entries = _ranking_means(scored, reference), []
    for (metric, score), counts, around in zip(
        scored.shown.scores.items(), by_metric, drawn, strict=True
    ):
        interval = around.f1
        if reference.hidden:
            interval = hidden.widened(interval, hidden.rounding_for(counts).intervals)
        signature = str(Signature.parse(score.signature).for_ranking())
        entries.append(
            BoardEntry(
                metric=metric,
                signature=signature,
                exact=to_json(score.exact),
                interval=to_json(interval),
                mean=means.get(metric),
            )
        )
    return entries


def _ranking_means(scored: Scored, reference: Reference) -> dict[str, float]:
    """By metric, where the published figure is a mean. It is as rounded as the submitter's."""
    if FRAMEWORKS[reference.family].is_averaged_over_pairs:
        return {name: one.macro.f1 for name, one in scored.shown.scores.items() if one.macro}
    if isinstance(scored.shown, HiddenResult):
        return scored.shown.means or {}
    return hidden.means_over_groups(scored.whole)


def significance(
    context: Context, name: str, metric: str, baseline: str, system: str, resamples: int
) -> Answer:
    """Test the difference between two runs, from their stored counts."""
    store = context.store
    reference = store.references.get(name, context.caller)
    if reference.hidden and resamples != RESAMPLES:
        # Fixed, like the seed, so that asking again tells nothing new.
        raise InputError(f"resamples: a hidden reference has fixed this as {RESAMPLES}")
    (signature, first), (other_signature, second) = (
        leaderboard.find(store.database, name, metric, run_id) for run_id in (baseline, system)
    )
    if signature != other_signature:
        raise InputError("the runs have different signatures, so their scores cannot be compared")
    counts = [PairIndex(store.jobs, run.id, metric).counts.tolist() for run in (first, second)]
    if len(counts[0]) != len(counts[1]):
        raise InputError("the runs left out different pairs, so they cannot be compared")
    found = resampling.paired_tests(counts[0], counts[1], resamples, SEED)
    if reference.hidden:
        step = max(hidden.rounding_for(one).intervals for one in counts)
        found = Significance(
            difference=second.exact.f1 - first.exact.f1,
            interval=hidden.widened(found.interval, step),
            p_bootstrap=hidden.rounded_up(found.p_bootstrap),
            p_randomisation=hidden.rounded_up(found.p_randomisation),
        )
    return json_answer(
        RunComparison(
            found.difference,
            found.interval,
            found.p_bootstrap,
            found.p_randomisation,
            resamples=resamples,
            seed=SEED,
            rounded=reference.hidden,
        )
    )
