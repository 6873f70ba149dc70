"""The switches that decide which triples a graph has."""

from typing import Literal, NamedTuple


class Rules(NamedTuple):
    # A triple written m times on one side and n on the other scores 1, min(m, n) or m * n.
    repeats: Literal["once", "min", "product"] = "once"
    # Roles that end in -of without being inverses.
    not_inverted: frozenset[str] = frozenset({":consist-of", ":prep-on-behalf-of", ":prep-out-of"})
    # The roles, as written, that are turned into :domain.
    domain_spellings: frozenset[str] = frozenset({":mod", ":mod-of"})
