"""A route for each of the library's analyses, with the same name, arguments and result."""

from collections.abc import Callable
from concurrent.futures import Executor
from typing import Annotated, Any, Required, get_type_hints

from fastapi import APIRouter, Request, Response

import exactsmatch
from exactsmatch.analysis.audit import AuditOptions
from exactsmatch.analysis.check import CheckOptions
from exactsmatch.analysis.export import ExportOptions
from exactsmatch.options import option
from exactsmatch.tables import Output

from ..bodies import Paired
from . import examples
from .context import dispatcher_of, lab_of
from .reading import documented
from .responses import TABLES, report_response

router = APIRouter(prefix="/v1", tags=["Analysis"])


class AuditBody(AuditOptions, Paired, total=False):
    pair_scores: Annotated[
        str | list[str | float] | None, option(None, "What the script printed for each pair.")
    ]
    alignments: Annotated[
        str | list[dict[str, str]] | None,
        option(None, "For each pair, predicted to gold variables."),
    ]


class CheckBody(CheckOptions, Paired, total=False):
    result: Required[str | dict[str, Any]]


class ExportBody(ExportOptions, Paired):
    pass


def _add(function: Callable[..., Any], declared: type[Any], shown: examples.Examples) -> None:
    returns = get_type_hints(function)["return"]

    async def route(request: Request, output: Output = "json") -> Response:
        def work(body: Any, lane: Executor) -> Response:
            result = function(**lab_of(request).references.resolve(body, lane), jobs=lane)
            if returns is str:
                return Response(result, media_type="text/plain")
            return report_response(result, output)

        return await dispatcher_of(request).run(request, declared, work)

    router.post(
        f"/{function.__name__}",
        name=function.__name__,
        description=function.__doc__,
        response_model=None if returns is str else returns,
        responses=TABLES,
        openapi_extra=documented(declared, shown),
    )(route)


_add(exactsmatch.audit, AuditBody, examples.AUDIT)
_add(exactsmatch.check, CheckBody, {})
_add(exactsmatch.export, ExportBody, examples.FILES)
