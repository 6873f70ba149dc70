"""Gold graphs from the SemEval tables, and parses into them."""

from typing import NamedTuple

from exactsmatch import InputError
from exactsmatch.formats.entry import Entry
from exactsmatch.formats.labels import role_label
from exactsmatch.formats.reading import read_graph
from exactsmatch.formats.sdp import FRAME, PRED
from exactsmatch.frameworks.sdp import NO_FRAME

from ..sentences import Sentence
from ..treebank import Annotated
from .arcs import Arc


class WordGraph(NamedTuple):
    """The arcs and the tops of a sentence."""

    arcs: list[Arc]
    tops: list[int]


class Layout(NamedTuple):
    """What differs between the formats of 2014 and 2015."""

    header: str
    has_frames: bool


def layout_of(entry: Entry) -> Layout:
    """The layout of the file that a valid entry comes from."""
    rows = _rows(entry)
    predicates = sum(row[PRED] == "+" for row in rows)
    return Layout(
        header=f"#{entry.edition}\n" if entry.edition else "",
        has_frames=len(rows[0]) - predicates > FRAME,
    )


def read_gold(annotated: Annotated, spellings: dict[str, str]) -> WordGraph:
    """A sentence's graph. `spellings` collects how roles are written, which the scorer forgets."""
    sentence, entry = annotated
    graph = read_graph(entry)
    words = len(graph.sentence.tokens or ())
    if words != len(sentence.tokens):
        raise InputError(
            f"this graph has {words} words, but its sentence, on line {sentence.line} of the "
            f"sentences, has {len(sentence.tokens)}",
            line=entry.line,
        )
    if roles := {role for _, role, _ in graph.edges} - spellings.keys():
        cells = {role_label(cell): cell for row in _rows(entry) for cell in row[FRAME:]}
        spellings |= {role: cells[role] for role in roles}
    word = [int(name) - 1 for name in graph.names]
    return WordGraph(
        arcs=[Arc(word[head], word[end], spellings[role]) for head, role, end in graph.edges],
        tops=[word[top] for top in graph.tops],
    )


def write_table(sentence: Sentence, name: str, graph: WordGraph, layout: Layout) -> str:
    """A sentence's id and rows, and the blank line after them."""
    predicates = sorted({arc.head for arc in graph.arcs})
    arguments = [["_"] * len(predicates) for _ in sentence.tokens]
    for arc in graph.arcs:
        arguments[arc.dependent][predicates.index(arc.head)] = arc.label
    lines = ["#" + "_".join(name.split())]  # an id ends at the first space
    for word, token in enumerate(sentence.tokens):
        flags = ["+" if word in marked else "-" for marked in (graph.tops, predicates)]
        frame = [NO_FRAME] if layout.has_frames else []
        cells = [str(word + 1), token.form, token.lemma or "_", token.tag or "_"]
        lines.append("\t".join([*cells, *flags, *frame, *arguments[word]]))
    return "\n".join(lines) + "\n\n"


def _rows(entry: Entry) -> list[list[str]]:
    lines = [line for line in entry.text.split("\n") if line.strip() and line[0] != "#"]
    return [[cell.strip() for cell in line.rstrip().split("\t")] for line in lines]
