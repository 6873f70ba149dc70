"""A route for each of the library's analyses, with the same name, arguments and result."""

from collections.abc import Callable
from functools import partial
from typing import get_type_hints

from fastapi import APIRouter, Request, Response

import exactsmatch
from exactsmatch.report.rendering import Report
from exactsmatch.scoring.rewards import rewards_in_full

from ..handlers import analysis
from . import dispatch, examples
from .layout import AskedLayout
from .responses import TABLES
from .schemas import documented

router = APIRouter(prefix="/v1", tags=["Analysis"])


def _add(
    path: str,
    function: Callable[..., Report | str],
    declared: type,
    shown: examples.Examples,
    stored: str = "gold",
) -> None:
    returns = get_type_hints(function)["return"]

    async def route(request: Request, layout: AskedLayout) -> Response:
        handler = partial(
            analysis.analyse, function=function, declared=declared, layout=layout, stored=stored
        )
        return await dispatch.respond(request, handler, "corpus")

    router.post(
        path,
        name=function.__name__,
        description=function.__doc__,
        response_model=None if returns is str else returns,
        responses=TABLES,
        openapi_extra=documented(declared, shown),
    )(route)


_add("/errors", exactsmatch.analyse_errors, analysis.ErrorsBody, examples.FILES)
_add("/compare", exactsmatch.compare, analysis.CompareBody, examples.COMPARE)
_add("/agreement", exactsmatch.agreement, analysis.AgreementBody, examples.AGREEMENT)
_add("/correlate", exactsmatch.correlate, analysis.CorrelateBody, examples.CORRELATE)
_add("/rerank", exactsmatch.rerank, analysis.RerankBody, examples.RERANK)
_add("/matrix", exactsmatch.matrix, analysis.MatrixBody, examples.MATRIX, stored="others")
_add("/nearest", exactsmatch.nearest, analysis.NearestBody, examples.NEAREST, stored="bank")
_add("/rewards", rewards_in_full, analysis.RewardsBody, examples.REWARDS)
_add("/stats", exactsmatch.stats, analysis.StatsBody, examples.STATS)
_add("/validate", exactsmatch.validate, analysis.ValidateBody, examples.STATS)
_add("/audit", exactsmatch.audit, analysis.AuditBody, examples.AUDIT)
_add("/check", exactsmatch.check, analysis.CheckBody, examples.CHECK)
_add("/export", exactsmatch.export, analysis.ExportBody, examples.FILES)
