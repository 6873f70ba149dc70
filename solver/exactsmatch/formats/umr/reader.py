"""Puts a document's sentences together into one graph."""

import re
from collections.abc import Iterator
from itertools import chain

from ...errors import GraphError, InputError, check_limit, quote
from ...frameworks.umr import UMR, DocumentRelation, UmrDocument, WrittenLabels, document_of
from ...graph import Attribute, Edge, Graph, Mend, Notation, SourceSentence
from ...limits import MAX_NODES
from ..entry import Entry
from ..penman.spelling import Spelling
from . import alignment, document_level, placing, sentence_graph
from .remarks import Remarks
from .sentences import SentenceParts, sentences_in, unquoted

_LIKE_A_VARIABLE = re.compile(r"s\d+[^\W\d]+\d*")


def read(entry: Entry, gold: Graph | None) -> Graph:
    """The document. A fault costs a prediction one sentence, and is raised for any other graph."""
    remarks = Remarks(entry)
    graph = _read(entry, gold, remarks)
    if remarks.faults and (gold is None or not graph.names):
        raise remarks.faults[0]
    lost = [
        Mend(fault.line or entry.line, fault.column or 1, f"left out this sentence: {fault.cause}")
        for fault in remarks.faults
    ]
    return graph._replace(notation=Notation(entry.format, mends=sorted(remarks.mends + lost)))


def all_faults(entry: Entry) -> Iterator[InputError]:
    """Every fault of every sentence, with those that reading mends."""
    remarks = Remarks(entry)
    try:
        _read(entry, None, remarks)
    except InputError as error:
        remarks.faults.append(error)
    yield from remarks.all_as_errors()


def _read(entry: Entry, gold: Graph | None, remarks: Remarks) -> Graph:
    sentences = list(sentences_in(entry.text))
    if not any(sentence.blocks for sentence in sentences):
        cause = "there is no graph: no line says '# sentence level graph:'"
        raise GraphError(cause, line=entry.line, column=1)
    if gold is not None and document_of(gold).words:
        # A hidden reference blanks the entry's sentence where the words may be guesses.
        by_words = bool(entry.sentence)
        sentences = placing.in_gold_order(sentences, document_of(gold), by_words, remarks)
    builder = _Builder(remarks)
    for number, sentence in enumerate(sentences):
        spelling = sentence_graph.read(sentence.block("graph"), remarks)
        if spelling is not None:
            builder.add(number, sentence, spelling)
            check_limit(len(builder.names), MAX_NODES, "nodes in one graph", entry.line)
    return builder.graph(sentences)


class _Builder:
    """Numbers the nodes of one sentence after another."""

    def __init__(self, remarks: Remarks) -> None:
        self.remarks = remarks
        self.names: list[str] = []  # which differ, even where two sentences share a variable
        self.variables: list[str] = []
        self.concepts: list[str] = []
        self.tops: list[int] = []
        self.edges: list[Edge] = []
        self.attributes: list[Attribute] = []
        self.sentence_of: list[int] = []
        self.tokens: list[frozenset[int]] = []
        self.latest: dict[str, int] = {}  # the node that each variable has stood for last
        # An end that is still a name may be a variable of a later sentence.
        self.relations: list[tuple[int, DocumentRelation]] = []  # each after its offset

    def add(self, number: int, sentence: SentenceParts, spelling: Spelling) -> None:
        nodes = {name: node for node, name in enumerate(spelling.concepts, len(self.names))}
        self._add_names(number, sentence, nodes)
        self.concepts += map(unquoted, spelling.concepts.values())
        self.sentence_of += [number] * len(nodes)
        if spelling.top is not None:
            self.tops.append(nodes[spelling.top])
        for source, role, target, _, _, _ in spelling.branches:
            if target in nodes:
                self.edges.append((nodes[source], role, nodes[target]))
            else:
                self.attributes.append((nodes[source], role, unquoted(target)))
        block, length = sentence.block("alignment"), len(sentence.words)
        tokens = alignment.read(block, nodes, length, self.remarks)
        self.tokens += [tokens.get(name, alignment.UNALIGNED) for name in nodes]
        node_of = self.latest.get
        written = document_level.read(sentence.block("document"), self.remarks)
        for start, group, source, relation, target in written:
            one, other = node_of(source, source), node_of(target, target)
            self.relations.append((start, DocumentRelation(number, group, one, relation, other)))

    def _add_names(self, number: int, sentence: SentenceParts, nodes: dict[str, int]) -> None:
        self.variables += nodes
        if self.latest.keys().isdisjoint(nodes):
            self.names += nodes
        else:
            # No variable has a slash, so these names are free.
            self.names += [
                f"{name}/{number + 1}" if name in self.latest else name for name in nodes
            ]
            again = quote(next(name for name in nodes if name in self.latest))
            self.remarks.mend(
                sentence.block("graph").start,
                f"an earlier sentence has the variable {again} too; from here on it is this one's",
            )
        self.latest |= nodes

    def graph(self, sentences: list[SentenceParts]) -> Graph:
        words = [sentence.words for sentence in sentences]
        document = UmrDocument(
            words=words,
            tokens=self.tokens,
            relations=[self._resolved(start, relation) for start, relation in self.relations],
            written=WrittenLabels(self.variables, self.concepts, self.edges, self.attributes),
            numbers=[sentence.number for sentence in sentences],
        )
        return Graph(
            framework=UMR.name,
            names=self.names,
            concepts=list(map(str.lower, self.concepts)),
            tops=self.tops,
            edges=[(source, role.lower(), target) for source, role, target in self.edges],
            attributes=[(node, role.lower(), to.lower()) for node, role, to in self.attributes],
            sentence=SourceSentence("\n".join(map(" ".join, words)), tokens=list(chain(*words))),
            sentence_of=self.sentence_of,
            particulars=document,
        )

    def _resolved(self, start: int, relation: DocumentRelation) -> DocumentRelation:
        """With a node for each end that a later sentence defines."""
        sentence, group, source, role, target = relation
        source, target = self._node_or_keyword(start, source), self._node_or_keyword(start, target)
        return DocumentRelation(sentence, group, source, role, target)

    def _node_or_keyword(self, start: int, end: int | str) -> int | str:
        if isinstance(end, int):
            return end
        # A sentence that was left out would be reported again for each of its variables.
        if end not in self.latest and not self.remarks.faults and _LIKE_A_VARIABLE.fullmatch(end):
            self.remarks.mend(start, f"took {quote(end)} for a keyword: no sentence defines it")
        return self.latest.get(end, end)
