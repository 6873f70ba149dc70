"""Tells which texts smatch 1.0.4 refuses. It goes by their punctuation, and builds no graph."""

import re
from itertools import pairwise

# smatch knows no escapes and no comments, and a string that is left open runs to the end.
_PIECE = re.compile(r'(^|[():/])((?:[^():/"]++|"[^"]*+"?)*+)')
# A well-formed graph can be refused only for a comment, an escaped quote, a target that touches
# its role, or a variable in brackets.
_UNUSUAL = re.compile(r'#|\\"|:[^\s"]*+"|\([^():/]*+[():]')


def may_refuse_well_formed(text: str) -> bool:
    """Whether a text that is valid PENMAN needs a look by `why_refused`."""
    return bool(_UNUSUAL.search(text))


def why_refused(text: str) -> str | None:
    """The reason why smatch raises on this text, if it does."""
    open_nodes, role_waits = 0, False
    defined: set[str] = set()
    stray = ""  # text that smatch glues to the next variable or role
    for (mark, words), (following, _) in pairwise([*_PIECE.findall(text), ("", "")]):
        if mark == "/":
            if following not in (":", ")"):
                return "a concept is followed by neither a role nor ')'"
        elif following == "/":
            variable = (stray + words).replace(" ", "")
            if mark != "(":
                return "a '/' follows no variable"
            if variable in defined:
                return f"the variable {variable!r} is defined twice"
            if role_waits and not open_nodes:
                return "a role belongs to no node"
            defined.add(variable)
            open_nodes, role_waits = open_nodes + 1, False
        elif mark == ":" and following == "(":
            if role_waits:
                return "two roles lead to one node"
            role_waits = bool((stray + words).strip())
        elif mark == ":" and following:
            if len((stray + words).replace('"', "_").split()) < 2:
                return "a role has no target"
            if not open_nodes:
                return "a role belongs to no node"
        stray = stray + words.replace(" ", "") if mark in "()" and following != "/" else ""
        if following == ")":
            if not open_nodes:
                return "a ')' closes nothing"
            open_nodes, role_waits = open_nodes - 1, False
    return None if defined else "there is no graph"


def without_loose_end(text: str) -> str:
    """Up to the last ')' or role. smatch never gets to use what follows that."""
    ends = [
        piece.start() + (piece[1] == ")") for piece in _PIECE.finditer(text) if piece[1] in ":)"
    ]
    return text[: max(ends, default=0)]
