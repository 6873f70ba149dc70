"""What a grammar asks of an EDS or a DMRS. docs/well-formedness.md has the reasons and rates."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from ..anchors import Span, extent_of
from ..graph import Graph
from .conditions import disconnected, node_name
from .framework import Conditions
from .mrs_particulars import MrsParticulars
from .semi import NOT_LINKS, SemiFile, allowed_roles, normalised_predicate
from .unexpressed import Surroundings

_TWO_PART_CONSTRUCTIONS = frozenset({"compound", "compound_name", "appos"})
_TOKEN = re.compile(r"[^\s/-]+")
Links = dict[str, int]  # the target of each of a node's roles


def conditions_under(semi_path: str | Path) -> Conditions:
    """The conditions that go with a SEM-I, which is read now so that its faults show at once."""
    semi_file = SemiFile.at(semi_path)
    semi_file.read()
    return {
        "unknown_predicate": partial(_unknown_predicates, semi_file),
        "impossible_argument": partial(_impossible_arguments, semi_file),
        "missing_argument": partial(_missing_arguments, semi_file),
        "single_token": _constructions_over_one_token,
        "disconnected": disconnected,
    }


def _links(graph: Graph) -> list[Links]:
    """Each node's arguments, with the roles that a SEM-I has. EDS writes BV for RSTR."""
    links: list[Links] = [{} for _ in graph.names]
    for source, role, target in graph.edges:
        if role != ":mod":  # which says only that two nodes share a label
            links[source]["RSTR" if role == ":bv" else role[1:].upper()] = target
    return links


def _given_roles(graph: Graph) -> Sequence[frozenset[str]]:
    """Each node's roles. An MRS also has those of unexpressed arguments, which are no links."""
    if isinstance(graph.particulars, MrsParticulars):
        return [roles - NOT_LINKS for roles in graph.particulars.roles]
    return list(map(frozenset, _links(graph)))


def _filled_roles(graph: Graph) -> Sequence[frozenset[str]]:
    """The same, without those that lead nowhere."""
    given = _given_roles(graph)
    if isinstance(graph.particulars, MrsParticulars):
        return [roles - lost for roles, lost in zip(given, graph.particulars.dangling, strict=True)]
    return given


def _unknown_predicates(semi_file: SemiFile, graph: Graph) -> Iterator[str]:
    roles = semi_file.read().roles
    for node, predicate in enumerate(graph.concepts):
        if allowed_roles(roles, predicate) is None:
            yield f"{node_name(graph, node)} is not in the SEM-I"


def _impossible_arguments(semi_file: SemiFile, graph: Graph) -> Iterator[str]:
    roles = semi_file.read().roles
    for node, given in enumerate(_given_roles(graph)):
        if given and (allowed := allowed_roles(roles, graph.concepts[node])) is not None:
            for role in sorted(given - allowed):
                yield f"{node_name(graph, node)} never takes {_as_written(role, graph)}"


def _missing_arguments(semi_file: SemiFile, graph: Graph) -> Iterator[str]:
    """A node is held to whichever of its synopses asks for the least that it lacks."""
    synopses, filled = semi_file.read().synopses, _filled_roles(graph)
    surroundings = Surroundings(graph)
    for node, predicate in enumerate(graph.concepts):
        lacks = [
            {argument.role for argument in synopsis if not argument.is_optional} - filled[node]
            for synopsis in synopses.get(normalised_predicate(predicate), ())
        ]
        if lacks and all(lacks):
            missing = (
                sorted(role for role in roles if not surroundings.may_leave_out(node, role))
                for roles in lacks
            )
            for role in min(missing, key=lambda roles: (len(roles), roles)):
                yield f"{node_name(graph, node)} lacks {_as_written(role, graph)}"


def _as_written(role: str, graph: Graph) -> str:
    is_eds = graph.notation.variant == "eds" and not isinstance(graph.particulars, MrsParticulars)
    return "BV" if role == "RSTR" and is_eds else role


def _constructions_over_one_token(graph: Graph) -> Iterator[str]:
    if graph.anchor_unit != "characters" or not graph.anchors:
        return
    spans = list(map(extent_of, graph.anchors))
    for node, links in enumerate(_links(graph)):
        span, predicate = spans[node], normalised_predicate(graph.concepts[node])
        if not span or predicate not in _TWO_PART_CONSTRUCTIONS:
            continue
        first, second = (spans[links[role]] if role in links else None for role in ("ARG1", "ARG2"))
        # A word such as "Corp." brings its own compound, which joins it to the name before it.
        ends_name = predicate != "appos" and second == span and first and first[1] <= span[0]
        if not ends_name and _is_one_token(span, spans, graph.sentence.text):
            yield f"{node_name(graph, node)} spans one token, <{span[0]}:{span[1]}>"


def _is_one_token(span: Span, spans: list[Span | None], sentence: str) -> bool:
    """Whether neither the sentence, if it is known, nor two nodes side by side show otherwise."""
    start, stop = span
    if len(_TOKEN.findall(sentence[start:stop])) > 1:
        return False
    inside = [one for one in spans if one and start <= one[0] and one[1] <= stop]
    last_start, first_stop = max(one[0] for one in inside), min(one[1] for one in inside)
    return last_start < first_stop
