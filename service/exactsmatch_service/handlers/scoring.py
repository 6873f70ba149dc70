"""Scoring a pair or a corpus, against given graphs or a reference and under its rules."""

from concurrent.futures import Executor
from typing import Any

import exactsmatch
from exactsmatch.diagrams.drawing import draw
from exactsmatch.errors import InputError
from exactsmatch.frameworks import FRAMEWORKS
from exactsmatch.options import CorpusOptions
from exactsmatch.parallel.runner import Progress
from exactsmatch.report.rendering import to_json
from exactsmatch.report.score_tables import TOTALS_TABLES
from exactsmatch.report.tables import check_table_name
from exactsmatch.validation import complete

from ..schema.bodies import CorpusBody, PairBody, arguments, checked
from ..schema.records import Reference
from ..store import submissions
from ..store.submissions import Scored
from . import hidden
from .context import Answer, Context, Layout


def score_pair(context: Context, layout: Layout) -> Answer:
    """Score the pair in the body."""
    result = exactsmatch.score(**arguments(context.body(PairBody), context.settings))
    return context.report_answer(result, layout)


def draw_pair(context: Context) -> Answer:
    """Score the pair in the body, and add its diagrams."""
    drawn = draw(**arguments(context.body(PairBody), context.settings))
    return context.report_answer(drawn, Layout())


def score_corpus(context: Context, layout: Layout) -> Answer:
    """Score the corpus in the body. Against a hidden reference that counts as a submission."""
    body, reference = read_submission(context, CorpusBody)
    if not (reference and reference.hidden):
        return context.report_answer(score(context, body, reference).shown, layout)
    check_table_name(layout.table, TOTALS_TABLES)
    admit(context, body, reference, run=None)
    with context.store.database.transaction(writing=True) as connection:
        submissions.record(connection, reference, context.caller, run=None)
        context.store.documents.check_share(connection, context.caller.person.name)
    shown = score(context, body, reference).shown
    with context.store.database.transaction(writing=True) as connection:
        submissions.add_scores(connection, context.caller.id, shown)
    return context.report_answer(shown, layout)


def read_submission[Submitted: CorpusBody](
    context: Context, declared: type[Submitted]
) -> tuple[Submitted, Reference | None]:
    """The checked body, and the reference that it names. It must agree with what that has fixed."""
    fields = context.fields(declared)
    body = checked(declared, fields)
    reference = context.store.references.named_in(body, context.caller)
    if reference and reference.hidden and (body["breakdown"] or body["bins"] or body["metadata"]):
        raise hidden.only_totals()
    if reference and reference.options:
        # Fewer metrics than the task's may be asked for, and get them all.
        metrics = reference.options["metrics"] or FRAMEWORKS[reference.family].default_metrics
        for key, fixed in (reference.options | {"metrics": metrics}).items():
            asked: Any = body.get(key)
            agrees = set(asked or ()) <= set(fixed) if key == "metrics" else asked == fixed
            if fields.get(key) is not None and not agrees:
                cause = f"the reference has fixed this as {to_json(fixed).decode()}"
                raise InputError(f"{key}: {cause}; ask for that, or leave it out")
    return body, reference


def admit(context: Context, body: CorpusBody, reference: Reference, run: str | None) -> None:
    """Refuse, at no cost to the submitter, all that can be refused without a look at gold."""
    submissions.check_open(reference, context.caller, run)
    if reference.hidden:
        # Not on the workers: a job must be accepted even while they are away.
        hidden.check_readable(**arguments_of(context, body, reference, workers=1))


def score(
    context: Context,
    body: CorpusBody,
    reference: Reference | None,
    progress: Progress | None = None,
) -> Scored:
    """Score a corpus, and say what its submitter may see of the result."""
    given = arguments_of(context, body, reference, context.workers)
    if reference and reference.hidden:
        return hidden.score(**given, jobs=context.workers, progress=progress)
    result = exactsmatch.score_corpus(**given, jobs=context.workers, progress=progress)
    return Scored(result, result)


def arguments_of(
    context: Context, body: CorpusBody, reference: Reference | None, workers: Executor | int
) -> dict[str, Any]:
    """The arguments of `exactsmatch.score_corpus`, with a reference's graphs and options."""
    if reference is None:
        return arguments(body, context.settings)
    gold = context.gold_of(reference, workers)
    given: dict[str, Any] = {**body, "gold": gold}
    if reference.hidden:
        defaults = complete(CorpusOptions, {})
        given |= {key: value for key, value in defaults.items() if key not in hidden.FREE_OPTIONS}
    if reference.options:
        given |= reference.options
        # Left to each submission, this would split the task's leaderboard.
        if given["properties"] == "auto":
            given["properties"] = gold.framework.automatic_properties(
                in_pred=True, in_gold=gold.has_properties
            )
    return arguments(given, context.settings)
