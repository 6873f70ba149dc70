"""The routes that say who may use the server."""

from functools import partial

from fastapi import APIRouter, Depends, Request, Response

from ..handlers.tokens import read_request
from ..schema.bodies import TokenBody
from ..schema.problems import ServiceError
from ..schema.records import Account, NewToken, Token
from . import dispatch, examples
from .context import person_of, state_of
from .responses import json_response
from .schemas import documented


async def _require_admin(request: Request) -> None:
    person_of(request).require_token()
    if not person_of(request).admin:
        raise ServiceError(403, "only an admin may manage tokens")


FOR_ADMINS = [Depends(_require_admin)]
router = APIRouter(prefix="/v1", tags=["Tokens"])


@router.get("/me")
async def get_account(request: Request) -> Account:
    """Who the server takes you for, how much you have stored, and your limits."""
    state, person = state_of(request), person_of(request)

    def count_stored() -> int:
        with state.store.database.transaction() as connection:
            return state.store.documents.used_by(connection, person.name)

    return Account(
        person=person.name or None,
        admin=person.admin,
        stored_bytes=await dispatch.in_thread(request, count_stored),
        max_stored_bytes=state.store.documents.bytes_each,
        max_time_limit=state.settings["max_time_limit"],
        max_body_bytes=state.settings["max_body_mb"] << 20,
    )


@router.post(
    "/tokens",
    status_code=201,
    response_model=NewToken,
    dependencies=FOR_ADMINS,
    openapi_extra=documented(TokenBody, examples.TOKEN),
)
async def create_token(request: Request) -> Response:
    """Make a token for a person. Its secret is in this answer and nowhere else."""
    body = await dispatch.call(request, read_request)
    create = partial(state_of(request).tokens.create, body["person"], body["admin"])
    return json_response(await dispatch.in_thread(request, create), 201)


@router.get("/tokens", dependencies=FOR_ADMINS)
async def list_tokens(request: Request) -> list[Token]:
    return await dispatch.in_thread(request, state_of(request).tokens.all)


@router.delete("/tokens/{token_id}", status_code=204, dependencies=FOR_ADMINS)
async def revoke_token(request: Request, token_id: str) -> None:
    """End a token. If it was the person's last, their jobs and requests are stopped."""
    state = state_of(request)
    await dispatch.in_thread(request, partial(state.tokens.revoke, token_id))
    await dispatch.in_thread(
        request, partial(state.store.jobs.cancel_all_of, state.tokens.shut_out)
    )
    state.coordinators.abort_where(lambda owner: owner.person in state.tokens.shut_out)
    state.runner.wake()
