"""The switches that decide which triples a graph has."""

from typing import Literal, NamedTuple

from ..frameworks.framework import Framework, Inversion

TripleKind = Literal["instances", "attributes", "relations"]


class Rules(NamedTuple):
    """They come from the graphs' framework, the convention and the options."""

    inversion: Inversion = Inversion()
    # A triple written m times on one side and n on the other scores 1, min(m, n) or m * n.
    repeats: Literal["once", "min", "product"] = "once"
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
    properties: bool = False
    only: TripleKind | None = None


def standard_rules(framework: Framework) -> Rules:
    """The rules for a framework's graphs when no option says otherwise."""
    return Rules(inversion=framework.inversion, properties=framework.scores_properties)
