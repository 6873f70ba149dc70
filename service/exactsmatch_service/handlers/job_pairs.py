"""Looks into a finished job's pairs. A hidden reference's job has none."""

from functools import partial
from typing import Any

import numpy as np

import exactsmatch
from exactsmatch.analysis.error_analysis import ErrorAnalysis, ErrorOptions
from exactsmatch.formats.reading import source_of
from exactsmatch.frameworks import grammar_version
from exactsmatch.metrics import FILE_OPTIONS
from exactsmatch.options import for_scoring
from exactsmatch.report.rendering import to_json
from exactsmatch.scoring.pairs import Pairs, load_pairs
from exactsmatch.validation import adapter
from exactsmatch.version import __version__

from ..schema.problems import ServiceError
from ..schema.records import Histogram, JobProgress, PairOrder, PairSource, Reference
from ..store.jobs import FinishedJob
from ..store.results import WITH_PAIRS
from . import hidden, scoring
from .cache import size_of
from .context import Answer, Context, JobState, Layout, json_answer
from .pair_index import PairIndex

HISTOGRAM_STEPS = 20
NOT_FOR_ONE_PAIR = (*FILE_OPTIONS, "field", "gold_field")


def _job(context: Context, job_id: str, metric: str | None = None) -> FinishedJob:
    job = context.store.jobs.finished(job_id, context.caller.person)
    if job.hidden:
        raise hidden.only_totals()
    if metric not in (None, *job.metrics):
        raise ServiceError(404, f"the job's metrics are {', '.join(job.metrics)}")
    return job


def _index(context: Context, job_id: str, metric: str | None) -> PairIndex:
    job = _job(context, job_id, metric)
    return PairIndex(context.store.jobs, job_id, metric or job.metrics[0])


def page(
    context: Context, job_id: str, metric: str | None, order: PairOrder, offset: int, limit: int
) -> Answer:
    """Some of a job's pairs, in the order that is asked for."""
    index = _index(context, job_id, metric)
    column = order.removeprefix("-")
    keys = {"index": np.arange(len(index.f1)), "f1": index.f1, "gap": index.gap}[column]
    places = np.argsort(keys if column == order else -keys, kind="stable")
    if column == "f1":
        places = places[index.has_f1[places]]
    spans = index.spans(places[offset : offset + limit])
    pairs = context.store.jobs.document(job_id, WITH_PAIRS).read_spans(spans)
    head = b'{"total":%d,"offset":%d,"pairs":[' % (len(places), offset)
    return Answer([head, b",".join(pairs), b"]}"])


def histogram(context: Context, job_id: str, metric: str | None) -> Answer:
    """How a job's pairs spread over F1."""
    index = _index(context, job_id, metric)
    steps = (index.f1[index.has_f1] * HISTOGRAM_STEPS + 1e-9).astype(int)
    counts = np.bincount(np.minimum(steps, HISTOGRAM_STEPS - 1), minlength=HISTOGRAM_STEPS)
    return json_answer(Histogram(counts.tolist(), int((index.gap > 0).sum())))


def source(context: Context, job_id: str, index: int) -> Answer:
    """One pair's graphs and options, as a request that scores it again."""
    job = _job(context, job_id)
    # People open one pair after another.
    split = partial(_split, context, job, _reference_of(context, job))
    pairs, options = context.cache.get(job_id, split, _size_of_split)
    if index >= len(pairs.items):
        raise ServiceError(404, f"the job has {len(pairs.items)} pairs")
    _, pred, gold, _ = pairs.items[index]
    graphs = {"pred": source_of(pred) if pred else "", "gold": source_of(gold)}
    return json_answer(PairSource(index, gold.id, options | graphs | {"lengths": gold.length}))


def _split(
    context: Context, job: FinishedJob, reference: Reference | None
) -> tuple[Pairs, dict[str, object]]:
    given = _arguments(context, job, reference)
    options = for_scoring(given)
    pairs = load_pairs(given["pred"], given["gold"], given["lengths"], options)
    options["pair_by"] = "auto"  # there is nothing left to pair
    if options["properties"] == "auto":  # the corpus decides that, not the pair
        options["properties"] = pairs.kind.automatic_properties
    if pairs.kind.format.framework:  # its graphs name no variant, but their reference may
        options["framework"] = options["framework"] or pairs.kind.variant
    return pairs, {key: value for key, value in options.items() if key not in NOT_FOR_ONE_PAIR}


def _size_of_split(split: tuple[Pairs, object]) -> int:
    return size_of(entry for pair in split[0].items for entry in (pair.pred, pair.gold) if entry)


def _reference_of(context: Context, job: FinishedJob) -> Reference | None:
    """Ask this before showing anything of gold, also from a cache: it may be hidden by now."""
    if job.reference is None:
        return None
    reference = context.store.references.get(job.reference, context.caller)
    if reference.sha256 != job.reference_sha256:
        raise ServiceError(410, "the job's reference was deleted, and its name used again")
    if reference.hidden:
        raise hidden.only_totals()
    return reference


def _arguments(context: Context, job: FinishedJob, reference: Reference | None) -> dict[str, Any]:
    body = context.store.jobs.request(job.id)
    # Version 0.1.0 paired by position in more cases, and these must be the pairs that were scored.
    if job.paired_by == "position":
        body["pair_by"] = "position"
    return scoring.arguments_of(context, body, reference, context.workers)


def errors(
    context: Context, job_id: str, metric: str | None, examples: int | None, layout: Layout
) -> Answer:
    """The tables take as long to make as the score did, so they are kept with the job."""
    job = _job(context, job_id, metric)
    reference = _reference_of(context, job)
    name = f"errors {__version__} {metric} {examples} {grammar_version(context.settings)}"
    if saved := context.store.jobs.saved(job_id, name):
        return context.report_answer(adapter(ErrorAnalysis).validate_json(saved), layout)
    wanted = {"pred", "gold", "lengths", *ErrorOptions.__annotations__}
    everything = _arguments(context, job, reference)
    everything["semi"] = context.settings.get("semi")
    given = {key: value for key, value in everything.items() if key in wanted}
    given |= {"examples": examples} | ({"metrics": [metric]} if metric else {})
    analysis = exactsmatch.analyse_errors(
        **given,
        jobs=context.workers,
        progress=lambda done, total: context.report(JobState(JobProgress(done, total))),
    )
    context.store.jobs.save(job_id, name, to_json(analysis))
    return context.report_answer(analysis, layout)
