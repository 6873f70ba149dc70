"""The routes that look into a finished job's pairs. A hidden reference's job has none."""

import functools
from concurrent.futures import Executor
from typing import Annotated, Any

from fastapi import APIRouter, Path, Query, Request, Response

import exactsmatch
from exactsmatch.analysis.error_analysis import ErrorAnalysis, ErrorOptions
from exactsmatch.formats import source_of
from exactsmatch.options import for_scoring
from exactsmatch.pairs import Pairs, load_pairs
from exactsmatch.tables import Output

from ..lab import Lab
from ..problems import ServiceError
from ..records import Histogram, PairPage, PairSource
from ..store.jobs import PairOrder
from .context import dispatcher_of, lab_of, person_of
from .jobs import Limit, Offset
from .responses import TABLES, json_response, report_response

NOT_FOR_ONE_PAIR = ("vectors", "field", "gold_field")
router = APIRouter(prefix="/v1/jobs/{job_id}", tags=["Jobs"])


@router.get("/pairs", response_model=PairPage)
def get_pairs(
    request: Request,
    job_id: str,
    metric: str | None = None,
    sort: PairOrder = "index",
    offset: Offset = 0,
    limit: Limit = 100,
) -> Response:
    """A page of pairs. `f1` puts the worst first, and `-gap` those that hill-climbing missed.

    The orders by F1 leave out pairs with nothing to count on either side.
    """
    jobs = lab_of(request).jobs
    return json_response(jobs.page(job_id, person_of(request), metric, sort, offset, limit))


@router.get("/pairs/{index}")
def get_pair(request: Request, job_id: str, index: Annotated[int, Path(ge=0)]) -> PairSource:
    """One pair's graphs and options, ready to be scored alone."""
    lab = lab_of(request)
    lab.jobs.with_pairs(job_id, person_of(request), None)
    pairs, options = _split(lab, job_id)
    if index >= len(pairs.items):
        raise ServiceError(404, f"the job has {len(pairs.items)} pairs")
    _, pred, gold, _ = pairs.items[index]
    graphs = {"pred": source_of(pred) if pred else "", "gold": source_of(gold)}
    return PairSource(index, gold.id, options | graphs | {"lengths": gold.length})


@functools.lru_cache(maxsize=2)
def _split(lab: Lab, job_id: str) -> tuple[Pairs, dict[str, Any]]:
    given = _arguments(lab, job_id, None)
    options = for_scoring(given)
    pairs = load_pairs(given["pred"], given["gold"], given["lengths"], options)
    if options["properties"] == "auto":  # the corpus decides that, not the pair
        options["properties"] = "no" if pairs.traits.one_sided_properties else "yes"
    return pairs, {key: value for key, value in options.items() if key not in NOT_FOR_ONE_PAIR}


def _arguments(lab: Lab, job_id: str, lane: Executor | None) -> dict[str, Any]:
    body = lab.jobs.request(job_id)
    reference = lab.references.named_in(body)
    if reference and not lab.jobs.was_scored_against(job_id, reference):
        raise ServiceError(410, "the job's reference was deleted, and its name used again")
    # Version 0.1.0 paired by position in more cases, and these must be the pairs that were scored.
    if lab.jobs.was_paired_by_position(job_id):
        body["pair_by"] = "position"
    return lab.references.resolve(body, lane)


@router.get("/histogram")
def get_histogram(request: Request, job_id: str, metric: str | None = None) -> Histogram:
    return lab_of(request).jobs.histogram(job_id, person_of(request), metric)


@router.get("/errors", response_model=ErrorAnalysis, responses=TABLES)
async def get_errors(
    request: Request,
    job_id: str,
    metric: str | None = None,
    examples: Annotated[int | None, Query(ge=0)] = None,
    output: Output = "json",
) -> Response:
    """What /v1/errors gives for the job's inputs."""

    def work(lane: Executor) -> Response:
        lab = lab_of(request)
        lab.jobs.with_pairs(job_id, person_of(request), metric)
        wanted = {"pred", "gold", "lengths", *ErrorOptions.__annotations__}
        given = {
            key: value for key, value in _arguments(lab, job_id, lane).items() if key in wanted
        }
        given |= {"examples": examples} | ({"metrics": [metric]} if metric else {})
        return report_response(exactsmatch.analyse_errors(**given, jobs=lane), output)

    return await dispatcher_of(request).run_bodiless(request, work)
