"""Brings clauses that say the same to one form, and drops those that say nothing more."""

from collections.abc import Sequence
from typing import NamedTuple

from ...frameworks.drs import DECLARATION, Clause
from .synsets import load_synsets

SYMMETRIC = frozenset({"EQU", "NEQ", "APX", "TAB"})
SENSE_LENGTH = len("n.01")  # at the end of a concept's name
_INVERSE_SUFFIX = "Of"
_DEFAULT_SENSE, _DEFAULT_ROLE, _DEFAULT_CONCEPT = "n.01", "Role", "entity.n.01"


class Normalisation(NamedTuple):
    """Counter's options, under their own names."""

    synsets: str = ""
    include_ref: bool = False
    default_sense: bool = False
    default_role: bool = False
    default_concept: bool = False


def normalised(clauses: Sequence[Clause], how: Normalisation) -> list[Clause]:
    """The clauses that count, each once."""
    synsets = load_synsets(how.synsets).by_sense if how.synsets else {}
    used = set()
    if not how.include_ref:
        others = [clause for clause in clauses if clause.name != DECLARATION]
        used = {(one.box, term) for one in others for term in (one.first, one.second)}
    kept = []
    for clause in clauses:
        box, name, first, second, kind = clause
        if kind == "concept":
            name = _DEFAULT_CONCEPT if how.default_concept else synsets.get(name, name)
            if how.default_sense:
                name = name[:-SENSE_LENGTH] + _DEFAULT_SENSE
        elif second is None:
            if name == DECLARATION and (box, first) in used:
                continue
        elif kind == "role":
            if name.endswith(_INVERSE_SUFFIX) and name != _INVERSE_SUFFIX:
                name, first, second = name.removesuffix(_INVERSE_SUFFIX), second, first
            if how.default_role:
                name = _DEFAULT_ROLE
        elif name in SYMMETRIC and isinstance(first, str):
            is_in_order = isinstance(second, str) and first < second
            first, second = (first, second) if is_in_order else (second, first)
        is_unchanged = name == clause.name and first == clause.first
        kept.append(clause if is_unchanged else Clause(box, name, first, second, kind))
    return list(dict.fromkeys(kept))
