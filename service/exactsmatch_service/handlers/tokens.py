"""Reads a request for a token. The server's process makes it, as it keeps the valid ones."""

from ..schema.bodies import TokenBody, check_visible
from .context import Context


def read_request(context: Context) -> TokenBody:
    """The checked body."""
    body = context.body(TokenBody)
    check_visible("person", body["person"])
    return body
