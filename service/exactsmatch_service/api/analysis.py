"""A route for each of the library's analyses, with the same name, arguments and result."""

from collections.abc import Callable
from concurrent.futures import Executor
from typing import Annotated, Any, Required, get_type_hints

from fastapi import APIRouter, Request, Response
from pydantic import Field

import exactsmatch
from exactsmatch.analysis.agreement import AgreementOptions
from exactsmatch.analysis.audit import AuditOptions
from exactsmatch.analysis.compare import CompareOptions
from exactsmatch.analysis.correlate import CorrelateOptions
from exactsmatch.analysis.error_analysis import ErrorOptions
from exactsmatch.analysis.export import ExportOptions
from exactsmatch.analysis.rerank import RerankOptions
from exactsmatch.options import BothFormats, Format, option
from exactsmatch.tables import Output

from ..bodies import GoldFields, Graphs, Lengths, Paired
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


class CheckBody(BothFormats, Paired, total=False):
    result: Required[str | dict[str, Any]]


class ExportBody(ExportOptions, Paired):
    pass


Corpora = Annotated[
    dict[str, Graphs], Field(description="Corpora by name. In an upload, repeat the field.")
]


class CompareBody(CompareOptions, GoldFields, total=False):
    systems: Required[Corpora]


class AgreementBody(AgreementOptions, total=False):
    annotators: Required[Corpora]
    lengths: Lengths


class CorrelateBody(CorrelateOptions, Paired, total=False):
    ratings: Required[str | list[float] | dict[str, float]]


class RerankBody(RerankOptions, GoldFields, total=False):
    candidates: Required[Corpora]
    bank: Annotated[Graphs | None, option(None, "The graphs that weights are learned from.")]


class StatsBody(Format, total=False):
    corpus: Required[Graphs]


class ErrorsBody(ErrorOptions, Paired):
    pass


def _add(
    path: str, function: Callable[..., Any], declared: type[Any], shown: examples.Examples
) -> None:
    returns = get_type_hints(function)["return"]

    async def route(request: Request, output: Output = "json") -> Response:
        def work(body: Any, lane: Executor) -> Response:
            result = function(**lab_of(request).references.resolve(body, lane), jobs=lane)
            if returns is str:
                return Response(result, media_type="text/plain")
            return report_response(result, output)

        return await dispatcher_of(request).run(request, declared, work)

    router.post(
        path,
        name=function.__name__,
        description=function.__doc__,
        response_model=None if returns is str else returns,
        responses=TABLES,
        openapi_extra=documented(declared, shown),
    )(route)


_add("/errors", exactsmatch.analyse_errors, ErrorsBody, examples.FILES)
_add("/compare", exactsmatch.compare, CompareBody, examples.COMPARE)
_add("/agreement", exactsmatch.agreement, AgreementBody, examples.AGREEMENT)
_add("/correlate", exactsmatch.correlate, CorrelateBody, examples.CORRELATE)
_add("/rerank", exactsmatch.rerank, RerankBody, examples.RERANK)
_add("/stats", exactsmatch.stats, StatsBody, examples.STATS)
_add("/validate", exactsmatch.validate, StatsBody, examples.STATS)
_add("/audit", exactsmatch.audit, AuditBody, examples.AUDIT)
_add("/check", exactsmatch.check, CheckBody, examples.CHECK)
_add("/export", exactsmatch.export, ExportBody, examples.FILES)
