"""Accepting a job, running it, and giving out its result."""

import sqlite3
import time
from collections.abc import Mapping
from itertools import chain

from exactsmatch.errors import InputError
from exactsmatch.frameworks import FRAMEWORKS
from exactsmatch.report.rendering import render, to_json
from exactsmatch.scoring.results import CorpusResult
from exactsmatch.validation import adapter

from ..schema.bodies import JobBody, check_visible
from ..schema.problems import can_be_waited_out, problem_of
from ..schema.records import AnyResult, Job, JobProgress, Person
from ..store.documents import Document
from ..store.results import WITH_PAIRS, WITHOUT_PAIRS
from . import leaderboard, scoring
from .context import Answer, Context, JobState, Layout, page_answer

RETRY_SECONDS = 2


def submit(context: Context, idempotency_key: str | None) -> str:
    """Check a request and store it as a job. Returns its id."""
    jobs = context.store.jobs
    body, reference = scoring.read_submission(context, JobBody)
    check_visible("run", body["run"])
    if body["run"] and not reference:
        raise InputError("run: a named run goes on a leaderboard, so it needs a reference")
    over = FRAMEWORKS[reference.family].averaged_over if reference else None
    if over and body["run"] and body["breakdown"] not in (None, "", over, f"::{over}"):
        raise InputError(
            f"breakdown: a named run is ranked by its mean over {over}, so it takes no other"
        )
    if earlier := jobs.earlier(body, context.caller, idempotency_key):
        return earlier
    if reference:
        scoring.admit(context, body, reference, body["run"])
    return jobs.add(body, context.files, reference, context.caller, idempotency_key)


def run(context: Context, job_id: str) -> None:
    """Score a stored job, and store its result."""
    jobs = context.store.jobs
    jobs.begin(job_id)
    progress = JobProgress(0, None)
    context.report(JobState(progress))

    def advance(done: int, total: int) -> None:
        nonlocal progress
        progress = JobProgress(done, total)
        context.report(JobState(progress))

    body = jobs.request(job_id)
    reference = context.store.references.named_in(body, context.caller)
    scored = scoring.score(context, body, reference, advance)
    entries = leaderboard.entries_of(scored, reference) if reference and body["run"] else []
    while True:
        try:
            return jobs.finish(job_id, scored, entries)
        except sqlite3.OperationalError as error:
            if not can_be_waited_out(error):
                raise
            # The result waits here, so that the work need not be done again.
            context.report(JobState(progress, problem_of(error)))
            time.sleep(RETRY_SECONDS)


def with_state(job: Job, states: Mapping[str, JobState]) -> Job:
    """The stored job, with what is known of it while it runs."""
    if job.status == "queued" and (state := states.get(job.id)):
        job.status, job.progress, job.error = "running", state.progress, state.trouble
    return job


def listed(
    context: Context, whose: Person | None, offset: int, limit: int, states: Mapping[str, JobState]
) -> Answer:
    """A page of one person's jobs, or of everyone's."""
    jobs = context.store.jobs.listed(whose, offset, limit)
    return page_answer([with_state(job, states) for job in jobs], context.store.jobs.count(whose))


def job_with_result(context: Context, job: Job, with_pairs: bool) -> Answer:
    """A finished job, with its result passed on from the store unparsed."""
    head = to_json({key: value for key, value in vars(job).items() if key != "result"})
    result = _result(context, job.id, with_pairs)
    return Answer(chain([head[:-1], b',"result":'], result.chunks(), [b"}"]))


def result(context: Context, job_id: str, with_pairs: bool, layout: Layout) -> Answer:
    """A finished job's result, in any form."""
    document = _result(context, job_id, with_pairs)
    if layout.output == "json":
        return Answer(document.chunks())
    stored = adapter(AnyResult).validate_json(document.read())
    table = layout.table or ("pairs" if isinstance(stored, CorpusResult) else None)
    return context.text_answer(render(stored, layout.output, table), layout.output)


def _result(context: Context, job_id: str, with_pairs: bool) -> Document:
    job = context.store.jobs.finished(job_id, context.caller.person)
    name = WITH_PAIRS if with_pairs and not job.hidden else WITHOUT_PAIRS
    return context.store.jobs.document(job_id, name)


def tidy(context: Context) -> None:
    """Delete what has expired."""
    context.store.tidy()
