"""Counter (van Noord, Abzianidze, Haagsma and Bos, 2018): the clauses that two DRSs share."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Annotated, ClassVar, Self, TypedDict

from ...errors import InputError
from ...frameworks.drs import DRS
from ...validation import Option
from ..metric import NO_FILE, AlignedMetric
from .breakdown import BY_KIND
from .normalising import Normalisation
from .synsets import load_synsets
from .triples import clause_triples


class CounterParameters(TypedDict, total=False):
    """Which differences between clauses count."""

    include_ref: Annotated[
        bool, Option(False, "For counter: count the REF clauses that others make redundant.")
    ]
    default_sense: Annotated[bool, Option(False, "For counter: take every sense for n.01.")]
    default_role: Annotated[bool, Option(False, "For counter: take all roles for one.")]
    default_concept: Annotated[bool, Option(False, "For counter: take all concepts for one.")]


class CounterFiles(TypedDict, total=False):
    """Which senses mean the same."""

    synsets: Annotated[
        str | Path | None,
        Option(None, "For counter: WordNet's index.sense, or a table of senses and their synsets."),
    ]


_SWITCHES = {name.replace("_", "-"): name for name in CounterParameters.__annotations__}


@dataclass(frozen=True, kw_only=True)
class ClauseMatching(AlignedMetric):
    """Counter, with the `normalisation` that its options ask for."""

    normalisation: Normalisation = field(default_factory=Normalisation)

    signature_keys: ClassVar[tuple[str, ...]] = ("synsets", *_SWITCHES)

    def configured(self, options: Mapping[str, object]) -> Self:
        if options["only"]:
            parts = ", ".join(part.name for part in self.parts)
            raise InputError(f"only: {self.name} has kinds of its own, which are {parts}")
        self.check_files(options)
        switches = {name: bool(options[name]) for name in _SWITCHES.values()}
        chosen = Normalisation(synsets=str(options["synsets"] or ""), **switches)
        return replace(self, normalisation=chosen, triples=partial(clause_triples, chosen))

    def check_files(self, options: Mapping[str, object]) -> None:
        if options["synsets"]:
            load_synsets(str(options["synsets"]))

    def signature_parts(self) -> dict[str, str]:
        chosen = self.normalisation
        parts = {key: "yes" if getattr(chosen, name) else "no" for key, name in _SWITCHES.items()}
        synsets = load_synsets(chosen.synsets).digest if chosen.synsets else NO_FILE
        return parts | {"synsets": synsets}


COUNTER = ClauseMatching(
    name="counter",
    frameworks=(DRS,),
    triples=partial(clause_triples, Normalisation()),
    invalid_total=1,
    parts=BY_KIND,
)
