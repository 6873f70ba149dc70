"""A signature names all that a score depends on, apart from its inputs, and nothing else."""

import hashlib
import re
from collections.abc import Collection, Mapping, Sequence
from typing import Self
from urllib.parse import quote, unquote

from .. import errors
from ..metrics import FILE_OPTIONS, METRICS
from ..metrics.conventions import CONVENTIONS
from ..metrics.metric import Metric
from ..version import __version__
from .plan import Plan

# How a corpus was read and paired, by key. It has only the choices that made a difference.
Basis = Mapping[str, str]
REFERENCE_DIGITS = 16
_RESERVED = re.compile(r"[|:%\x00-\x1f]")
_READING_KEYS = ("format", "framework", "field", "gold-field", "pair-by")
_SWITCH_KEYS = ("dereify", "strip-wiki", "repair", "skip-invalid-gold")
PARAMETER_KEYS = tuple(
    dict.fromkeys(key for metric in METRICS.values() for key in metric.signature_keys)
)
_KEYS_IN_ORDER = (
    *("metric", "convention", "top", *_SWITCH_KEYS, "properties", "only", *PARAMETER_KEYS),
    *(*_READING_KEYS, "shared-only", "lengths", "reference", "version"),
)
_KNOWN_KEYS = frozenset(_KEYS_IN_ORDER)


class Signature(dict[str, str]):
    """Its values by key. As a `str` it is `key:value` pairs between bars, always in one order."""

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read what `str` wrote, or raise an `InputError`."""
        signature = cls()
        for part in text.split("|"):
            key, _, value = part.partition(":")
            if key in signature:
                raise errors.InputError(f"the signature has the key {errors.quote(key)} twice")
            signature[key] = unquote(value)
        return signature

    def __str__(self) -> str:
        keys = [key for key in _KEYS_IN_ORDER if key in self] + self.unknown_keys()
        return "|".join([f"{key}:{_escaped(self[key])}" for key in keys])

    def unknown_keys(self) -> list[str]:
        """The keys that this version never writes."""
        return [key for key in self if key not in _KNOWN_KEYS]

    def without(self, keys: Collection[str]) -> Signature:
        """A copy that lacks these keys."""
        return Signature({key: value for key, value in self.items() if key not in keys})

    def for_ranking(self) -> Signature:
        """Without the keys that, against one reference, say only how a submitted file was read."""
        metric = METRICS.get(self.get("metric", ""))
        own = metric.uses if metric else ()
        return self.without({*_READING_KEYS, "skip-invalid-gold"}.difference(own))

    def options(self) -> dict[str, object]:
        """The options that it was made from, but for files, which it names only by their hashes."""
        parameters = (key for key in PARAMETER_KEYS if key.replace("-", "_") not in FILE_OPTIONS)
        named = ("convention", "top", "only", *_READING_KEYS, *parameters)
        options: dict[str, object] = {key: self[key] for key in named if key in self}
        options |= {key: self.get(key) == "yes" for key in _SWITCH_KEYS}
        options |= {"metrics": [self.get("metric")], "properties": self.get("properties", "yes")}
        return {key.replace("-", "_"): value for key, value in options.items()}


def _escaped(value: str) -> str:
    """A field's name is the user's text, and must not pass for further keys."""
    return _RESERVED.sub(lambda found: quote(found[0]), value)


def sign(metric: Metric, plan: Plan, basis: Basis) -> Signature:
    """The signature of one of the plan's metrics, on graphs that were read as `basis` says."""
    if (base := plan.aligner_of(metric)) and base is not metric:
        return Signature(sign(base, plan, basis), metric=metric.name)
    rules, options, uses = plan.rules, plan.options, set(metric.uses)
    if rules.only in ("instances", "relations"):
        uses -= {"top", "lengths", "properties"}  # which all concern attributes
    if rules.only == "instances":
        uses -= {"wiki"}
    signature = Signature(
        basis, **metric.signature_parts(), metric=metric.name, version=__version__
    )
    applies = CONVENTIONS[options["convention"]].applies_to(metric.name)
    signature["convention"] = options["convention"] if applies else "standard"
    if "top" in uses:
        signature["top"] = options["top"]
    if rules.dereify:
        signature["dereify"] = "yes"
    if rules.strip_wiki and "wiki" in uses:
        signature["strip-wiki"] = "yes"
    if options["repair"]:
        signature["repair"] = "yes"
    if "properties" in uses and plan.framework.scores_properties and not rules.properties:
        signature["properties"] = "no"
    if rules.only:
        signature["only"] = rules.only
    if "lengths" not in uses:
        signature.pop("lengths", None)
    return signature


def basis_of_lengths(given: Sequence[int | None]) -> Basis:
    """A hash of the lengths that the gold graphs took from the `lengths` input, if any did."""
    if all(length is None for length in given):
        return {}
    return {"lengths": hashlib.sha256(repr(list(given)).encode()).hexdigest()[:8]}
