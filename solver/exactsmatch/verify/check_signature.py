"""Reads a result's inputs the way that its signature says they were read."""

import contextlib
from dataclasses import replace
from itertools import product, starmap
from typing import Any, NamedTuple

from ..corpus.inputs import material_of
from ..corpus.loading import Corpus, CorpusInput
from ..corpus.pairing import PairedBy
from ..errors import InputError
from ..formats.camr.nodes import Lengths
from ..metrics import METRICS
from ..options import Options, for_scoring
from ..scoring import signatures
from ..scoring.each_pair import Pairs, load_corpora, make_pairs
from ..scoring.plan import Plan
from ..scoring.prepared import digest_of
from ..version import __version__
from . import first_release


class SignatureError(Exception):
    """The signature is not one that scoring these inputs can give."""


class Inputs(NamedTuple):
    pred: CorpusInput
    gold: CorpusInput
    lengths: Lengths | None
    options: dict[str, Any]  # those that the caller of `check` gave


class Signed(NamedTuple):
    parts: dict[str, str]
    pairs: Pairs
    plan: Plan  # for S2match it is that of Smatch, which has the same triples

    @property
    def is_old(self) -> bool:
        return self.parts["version"] == first_release.VERSION

    def is_right(self, basis: signatures.Basis) -> bool:
        """Whether scoring these pairs would write just this signature."""
        if self.is_old:
            return first_release.could_sign(self.parts, signatures.GRADING)
        expected = signatures.parse(self.plan.signature(self.plan.metrics[0], basis))
        if self.parts["metric"] == "s2match":
            expected |= {key: self.parts.get(key, "") for key in ("metric", *signatures.GRADING)}
        return expected == self.parts


def read_as_signed(
    metric: str, signature: str, paired_by: PairedBy | None, has_details: bool, inputs: Inputs
) -> Signed:
    """`paired_by` is None for the result of a single pair."""
    try:
        parts = _parts(metric, signature)
        signed = inputs.options | signatures.options_in(parts)
        checked = "smatch" if metric == "s2match" else metric
        options = for_scoring(signed, metrics=[checked], details=has_details)
    except InputError as error:
        raise SignatureError(error.cause) from None
    gold = _signed_gold(inputs, parts.get("reference"), options)
    corpora = load_corpora({"pred": inputs.pred, "gold": gold}, inputs.lengths, options)
    is_old = parts["version"] == first_release.VERSION
    if paired_by is None or (is_old and paired_by == "position"):
        options["pair_by"] = "position"  # which neither of these signs
    pairs = make_pairs(corpora[0], corpora[1], options)
    if paired_by is None:
        pairs = pairs._replace(
            basis={k: value for k, value in pairs.basis.items() if k != "pair-by"}
        )
    elif paired_by != pairs.paired_by:
        # A way that was forced is not signed where it gives the same pairs.
        with contextlib.suppress(InputError):
            options["pair_by"] = paired_by
            pairs = make_pairs(corpora[0], corpora[1], options)
    try:
        plan = Plan.of(options, pairs.traits)
    except InputError as error:
        raise SignatureError(error.cause) from None
    return Signed(parts, pairs, plan._replace(metrics=plan.metrics[:1]))


def _parts(metric: str, signature: str) -> dict[str, str]:
    parts = signatures.parse(signature)
    if parts.get("metric") != metric or metric not in METRICS:
        raise SignatureError("the signature is of another metric")
    if parts.get("version") not in (first_release.VERSION, __version__):
        raise SignatureError("the signature is of a version that this one does not know")
    if (metric == "s2match") != ("vectors" in parts):
        raise SignatureError("the signature of s2match, and no other, names vectors")
    return parts


def _signed_gold(inputs: Inputs, reference: str | None, options: Options) -> CorpusInput:
    """Gold as it was scored against: prepared if the signature names a reference."""
    gold = inputs.gold
    if not reference:
        return replace(gold, digest=None) if isinstance(gold, Corpus) else gold
    if isinstance(gold, Corpus):
        corpus, digests = gold, iter([gold.digest or ""])
    else:
        material = material_of(gold)
        (corpus,) = load_corpora({"gold": material}, inputs.lengths, options)
        # The hash also covers what `prepare` was told, whether or not that made a difference.
        ways = product(
            [material, first_release.as_hashed(material)],
            [corpus, replace(corpus, lengths=None)],
            dict.fromkeys([options["format"], None, corpus.format]),
            dict.fromkeys([options["framework"], None, corpus.framework]),
        )
        digests = starmap(digest_of, ways)
    for digest in digests:
        if digest[: signatures.REFERENCE_DIGITS] == reference:
            return replace(corpus, digest=digest)
    raise SignatureError("the signature names a reference that is not this gold corpus")
