"""A client for a scoring server, with the library's arguments, results and errors."""

import contextlib
import time
import uuid
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, Self, Unpack
from urllib.parse import quote

import httpx2
import pydantic_core

from exactsmatch.corpus.inputs import GraphInput, graph_material, material_of
from exactsmatch.corpus.loading import CorpusInput
from exactsmatch.errors import InputError, LimitError, blame
from exactsmatch.formats import FORMATS
from exactsmatch.formats.lengths import Lengths
from exactsmatch.formats.text import is_text, read_text
from exactsmatch.options import CorpusOptions, Options, UnpairedOptions
from exactsmatch.parallel.runner import Progress
from exactsmatch.scoring.results import PairResult, TotalsResult
from exactsmatch.validation import adapter

from . import owner
from .schema.bodies import ReferenceChanges, ReferenceSettings
from .schema.problems import Problem, ServiceError
from .schema.records import Account, Job, Leaderboard, NewToken, Reference, Submission, Token

if TYPE_CHECKING:
    from exactsmatch.analysis.many_results import Nearest

RECONNECT_SECONDS = 120
LONGEST_PAUSE = 0.5
PAGE_SIZE = 10_000


class Client:
    """Bad input raises an `InputError`, and any other refusal a `ServiceError`.

    Without a `token`, it uses the owner's if this account started the server.
    """

    def __init__(self, url: str = "http://127.0.0.1:8000", token: str | None = None) -> None:
        self._token = quote(token.strip()) if token else None
        try:
            address = httpx2.URL(url if "://" in url else f"http://{url}")
        except httpx2.InvalidURL as error:
            raise InputError(f"the server's address is not a URL: {error}") from None
        if address.host == "localhost":
            # The name stands for two addresses, and another account could be listening on one.
            ours = (
                one for one in ("127.0.0.1", "::1") if _owners_token(address.copy_with(host=one))
            )
            address = address.copy_with(host=next(ours, address.host))
        self._http = httpx2.Client(
            base_url=address,
            headers={"Content-Type": "application/json"},
            timeout=httpx2.Timeout(None, connect=10),
            # A proxy would get the token, and could not reach this machine's loopback anyway.
            transport=httpx2.HTTPTransport() if owner.is_loopback(address.host) else None,
        )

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
        """Score one pair, as `exactsmatch.score` does."""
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
        **options: Unpack[CorpusOptions],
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

    def nearest(
        self,
        queries: CorpusInput,
        bank: CorpusInput | None = None,
        k: int | None = None,
        *,
        reference: str | None = None,
        lengths: Lengths | None = None,
        **options: Unpack[UnpairedOptions],
    ) -> Nearest:
        """Search a bank, or an open reference, as `exactsmatch.nearest` does."""
        from exactsmatch.analysis.many_results import Nearest  # which imports numpy

        body = _inputs(lengths, _corpora_in(options.get("format")), queries=queries, bank=bank) | {
            **options
        }
        body |= {"reference": reference} | ({} if k is None else {"k": k})
        return self._call("POST", "nearest", Nearest, body)

    def submit(
        self,
        pred: CorpusInput,
        gold: CorpusInput | None = None,
        *,
        reference: str | None = None,
        run: str | None = None,
        lengths: Lengths | None = None,
        idempotency_key: str | None = None,
        **options: Unpack[CorpusOptions],
    ) -> Job:
        """Start a job and return at once. Sent again with the same key, it makes no second job."""
        body = _inputs(lengths, _corpora_in(options.get("format")), pred=pred, gold=gold) | {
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
        """A job's state, with its result once it is done."""
        return self._call("GET", _path("jobs", job_id), Job)

    def jobs(self, everyones: bool = False) -> list[Job]:
        """Your jobs, newest first. An admin can ask for `everyones`."""
        return self._all_pages("jobs", list[Job], all=everyones)

    def cancel(self, job_id: str) -> None:
        """Stop a job that has not ended."""
        self._send("POST", _path("jobs", job_id, "cancel"))

    def delete(self, job_id: str) -> None:
        """Remove a job, its result and its place on a leaderboard."""
        self._send("DELETE", _path("jobs", job_id))

    def add_reference(
        self,
        name: str,
        gold: CorpusInput,
        *,
        lengths: Lengths | None = None,
        **settings: Unpack[ReferenceSettings],
    ) -> Reference:
        """Store a gold corpus under a name."""
        body = _inputs(lengths, _corpora_in(settings.get("format")), gold=gold) | {
            "name": name,
            **settings,
        }
        return self._call("POST", "references", Reference, body)

    def references(self) -> list[Reference]:
        """All the stored gold corpora."""
        return self._call("GET", "references", list[Reference])

    def reference(self, name: str) -> Reference:
        """One stored gold corpus, with the submissions that you have left."""
        return self._call("GET", _path("references", name), Reference)

    def change_reference(self, name: str, **changes: Unpack[ReferenceChanges]) -> Reference:
        """Change a task's rules. Its graphs and options never change."""
        return self._call("PATCH", _path("references", name), Reference, changes)

    def submissions(self, name: str) -> list[Submission]:
        """What was submitted to a reference: all of it for its organiser, and else your own."""
        return self._all_pages(_path("references", name, "submissions"), list[Submission])

    def delete_reference(self, name: str) -> None:
        """Remove a reference and its leaderboard."""
        self._send("DELETE", _path("references", name))

    def leaderboard(
        self, name: str, metric: str | None = None, best_only: bool | None = None
    ) -> Leaderboard:
        """The named runs against a reference, ranked."""
        chosen = {"metric": metric or None, "best_only": best_only}
        query = {key: value for key, value in chosen.items() if value is not None}
        return self._call(
            "GET", _path("references", name, "leaderboard"), Leaderboard, params=query
        )

    def account(self) -> Account:
        """Who the server takes you for, and your limits."""
        return self._call("GET", "me", Account)

    def page_link(self) -> str:
        """The address that opens the page as the server's owner."""
        token = _owners_token(self._http.base_url)
        if not token or self._request("GET", "me", token).is_error:
            raise InputError(f"this account has no server without tokens at {self._http.base_url}")
        return owner.page_link(str(self._http.base_url).rstrip("/"), token)

    def create_token(self, person: str, admin: bool = False) -> NewToken:
        """Make a token for a person. Its secret cannot be shown again."""
        return self._call("POST", "tokens", NewToken, {"person": person, "admin": admin})

    def tokens(self) -> list[Token]:
        """All tokens, without their secrets."""
        return self._call("GET", "tokens", list[Token])

    def revoke_token(self, token_id: str) -> None:
        """End a token, by its id."""
        self._send("DELETE", _path("tokens", token_id))

    def _all_pages[Answer](
        self, path: str, returns: type[list[Answer]], **query: object
    ) -> list[Answer]:
        found: list[Answer] = []
        while True:
            page = self._call(
                "GET", path, returns, params=query | {"offset": len(found), "limit": PAGE_SIZE}
            )
            found += page
            if len(page) < PAGE_SIZE:
                return found

    def _call[Answer](
        self, method: str, path: str, returns: type[Answer], body: object = None, **more: Any
    ) -> Answer:
        return adapter(returns).validate_json(self._send(method, path, body, **more))

    def _send(self, method: str, path: str, body: object = None, **more: Any) -> bytes:
        # A table's rows may hold values of any type, such as NumPy's integers.
        content = None if body is None else pydantic_core.to_json(body, fallback=str)
        token = self._token or _owners_token(self._http.base_url)
        answer = self._request(method, path, token, content=content, **more)
        if answer.status_code == 401 and token and not self._token:
            # Our server has just restarted, or else it was killed and this one is not ours.
            newer = _owners_token(self._http.base_url)
            token = None if newer == token else newer
            answer = self._request(method, path, token, content=content, **more)
        if answer.is_success:
            return answer.content
        if answer.headers.get("content-type") != "application/problem+json":
            raise ServiceError(answer.status_code, f"the server answered {answer.status_code}")
        pause = answer.headers.get("retry-after")
        raise _error(adapter(Problem).validate_json(answer.content), int(pause) if pause else None)

    def _request(
        self,
        method: str,
        path: str,
        token: str | None,
        headers: dict[str, str] | None = None,
        **more: Any,
    ) -> httpx2.Response:
        headers = (headers or {}) | ({"Authorization": f"Bearer {token}"} if token else {})
        try:
            return self._http.request(method, f"v1/{path}", headers=headers, **more)
        except httpx2.TransportError as error:
            raise ServiceError(503, f"cannot reach {self._http.base_url}: {error}") from None


def _owners_token(address: httpx2.URL) -> str | None:
    return owner.find_token(address.host, address.port or 80) if address.scheme == "http" else None


def _path(*steps: str) -> str:
    return "/".join(quote(step, safe="") for step in steps)


def _corpora_in(format: str | None) -> Callable[[object], object]:
    return partial(material_of, format=FORMATS.get(format or ""))


def _inputs(
    lengths: Lengths | None, read: Callable[[object], object], **corpora: object
) -> dict[str, object]:
    """The inputs as JSON values: files are read here."""
    with blame("lengths"):
        body: dict[str, object] = {"lengths": read_text(lengths) if is_text(lengths) else lengths}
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
