"""The routes that score while the client waits."""

from concurrent.futures import Executor
from functools import partial

from fastapi import APIRouter, Request, Response

import exactsmatch
from exactsmatch.results import CorpusResult, PairResult
from exactsmatch.running import Runner
from exactsmatch.tables import Output

from .. import tasks
from ..bodies import CorpusBody, PairBody, arguments
from . import examples
from .dispatch import Dispatcher
from .reading import documented, is_upload, read_body
from .responses import MEDIA_TYPES, TABLES, report_response

QUICK_BYTES = 16_384
router = APIRouter(tags=["Scoring"])


@router.post(
    "/score",
    response_model=PairResult,
    responses=TABLES,
    openapi_extra=documented(PairBody, examples.PAIR),
)
async def score(request: Request, output: Output = "json") -> Response:
    """Score one predicted graph against its gold graph."""
    dispatcher: Dispatcher = request.app.state.dispatcher
    person = "local"
    answer = None
    if 0 < int(request.headers.get("content-length", 0)) <= QUICK_BYTES and not is_upload(request):
        answer = await dispatcher.quick(
            person, tasks.score_pair_quickly, await request.body(), output
        )
    if answer is None:
        with dispatcher.admission.place(person):
            body = await read_body(request, PairBody)
            work = partial(tasks.score_pair, output=output)
            answer = await dispatcher.run(
                request, person, lambda lane: Runner(lane).map(work, [body], [1])[0]
            )
    return Response(answer, media_type=MEDIA_TYPES[output])


@router.post(
    "/score/corpus",
    response_model=CorpusResult,
    responses=TABLES,
    openapi_extra=documented(CorpusBody, examples.CORPUS),
)
async def score_corpus(request: Request, output: Output = "json") -> Response:
    """Score a corpus, given as JSON or as uploaded files."""
    dispatcher: Dispatcher = request.app.state.dispatcher
    person = "local"
    with dispatcher.admission.place(person):
        body = await read_body(request, CorpusBody)

        def work(lane: Executor) -> Response:
            return report_response(exactsmatch.score_corpus(**arguments(body), jobs=lane), output)

        return await dispatcher.run(request, person, work)
