"""The routes that score while the client waits."""

from functools import partial

from fastapi import APIRouter, Request, Response

from exactsmatch.diagrams.records import DrawnPair
from exactsmatch.metrics import FILE_OPTIONS
from exactsmatch.scoring.results import PairResult

from ..handlers import quick, scoring
from ..handlers.context import MEDIA_TYPES
from ..handlers.uploads import is_upload
from ..schema.bodies import CorpusBody, PairBody
from ..schema.records import AnyResult
from . import dispatch, examples
from .context import state_of
from .layout import AskedLayout
from .responses import TABLES
from .schemas import documented

router = APIRouter(prefix="/v1", tags=["Scoring"])


@router.post(
    "/score",
    response_model=PairResult,
    responses=TABLES,
    openapi_extra=documented(PairBody, examples.PAIR),
)
async def score(request: Request, layout: AskedLayout) -> Response:
    """Score one predicted graph against its gold graph."""
    is_small = 0 < int(request.headers.get("content-length", 0)) <= quick.QUICK_BYTES
    if is_small and not is_upload(request.headers.get("content-type", "")):
        files = [name for name in FILE_OPTIONS if state_of(request).settings.get(name)]
        work = partial(quick.score_quickly, await request.body(), layout, files)
        if answer := await dispatch.quickly(request, work):
            return Response(answer, media_type=MEDIA_TYPES[layout.output])
    return await dispatch.respond(request, partial(scoring.score_pair, layout=layout), "pair")


@router.post("/draw", response_model=DrawnPair, openapi_extra=documented(PairBody, examples.PAIR))
async def draw(request: Request) -> Response:
    """Score one pair, and give both graphs with what became of each part, as the page draws them.

    A blank prediction scores nothing, as in a corpus.
    """
    return await dispatch.respond(request, scoring.draw_pair, "pair")


@router.post(
    "/score/corpus",
    response_model=AnyResult,
    responses=TABLES,
    openapi_extra=documented(CorpusBody, examples.CORPUS),
)
async def score_corpus(request: Request, layout: AskedLayout) -> Response:
    """Score a corpus, given as JSON or as uploaded files. A hidden reference gives only totals."""
    return await dispatch.respond(request, partial(scoring.score_corpus, layout=layout), "corpus")
