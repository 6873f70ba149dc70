"""The switches that decide which triples a graph has, and each old script's setting of them."""

from typing import Literal, NamedTuple

from ..graph import Family

Part = Literal["instances", "attributes", "relations"]


class Rules(NamedTuple):
    # A triple written m times on one side and n on the other scores 1, min(m, n) or m * n.
    repeats: Literal["once", "min", "product"] = "once"
    # Roles that end in -of without being inverses.
    not_inverted: frozenset[str] = frozenset({":consist-of", ":prep-on-behalf-of", ":prep-out-of"})
    # The roles, as written, that are turned into :domain.
    domain_spellings: frozenset[str] = frozenset({":mod", ":mod-of"})
    # Attributes under :mod or an inverted role are dropped.
    drop_inverted_attributes: bool = False
    # Constants end at their first space, and lose trailing underscores.
    cut_constants: bool = False
    delete_apostrophes: bool = False
    # An alignment marker, such as ~e.3, is part of the label before it.
    keep_markers: bool = False
    reverse_consist_of: bool = False  # and :subset-of, in the MRP metric
    # These are options beside the convention.
    top_concept: bool = False
    dereify: bool = False
    strip_wiki: bool = False
    properties: bool = True
    only: Part | None = None


class Convention(NamedTuple):
    family: Family | None  # that the script reads
    rules: Rules
    only_metric: str | None = None  # if it counts all others as the standard does


CONVENTIONS = {
    "standard": Convention(None, Rules()),
    "smatch-1.0.4": Convention(
        Family.AMR,
        Rules(
            repeats="product",
            domain_spellings=frozenset({":mod"}),
            drop_inverted_attributes=True,
            cut_constants=True,
            keep_markers=True,
        ),
    ),
    "smatchpp-1.8": Convention(
        Family.AMR,
        Rules(
            repeats="min",
            not_inverted=frozenset(),
            domain_spellings=frozenset(),
            delete_apostrophes=True,
            keep_markers=True,
        ),
    ),
    "mtool": Convention(None, Rules(reverse_consist_of=True), only_metric="mrp"),
    "camrp-2022": Convention(Family.CAMR, Rules(repeats="product")),
}
