"""From what a caller passes to corpora: each graph found, and none of them parsed yet."""

import dataclasses
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, product
from typing import NamedTuple

from ..errors import InputError, blame, quote
from ..formats import DEFAULT_FORMAT, dialect_of, format_of
from ..formats.entry import Entry
from ..formats.format import Format
from ..formats.lengths import Lengths, read_lengths
from ..frameworks import FRAMEWORKS, framework_with_variant
from ..frameworks.framework import Framework
from . import splitting
from .inputs import GraphInput, material_of
from .pieces import CorpusRole, Piece, Unpacker
from .recognition import recognise, sample_of
from .resplitting import graph_lines, is_single_spaced, resplit, without_final_blanks


@dataclass(frozen=True)
class Corpus:
    """Graphs that have been found in a file. `digest` is the hash of a prepared one's content."""

    framework: Framework
    format: Format
    entries: list[Entry] = dataclasses.field(repr=False)
    variant: str | None = None  # of the framework, where the graphs name one
    lengths: Mapping[str | None, int] | None = dataclasses.field(default=None, repr=False)
    # The options that decided how it was read, by their keys in a signature.
    choices: Mapping[str, str] = dataclasses.field(default_factory=dict)
    sample: str = dataclasses.field(default="", repr=False)
    files_given: tuple[str, ...] = dataclasses.field(default=(), repr=False)
    digest: str | None = None
    skips_invalid: bool = False  # it has invalid graphs, and was prepared all the same
    # A prepared bank keeps its graphs here once a search has encoded them, by that one's rules.
    encodings: dict[Hashable, object] = dataclasses.field(
        default_factory=dict, init=False, repr=False, compare=False
    )

    @property
    def has_properties(self) -> bool:
        """Whether any of its graphs has morphosyntactic properties."""
        return any(entry.has_properties for entry in self.entries)


_NEITHER_SIDE = ("corpus", "bank", "graphs", "others", "queries")
type CorpusInput = GraphInput | Iterable[GraphInput | float | None] | Corpus


class HowToRead(NamedTuple):
    """The user's options, and the frameworks that their other choices point to."""

    format: Format | None = None
    variant: str | None = None
    field: str | None = None
    gold_field: str | None = None
    repair: bool = False
    expected: tuple[Framework, ...] = ()
    paired: bool = True  # whether the corpora should have a graph each for the same sentences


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
            side = side._replace(choices=side.choices | {"format": formats[name].name})
        with blame(name):
            corpora[name] = _split(side, formats[name], next(iter(corpora.values()), None), how)
    corpora = {name: corpora[name] for name in inputs}
    if how.paired:
        _resplit_all(corpora, sides, how)
    _check_comparable({name: corpus for name, corpus in corpora.items() if corpus.entries})
    return _with_lengths(list(corpora.values()), lengths)


def _unpacked(inputs: Mapping[str, CorpusInput], how: HowToRead) -> dict[str, _Side]:
    sides = {}
    field_was_found = False
    for name, source in inputs.items():
        key, field = "field", how.field
        role: CorpusRole = "other" if name in _NEITHER_SIDE else "predictions"
        if name == "gold":
            role = "gold"
            if how.gold_field:
                key, field = "gold-field", how.gold_field
        # Once the predictions have the field, gold's table may call its graphs something else.
        unpacker = Unpacker(field, role, is_second_hand=key == "field" and field_was_found)
        with blame(name):
            pieces = unpacker.pieces(material_of(source, how.format))
        field_was_found |= unpacker.found_field
        texts = [piece.content for piece in pieces if isinstance(piece.content, str)]
        choices = {key: field} if field and unpacker.chose_among_fields else {}
        sides[name] = _Side(pieces, sample_of(texts) if texts else "", choices)
    return sides


def _recognised(sides: dict[str, _Side], prepared: Iterable[Corpus]) -> dict[str, Format]:
    """Each side's format, going by the content alone. Gold's is settled first."""
    known = [corpus.format for corpus in prepared]
    found: dict[str, Format | None] = {}
    for name, side in reversed(sides.items()):
        found[name] = recognise(side.sample, known[0].framework if known else None)
        if not found[name] and any(not isinstance(one.content, str) for one in side.pieces):
            found[name] = DEFAULT_FORMAT  # which lists of triples go with
        known += filter(None, [found[name]])
    # What looks like nothing at all is a broken graph in the format of the others.
    formats = {name: format or next(iter(known), DEFAULT_FORMAT) for name, format in found.items()}
    return _as_dialects(formats, sides, [format.framework for format in known])


def _as_asked(
    formats: dict[str, Format], sides: dict[str, _Side], how: HowToRead, has_lengths: bool
) -> dict[str, Format]:
    """Each side's format, once the options have had their say."""
    if not how.format:
        with_lengths = [one for one in FRAMEWORKS.values() if one.takes_lengths and has_lengths]
        return _as_dialects(formats, sides, [*how.expected, *with_lengths])
    if how.format not in formats.values():
        return dict.fromkeys(formats, how.format)
    # One side is in that format, and the other may be in another of the same framework.
    return {
        name: format if format.framework == how.format.framework else how.format
        for name, format in formats.items()
    }


def _as_dialects(
    formats: dict[str, Format], sides: dict[str, _Side], expected: Sequence[Framework | None]
) -> dict[str, Format]:
    """A side that could just as well be in the format of an `expected` framework is read so."""
    chosen = dict(formats)
    for (name, format), framework in product(formats.items(), expected):
        other = dialect_of(format, framework)
        if other and other.dialect and other.dialect.could_be(sides[name].sample):
            chosen[name] = other
    return chosen


def _split(side: _Side, format: Format, gold: Corpus | None, how: HowToRead) -> Corpus:
    entries = splitting.entries_of(side.pieces, format, is_named=bool(how.format))
    framework, variant, choices = format.framework, None, side.choices
    if framework is None:
        named = {entry.variant for entry in entries if entry.format == format.name}
        entries, variant = _of_one_variant(entries, how.variant, gold)
        if how.variant and named != {variant}:
            choices = choices | {"framework": how.variant.lower()}
        # Graphs that name no framework have that of the graphs they are compared with.
        framework = gold.framework if gold and not variant else framework_with_variant(variant)
    elif how.variant and how.variant.lower() in framework.variants:
        variant = how.variant.lower()  # which a prepared corpus must remember
    entries = [
        entry if entry.format == format.name else _unless_foreign(entry, format, framework)
        for entry in entries
    ]
    return Corpus(
        framework=framework,
        format=format,
        entries=entries,
        variant=variant,
        choices=choices,
        sample=side.sample,
        files_given=tuple(dict.fromkeys(piece.file for piece in side.pieces if piece.file)),
    )


def _of_one_variant(
    entries: list[Entry], chosen: str | None, gold: Corpus | None
) -> tuple[list[Entry], str | None]:
    """The entries of the one variant that counts, and its name. A file may hold several."""
    named = sorted({entry.variant for entry in entries if entry.variant})
    if not chosen and len(named) > 1:
        if not gold or gold.variant not in named or len(entries) != len(gold.entries):
            listed = quote(", ".join(named))
            raise InputError(f"choose one of its frameworks with the framework option: {listed}")
        # There is a prediction for each gold graph, so the others are just bad predictions.
        return [
            entry._replace(variant=gold.variant)
            if entry.variant in (gold.variant, None)
            else entry._replace(fault=f"this graph's framework is {quote(entry.variant)}")
            for entry in entries
        ], gold.variant
    variant = chosen.lower() if chosen else next(iter(named), None)
    kept = [
        entry._replace(variant=variant) for entry in entries if entry.variant in (variant, None)
    ]
    return kept, variant


def _unless_foreign(entry: Entry, usual: Format, framework: Framework) -> Entry:
    """A graph in another format than its neighbours is fine, if it is of their kind."""
    if entry.fault and not entry.size:  # an empty file is in no format
        return entry
    format = format_of(entry)
    own = format.framework or framework_with_variant(entry.variant)
    is_empty_file = entry.fault and not entry.size
    if is_empty_file or (own == framework and format.has_anchors_like(usual)):
        return entry
    if entry.triples is None:
        cause = f"this looks like the format {format.name}"
    else:
        cause = f"a list of triples is an {own.name} graph"
    return entry._replace(fault=f"{cause}, and the others are {framework.name}")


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
            if corpus.format.framework is None and entries is not corpus.entries:
                entries, _ = _of_one_variant(entries, how.variant, corpora.get("gold"))
        corpora[name] = replace(corpus, entries=entries)


def _check_comparable(corpora: dict[str, Corpus]) -> None:
    frameworks = {name: corpus.framework.name for name, corpus in corpora.items()}
    variants = {name: corpus.variant for name, corpus in corpora.items() if corpus.variant}
    for kinds in variants, frameworks:
        if len(set(kinds.values())) > 1:
            listed = " and ".join(f"{name} is {kind[:40]}" for name, kind in kinds.items())
            raise InputError(f"these graphs cannot be compared: {listed}")
    formats = {corpus.format.name: corpus.format for corpus in corpora.values()}
    for (_, one), (_, other) in combinations(sorted(formats.items(), reverse=True), 2):
        if not one.has_anchors_like(other):
            raise InputError(
                f"{one.name.upper()} files count {one.anchor_unit} and {other.name.upper()} files "
                f"{other.anchor_unit}; use one format for all"
            )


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
