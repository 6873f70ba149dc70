"""How alike two concepts are by their spelling, and two nodes by their concepts and attributes."""

import functools
import re
from collections.abc import Sequence
from typing import NamedTuple

from ...align.triples import Triples

OTHER_SENSE = 0.9  # the part of the similarity that is left where senses differ
_SENSE = re.compile(r"-([0-9]{2,})")
_NAME_PART = re.compile(r":op[0-9]*")


class Lexeme(NamedTuple):
    """A concept in two parts. The sense is digits, or empty."""

    lemma: str
    sense: str


class NodeContent(NamedTuple):
    """What node similarity compares. The lemma ends with the node's `:op` constants."""

    lexeme: Lexeme
    attributes: dict[str, str]  # the others, by role


@functools.lru_cache(maxsize=4096)
def lexeme_of(concept: str) -> Lexeme:
    """The sense is the first hyphen with two or more digits, and the lemma is what precedes it."""
    found = _SENSE.search(concept)
    return Lexeme(concept[: found.start()], found[1]) if found else Lexeme(concept, "")


def lexeme_similarity(one: Lexeme, other: Lexeme) -> float:
    """If one lemma contains the other, the share of it that they have in common. Otherwise 0."""
    if one.lemma == other.lemma:
        share = 1.0
    elif one.lemma in other.lemma:
        share = len(one.lemma) / len(other.lemma)
    elif other.lemma in one.lemma:
        share = len(other.lemma) / len(one.lemma)
    else:
        return 0.0
    return share if _is_same_sense(one.sense, other.sense) else share * OTHER_SENSE


def _is_same_sense(one: str, other: str) -> bool:
    """AnCast reads two digits, and takes no sense for 00. Two senses are compared whole here."""
    if one and other:
        return one == other
    return (one or other)[:2] in ("", "00")


@functools.lru_cache(maxsize=4096)
def concept_similarity(one: str, other: str) -> float:
    """The same for concepts as they are written."""
    return lexeme_similarity(lexeme_of(one), lexeme_of(other))


def contents_of(triples: Triples) -> Sequence[NodeContent]:
    """Each node's content. Of several values under one role, the last in the alphabet counts."""
    attributes: list[dict[str, str]] = [{} for _ in triples.names]
    for label, node, _ in triples.items:
        if label[1] is not None:
            attributes[node][label[0]] = max(label[1], attributes[node].get(label[0], ""))
    return list(map(_content, triples.concepts, attributes, strict=True))


def _content(concept: str, attributes: dict[str, str]) -> NodeContent:
    lemma, sense = lexeme_of(concept)
    # By length first, so that :op10 follows :op9.
    roles = sorted(filter(_NAME_PART.fullmatch, attributes), key=lambda role: (len(role), role))
    name = "".join([attributes.pop(role) for role in roles])
    return NodeContent(Lexeme(lemma + name, sense), attributes)


def node_similarity(one: NodeContent, other: NodeContent) -> float:
    """That of the lexemes, averaged with the share of the attributes in common that agree."""
    similarity = lexeme_similarity(one.lexeme, other.lexeme)
    common = one.attributes.keys() & other.attributes.keys()
    if not common:
        return similarity
    agreeing = sum(one.attributes[role] == other.attributes[role] for role in common)
    return (similarity + agreeing / len(common)) / 2
