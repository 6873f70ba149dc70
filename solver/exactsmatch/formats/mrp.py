"""The JSON lines of the MRP shared tasks."""

import re
from collections.abc import Callable, Iterator
from typing import Annotated, Required, TypedDict, cast

from pydantic_core import ValidationError

from ..anchors import NOWHERE, anchor_of, normalised
from ..errors import GraphError, quote
from ..frameworks import framework_of, framework_with_variant
from ..frameworks.framework import Framework
from ..frameworks.mrp import EdgeAttribute, MrpParticulars, mrp_particulars
from ..graph import Attribute, Edge, Graph, Notation, SourceSentence
from ..validation import Bounds, adapter
from . import records
from .entry import Entry
from .format import Format
from .labels import role_label

_FRAMEWORK = re.compile(r'"framework"\s*+:\s*+"?(\w*+)')
_NODES = re.compile(r'"nodes"\s*+:\s*+\[(?!\s*+\{\s*+"nodeid")')
_FALSE_BY_DEFAULT = ("remote", "effective", "member")
Value = str | bool | int | float | None
_Offset = Annotated[int, Bounds(ge=-1, le=2**31)]
_Span = TypedDict("_Span", {"from": _Offset, "to": _Offset})


class _Node(TypedDict, total=False):
    id: Required[int | str]
    label: Value
    properties: list[str] | None
    values: list[Value] | None
    anchors: list[_Span] | None


class _Edge(TypedDict, total=False):
    source: Required[int | str]
    target: Required[int | str]
    label: Value
    normal: str | None
    attributes: list[str] | None
    properties: list[str] | None  # what older files call the attributes
    values: list[Value] | None


class _Graph(TypedDict, total=False):
    id: object
    flavor: object
    framework: str | None
    input: str | None
    tops: list[int | str] | None
    nodes: list[_Node] | None
    edges: list[_Edge] | None


def count(sample: str) -> int:
    """About how many graphs a sample has."""
    graphs = max(len(_FRAMEWORK.findall(sample)), len(_NODES.findall(sample)))
    return graphs if graphs and records.JSON_AT_LINE_START.search(sample) else 0


def could_hold(sample: str, framework: Framework) -> bool:
    """Whether a sample names this framework, or none at all."""
    named = _FRAMEWORK.findall(sample)
    return not named or any(framework_with_variant(name.lower()) == framework for name in named)


def split(text: str, format: str) -> Iterator[Entry]:
    """The entries of a file, with what pairing needs to know of each."""
    for found in records.json_values(text):
        entry = Entry(format=format, line=found.line, size=len(found.text), text=found.text)
        try:
            yield _described(entry, cast(_Graph, found.value))
        except AttributeError, TypeError:  # it is not one, and `read` will say what is wrong
            yield entry._replace(id=found.salvaged_id())


def _described(entry: Entry, graph: _Graph) -> Entry:
    listed = {
        str(key).lower()
        for node in graph.get("nodes") or ()
        for key in node.get("properties") or ()
    }
    return entry._replace(
        id=None if graph.get("id") is None else str(graph["id"]),
        sentence=str(graph.get("input") or ""),
        variant=str(graph.get("framework") or "").strip().lower() or None,
        has_properties=bool(listed - {"carg"}),
    )


def read(entry: Entry, gold: Graph | None) -> Graph:
    """Parse a graph. One that names no framework has that of its gold graph.

    The flavor is always gold's, so that a prediction cannot shed the constraint that it brings.
    """
    try:
        return _graph(adapter(_Graph).validate_json(entry.text), entry, gold)
    except ValidationError as error:
        fault = error.errors(include_input=False)[0]
        column = re.search(r"column (\d+)", fault["msg"])
        cause = f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}".removeprefix(": ")
        raise GraphError(cause, line=entry.line, column=int(column[1]) if column else 1) from None
    except GraphError as error:
        error.line, error.column = entry.line, 1
        raise


def _text(value: Value) -> str:
    return "" if value is None else str(value)


def _listed(names: list[str] | None, values: list[Value] | None) -> list[tuple[str, str]]:
    if len(names or ()) != len(values or ()):
        raise GraphError("a node or an edge does not have as many values as names for them")
    return [
        (name.lower(), _text(value)) for name, value in zip(names or (), values or (), strict=True)
    ]


def _graph(given: _Graph, entry: Entry, gold: Graph | None) -> Graph:
    variant = entry.variant or (gold.notation.variant if gold else "")
    framework = framework_of(gold) if gold else framework_with_variant(variant)
    # Anchors are compared without punctuation only if both sides can be.
    sentence = given.get("input") or ""
    if gold and not (sentence and gold.sentence.text):
        sentence = gold.sentence.text
    nodes = given.get("nodes") or []
    numbers = {str(node["id"]): number for number, node in enumerate(nodes)}

    def number_of(name: int | str) -> int:
        if str(name) not in numbers:
            raise GraphError(f"there is no node {quote(name)}")
        return numbers[str(name)]

    attributes: list[Attribute] = []
    properties: list[Attribute] = []
    constants, anchors, punctuation = [], [], set()
    for number, node in enumerate(nodes):
        if number != number_of(node["id"]):
            raise GraphError(f"the node {quote(node['id'])} is defined twice")
        anchor = anchor_of((span["from"], span["to"]) for span in node.get("anchors") or ())
        # A word is known by its anchor, so there all spellings of one must be the same.
        if framework.nodes_are_words and anchor != NOWHERE:
            anchor = normalised(anchor, sentence)
            if anchor == NOWHERE:
                punctuation.add(number)
        anchors.append(anchor)
        for name, value in _listed(node.get("properties"), node.get("values")):
            if name == "carg":
                constants.append((number, value))
            apart = framework.nodes_are_words or (framework.scores_properties and name != "carg")
            (properties if apart else attributes).append((number, role_label(name), value.lower()))
    edges, edge_attributes = _edges(given.get("edges") or [], number_of)
    is_flavor_zero = given.get("flavor") in (0, "0")
    return Graph(
        framework=framework.name,
        names=list(numbers),
        concepts=[_text(node.get("label")).lower() for node in nodes],
        tops=list(map(number_of, dict.fromkeys(given.get("tops") or ()))),
        edges=edges,
        attributes=attributes,
        properties=properties,
        anchors=anchors,
        anchor_unit="characters",
        sentence=SourceSentence(sentence),
        notation=Notation(format=entry.format, variant=variant, constants=constants),
        particulars=MrpParticulars(
            is_flavor_zero=mrp_particulars(gold).is_flavor_zero if gold else is_flavor_zero,
            has_input=bool(given.get("input")),
            edge_attributes=edge_attributes,
            punctuation=punctuation,
        ),
    )


def _edges(
    given: list[_Edge], number_of: Callable[[int | str], int]
) -> tuple[list[Edge], dict[str, EdgeAttribute]]:
    """The edges, with one more for each attribute, and the attributes by those edges' roles."""
    edges: list[Edge] = []
    attributes = {}
    for edge in given:
        source, target = number_of(edge["source"]), number_of(edge["target"])
        role, normal = role_label(_text(edge.get("label"))), edge.get("normal")
        # The metrics resolve AMR's inverses themselves, just as they do in PENMAN.
        if normal and (role == ":subset-of" or not (role == ":mod" or role.endswith("-of"))):
            source, role, target = target, role_label(normal), source
        edges.append((source, role, target))
        names, values = edge.get("attributes") or edge.get("properties"), edge.get("values")
        for name, value in _listed(names, values) if names or values else ():
            if not (name in _FALSE_BY_DEFAULT and value.lower() == "false"):
                attribute = EdgeAttribute(role=role, name=name, value=value.lower())
                own_role = attribute.as_role(role)
                attributes[own_role] = attribute
                edges.append((source, own_role, target))
    return edges, attributes


MRP = Format(
    name="mrp",
    framework=None,
    count=count,
    split=split,
    read=read,
    anchor_unit="characters",
    extra_metrics=("mrp",),
    could_hold=could_hold,
)
