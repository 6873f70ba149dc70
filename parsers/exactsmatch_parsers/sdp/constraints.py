"""The three constraints, which are the scorer's three conditions of well-formedness."""

from collections.abc import Collection

from exactsmatch import InputError
from exactsmatch.errors import quote
from exactsmatch.formats.labels import role_label
from exactsmatch.frameworks.sdp import is_core_role

UNIQUE_CORE, SINGLE_ARC, CONNECTED = "unique-core", "single-arc", "connected"
CONSTRAINTS: tuple[str, ...] = (UNIQUE_CORE, SINGLE_ARC, CONNECTED)
DEFAULT_CONSTRAINTS = CONSTRAINTS


def checked_constraints(names: Collection[str]) -> tuple[str, ...]:
    """The named constraints in their usual order, or an `InputError` if one is unknown."""
    if isinstance(names, str):
        raise InputError(f"constraints: give a list of names, such as [{quote(names)}]")
    for name in names:
        if name not in CONSTRAINTS:
            raise InputError(f"no constraint is called {quote(name)}: try {', '.join(CONSTRAINTS)}")
    return tuple(name for name in CONSTRAINTS if name in names)


def is_core(label: str) -> bool:
    """Whether a word may have only one argument with this label."""
    return is_core_role(role_label(label))
