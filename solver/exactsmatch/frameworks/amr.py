"""Abstract Meaning Representation."""

import functools
import re
from collections.abc import Iterator

from ..errors import quote
from ..graph import Graph
from .conditions import node_name, repeated_roles
from .framework import Conditions, Framework, GrammarFiles, Hint, Inversion

# In DocAMR, a node with one of these joins the mentions of one thing.
CHAIN_CONCEPTS = frozenset({"coref-entity", "implicit-role"})
_DOCUMENT_ROLES = frozenset({":coref", ":coref-of", ":same-as", ":same-as-of"})
_CORE_ROLE = re.compile(r"(:arg\d)(-of)?")


def have_chains(pred: Graph, gold: Graph) -> bool:
    """Whether either is a document with coreference chains."""
    return not (
        CHAIN_CONCEPTS.isdisjoint(pred.concepts) and CHAIN_CONCEPTS.isdisjoint(gold.concepts)
    )


def _unknown_roles(graph: Graph) -> Iterator[str]:
    for node, role, _ in (*graph.edges, *graph.attributes):
        if not _is_known(role):
            yield f"{node_name(graph, node)} has the role {quote(role)}, which AMR does not have"


@functools.lru_cache(maxsize=1024)
def _is_known(role: str) -> bool:
    from penman.models.amr import model

    return role in _DOCUMENT_ROLES or bool(model.has_role(role.replace(":arg", ":ARG")))


def _repeated_core_roles(graph: Graph) -> Iterator[str]:
    roles = [
        (node, role)
        for node, role, _ in graph.attributes
        if (core := _CORE_ROLE.fullmatch(role)) and not core[2]  # inverted, it is the constant's
    ]
    for source, role, target in graph.edges:
        if core := _CORE_ROLE.fullmatch(role):
            roles.append((target if core[2] else source, core[1]))
    return repeated_roles(graph, roles)


def _conditions(_files: GrammarFiles) -> Conditions:
    return {
        "unknown_role": _unknown_roles,
        "repeated_core_role": _repeated_core_roles,
    }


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
    conditions=_conditions,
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
