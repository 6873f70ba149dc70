"""Adding, changing and listing references, and what has been submitted to them."""

from functools import partial
from typing import Any, cast

import exactsmatch
from exactsmatch.corpus.loading import Corpus
from exactsmatch.metrics import FILE_OPTIONS
from exactsmatch.options import GoldFormatOptions, for_scoring
from exactsmatch.parallel.runner import Runner
from exactsmatch.scoring.each_pair import map_pairs
from exactsmatch.scoring.outcomes import score_graphs
from exactsmatch.scoring.pairs import each_graph
from exactsmatch.scoring.plan import make_plan

from ..schema.bodies import ReferenceBody, ReferenceChanges, TaskOptions, arguments, checked
from ..schema.problems import ServiceError
from ..schema.records import Reference
from ..store import leaderboard, submissions
from .context import Answer, Context, Layout, json_answer, page_answer


def add(context: Context) -> Answer:
    """Uploading the same again changes nothing."""
    references, caller = context.store.references, context.caller
    fields = context.fields(ReferenceBody)
    body = cast(dict[str, Any], checked(ReferenceBody, fields))
    content = {key: body[key] for key in ("gold", "lengths", *GoldFormatOptions.__annotations__)}
    corpus = exactsmatch.prepare(**content, jobs=context.workers)
    options = None
    if body["hidden"] or any(fields.get(key) is not None for key in TaskOptions.__annotations__):
        options = {key: body[key] for key in TaskOptions.__annotations__}
        _try_out(context, corpus, options)
    assert corpus.digest
    wanted = Reference(
        name=body["name"],
        person=caller.person.name,
        hidden=body["hidden"],
        daily_limit=body["daily_limit"] if body["hidden"] else None,
        family=corpus.framework.name,
        graphs=len(corpus.entries),
        sha256=corpus.digest,
        created=caller.received,
        options=options,
        deadline=body["deadline"],
        best_only=body["best_only"],
    )
    is_new = references.add(wanted, content)
    stored = references.get(wanted.name, caller)
    if _as_uploaded(stored) != _as_uploaded(wanted):
        raise ServiceError(409, "a reference never changes, and this name is taken")
    context.cached_gold(stored, lambda: corpus)  # so that the first score need not parse it again
    return json_answer(stored, 201 if is_new else 200)


def _as_uploaded(reference: Reference) -> tuple[object, ...]:
    rules = reference.daily_limit, reference.options, reference.deadline, reference.best_only
    return reference.sha256, *rules


def _try_out(context: Context, corpus: Corpus, options: dict[str, object]) -> None:
    """Options that cannot work must fail for the organiser now, and not for the teams later."""
    given = arguments(options | dict.fromkeys(FILE_OPTIONS), context.settings)
    graphs = each_graph(corpus, skip_invalid=corpus.skips_invalid)
    plan = make_plan(for_scoring(given), graphs.kind)
    map_pairs(partial(score_graphs, plan), graphs, Runner(context.workers))


def change(context: Context, name: str) -> Answer:
    """Change the rules that the request names."""
    references, caller = context.store.references, context.caller
    fields = context.fields(ReferenceChanges)
    body = checked(ReferenceChanges, fields)
    changes = cast(ReferenceChanges, {key: value for key, value in body.items() if key in fields})
    references.change(references.get(name, caller), changes, caller.person)
    return json_answer(references.get(name, caller))


def delete(context: Context, name: str) -> None:
    """Remove a reference and its leaderboard."""
    references = context.store.references
    references.delete(references.get(name, context.caller), context.caller.person)


def listed(context: Context) -> Answer:
    """All references."""
    return json_answer(context.store.references.all(context.caller))


def ranked(
    context: Context, name: str, metric: str | None, best_only: bool | None, layout: Layout
) -> Answer:
    """A reference's leaderboard."""
    reference = context.store.references.get(name, context.caller)
    if best_only is None:
        best_only = reference.best_only
    boards = leaderboard.ranked(context.store.database, reference, metric, best_only)
    return context.report_answer(boards, layout)


def submitted(context: Context, name: str, offset: int, limit: int) -> Answer:
    """A page of a reference's submissions: all for its organiser, and else the caller's."""
    person = context.caller.person
    is_organiser = context.store.references.get(name, context.caller).is_run_by(person)
    whose = None if is_organiser else person.name
    database = context.store.database
    page = submissions.listed(database, name, whose, offset, limit)
    return page_answer(page, submissions.count(database, name, whose))
