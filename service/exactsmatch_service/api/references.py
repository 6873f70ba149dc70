"""The routes for stored gold corpora and their leaderboards."""

from concurrent.futures import Executor
from functools import partial

from fastapi import APIRouter, Request, Response

from exactsmatch.results import Significance
from exactsmatch.tables import Output

from ..bodies import ReferenceBody
from ..records import Leaderboard, Reference
from ..store import leaderboard
from . import examples
from .context import dispatcher_of, lab_of, person_of
from .reading import documented
from .responses import TABLES, json_response, report_response

router = APIRouter(prefix="/v1/references", tags=["References"])


@router.post(
    "",
    status_code=201,
    response_model=Reference,
    responses={200: {"model": Reference, "description": "The same was stored already."}},
    openapi_extra=documented(ReferenceBody, examples.REFERENCE),
)
async def add_reference(request: Request) -> Response:
    """Store a gold corpus under a name. It never changes afterwards."""

    def work(body: ReferenceBody, lane: Executor) -> Response:
        reference, new = lab_of(request).references.add(body, person_of(request), lane)
        return json_response(reference, 201 if new else 200)

    return await dispatcher_of(request).run(request, ReferenceBody, work)


@router.get("")
def list_references(request: Request) -> list[Reference]:
    return lab_of(request).references.all()


@router.get("/{name}")
def get_reference(request: Request, name: str) -> Reference:
    return lab_of(request).references.get(name)


@router.delete("/{name}", status_code=204)
def delete_reference(request: Request, name: str) -> None:
    """Remove a reference and its leaderboard. For its owner or an admin."""
    lab_of(request).references.delete(name, person_of(request))


@router.get("/{name}/leaderboard", response_model=Leaderboard, responses=TABLES)
def get_leaderboard(
    request: Request, name: str, metric: str | None = None, output: Output = "json"
) -> Response:
    """The named runs against a reference, under one metric or all."""
    lab = lab_of(request)
    return report_response(
        leaderboard.ranked(lab.database, lab.references.get(name).name, metric), output
    )


@router.get("/{name}/significance", response_model=Significance)
async def get_significance(
    request: Request, name: str, baseline: str, system: str, metric: str = "smatch"
) -> Response:
    """Test the difference between two runs of a leaderboard, given their ids."""
    test = partial(
        leaderboard.significance, lab_of(request).database, name, metric, baseline, system
    )
    return json_response(await dispatcher_of(request).run_bodiless(request, test))
