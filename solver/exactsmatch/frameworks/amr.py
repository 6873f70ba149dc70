"""Abstract Meaning Representation."""

import functools

from ..graph import Graph
from .framework import Framework, Hint, Inversion

# In DocAMR, a node with one of these joins the mentions of one thing.
CHAIN_CONCEPTS = frozenset({"coref-entity", "implicit-role"})


def have_chains(pred: Graph, gold: Graph) -> bool:
    """Whether either is a document with coreference chains."""
    return not (
        CHAIN_CONCEPTS.isdisjoint(pred.concepts) and CHAIN_CONCEPTS.isdisjoint(gold.concepts)
    )


AMR = Framework(
    name="AMR",
    default_metrics=("smatch",),
    main_metric="smatch",
    variants=("amr",),
    inversion=Inversion(
        by_suffix=True,
        not_inverses=frozenset({":consist-of", ":prep-on-behalf-of", ":prep-out-of"}),
        renamed=((":mod", ":domain"), (":mod-of", ":domain")),
    ),
    script_convention="smatch-1.0.4",
    script_tops=("constant", "concept"),
    own_options=("dereify", "repair"),
    hint=Hint(
        points_to="docsmatch",
        fits=have_chains,
        text="These graphs have coreference chains. DocAMR's own metric is docsmatch "
        "(--metric docsmatch), which pairs nodes only within a sentence and scores coreference.",
    ),
)


@functools.cache
def reified_roles() -> dict[tuple[str, str, str], str]:
    """The role that a concept stands for, given the arguments for the role's source and target."""
    from penman.models.amr import reifications

    table: dict[tuple[str, str, str], str] = {}
    for role, concept, source, target in reifications:
        if (concept, target.lower(), source.lower()) not in table:
            table.setdefault((concept, source.lower(), target.lower()), role)
    return table
