"""The routes that say who may use the server."""

from fastapi import APIRouter, Depends, Request, Response

from ..bodies import TokenBody
from ..problems import ServiceError
from ..records import NewToken, Token
from . import examples
from .context import dispatcher_of, lab_of, person_of
from .reading import documented
from .responses import json_response


def _require_admin(request: Request) -> None:
    if not person_of(request).admin:
        raise ServiceError(403, "only an admin may manage tokens")


router = APIRouter(prefix="/v1/tokens", tags=["Tokens"], dependencies=[Depends(_require_admin)])


@router.post(
    "",
    status_code=201,
    response_model=NewToken,
    openapi_extra=documented(TokenBody, examples.TOKEN),
)
async def create_token(request: Request) -> Response:
    """Make a token for a person. Its secret is in this answer and nowhere else."""
    tokens = lab_of(request).tokens
    token = await dispatcher_of(request).run(
        request, TokenBody, lambda body, _lane: tokens.create(body["person"], body["admin"])
    )
    return json_response(token, 201)


@router.get("")
def list_tokens(request: Request) -> list[Token]:
    return lab_of(request).tokens.all()


@router.delete("/{token_id}", status_code=204)
def revoke_token(request: Request, token_id: str) -> None:
    lab_of(request).tokens.revoke(token_id)
