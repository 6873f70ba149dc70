"""EDS and DMRS, parsed by PyDelphin."""

import re
from collections.abc import Iterator
from typing import Any

from ..errors import GraphError, quote
from ..graph import Family, Graph
from ..places import NOWHERE
from . import records
from .entry import Entry
from .labels import role_label

_EDS = re.compile(
    r"^[^\S\n]*+(?:#([^\s{]++)\s*+)?\{|^[^\S\n]*+#([^\s{]++)\s*+(?=^#|\Z)", re.MULTILINE
)
_EDS_NODE = re.compile(r"(?:^|[\s{|])[^\s{}:\"]++:[^\s\[\]]++[^\[\]\n]*+\[[^\[\]\n]*+\]")
_EDS_PROPERTY = re.compile(r"[^\s{]\{[^\s{}:]++ ++[^\s{}:]++ ")
_DMRS = re.compile(r"^[^\S\n]*+dmrs\b[^\S\n]*+([^\s{]++)?", re.MULTILINE)
_DMRS_PROPERTY = re.compile(r"\d\s*+\[[^\[\]]*?\s\w++=[^\s\[\]]++\s*+\]")
_DMRS_JSON = re.compile(r'"nodeid"\s*:|"links"\s*:')


def recognise_eds(start: str) -> object:
    return re.search(
        r'^[^\S\n]*+(?:#\S++\s*+)?\{(?!\s*")', start, re.MULTILINE
    ) and _EDS_NODE.search(start)


def recognise_dmrs(start: str) -> object:
    return re.search(r"^[^\S\n]*+dmrs\b[^\n{]*+\s*+\{", start, re.MULTILINE)


def recognise_dmrs_json(start: str) -> object:
    return start.lstrip()[:1] in "[{" and _DMRS_JSON.search(start)


def split_eds(text: str, format: str) -> Iterator[Entry]:
    for entry in records.split_at(_EDS, text, format):
        has_properties = entry.body.count("{") > 1 and _EDS_PROPERTY.search(entry.body)
        yield entry._replace(has_properties=True) if has_properties else entry


def split_dmrs(text: str, format: str) -> Iterator[Entry]:
    for entry in records.split_at(_DMRS, text, format):
        yield entry._replace(has_properties=bool(_DMRS_PROPERTY.search(entry.body)))


def split_dmrs_json(text: str, format: str) -> Iterator[Entry]:
    for line, body, graph in records.json_values(text):
        name = graph.get("identifier") if isinstance(graph, dict) else None
        has_properties = re.search(
            r'"sortinfo"\s*:\s*\{\s*(?:"cvarsort"[^,}]*+,\s*)?"(?!cvarsort)', body
        )
        yield Entry(
            format, body, line, name and str(name), len(body), has_properties=bool(has_properties)
        )


def _decode(entry: Entry, codec: Any) -> Any:
    from delphin.exceptions import PyDelphinException

    text = entry.body.rstrip()
    if not text.endswith("}"):
        cause = "text after the end of the graph" if "\n}" in text else "the graph is never closed"
        raise GraphError.at(cause, text, len(text), entry.line)
    try:
        # PyDelphin is quicker on one line. Its errors are then placed in the text as written.
        graphs = (
            codec.loads(text.replace("\n", " "))
            if entry.format != "dmrs-json"
            else [codec.decode(text)]
        )
    except PyDelphinException as error:
        offset = getattr(error, "offset", None) or 0
        raise GraphError.at(
            getattr(error, "message", None) or str(error), text, offset, entry.line
        ) from None
    except (
        ArithmeticError,
        AttributeError,
        LookupError,
        StopIteration,
        TypeError,
        ValueError,
    ) as error:
        raise GraphError(
            f"a field is missing or wrong: {quote(error)}", line=entry.line, column=1
        ) from None
    if len(graphs) != 1:
        raise GraphError(
            f"expected one whole graph, found {len(graphs)}", line=entry.line, column=1
        )
    return graphs[0]


def read_eds(entry: Entry, gold: Graph | None) -> Graph:
    from delphin.codecs import eds

    parsed = _decode(entry, eds)
    links = [(node.id, role, end) for node in parsed.nodes for role, end in node.edges.items()]
    return _graph("eds", parsed, links, entry, gold)


def read_dmrs(entry: Entry, gold: Graph | None) -> Graph:
    from delphin.codecs import dmrsjson, simpledmrs

    parsed = _decode(entry, dmrsjson if entry.format == "dmrs-json" else simpledmrs)
    links = [(link.start, str(link.role or "mod"), link.end) for link in parsed.links]
    return _graph("dmrs", parsed, links, entry, gold)


def _graph(
    framework: str, parsed: Any, links: list[tuple[Any, str, Any]], entry: Entry, gold: Graph | None
) -> Graph:
    nodes = parsed.nodes
    numbers = {node.id: number for number, node in enumerate(nodes)}
    if len(numbers) < len(nodes):
        twice = next(node.id for n, node in enumerate(nodes) if numbers[node.id] != n)
        raise GraphError(f"the node {quote(twice)} is defined twice", line=entry.line, column=1)
    constants = [(number, str(node.carg)) for number, node in enumerate(nodes) if node.carg]
    return Graph(
        Family.MRS,
        list(map(str, numbers)),
        [str(node.predicate).lower() for node in nodes],
        [numbers[parsed.top]] if parsed.top in numbers else [],
        [
            (numbers[start], role_label(role), numbers[end])
            for start, role, end in links
            if start in numbers and end in numbers
        ],
        [(number, ":carg", value.lower()) for number, value in constants],
        sentence=gold.sentence if gold else str(parsed.surface or ""),
        framework=framework,
        places=[_place(node.lnk) for node in nodes],
        properties=[
            (number, role_label(name), value.lower())
            for number, node in enumerate(nodes)
            for name, value in node.properties.items()
        ],
        constants=constants,
    )


def _place(link: Any) -> str:
    """Only a span of characters is a place, as in PyDelphin's own EDM."""
    if link is None or link.type != link.CHARSPAN:
        return NOWHERE
    start, stop = link.data
    return f"{start}:{stop}"
