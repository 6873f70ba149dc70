"""The routes for scoring in the background."""

from concurrent.futures import Executor
from typing import Annotated

from fastapi import APIRouter, Header, Query, Request, Response

from exactsmatch.options import adapter
from exactsmatch.results import CorpusResult
from exactsmatch.score_tables import pair_table
from exactsmatch.tables import Output, render, render_tables, to_json

from ..bodies import JobBody
from ..records import AnyResult, Job
from ..store.jobs import extended
from . import examples
from .context import dispatcher_of, lab_of, person_of
from .reading import documented
from .responses import MEDIA_TYPES, TABLES, json_response

Offset = Annotated[int, Query(ge=0, le=10**9)]
Limit = Annotated[int, Query(ge=1, le=10_000)]
WithPairs = Annotated[bool, Query(description="Whether the result has each pair's scores.")]
router = APIRouter(prefix="/v1/jobs", tags=["Jobs"])


def _job(request: Request, job_id: str) -> Job:
    lab = lab_of(request)
    return lab.runner.live(lab.jobs.get(job_id, person_of(request)))


@router.post(
    "", status_code=202, response_model=Job, openapi_extra=documented(JobBody, examples.CORPUS)
)
async def submit_job(
    request: Request, idempotency_key: Annotated[str | None, Header(max_length=255)] = None
) -> Response:
    """Store a corpus to be scored. The same `Idempotency-Key` again gives the same job."""
    lab, person = lab_of(request), person_of(request)

    def work(body: JobBody, _lane: Executor) -> Response:
        job_id, new = lab.jobs.add(body, person, idempotency_key or None)
        if new:
            lab.runner.add(job_id, person.name)
        response = json_response(_job(request, job_id), 202)
        response.headers["Location"] = f"{router.prefix}/{job_id}"
        return response

    return await dispatcher_of(request).run(request, JobBody, work)


@router.get("", response_model=list[Job])
def list_jobs(request: Request, offset: Offset = 0, limit: Limit = 100) -> Response:
    """Your jobs, newest first, without their results."""
    lab = lab_of(request)
    return json_response([*map(lab.runner.live, lab.jobs.of(person_of(request), offset, limit))])


@router.get("/{job_id}", response_model=Job)
def get_job(request: Request, job_id: str, pairs: WithPairs = True) -> Response:
    """A job's status and progress, and its result when it is done."""
    job = _job(request, job_id)
    if job.status != "done":
        return json_response(job)
    head = to_json({key: value for key, value in vars(job).items() if key != "result"})
    result = lab_of(request).jobs.result(job_id, person_of(request), pairs)
    return json_response(extended(head, "result", result))


@router.get("/{job_id}/result", response_model=AnyResult, responses=TABLES)
def get_result(
    request: Request, job_id: str, output: Output = "json", pairs: WithPairs = True
) -> Response:
    """A job's result. As a table it has a row for each pair, or else the totals."""
    content = lab_of(request).jobs.result(job_id, person_of(request), pairs)
    if output == "json":
        return json_response(content)
    result = adapter(AnyResult).validate_json(content)
    if isinstance(result, CorpusResult):
        return Response(render_tables([pair_table(result)], output), media_type=MEDIA_TYPES[output])
    return Response(render(result, output), media_type=MEDIA_TYPES[output])


@router.post("/{job_id}/cancel", response_model=Job)
def cancel_job(request: Request, job_id: str) -> Response:
    """Stop a job that has not ended."""
    lab = lab_of(request)
    lab.jobs.end(_job(request, job_id).id, None)
    lab.runner.stop(job_id)
    return json_response(_job(request, job_id))


@router.delete("/{job_id}", status_code=204)
def delete_job(request: Request, job_id: str) -> None:
    """Stop a job and remove it, with its result and its place on a leaderboard."""
    lab = lab_of(request)
    lab.jobs.delete(_job(request, job_id).id)
    lab.runner.stop(job_id)
