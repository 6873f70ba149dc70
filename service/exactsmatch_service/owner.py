"""How the account that starts a loopback server proves that it is its owner.

The server makes a token at each start, and leaves it in a file that only that account can read.
The client looks there by itself.
"""

import contextlib
import ipaddress
import logging
import os
import secrets
import socket
import tempfile
from collections.abc import Iterator
from pathlib import Path

import platformdirs

PREFIX = "xsm_owner_"  # the page takes no other token from a link
log = logging.getLogger("exactsmatch")


def is_loopback(host: str) -> bool:
    """Whether a name or an address means this very machine."""
    try:
        return host.lower() == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def new_token() -> str:
    """A secret for the server's owner."""
    return PREFIX + secrets.token_urlsafe(32)


def page_link(url: str, token: str) -> str:
    """The token is in the fragment, which a browser sends to no server."""
    return f"{url}/#token={token}"


def _file(address: str, port: int) -> Path:
    # Machines that share a home folder each have their own loopback.
    name = f"{socket.gethostname()}-{address.replace(':', '_')}-{port}"
    return platformdirs.user_state_path("exactsmatch") / "owner-tokens" / name


@contextlib.contextmanager
def leaving_token(address: str, port: int, token: str) -> Iterator[None]:
    """Keep the token in its file while the server at this address runs."""
    file = _file(address, port)
    try:
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        descriptor, draft = tempfile.mkstemp(dir=file.parent)  # which only this account can read
        with os.fdopen(descriptor, "w") as opened:
            opened.write(token)
        Path(draft).replace(file)
    except OSError as error:
        log.warning("commands will need the owner's token, which cannot be saved: %s", error)
    try:
        yield
    finally:
        with contextlib.suppress(OSError):
            file.unlink()


def find_token(address: str, port: int) -> str | None:
    """The token of this account's server at a numeric address, if it has one there."""
    try:
        return _file(address, port).read_text()
    except OSError:
        return None
