"""From what a caller passes to entries: recognising formats, splitting and adding lengths."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice

from ..errors import InputError, LimitError, blame, check_limit
from ..graph import Family
from ..limits import MAX_CORPUS_BYTES, MAX_GRAPHS
from . import FORMATS, TRIPLES, camr_text, mrp
from .camr import Lengths, read_lengths
from .entry import Entry
from .text import Text, read_text

TripleList = Sequence[Sequence[str | int | float | None]]
GraphInput = Text | TripleList
_Material = str | list[str | TripleList]

SAMPLE = 1 << 15  # the characters that a format is recognised from
_PENMAN = re.compile(r"\(\s*+[^\s()/]++\s*+/")


@dataclass(frozen=True)
class Corpus:
    """Graphs that have been found in a file. `digest` is the hash of a prepared one's content."""

    family: Family
    entries: list[Entry] = field(repr=False)
    lengths: Mapping[str | None, int] | None = field(default=None, repr=False)
    in_one_text: bool = False
    digest: str | None = None


CorpusInput = Text | Iterable[GraphInput] | Corpus


def load(
    inputs: Mapping[str, CorpusInput],
    format: str | None = None,
    lengths: Lengths | None = None,
    expect_camr: bool = False,
    framework: str | None = None,
) -> list[Corpus]:
    """Split inputs that are to be compared. Errors name an input by its key."""
    corpora = {side: source for side, source in inputs.items() if isinstance(source, Corpus)}
    materials = {}
    for side, source in inputs.items():
        if not isinstance(source, Corpus):
            with blame(side):
                materials[side] = material_of(source)
    expect_camr |= lengths is not None or any(c.family == Family.CAMR for c in corpora.values())
    formats = _formats(materials, format, expect_camr)
    table = next((corpus.lengths for corpus in corpora.values()), None)
    # MRP graphs that name no framework have that of the graphs they are compared with.
    for side, material in reversed(materials.items()):
        with blame(side):
            entries = _entries(material, formats[side])
            family = FORMATS[formats[side]].family
            if family is None:
                entries, family = mrp.of_one_framework(entries, framework)
        family = family or next((corpus.family for corpus in corpora.values()), Family.OTHER)
        if lengths is not None and (isinstance(lengths, int) or not table):
            table = _length_table(lengths, entries)
        if table:
            entries = [entry._replace(length=table.get(entry.id)) for entry in entries]
        corpora[side] = Corpus(family, entries, table, isinstance(material, str))
    families = {side: corpora[side].family for side in inputs if corpora[side].entries}
    if len(set(families.values())) > 1:
        kinds = " and ".join(f"{side} is {family}" for side, family in families.items())
        raise InputError(f"these graphs cannot be compared: {kinds}")
    if {corpora[side].entries[0].format for side in families} == {"sdp", "mrp"}:
        raise InputError("SDP files count tokens and MRP files characters; use one format for all")
    return [corpora[side] for side in inputs]


def material_of(source: object) -> _Material:
    if isinstance(source, str | bytes | os.PathLike):
        return read_text(source)
    if not isinstance(source, Iterable) or isinstance(source, Mapping):
        raise InputError(f"expected text, a path or a list of graphs, not {type(source).__name__}")
    graphs: list[str | TripleList] = []
    for graph in source:
        if isinstance(graph, str | bytes | os.PathLike):
            graphs.append(read_text(graph))
        elif isinstance(graph, Sequence):
            graphs.append(graph)
        else:
            raise InputError(f"a graph is text or a list of triples, not {type(graph).__name__}")
    check_limit(sum(map(len, graphs)), MAX_CORPUS_BYTES, "characters")
    return graphs


def _sample(material: _Material) -> str:
    if isinstance(material, str):
        return material[:SAMPLE]
    return "\n\n".join(graph[:SAMPLE] for graph in material[:100] if isinstance(graph, str))[
        :SAMPLE
    ]


def _formats(
    materials: dict[str, _Material], named: str | None, expect_camr: bool
) -> dict[str, str]:
    samples = {side: _sample(material) for side, material in materials.items()}
    found = {
        side: next(name for name, format in FORMATS.items() if format.recognise(sample))
        for side, sample in samples.items()
    }
    # What looks like nothing at all is a broken graph in the format of the others.
    known = [name for name in found.values() if name != "penman"]
    found |= {
        side: known[-1]
        for side, sample in samples.items()
        if known and found[side] == "penman" and not _PENMAN.search(sample)
    }
    if named:
        # The other side may still be in another format of the same family.
        family = FORMATS[named].family
        return {
            side: name if FORMATS[name].family == family and named in found.values() else named
            for side, name in found.items()
        }
    # Chinese AMR without its own notation is PENMAN too, so the rest of the input decides.
    expect_camr |= any(FORMATS[name].family == Family.CAMR for name in found.values())
    return {
        side: "camr" if name == "penman" and expect_camr and _could_be_camr(samples[side]) else name
        for side, name in found.items()
    }


def _could_be_camr(sample: str) -> bool:
    return not _PENMAN.search(sample) or bool(camr_text.has_ids(sample))


def _entries(material: _Material, format: str) -> list[Entry]:
    if isinstance(material, str):
        found = FORMATS[format].split(material, format)
    else:
        found = (_entry(graph, format) for graph in material)
    entries = list(islice(found, MAX_GRAPHS + 1))
    if len(entries) > MAX_GRAPHS:
        raise LimitError(f"there are more graphs than the limit of {MAX_GRAPHS:,}")
    return entries


def _entry(graph: str | TripleList, format: str) -> Entry:
    """One graph, given on its own."""
    if not isinstance(graph, str):
        if format != "penman":
            raise InputError(f"a list of triples is an AMR graph, and cannot go with {format}")
        return Entry(TRIPLES, graph, 1, None, 20 * len(graph))
    whole = Entry(format, graph, 1, None, len(graph))
    try:
        found = list(islice(FORMATS[format].split(graph, format), 2))
    except InputError as error:
        return whole._replace(line=error.line or 1, fault=error.cause)
    if len(found) == 1:
        return found[0]
    if not found:
        return whole._replace(fault="there is no graph")
    if format in ("penman", "camr"):  # their readers say more exactly what is wrong, or repair it
        return whole._replace(id=found[0].id)
    return whole._replace(line=found[1].line, id=found[0].id, fault="a second graph starts here")


def _length_table(lengths: Lengths, entries: list[Entry]) -> Mapping[str | None, int]:
    with blame("lengths"):
        if not isinstance(lengths, int):
            return dict(read_lengths(lengths).items())
        if lengths < 0 or len(entries) > 1:
            raise InputError("a bare number is the length of a single sentence, and not negative")
    return {entry.id: lengths for entry in entries}
