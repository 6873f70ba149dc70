"""The routes that score while the client waits."""

from concurrent.futures import Executor
from functools import partial

from fastapi import APIRouter, Request, Response

from exactsmatch.results import PairResult
from exactsmatch.running import Runner
from exactsmatch.tables import Output

from .. import tasks
from ..bodies import CorpusBody, PairBody
from ..records import AnyResult
from . import examples
from .context import dispatcher_of, lab_of, person_of
from .reading import documented, is_upload
from .responses import MEDIA_TYPES, TABLES, report_response

QUICK_BYTES = 16_384
router = APIRouter(prefix="/v1", tags=["Scoring"])


@router.post(
    "/score",
    response_model=PairResult,
    responses=TABLES,
    openapi_extra=documented(PairBody, examples.PAIR),
)
async def score(request: Request, output: Output = "json") -> Response:
    """Score one predicted graph against its gold graph."""
    dispatcher, answer = dispatcher_of(request), None
    if 0 < int(request.headers.get("content-length", 0)) <= QUICK_BYTES and not is_upload(request):
        quick = partial(tasks.score_pair_quickly, await request.body(), output)
        answer = await dispatcher.quick(person_of(request).name, quick)
    if answer is None:

        def work(body: PairBody, lane: Executor) -> str:
            vectors = lab_of(request).settings["vectors"]
            return Runner(lane).call(partial(tasks.score_pair, body, output, vectors))

        answer = await dispatcher.run(request, PairBody, work)
    return Response(answer, media_type=MEDIA_TYPES[output])


@router.post(
    "/score/corpus",
    response_model=AnyResult,
    responses=TABLES,
    openapi_extra=documented(CorpusBody, examples.CORPUS),
)
async def score_corpus(request: Request, output: Output = "json") -> Response:
    """Score a corpus, given as JSON or as uploaded files. A hidden reference gives only totals."""

    def work(body: CorpusBody, lane: Executor) -> Response:
        result = lab_of(request).references.submit(body, person_of(request), lane)
        return report_response(result, output)

    return await dispatcher_of(request).run(request, CorpusBody, work)
