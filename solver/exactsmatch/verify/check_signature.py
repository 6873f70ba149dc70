"""Reads a result's inputs the way that its signature says they were read."""

import contextlib
from dataclasses import replace
from itertools import product, starmap
from typing import NamedTuple, cast

from ..corpus.inputs import material_of
from ..corpus.loading import Corpus, CorpusInput
from ..corpus.pairing import PairedBy
from ..errors import InputError, quote
from ..formats.lengths import Lengths
from ..metrics import FILE_OPTIONS, METRICS
from ..metrics.metric import NO_FILE, AlignedMetric, Metric
from ..options import Options, for_scoring
from ..scoring.metric_names import base_of
from ..scoring.pairs import Pairs, load_corpora, make_pairs
from ..scoring.plan import InputKind, Plan, make_plan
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
    files: dict[str, object]  # by option


class Signed(NamedTuple):
    """The pairs and the plan that a signature stands for."""

    parts: Signature
    metric: Metric
    pairs: Pairs
    plan: Plan
    # The keys of files that grade the matches and are not at hand, so that the plan is ungraded.
    lacking: tuple[str, ...]

    @property
    def is_old(self) -> bool:
        """Whether the first release wrote it."""
        return self.parts["version"] == first_release.VERSION

    def is_right(self, basis: Basis) -> bool:
        """Whether scoring these pairs would write just this signature."""
        if self.is_old:
            return first_release.could_sign(self.parts, self.metric.signature_keys)
        expected = sign(self.plan.metrics[0], self.plan, basis)
        if self.lacking:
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
    plan, lacking = _signed_plan(parts, options, pairs.kind, inputs.files)
    return Signed(parts=parts, metric=METRICS[metric], pairs=pairs, plan=plan, lacking=lacking)


def _signed_plan(
    parts: Signature, options: Options, kind: InputKind, files: dict[str, object]
) -> tuple[Plan, tuple[str, ...]]:
    """The plan with the `files` that the signature names. A graded metric can do without them."""
    metric = METRICS[parts["metric"]]
    aligner = METRICS[base_of(metric.name) or metric.name]
    keys = tuple(
        key
        for key in aligner.signature_keys
        if key in FILE_OPTIONS and parts.get(key, NO_FILE) != NO_FILE
    )
    with_files = cast(Options, {**options, **{key: files.get(key) for key in keys}})
    missing = [key for key in keys if not files.get(key)]
    if not missing:
        if keys:
            aligner.check_files(with_files)  # a file that cannot be read is no fault of the result
        plan = _plan(with_files, kind, metric)
        signed = sign(plan.metrics[0], plan, {})
        if all(signed[key] == parts[key] for key in keys):
            return plan, ()
    if isinstance(metric, AlignedMetric) and metric.is_graded:
        return _plan(options, kind, metric.ungraded()), keys
    if missing:
        raise InputError(
            f"{missing[0]}: the result was made with such a file, so give it here too "
            f"(--{missing[0]})"
        )
    raise SignatureError(f"the signature names another file as {' or '.join(keys)}")


def _plan(options: Options, kind: InputKind, metric: Metric) -> Plan:
    try:
        return make_plan(options, kind, [metric])
    except InputError as error:
        raise SignatureError(error.cause) from None


def _parts(metric: str, signature: str) -> Signature:
    parts = Signature.parse(signature)
    if unknown := parts.unknown_keys():
        raise SignatureError(f"the signature has the unknown key {quote(unknown[0])}")
    if parts.get("metric") != metric or metric not in METRICS:
        raise SignatureError("the signature is of another metric")
    if parts.get("version") not in (first_release.VERSION, __version__):
        raise SignatureError("the signature is of a version that this one does not know")
    if not parts.keys() & PARAMETER_KEYS <= set(METRICS[base_of(metric) or metric].signature_keys):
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
