"""Uniform Meaning Representation. One graph is a whole document."""

from collections.abc import Sequence
from typing import NamedTuple

from ..graph import Attribute, Edge, Graph
from .amr import AMR
from .framework import Framework

LANGUAGE = "language"  # the key in a document's metadata


class DocumentRelation(NamedTuple):
    """A triple of the document level, as written. An end is a node, or a keyword such as root."""

    sentence: int  # whose block it stands in, from 0
    group: str  # :temporal, :modal or :coref
    source: int | str
    relation: str
    target: int | str


class WrittenLabels(NamedTuple):
    """The graph's fields of the same names in their own case, and without quotes."""

    names: Sequence[str] = ()  # two sentences may have the same one
    concepts: Sequence[str] = ()
    edges: Sequence[Edge] = ()
    attributes: Sequence[Attribute] = ()


class UmrDocument(NamedTuple):
    """What a document has besides the graphs of its sentences."""

    words: Sequence[Sequence[str]] = ()  # by sentence
    tokens: Sequence[frozenset[int]] = ()  # by node: its words' numbers, from 1
    relations: Sequence[DocumentRelation] = ()
    written: WrittenLabels = WrittenLabels()
    numbers: Sequence[str] = ()  # by sentence: what follows `# :: snt`, or nothing


def document_of(graph: Graph) -> UmrDocument:
    """A graph's `particulars`. The empty graph that stands for an invalid one has none."""
    return graph.particulars if isinstance(graph.particulars, UmrDocument) else UmrDocument()


def aligned_words(graph: Graph) -> list[tuple[str, str]]:
    """By node: the numbers of its words in its sentence, and those words."""
    document, found = document_of(graph), []
    for sentence, tokens in zip(graph.sentence_of, document.tokens, strict=True):
        numbers, words = sorted(tokens), document.words[sentence]
        known = [words[number - 1] for number in numbers if number <= len(words)]
        found.append((",".join(map(str, numbers)), " ".join(known)))
    return found


UMR = Framework(
    name="UMR",
    default_metrics=("jumatch", "smatch"),
    main_metric="jumatch",
    inversion=AMR.inversion,
    own_options=("top_triple", "only_roles", "except_roles"),
    averaged_over=LANGUAGE,
    aligned_words=aligned_words,
)
