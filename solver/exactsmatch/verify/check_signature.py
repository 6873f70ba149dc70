"""Reads a result's inputs the way that its signature says they were read."""

import contextlib
from dataclasses import replace
from itertools import product, starmap
from typing import NamedTuple

from ..corpus.inputs import material_of
from ..corpus.loading import Corpus, CorpusInput
from ..corpus.pairing import PairedBy
from ..errors import InputError, quote
from ..formats.lengths import Lengths
from ..metrics import METRICS
from ..metrics.metric import AlignedMetric, Metric
from ..options import Options, for_scoring
from ..scoring.pairs import Pairs, load_corpora, make_pairs
from ..scoring.plan import Plan, make_plan
from ..scoring.prepared import digest_of
from ..scoring.signatures import PARAMETER_KEYS, REFERENCE_DIGITS, Basis, Signature, sign
from ..version import __version__
from . import first_release


class SignatureError(Exception):
    """The signature is not one that scoring these inputs can give."""


class Inputs(NamedTuple):
    """What the caller of `check` gave."""

    pred: CorpusInput
    gold: CorpusInput
    lengths: Lengths | None
    options: dict[str, object]


class Signed(NamedTuple):
    """The pairs and the plan that a signature stands for."""

    parts: Signature
    metric: Metric
    pairs: Pairs
    plan: Plan  # a graded metric is ungraded there, since its vectors are not at hand

    @property
    def is_old(self) -> bool:
        """Whether the first release wrote it."""
        return self.parts["version"] == first_release.VERSION

    def is_right(self, basis: Basis) -> bool:
        """Whether scoring these pairs would write just this signature."""
        if self.is_old:
            return first_release.could_sign(self.parts, self.metric.signature_keys)
        expected = sign(self.plan.metrics[0], self.plan, basis)
        if self.metric.is_graded:
            expected |= {key: self.parts.get(key, "") for key in self.metric.signature_keys}
        return expected == self.parts


def read_as_signed(
    metric: str, signature: str, paired_by: PairedBy | None, has_details: bool, inputs: Inputs
) -> Signed:
    """Read and pair the inputs, or raise a `SignatureError`. A single pair has no `paired_by`."""
    try:
        parts = _parts(metric, signature)
        options = for_scoring(inputs.options | parts.options(), details=has_details)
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
    checked = METRICS[metric]
    if isinstance(checked, AlignedMetric) and checked.is_graded:
        checked = checked.ungraded()
    try:
        plan = make_plan(options, pairs.kind, [checked])
    except InputError as error:
        raise SignatureError(error.cause) from None
    return Signed(parts=parts, metric=METRICS[metric], pairs=pairs, plan=plan)


def _parts(metric: str, signature: str) -> Signature:
    parts = Signature.parse(signature)
    if unknown := parts.unknown_keys():
        raise SignatureError(f"the signature has the unknown key {quote(unknown[0])}")
    if parts.get("metric") != metric or metric not in METRICS:
        raise SignatureError("the signature is of another metric")
    if parts.get("version") not in (first_release.VERSION, __version__):
        raise SignatureError("the signature is of a version that this one does not know")
    if not parts.keys() & PARAMETER_KEYS <= set(METRICS[metric].signature_keys):
        raise SignatureError("the signature does not name just this metric's own parameters")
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
            dict.fromkeys([options["format"], None, corpus.format.name]),
            dict.fromkeys([options["framework"], None, corpus.variant]),
        )
        digests = starmap(digest_of, ways)
    for digest in digests:
        if digest[:REFERENCE_DIGITS] == reference:
            return replace(corpus, digest=digest)
    raise SignatureError("the signature names a reference that is not this gold corpus")
