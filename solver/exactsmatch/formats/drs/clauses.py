"""Reads a DRS that is written as clauses, one a line, and checks that it is well formed."""

import re

from ...errors import GraphError, check_limit, quote
from ...frameworks.drs import BOX, DECLARATION, DRS, Clause, ClauseKind, Term
from ...graph import Attribute, Edge, Graph, Notation, SourceSentence
from ...limits import MAX_NODES
from ..entry import Entry
from .boxes import ClauseError, check_boxes
from .names import CLAUSE_NAMES

REFERENT = "referent"  # the concept of a referent that no clause gives one
_COMMENT = re.compile(r"%(?<!\S%).*")
_SENSE = re.compile(r'"([avnr]\.[0-9][0-9])"')
_GAP = r"[ \t]++"
# Variables may have any name, but only some clauses then show what they are.
_CLAUSE = re.compile(
    rf"^[ \t]*+(?:\w++{_GAP}(?:{DECLARATION}|\S++{_GAP}{_SENSE.pattern}){_GAP}\S++"
    rf'|b[0-9]++{_GAP}[A-Z][\w-]++(?:{_GAP}(?:[a-z][0-9]++|"\S*")){{1,2}})[ \t]*+(?:%|$)',
    re.MULTILINE,
)
_EMPTY_LINE = re.compile(r"\n[^\S\n]*+\n")
_TYPE_NAMES = {"b": "a box", "x": "a referent", "c": "a constant", "t": "a referent"}


def count(sample: str) -> int:
    """How many paragraphs have a clause."""
    if not _CLAUSE.search(sample):
        return 0
    return sum(1 for paragraph in _EMPTY_LINE.split(sample) if _CLAUSE.search(paragraph))


def read(entry: Entry, _gold: Graph | None) -> Graph:
    """Parse a DRS, or raise a `GraphError` that names the clause which makes it ill-formed."""
    lines = (_COMMENT.sub("", entry.text) if "%" in entry.text else entry.text).split("\n")
    reader = _Reader()
    try:
        for fields in filter(None, map(str.split, lines)):
            reader.add(fields)
        check_limit(len(reader.nodes), MAX_NODES, "nodes in one graph", entry.line)
        check_boxes(reader.clauses, list(reader.nodes), reader.are_boxes)
    except ClauseError as error:
        number = [number for number, line in enumerate(lines) if line.strip()][error.clause]
        line = lines[number]
        cause = f"in {quote(' '.join(line.split()))}, {error}"
        column = 1 + len(line) - len(line.lstrip())
        raise GraphError(cause, line=entry.line + number, column=column) from None
    if not reader.clauses:
        raise GraphError("there is no DRS", line=entry.line, column=1)
    return reader.graph(entry)


class _Reader:
    def __init__(self) -> None:
        self.clauses: list[Clause] = []
        self.nodes: dict[str, int] = {}  # by variable
        self.are_boxes: list[bool] = []  # by node

    def add(self, fields: list[str]) -> None:
        if len(fields) not in (3, 4):
            raise self.fault(_wrong_length(fields))
        box, name, *arguments = fields
        kind: ClauseKind
        if arguments[0][0] == '"' and (sense := _SENSE.fullmatch(arguments[0])):
            name, kind, types = f"{name}.{sense[1]}", "concept", "t"
            del arguments[0]
        elif name in CLAUSE_NAMES:
            kind, types = CLAUSE_NAMES[name]
        else:
            raise self.fault(
                f"{quote(name)} is no role or operator of PMB 3 or 4, and no concept with a sense"
            )
        if len(arguments) != len(types):
            wanted = "one argument" if len(types) == 1 else "two arguments"
            raise self.fault(f"{quote(name)} takes {wanted}")
        node = self.term(box, "b")
        assert isinstance(node, int)
        first = self.term(arguments[0], types[0])
        second = self.term(arguments[1], types[1]) if len(types) == 2 else None
        self.clauses.append(Clause(node, name, first, second, kind))

    def term(self, field: str, wanted: str) -> Term:
        node = self.nodes.get(field)
        if node is None:
            if len(field) > 1 and field[0] == field[-1] == '"':
                if wanted in "ct":
                    return field
                raise self.fault(f"a constant stands where {_TYPE_NAMES[wanted]} belongs")
            node = self.nodes[field] = len(self.nodes)
            self.are_boxes.append(wanted == "b")
        if wanted == "c":
            raise self.fault(f"{quote(field)} stands where a constant in double quotes belongs")
        if self.are_boxes[node] != (wanted == "b"):
            raise self.fault(f"{quote(field)} is used both as a box and as a referent")
        return node

    def fault(self, cause: str) -> ClauseError:
        return ClauseError(cause, len(self.clauses))

    def graph(self, entry: Entry) -> Graph:
        """Each clause is an edge or an attribute. A referent shows its first concept."""
        concepts = [BOX if is_box else REFERENT for is_box in self.are_boxes]
        edges: list[Edge] = []
        attributes: list[Attribute] = []
        for box, name, first, second, kind in self.clauses:
            role = ":" + name.lower()
            if kind == "concept" and isinstance(first, int) and concepts[first] == REFERENT:
                concepts[first], role = role[1:], ":concept"
            source, target = (box, first) if second is None else (first, second)
            if isinstance(source, str) and isinstance(target, str):
                attributes.append((box, role, f"{source[1:-1]} {target[1:-1]}".lower()))
            elif isinstance(source, str):
                assert isinstance(target, int)
                attributes.append((target, f"{role}-of", source[1:-1].lower()))
            elif isinstance(target, str):
                attributes.append((source, role, target[1:-1].lower()))
            else:
                edges.append((source, role, target))
        return Graph(
            framework=DRS.name,
            names=list(self.nodes),
            concepts=concepts,
            edges=edges,
            attributes=attributes,
            sentence=SourceSentence(text=entry.sentence),
            notation=Notation(entry.format),
            particulars=self.clauses,
        )


def _wrong_length(fields: list[str]) -> str:
    cause = f"expected 3 or 4 fields (a box, a name and its arguments), found {len(fields)}"
    if any(field.count('"') == 1 for field in fields):
        return f"{cause}; a constant has ~ in place of a space"
    return cause
