"""Finds the graphs in files of EDS, DMRS and MRS, where several may stand on one line."""

import re
from collections.abc import Iterator

from .. import records
from ..blocks import STRING
from ..entry import Entry

_INDENT = r"^[^\S\n]*+"
# A graph starts a line, or follows the brace that ends the one before.
_PLACE = rf"(?:{_INDENT}|(?<=\}})[^\S\n]*+)"
_EDS = re.compile(rf"{_PLACE}(?:#([^\s{{}}]++)\s*+)?\{{|{_INDENT}#([^\s{{]++)\s*+(?=^#|\Z)", re.M)
_EDS_START = re.compile(rf'{_INDENT}(?:#[^\s{{]++\s*+)?\{{(?!\s*+["\'])', re.M)
_EDS_NODE = re.compile(r"""[^\s{}:"']:[^\s\[\]]""")
_EDS_PROPERTY = re.compile(r"[^\s{]\{[^\s{}:]++ ++[^\s{}:]++ ")
_DMRS = re.compile(rf"{_PLACE}dmrs\b[^\S\n]*+([^\s{{}}]++)?", re.M)
_DMRS_START = re.compile(rf"{_INDENT}dmrs\b[^\n{{]*+\s*+\{{", re.M)
# The last property of a node, as opposed to the graph's own top and index.
_DMRS_PROPERTY = re.compile(r"=[^\s=\[\]]++\s*+\]\s*+;")
_MRS = re.compile(rf"\[\s*+(?:<[\d:#@ -]*+>\s*+)?(?:{STRING}\s*+)?(?:L?TOP|INDEX|RELS):")
_MRS_PROPERTY = re.compile(r":\s*+[a-z]++\d++\s*+\[\s*+(?:[a-z]\s++)?[\w.-]++:")
_SURFACE = re.compile(rf"[^\[]*+\[\s*+(?:<[\d:#@ -]*+>\s*+)?({STRING})")
_DMRS_JSON = re.compile(r'"links"\s*+:')
_EDS_JSON = re.compile(r'"nodes"\s*+:\s*+\{')


def count_eds(sample: str) -> int:
    """How many graphs in native EDS a sample has."""
    has_nodes = "]" in sample and "{" in sample and _EDS_NODE.search(sample)
    return len(_EDS_START.findall(sample)) if has_nodes else 0


def count_dmrs(sample: str) -> int:
    """How many graphs in simple DMRS a sample has."""
    return len(_DMRS_START.findall(sample)) if "dmrs" in sample else 0


def count_mrs(sample: str) -> int:
    """How many graphs in SimpleMRS a sample has."""
    return len(_MRS.findall(sample))


def starts_with_mrs(text: str) -> bool:
    """Whether it starts with an MRS, whose surface string looks like a JSON list's first item."""
    return bool(re.match(records.LEADING_COMMENTS + _MRS.pattern, text))


def count_dmrs_json(sample: str) -> int:
    """How many DMRS graphs in JSON a sample has."""
    graphs = len(_DMRS_JSON.findall(sample)) or int('"nodeid"' in sample)
    return graphs if graphs and records.JSON_AT_LINE_START.search(sample) else 0


def count_eds_json(sample: str) -> int:
    """How many EDS graphs in JSON a sample has."""
    graphs = len(_EDS_JSON.findall(sample))
    return graphs if graphs and records.JSON_AT_LINE_START.search(sample) else 0


def split_eds(text: str, format: str) -> Iterator[Entry]:
    """The entries of a file of native EDS."""
    for entry in records.split_at(_EDS, text, format, "}"):
        has_properties = entry.text.count("{") > 1 and _EDS_PROPERTY.search(entry.text)
        yield entry._replace(has_properties=True) if has_properties else entry


def split_dmrs(text: str, format: str) -> Iterator[Entry]:
    """The entries of a file of simple DMRS."""
    for entry in records.split_at(_DMRS, text, format, "}"):
        yield _described(entry, _DMRS_PROPERTY)


def split_mrs(text: str, format: str) -> Iterator[Entry]:
    """The entries of a file of SimpleMRS."""
    for entry in records.split_at(_MRS, text, format, "]"):
        yield _described(entry, _MRS_PROPERTY)


def _described(entry: Entry, property: re.Pattern[str]) -> Entry:
    surface = _SURFACE.match(entry.text)
    return entry._replace(
        sentence=surface[1][1:-1] if surface else "",
        has_properties=bool(property.search(entry.text)),
    )


def split_json(text: str, format: str) -> Iterator[Entry]:
    """The entries of a file of EDS or DMRS in JSON."""
    for line, body, graph, fault in records.json_values(text):
        fields = graph if isinstance(graph, dict) else {}
        name = fields.get("identifier")
        yield Entry(
            format=format,
            line=line,
            size=len(body),
            text=body,
            id=str(name) if name else None,
            sentence=str(fields.get("surface") or ""),
            has_properties=_has_properties(fields.get("nodes")),
            fault=fault,
        )


def _has_properties(nodes: object) -> bool:
    if isinstance(nodes, dict):  # EDS has its nodes by name
        nodes = list(nodes.values())
    for node in nodes if isinstance(nodes, list) else ():
        given = (node.get("sortinfo") or node.get("properties")) if isinstance(node, dict) else None
        if isinstance(given, dict) and given.keys() - {"cvarsort"}:
            return True
    return False
