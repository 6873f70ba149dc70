"""A client for a scoring server, with the library's arguments, results and errors."""

import contextlib
import time
import uuid
from collections.abc import Callable
from typing import Any, Self, TypeVar, Unpack, cast
from urllib.parse import quote

import httpx2
import pydantic_core

from exactsmatch.corpus.inputs import GraphInput, graph_material, material_of
from exactsmatch.corpus.loading import CorpusInput
from exactsmatch.errors import InputError, LimitError, blame
from exactsmatch.formats.camr import Lengths
from exactsmatch.formats.text import is_text, read_text
from exactsmatch.options import Options, adapter
from exactsmatch.results import PairResult, TotalsResult
from exactsmatch.running import Progress

from .bodies import ReferenceSettings
from .problems import Problem, ServiceError
from .records import Job, Leaderboard, NewToken, Reference, Token

Answer = TypeVar("Answer")
RECONNECT_SECONDS = 120
LONGEST_PAUSE = 0.5


class Client:
    """Bad input raises an `InputError`, and any other refusal a `ServiceError`."""

    def __init__(self, url: str = "http://127.0.0.1:8000", token: str | None = None) -> None:
        headers = {"Content-Type": "application/json"}
        if token:
            headers["Authorization"] = f"Bearer {quote(token.strip())}"
        try:
            address = url if "://" in url else f"http://{url}"
            self._http = httpx2.Client(
                base_url=address, headers=headers, timeout=httpx2.Timeout(None, connect=10)
            )
        except httpx2.InvalidURL as error:
            raise InputError(f"the server's address is not a URL: {error}") from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._http.close()

    def score(
        self,
        pred: GraphInput,
        gold: GraphInput,
        *,
        lengths: Lengths | None = None,
        **options: Unpack[Options],
    ) -> PairResult:
        body = _inputs(lengths, graph_material, pred=pred, gold=gold) | {**options}
        return self._call("POST", "score", PairResult, body)

    def score_corpus(
        self,
        pred: CorpusInput,
        gold: CorpusInput | None = None,
        *,
        reference: str | None = None,
        run: str | None = None,
        lengths: Lengths | None = None,
        progress: Progress | None = None,
        **options: Unpack[Options],
    ) -> TotalsResult:
        """Submit a job and wait. The result is a `CorpusResult` unless the reference is hidden.

        The job is then deleted, unless it is a named `run`. Interrupting this call cancels it.
        """
        job = self.submit(pred, gold, reference=reference, run=run, lengths=lengths, **options)
        try:
            return self.wait(job.id, progress)
        finally:
            with contextlib.suppress(ServiceError):
                (self.cancel if run else self.delete)(job.id)

    def submit(
        self,
        pred: CorpusInput,
        gold: CorpusInput | None = None,
        *,
        reference: str | None = None,
        run: str | None = None,
        lengths: Lengths | None = None,
        idempotency_key: str | None = None,
        **options: Unpack[Options],
    ) -> Job:
        body = _inputs(lengths, material_of, pred=pred, gold=gold) | {
            "reference": reference,
            "run": run,
            **options,
        }
        key = {"Idempotency-Key": idempotency_key or uuid.uuid4().hex}
        return self._call("POST", "jobs", Job, body, headers=key)

    def wait(self, job_id: str, progress: Progress | None = None) -> TotalsResult:
        """The job's result. This outlasts a restart of the server."""
        started = answered = time.monotonic()
        while True:
            try:
                job = self.job(job_id)
            except ServiceError as error:
                if (
                    error.status not in (502, 503)
                    or time.monotonic() - answered > RECONNECT_SECONDS
                ):
                    raise
            else:
                answered = time.monotonic()
                if job.result:
                    return job.result
                if job.status in ("failed", "cancelled"):
                    raise (
                        _error(job.error)
                        if job.error
                        else ServiceError(409, "the job was cancelled")
                    )
                if progress and job.progress.total:
                    progress(job.progress.done, job.progress.total)
            time.sleep(min(LONGEST_PAUSE, 0.005 + (time.monotonic() - started) / 20))

    def job(self, job_id: str) -> Job:
        return self._call("GET", _path("jobs", job_id), Job)

    def jobs(self) -> list[Job]:
        return self._call("GET", "jobs?limit=10000", list[Job])

    def cancel(self, job_id: str) -> None:
        self._send("POST", _path("jobs", job_id, "cancel"))

    def delete(self, job_id: str) -> None:
        self._send("DELETE", _path("jobs", job_id))

    def add_reference(
        self,
        name: str,
        gold: CorpusInput,
        *,
        lengths: Lengths | None = None,
        **settings: Unpack[ReferenceSettings],
    ) -> Reference:
        body = _inputs(lengths, material_of, gold=gold) | {"name": name, **settings}
        return self._call("POST", "references", Reference, body)

    def references(self) -> list[Reference]:
        return self._call("GET", "references", list[Reference])

    def delete_reference(self, name: str) -> None:
        self._send("DELETE", _path("references", name))

    def leaderboard(self, name: str, metric: str | None = None) -> Leaderboard:
        path, query = _path("references", name, "leaderboard"), {"metric": metric} if metric else {}
        return self._call("GET", path, Leaderboard, params=query)

    def create_token(self, person: str, admin: bool = False) -> NewToken:
        return self._call("POST", "tokens", NewToken, {"person": person, "admin": admin})

    def tokens(self) -> list[Token]:
        return self._call("GET", "tokens", list[Token])

    def revoke_token(self, token_id: str) -> None:
        self._send("DELETE", _path("tokens", token_id))

    def _call(
        self, method: str, path: str, returns: type[Answer], body: object = None, **more: Any
    ) -> Answer:
        return cast(Answer, adapter(returns).validate_json(self._send(method, path, body, **more)))

    def _send(self, method: str, path: str, body: object = None, **more: Any) -> bytes:
        # A table's rows may hold values of any type, such as NumPy's integers.
        content = None if body is None else pydantic_core.to_json(body, fallback=str)
        try:
            answer = self._http.request(method, f"v1/{path}", content=content, **more)
        except httpx2.TransportError as error:
            raise ServiceError(503, f"cannot reach {self._http.base_url}: {error}") from None
        if answer.is_success:
            return answer.content
        if answer.headers.get("content-type") != "application/problem+json":
            raise ServiceError(answer.status_code, f"the server answered {answer.status_code}")
        pause = answer.headers.get("retry-after")
        raise _error(adapter(Problem).validate_json(answer.content), int(pause) if pause else None)


def _path(*steps: str) -> str:
    return "/".join(quote(step, safe="") for step in steps)


def _inputs(
    lengths: Lengths | None, read: Callable[[object], object], **corpora: object
) -> dict[str, Any]:
    """The inputs as JSON values: files are read here."""
    with blame("lengths"):
        body: dict[str, Any] = {"lengths": read_text(lengths) if is_text(lengths) else lengths}
    for side, source in corpora.items():
        with blame(side):
            body[side] = None if source is None else read(source)
    return body


def _error(problem: Problem, retry_after: int | None = None) -> Exception:
    if problem.status not in (413, 422):
        return ServiceError(problem.status, problem.detail, retry_after)
    kind = LimitError if problem.status == 413 else InputError
    error = kind(problem.cause, line=problem.line, column=problem.column)
    error.side, error.index, error.id = problem.side, problem.index, problem.id
    error.file = problem.file
    return error
