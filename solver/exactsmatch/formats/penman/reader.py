"""PENMAN notation, parsed by penman."""

import contextlib
import logging
import re
from collections.abc import Iterator

import penman

from ...errors import GraphError, InputError
from ...frameworks.amr import AMR
from ...graph import Attribute, Edge, Graph, Notation, SourceSentence
from ...limits import MAX_DEPTH
from ..blocks import head_of, sentence_in
from ..entry import Entry
from ..labels import label, role_label, unmarked
from . import faults as penman_faults

# penman warns about faults that are reported here as errors.
logging.getLogger("penman").addHandler(logging.NullHandler())

# Joins a variable and its concept into one symbol. `read_text` lets no such character in.
_GLUE = "\0"
_ODD_SPACE = re.compile(penman_faults.ODD_SPACE)
NODE_START = r"\(\s*+(?:[^\s()/]++\s*+/|<pointer:)"
_LINE_WITH_NODE = re.compile(rf"^[^\S\n]*+{NODE_START}", re.MULTILINE)
# As penman parses it: a variable, and the role and the target of each branch.
_Node = tuple[str | None, list[tuple[str, "_Node | str | None"]]]
_NOTATION = Notation(format="penman")
Link = tuple[str, str, str]


class _IrregularError(Exception):
    """Something may be wrong, and `penman_faults` can say what."""


def count(sample: str) -> int:
    """How many lines start with a node."""
    return len(_LINE_WITH_NODE.findall(sample))


def all_faults(entry: Entry) -> Iterator[InputError]:
    """Every fault of a graph, up to the first that leaves its structure in doubt."""
    return penman_faults.faults(entry.text, entry.line)


def read(entry: Entry, _gold: Graph | None) -> Graph:
    """Parse a graph. If anything looks irregular, find the fault in the text as it was written."""
    head = head_of(entry.text)
    sentence = entry.sentence or sentence_in(head)
    text = entry.text[len(head) :].rstrip()
    brackets = text.count(")")
    if text.endswith(")") and (text.isascii() or not _ODD_SPACE.search(text)):
        if brackets > MAX_DEPTH:
            penman_faults.check(entry.text, entry.line)
        with contextlib.suppress(penman.DecodeError, RecursionError, _IrregularError):
            graph, nodes = _parse(_condensed(text), sentence)
            if nodes == brackets:  # penman ignores whatever follows the graph
                return graph
    penman_faults.check(entry.text, entry.line)
    try:
        return _parse(" ".join(token[0] for token in penman_faults.tokens(text)), sentence)[0]
    except (penman.DecodeError, _IrregularError):
        raise GraphError("this is not a PENMAN graph", line=entry.line, column=1) from None


def _condensed(text: str) -> str:
    """The same graph with less for penman to do, whose time goes by the space and by the token."""
    if "#" in text or not text.startswith("("):
        raise _IrregularError
    text = "\n".join(map(str.strip, text.split("\n")))
    return text if "~" in text else text.replace(" / ", _GLUE)


def _parse(text: str, sentence: str) -> tuple[Graph, int]:
    """The graph, and the number of nodes in brackets."""
    definitions: list[tuple[str, str]] = []
    links: list[Link] = []
    references: list[str] = []
    root = _visit(next(penman.iterparse([text])).node, definitions, links, references)
    numbers = {variable: number for number, (variable, _) in enumerate(definitions)}
    if len(numbers) != len(definitions) or not all(map(numbers.__contains__, references)):
        raise _IrregularError

    def build(concepts: list[str], links: list[Link]) -> Graph:
        labels = [label(concept) if '"' in concept else concept.lower() for concept in concepts]
        edges, attributes = connect(numbers, links)
        tops = (numbers[root],)
        return Graph(
            framework=AMR.name,
            names=list(numbers),
            concepts=labels,
            tops=tops,
            edges=edges,
            attributes=attributes,
            sentence=SourceSentence(sentence),
            notation=_NOTATION,
        )

    concepts = [concept for _, concept in definitions]
    graph = build(concepts, links)
    if "~" in text:
        plain_links = [(source, unmarked(role), unmarked(target)) for source, role, target in links]
        graph = build(list(map(unmarked, concepts)), plain_links)._replace(
            notation=_NOTATION._replace(with_markers=graph)
        )
    return graph, len(definitions) + len(references)


def _visit(
    node: _Node, definitions: list[tuple[str, str]], links: list[Link], references: list[str]
) -> str:
    symbol, branches = node
    variable, glued, concept = (symbol or "").partition(_GLUE)
    if glued:
        if not variable or not concept or _GLUE in concept:
            raise _IrregularError
        definitions.append((variable, concept))
    elif not branches or branches[0][0] != "/":
        references.append(variable)
    for role, target in branches:
        if role == ":" or _GLUE in role or ":~" in role:
            raise _IrregularError
        if isinstance(target, tuple):
            links.append((variable, role, _visit(target, definitions, links, references)))
        elif target is None or "\n" in target or _GLUE in target:
            raise _IrregularError
        elif role == "/":
            definitions.append((variable, target))
        else:
            links.append((variable, role, target))
    return variable


def connect(numbers: dict[str, int], links: list[Link]) -> tuple[list[Edge], list[Attribute]]:
    """A target is a node if it is a variable, and a constant otherwise."""
    edges: list[Edge] = []
    attributes: list[Attribute] = []
    for source, role, target in links:
        if target in numbers:
            edges.append((numbers[source], role_label(role), numbers[target]))
        else:
            attributes.append((numbers[source], role_label(role), label(target)))
    return edges, attributes
