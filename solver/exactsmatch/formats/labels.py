"""How written concepts, roles and constants become labels."""

import functools
import re

ALIGNMENT_MARK = r"~(?:[a-z]\.?)?[0-9]+(?:,[0-9]+)*"
_FINAL_MARK = re.compile(ALIGNMENT_MARK + "$")


def unmarked(token: str) -> str:
    """Without PENMAN's alignment marker, such as ~e.3."""
    return _FINAL_MARK.sub("", token) if "~" in token else token


def label(token: str) -> str:
    """Without enclosing quotes, in lower case."""
    if len(token) > 1 and token[0] == token[-1] == '"':
        token = token[1:-1]
    return token.lower()


@functools.lru_cache(maxsize=4096)
def role_label(token: str) -> str:
    """A role in lower case, with one colon in front."""
    return ":" + token.strip().removeprefix(":").lower()
