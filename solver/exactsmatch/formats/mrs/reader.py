"""EDS, DMRS and MRS, parsed by PyDelphin."""

import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import TYPE_CHECKING

from ...anchors import NOWHERE
from ...errors import GraphError, check_limit, quote
from ...frameworks.mrs import MRS
from ...frameworks.mrs_particulars import MrsParticulars
from ...graph import Graph, Notation, SourceSentence
from ...limits import MAX_MRS_PREDICATIONS
from ..entry import Entry
from ..labels import role_label

if TYPE_CHECKING:  # PyDelphin is imported on first use, since most runs never need it
    from delphin.lnk import Lnk
    from delphin.mrs import MRS as DelphinMrs
    from delphin.sembase import Predication, SemanticStructure

# The ERG names an unknown word by its spelling, as in _don't/VB_u_unknown. PyDelphin writes such a
# name, and cannot read it back. So it is handed stand-ins of the same length, from private use.
_UNKNOWN_WORD = re.compile(r"(?<=[\[:]_)\S{1,200}?(?=_u_unknown)")
_RESERVED = "\"'()/:;<=>[]{},"
_STAND_INS = "".join(chr(0xF0000 + number) for number in range(len(_RESERVED)))
_HIDE, _RESTORE = str.maketrans(_RESERVED, _STAND_INS), str.maketrans(_STAND_INS, _RESERVED)
# Where one word would run on into the next node, in a graph written without spaces.
_END_OF_NODE = re.compile(r"<-?\d+:-?\d+>|\];")
# The types of an instance, an event and a handle. An unexpressed argument has a vaguer one.
_EXPRESSED_TYPES = ("x", "e", "h")


def read_eds(entry: Entry, gold: Graph | None) -> Graph:
    """Parse an EDS, in its native form or in JSON."""
    from delphin.codecs import eds, edsjson

    parsed = _from_json(entry, edsjson) if entry.format == "eds-json" else _from_text(entry, eds)
    return _eds_graph(parsed, entry, gold)


def read_mrs(entry: Entry, gold: Graph | None) -> Graph:
    """An MRS is scored as the EDS that `delphin edm` turns it into."""
    from delphin import eds
    from delphin.codecs import simplemrs

    parsed = _from_text(entry, simplemrs, closer="]")
    check_limit(len(parsed.rels), MAX_MRS_PREDICATIONS, "predications in one MRS", entry.line)
    with (
        _as_graph_errors(entry, "this MRS cannot be turned into an EDS"),
        warnings.catch_warnings(),
    ):
        warnings.simplefilter("ignore", eds.EDSWarning)  # of links that it leaves out
        converted = eds.from_mrs(parsed, predicate_modifiers=True)
    return _eds_graph(converted, entry, gold)._replace(particulars=_written_roles(parsed))


def _written_roles(mrs: DelphinMrs) -> MrsParticulars:
    labels = {predication.label for predication in mrs.rels}
    bound = labels | {constraint.hi for constraint in mrs.hcons if constraint.lo in labels}
    bound.update(predication.iv for predication in mrs.rels)
    return MrsParticulars(
        roles=[frozenset(predication.args) for predication in mrs.rels],
        dangling=[
            frozenset(
                role
                for role, value in predication.args.items()
                if value not in bound and value.startswith(_EXPRESSED_TYPES)
            )
            for predication in mrs.rels
        ],
    )


def read_dmrs(entry: Entry, gold: Graph | None) -> Graph:
    """Parse a DMRS, in its simple form or in JSON."""
    parsed = delphin_dmrs(entry)
    with _as_graph_errors(entry):
        links = [(link.start, str(link.role or "mod"), link.end) for link in parsed.links]
        return _graph("dmrs", parsed, links, entry, gold)


def delphin_dmrs(entry: Entry) -> SemanticStructure:
    """PyDelphin's own object for a DMRS. Read its nodes' predicates with `predicate_of`."""
    from delphin.codecs import dmrsjson, simpledmrs

    is_json = entry.format == "dmrs-json"
    return _from_json(entry, dmrsjson) if is_json else _from_text(entry, simpledmrs)


@contextmanager
def _as_graph_errors(entry: Entry, what: str = "a field is missing or wrong") -> Iterator[None]:
    """PyDelphin checks syntax alone, and fails in all kinds of ways on what gets past that."""
    from delphin.exceptions import PyDelphinException

    try:
        yield
    except GraphError, MemoryError:
        raise
    except PyDelphinException as error:
        cause = getattr(error, "message", None) or str(error)
        offset = getattr(error, "offset", None) or 0
        raise GraphError.at(cause, entry.text, offset, entry.line) from None
    except Exception as error:
        raise GraphError(f"{what}: {quote(error)}", line=entry.line, column=1) from None


def _from_json(entry: Entry, codec: ModuleType) -> SemanticStructure:
    with _as_graph_errors(entry):
        return codec.decode(entry.text)


def _from_text(entry: Entry, codec: ModuleType, closer: str = "}") -> SemanticStructure:
    text = entry.text.rstrip()
    if not text.endswith(closer):
        closed = f"\n{closer}" in text
        cause = "text after the end of the graph" if closed else "the graph is never closed"
        raise GraphError.at(cause, text, len(text), entry.line)
    if "_u_unknown" in text and closer == "}":
        text = _UNKNOWN_WORD.sub(_hidden, text)
    with _as_graph_errors(entry):
        # PyDelphin is quicker on one line. Its errors are then placed in the text as written.
        graphs = codec.loads(text.replace("\n", " "))
    if len(graphs) != 1:
        raise GraphError(
            f"expected one whole graph, found {len(graphs)}", line=entry.line, column=1
        )
    return graphs[0]


def _hidden(word: re.Match[str]) -> str:
    return word[0] if _END_OF_NODE.search(word[0]) else word[0].translate(_HIDE)


def predicate_of(node: Predication) -> str:
    """A node's predicate as the file spells it, in lower case."""
    name = str(node.predicate)
    return (name if name.isascii() else name.translate(_RESTORE)).lower()


def _eds_graph(parsed: SemanticStructure, entry: Entry, gold: Graph | None) -> Graph:
    with _as_graph_errors(entry):
        links = [(node.id, role, end) for node in parsed.nodes for role, end in node.edges.items()]
        return _graph("eds", parsed, links, entry, gold)


def _graph(
    variant: str,
    parsed: SemanticStructure,
    links: list[tuple[str | int, str, str | int]],
    entry: Entry,
    gold: Graph | None,
) -> Graph:
    nodes = parsed.nodes
    numbers = {node.id: number for number, node in enumerate(nodes)}
    if len(numbers) < len(nodes):
        twice = next(node.id for n, node in enumerate(nodes) if numbers[node.id] != n)
        raise GraphError(f"the node {quote(twice)} is defined twice", line=entry.line, column=1)
    constants = [(number, str(node.carg)) for number, node in enumerate(nodes) if node.carg]
    return Graph(
        framework=MRS.name,
        names=list(map(str, numbers)),
        concepts=list(map(predicate_of, nodes)),
        tops=[numbers[parsed.top]] if parsed.top in numbers else [],
        edges=[
            (numbers[start], role_label(role), numbers[end])
            for start, role, end in links
            if start in numbers and end in numbers
        ],
        attributes=[(number, ":carg", value.lower()) for number, value in constants],
        sentence=gold.sentence if gold else SourceSentence(str(parsed.surface or "")),
        anchors=[_anchor(node.lnk) for node in nodes],
        anchor_unit="characters",
        properties=[
            (number, role_label(name), value.lower())
            for number, node in enumerate(nodes)
            for name, value in node.properties.items()
        ],
        notation=Notation(format=entry.format, variant=variant, constants=constants),
    )


def _anchor(link: Lnk | None) -> str:
    """Only a span of characters is an anchor, as in PyDelphin's own EDM."""
    if link is None or link.type != link.CHARSPAN:
        return NOWHERE
    start, stop = link.data
    return f"{start}:{stop}"
