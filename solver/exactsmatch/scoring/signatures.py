"""A signature names all that a score depends on, apart from its inputs, and nothing else."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import quote, unquote

from .. import errors
from ..graph import Family
from ..metrics import METRICS
from ..metrics.rules import CONVENTIONS, Rules
from ..options import Options
from ..version import __version__

# How a corpus was read and paired, by key. It has only the choices that made a difference.
Basis = Mapping[str, str]
REFERENCE_DIGITS = 16
_RESERVED = re.compile(r"[|:%\x00-\x1f]")
_CHOICES = ("format", "framework", "field", "gold-field", "pair-by")
_SWITCHES = ("dereify", "strip-wiki", "repair", "skip-invalid-gold")
GRADING = ("vectors", "cutoff", "sense-discount")
_KEYS = (
    *("metric", "convention", "top", *_SWITCHES, "properties", "only", *GRADING, *_CHOICES),
    *("shared-only", "lengths", "reference", "version"),
)


def write(metric: str, options: Options, rules: Rules, family: Family, basis: Basis) -> str:
    uses = set(METRICS[metric].uses)
    if rules.only in ("instances", "relations"):
        uses -= {"top", "lengths", "properties"}  # which all concern attributes
    if rules.only == "instances":
        uses -= {"wiki"}
    applies = CONVENTIONS[options["convention"]].only_metric in (None, metric)
    parts = {
        **basis,
        "metric": metric,
        "convention": options["convention"] if applies else "standard",
        "top": options["top"] if "top" in uses else None,
        "dereify": "yes" if rules.dereify else None,
        "strip-wiki": "yes" if rules.strip_wiki and "wiki" in uses else None,
        "repair": "yes" if options["repair"] else None,
        "properties": "no"
        if "properties" in uses and family == Family.MRS and not rules.properties
        else None,
        "only": rules.only,
        **(_grading(options) if metric == "s2match" else {}),
        "lengths": basis.get("lengths") if "lengths" in uses else None,
        "version": __version__,
    }
    return "|".join(f"{key}:{_escaped(value)}" for key in _KEYS if (value := parts.get(key)))


def _escaped(value: str) -> str:
    """A field's name is the user's text, and must not pass for further keys."""
    return _RESERVED.sub(lambda found: quote(found[0]), value)


def _grading(options: Options) -> dict[str, str]:
    from ..metrics.s2match.vectors import load_vectors  # which imports numpy

    vectors, cutoff = load_vectors(str(options["vectors"])), options["cutoff"]
    return {
        "vectors": vectors.name,
        "cutoff": str(vectors.cutoff if cutoff is None else cutoff),
        "sense-discount": str(options["sense_discount"]),
    }


def basis_of_lengths(given: Sequence[int | None]) -> Basis:
    """`given` has, for each gold graph, the length that it took from the `lengths` input."""
    if all(length is None for length in given):
        return {}
    return {"lengths": hashlib.sha256(repr(list(given)).encode()).hexdigest()[:8]}


def parse(signature: str) -> dict[str, str]:
    parts: dict[str, str] = {}
    for part in signature.split("|"):
        key, _, value = part.partition(":")
        if key in parts:
            raise errors.InputError(f"the signature has the key {errors.quote(key)} twice")
        if key not in _KEYS:
            raise errors.InputError(f"the signature has the unknown key {errors.quote(key)}")
        parts[key] = unquote(value)
    return parts


def for_ranking(signature: str) -> str:
    """Without the keys that, against one reference, say only how a submitted file was read."""
    parts = signature.split("|")
    ignored = (*_CHOICES, "skip-invalid-gold")
    return "|".join(part for part in parts if part.partition(":")[0] not in ignored)


def options_in(parts: Mapping[str, str]) -> dict[str, Any]:
    """The options that a signature was made from, but for S2match's own."""
    named = ("convention", "top", "only", *_CHOICES)
    options: dict[str, Any] = {key: parts[key] for key in named if key in parts}
    options |= {key: parts.get(key) == "yes" for key in _SWITCHES}
    options |= {"metrics": [parts.get("metric")], "properties": parts.get("properties", "yes")}
    return {key.replace("-", "_"): value for key, value in options.items()}
