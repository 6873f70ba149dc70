"""Discourse representation structures as clauses, each of which holds in a box."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple, cast

from ..graph import Graph
from .framework import Framework

BOX = "box"  # the concept of a box's node
DECLARATION = "REF"
ClauseKind = Literal["operator", "role", "concept"]
Term = int | str  # a variable's node, or a constant with its quotes
_CONCEPT = re.compile(r"[^:\s]\S*\.([avnrx])\.[0-9]+")
_PARTS_OF_SPEECH = {"n": "nouns", "v": "verbs", "a": "adjectives", "r": "adverbs"}


class Clause(NamedTuple):
    """A clause as it was written, but a concept's name has its sense, as in `car.n.01`.

    A declaration, a concept and a relation between two boxes have no `second` argument.
    """

    box: int
    name: str
    first: Term
    second: Term | None
    kind: ClauseKind


def clauses_of(graph: Graph) -> Sequence[Clause]:
    """A DRS's clauses. Its edges and attributes say less, since an edge is in no box."""
    return cast(Sequence[Clause], graph.particulars or ())


def is_concept(name: str) -> bool:
    """Whether a clause's name is a word with a sense."""
    return bool(_CONCEPT.fullmatch(name))


def part_of_speech(concept: str) -> str:
    """The class that a concept's sense names. A box has none."""
    found = _CONCEPT.fullmatch(concept)
    return _PARTS_OF_SPEECH.get(found[1] if found else "", "others")


DRS = Framework(
    name="DRS",
    default_metrics=("counter",),
    main_metric="counter",
    drawn_from_triples=("counter",),
    reports_ill_formed=True,
    predicate_class=part_of_speech,
    is_concept=is_concept,
)
