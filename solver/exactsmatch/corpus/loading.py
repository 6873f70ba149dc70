"""From what a caller passes to corpora: each graph found, and none of them parsed yet."""

import dataclasses
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

from ..errors import InputError, blame, quote
from ..formats import FORMATS, TRIPLES, mrp
from ..formats.camr.nodes import Lengths, read_lengths
from ..formats.entry import Entry
from ..graph import Family
from . import splitting
from .inputs import GraphInput, material_of
from .pieces import Piece, Role, Unpacker
from .recognition import could_be_camr, recognise, sample_of
from .resplitting import graph_lines, is_single_spaced, resplit, without_final_blanks


@dataclass(frozen=True)
class Corpus:
    """Graphs that have been found in a file. `digest` is the hash of a prepared one's content."""

    family: Family
    format: str
    entries: list[Entry] = dataclasses.field(repr=False)
    framework: str | None = None  # of MRP graphs
    lengths: Mapping[str | None, int] | None = dataclasses.field(default=None, repr=False)
    # The options that decided how it was read, by their keys in a signature.
    choices: Mapping[str, str] = dataclasses.field(default_factory=dict)
    sample: str = dataclasses.field(default="", repr=False)
    files_given: tuple[str, ...] = dataclasses.field(default=(), repr=False)
    digest: str | None = None
    skips_invalid: bool = False  # it has invalid graphs, and was prepared all the same


CorpusInput: TypeAlias = GraphInput | Iterable[GraphInput | float | None] | Corpus


class HowToRead(NamedTuple):
    format: str | None = None
    framework: str | None = None
    field: str | None = None
    gold_field: str | None = None
    repair: bool = False
    expect_camr: bool = False


class _Side(NamedTuple):
    pieces: list[Piece]
    sample: str
    choices: dict[str, str]

    @property
    def files(self) -> list[Piece]:
        """Its pieces, if they are all plain files and no tables or lists."""
        return self.pieces if all(piece.is_whole_file for piece in self.pieces) else []


def load(
    inputs: Mapping[str, CorpusInput], lengths: Lengths | None = None, how: HowToRead | None = None
) -> list[Corpus]:
    """Split inputs that are to be compared. Errors name an input by its key, and gold is last."""
    how = how or HowToRead()
    corpora = {name: source for name, source in inputs.items() if isinstance(source, Corpus)}
    sides = _unpacked({name: inputs[name] for name in inputs if name not in corpora}, how)
    by_content = _recognised(sides, corpora.values())
    formats = _as_asked(by_content, sides, how, has_lengths=lengths is not None)
    for name, side in reversed(sides.items()):
        if formats[name] != by_content[name]:
            side = side._replace(choices=side.choices | {"format": formats[name]})
        with blame(name):
            corpora[name] = _split(side, formats[name], next(iter(corpora.values()), None), how)
    corpora = {name: corpora[name] for name in inputs}
    _resplit_all(corpora, sides, how)
    _check_comparable({name: corpus for name, corpus in corpora.items() if corpus.entries})
    return _with_lengths(list(corpora.values()), lengths)


def _unpacked(inputs: Mapping[str, CorpusInput], how: HowToRead) -> dict[str, _Side]:
    sides = {}
    field_was_found = False
    for name, source in inputs.items():
        key, field = "field", how.field
        role: Role = "other" if name in ("corpus", "bank") else "predictions"
        if name == "gold":
            role = "gold"
            if how.gold_field:
                key, field = "gold-field", how.gold_field
        # Once the predictions have the field, gold's table may call its graphs something else.
        unpacker = Unpacker(field, role, is_second_hand=key == "field" and field_was_found)
        with blame(name):
            pieces = unpacker.pieces(material_of(source))
        field_was_found |= unpacker.found_field
        texts = [piece.content for piece in pieces if isinstance(piece.content, str)]
        choices = {key: field} if field and unpacker.chose_among_fields else {}
        sides[name] = _Side(pieces, sample_of(texts) if texts else "", choices)
    return sides


def _recognised(sides: dict[str, _Side], prepared: Iterable[Corpus]) -> dict[str, str]:
    """Each side's format, going by the content alone. Gold's is settled first."""
    known = [corpus.format for corpus in prepared]
    found: dict[str, str | None] = {}
    for name, side in reversed(sides.items()):
        found[name] = recognise(side.sample, FORMATS[known[0]].family if known else None)
        if not found[name] and any(not isinstance(one.content, str) for one in side.pieces):
            found[name] = "penman"  # lists of triples
        known += filter(None, [found[name]])
    # What looks like nothing at all is a broken graph in the format of the others.
    formats = {name: format or next(iter(known), "penman") for name, format in found.items()}
    has_camr = any(FORMATS[format].family == Family.CAMR for format in known)
    return _as_camr(formats, sides) if has_camr else formats


def _as_asked(
    formats: dict[str, str], sides: dict[str, _Side], how: HowToRead, has_lengths: bool
) -> dict[str, str]:
    if not how.format:
        return _as_camr(formats, sides) if how.expect_camr or has_lengths else formats
    if how.format not in formats.values():
        return dict.fromkeys(formats, how.format)
    # One side is in that format, and the other may be in another of the same family.
    family = FORMATS[how.format].family
    return {
        name: format if FORMATS[format].family == family else how.format
        for name, format in formats.items()
    }


def _as_camr(formats: dict[str, str], sides: dict[str, _Side]) -> dict[str, str]:
    return {
        name: "camr" if format == "penman" and could_be_camr(sides[name].sample) else format
        for name, format in formats.items()
    }


def _split(side: _Side, format: str, gold: Corpus | None, how: HowToRead) -> Corpus:
    entries = splitting.entries_of(side.pieces, format, is_named=bool(how.format))
    family, framework, choices = FORMATS[format].family, None, side.choices
    if family is None:
        named = {entry.framework for entry in entries if entry.format == "mrp"}
        entries, framework = _of_one_framework(entries, how.framework, gold)
        if how.framework and named != {framework}:
            choices = choices | {"framework": how.framework.lower()}
        # MRP graphs that name no framework have that of the graphs they are compared with.
        unnamed = gold.family if gold else Family.OTHER
        family = mrp.FAMILIES.get(framework, Family.OTHER) if framework else unnamed
    entries = [
        entry if entry.format == format else _unless_foreign(entry, family) for entry in entries
    ]
    files = tuple(dict.fromkeys(piece.file for piece in side.pieces if piece.file))
    return Corpus(family, format, entries, framework, None, choices, side.sample, files)


def _of_one_framework(
    entries: list[Entry], chosen: str | None, gold: Corpus | None
) -> tuple[list[Entry], str | None]:
    """An MRP file may hold several frameworks, and then one must be chosen."""
    named = sorted({entry.framework for entry in entries if entry.framework})
    if not chosen and len(named) > 1:
        if not gold or gold.framework not in named or len(entries) != len(gold.entries):
            listed = quote(", ".join(named))
            raise InputError(f"choose one of its frameworks with the framework option: {listed}")
        # There is a prediction for each gold graph, so the others are just bad predictions.
        return [
            entry._replace(framework=gold.framework)
            if entry.framework in (gold.framework, None)
            else entry._replace(fault=f"this graph's framework is {quote(entry.framework)}")
            for entry in entries
        ], gold.framework
    framework = chosen.lower() if chosen else next(iter(named), None)
    kept = [
        entry._replace(framework=framework)
        for entry in entries
        if entry.framework in (framework, None)
    ]
    return kept, framework


def _unless_foreign(entry: Entry, family: Family) -> Entry:
    """A graph in another format than its neighbours is fine, if it is of their kind."""
    if entry.format == TRIPLES:
        fits, cause = family == Family.AMR, "a list of triples is an AMR graph"
    else:
        own = FORMATS[entry.format].family or mrp.FAMILIES.get(entry.framework or "")
        fits, cause = own == family != Family.SDP, f"this looks like the format {entry.format}"
    return entry if fits else entry._replace(fault=f"{cause}, and the others are {family}")


def _resplit_all(corpora: dict[str, Corpus], sides: dict[str, _Side], how: HowToRead) -> None:
    """Replace each corpus whose graphs are only found once their number is known."""
    if len(corpora) < 2:
        return
    files = {name: side.files for name, side in sides.items() if side.files}
    sizes = {len(corpus.entries) for corpus in corpora.values()}
    if "gold" in corpora and len(sizes) == 1 and not how.repair:
        return
    lines = {name: graph_lines(files[name], corpora[name].format) for name in files}
    line_counts = {
        name: len(without_final_blanks(own)) for name, own in lines.items() if is_single_spaced(own)
    }
    expected = (
        len(corpora["gold"].entries) if "gold" in corpora else max(*sizes, *line_counts.values(), 0)
    )
    # Prose among gold graphs that stand one to a line is an invalid graph of its own.
    if expected < max(sizes) == line_counts.get("gold"):
        expected = max(sizes)
    for name in files:
        corpus = corpora[name]
        if name == "gold" and len(corpus.entries) == expected:
            continue
        repair = how.repair and name != "gold"
        with blame(name):
            entries = resplit(
                corpus.entries, files[name], corpus.format, expected, repair, "gold" in line_counts
            )
            if corpus.format == "mrp" and entries is not corpus.entries:
                entries, _ = _of_one_framework(entries, how.framework, corpora.get("gold"))
        corpora[name] = replace(corpus, entries=entries)


def _check_comparable(corpora: dict[str, Corpus]) -> None:
    families = {name: str(corpus.family) for name, corpus in corpora.items()}
    frameworks = {name: one.framework for name, one in corpora.items() if one.framework}
    for kinds in frameworks, families:
        if len(set(kinds.values())) > 1:
            listed = " and ".join(f"{name} is {kind[:40]}" for name, kind in kinds.items())
            raise InputError(f"these graphs cannot be compared: {listed}")
    if {corpus.format for corpus in corpora.values()} == {"sdp", "mrp"}:
        raise InputError("SDP files count tokens and MRP files characters; use one format for all")


def _with_lengths(corpora: list[Corpus], lengths: Lengths | None) -> list[Corpus]:
    table = next((corpus.lengths for corpus in corpora if corpus.lengths), None)
    if lengths is not None and not table:
        with blame("lengths"):
            table = _length_table(lengths, corpora)
    if not table:
        return corpora
    return [
        corpus
        if corpus.lengths
        else replace(
            corpus,
            lengths=table,
            entries=[one._replace(length=table.get(one.id), parsed=None) for one in corpus.entries],
        )
        for corpus in corpora
    ]


def _length_table(lengths: Lengths, corpora: list[Corpus]) -> Mapping[str | None, int]:
    if not isinstance(lengths, int):
        return dict(read_lengths(lengths).items())
    if lengths < 0 or any(len(corpus.entries) > 1 for corpus in corpora):
        raise InputError("a bare number is the length of a single sentence, and not negative")
    return {entry.id: lengths for corpus in corpora for entry in corpus.entries}
