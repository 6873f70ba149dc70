"""Confirms a result from its inputs and its certificates, and names what it cannot confirm."""

from collections.abc import Iterator, Mapping
from dataclasses import astuple, dataclass, field, replace
from functools import partial
from itertools import product
from math import isclose
from typing import Any, Unpack

from .. import signatures
from ..corpus.inputs import material_of
from ..corpus.loading import Corpus, CorpusInput
from ..errors import InputError, blame
from ..formats.camr import Lengths
from ..formats.text import Text, is_text, read_text
from ..graph import Family
from ..metrics import METRICS
from ..options import MAX_RESAMPLES, Format, Options, complete, for_scoring
from ..pairs import Mapped, Pairs, load_corpora, load_pairs, map_pairs
from ..plan import Plan
from ..prepared import digest_of
from ..results import CorpusResult, CorpusScore, PairResult, PairScore, SinglePairScore, counts_of
from ..running import Jobs, Progress, Runner
from ..scoring import macro_of, shares_well_formed, summarise
from ..tables import Cell, Table, shortened
from ..version import __version__
from .check_pair import Checked, Checking, Verdict, check_pair
from .saved_results import read_result

# It had other signatures and messages, and counted empty pairs in its macro scores.
FIRST_RELEASE = "0.1.0"


@dataclass
class Finding:
    """A pair whose optimum was not confirmed. Without an `index`, it is about the totals."""

    metric: str
    index: int | None
    id: str | None
    verdict: Verdict
    reason: str


@dataclass
class Check:
    """`valid` if nothing failed, and `optimal` if every optimum was confirmed besides.

    `unchecked` names the result's fields that the inputs cannot confirm. All others are confirmed.
    """

    valid: bool
    optimal: bool
    confirmed: int
    findings: list[Finding]
    unchecked: list[str] = field(default_factory=list)

    def tables(self) -> list[Table]:
        verdicts = [finding.verdict for finding in self.findings]
        rows: list[list[Cell]] = [["confirmed", self.confirmed]]
        rows += [[verdict, verdicts.count(verdict)] for verdict in sorted(set(verdicts))]
        listed = sorted(self.findings, key=lambda finding: finding.verdict)
        columns = ["metric", "index", "id", "verdict", "reason"]
        remarks = [f"Not checked: {', '.join(self.unchecked)}."] if self.unchecked else []
        return [
            Table("", ["verdict", "pairs"], rows, remarks=remarks),
            shortened("Not confirmed", columns, [list(vars(item).values()) for item in listed]),
        ]


def check(
    pred: CorpusInput,
    gold: CorpusInput,
    result: CorpusResult | PairResult | Text | dict[str, Any],
    *,
    lengths: Lengths | None = None,
    jobs: Jobs = 1,
    progress: Progress | None = None,
    **options: Unpack[Format],
) -> Check:
    """Confirm a `result` that was made with `certificate=True`, or its JSON."""
    given = {key: value for key, value in complete(Format, options).items() if value}
    with blame("result"):
        claims, foreign_fields = read_result(result)
    # Each metric reads the inputs under its own options, and a pipe can be read only once.
    inputs = {name: _held(name, one, claims) for name, one in (("pred", pred), ("gold", gold))}
    with blame("lengths"):
        lengths = read_text(lengths) if is_text(lengths) else lengths
    report = Check(True, True, 0, [], foreign_fields)
    with Runner(jobs, progress) as runner:
        for metric in claims.scores:
            _MetricCheck(metric, claims, report).run(inputs, lengths, given, runner)
    report.valid = all(finding.verdict != "failed" for finding in report.findings)
    report.optimal = not report.findings
    report.unchecked = list(dict.fromkeys(report.unchecked))
    return report


def _held(name: str, source: CorpusInput, claims: CorpusResult | PairResult) -> CorpusInput:
    if isinstance(source, Corpus):
        return source
    with blame(name):
        material = material_of(source)
    return [material] if isinstance(claims, PairResult) and isinstance(material, str) else material


class _SignatureError(Exception):
    """The signature is not one that scoring these inputs can give."""


class _MetricCheck:
    """Checks one metric's part of a result, and adds what it finds to the report."""

    def __init__(self, metric: str, result: CorpusResult | PairResult, report: Check) -> None:
        self.metric, self.result, self.report = metric, result, report
        self.claim: CorpusScore | SinglePairScore = result.scores[metric]
        self.parts: dict[str, str] = {}

    @property
    def is_old(self) -> bool:
        return self.parts.get("version") == FIRST_RELEASE

    def fail(self, reason: str) -> None:
        self.report.findings.append(Finding(self.metric, None, None, "failed", reason))

    def run(
        self,
        inputs: Mapping[str, CorpusInput],
        lengths: Lengths | None,
        given: dict[str, Any],
        runner: Runner,
    ) -> None:
        try:
            options = self.signed_options(given)
            gold = self.signed_gold(inputs["gold"], lengths, options)
            pairs = load_pairs(inputs["pred"], gold, lengths, options)
            plan = self.plan(options, pairs)
        except _SignatureError as error:
            self.fail(str(error))
            return
        claims = self.claims_by_index()
        # A pair that killed its workers was scored as if it had no prediction.
        given_up = {
            one.index for one in getattr(self.result, "invalid", ()) if one.kind == "failed"
        }
        items = [
            one._replace(pred=None) if one.position in given_up else one for one in pairs.items
        ]
        old_spelling = self.is_old and (
            plan.family == Family.CAMR or pairs.traits.in_mrp or self.metric == "mrp"
        )
        work = partial(check_pair, Checking(plan, self.metric == "s2match", old_spelling))
        extras = [claims.get(pair.position) for pair in items]
        mapped = map_pairs(work, pairs._replace(items=items), runner, 4, extras)
        for pair, (verdict, reason, _, _) in zip(mapped.pairs, mapped.results, strict=True):
            if pair.position in given_up and verdict not in ("failed", "not proven"):
                verdict, reason = "failed", "the pair is listed as failed, and yet called optimal"
            if verdict == "confirmed":
                self.report.confirmed += 1
            else:
                finding = Finding(self.metric, pair.position, pair.gold.id, verdict, reason)
                self.report.findings.append(finding)
        for name in self.wrong_fields(plan, pairs, mapped, given_up, runner):
            self.fail(f"`{name}` is not what these inputs and pairs give")
        self.report.unchecked += self.unchecked_fields(list(claims.values()), pairs, old_spelling)

    def signed_options(self, given: dict[str, Any]) -> Options:
        try:
            self.parts = signatures.parse(self.claim.signature)
            if self.parts.get("metric") != self.metric or self.metric not in METRICS:
                raise InputError("the signature is of another metric")
            if self.parts.get("version") not in (FIRST_RELEASE, __version__):
                raise InputError("the signature is of a version that this one does not know")
            if (self.metric == "s2match") != ("vectors" in self.parts):
                raise InputError("the signature has vectors if, and only if, it is of s2match")
            options = given | signatures.options_in(self.parts)
            if self.metric == "s2match":
                options["metrics"] = ["smatch"]
            if isinstance(self.result, PairResult):
                options["pair_by"] = "position"
            elif self.is_old and self.result.paired_by == "position":
                options["pair_by"] = "position"  # which that version did not sign
            has_details = any(claim.details for claim in self.claims_by_index().values())
            return for_scoring(options, details=has_details)
        except InputError as error:
            raise _SignatureError(error.cause) from None

    def signed_gold(
        self, gold: CorpusInput, lengths: Lengths | None, options: Options
    ) -> CorpusInput:
        """Gold as it was scored against: prepared if the signature names a reference."""
        reference = self.parts.get("reference")
        if isinstance(gold, Corpus):
            return gold if reference else replace(gold, digest=None)
        if not reference:
            return gold
        material = material_of(gold)
        (corpus,) = load_corpora({"gold": material}, lengths, options)
        # The hash also covers what `prepare` was told, whether or not that made a difference.
        formats = dict.fromkeys([options["format"], None, corpus.format])
        frameworks = dict.fromkeys([options["framework"], None, corpus.framework])
        for read, format, framework in product(
            [corpus, replace(corpus, lengths=None)], formats, frameworks
        ):
            digest = digest_of(material, read, format, framework)
            if digest[: signatures.REFERENCE_DIGITS] == reference:
                return replace(corpus, digest=digest)
        raise _SignatureError("the signature names a reference that is not this gold corpus")

    def plan(self, options: Options, pairs: Pairs) -> Plan:
        try:
            plan = Plan.of(options, pairs.traits)
        except InputError as error:
            raise _SignatureError(error.cause) from None
        return plan._replace(metrics=plan.metrics[:1])

    def claims_by_index(self) -> dict[int, PairScore]:
        if isinstance(self.claim, CorpusScore):
            return {pair.index: pair for pair in self.claim.pairs}
        return {0: self.claim}

    def wrong_fields(
        self, plan: Plan, pairs: Pairs, mapped: Mapped[Checked], given_up: set[int], runner: Runner
    ) -> Iterator[str]:
        """The fields, beside the pairs' own, that differ from what they should be."""
        right: dict[str, bool] = {"signature": self.has_right_signature(plan, mapped)}
        if not self.is_old:
            right["repairs"] = self.result.repairs == mapped.repairs
        if isinstance(self.result, PairResult):
            right["scores"] = len(mapped.pairs) == 1 and not mapped.invalid
            right["sentence"] = self.is_old or self.result.sentence == mapped.results[0].sentence
        elif isinstance(self.claim, CorpusScore):
            right |= self.right_notes(self.result, pairs, mapped, given_up)
            right |= self.right_totals(self.claim, mapped, runner)
        return (name for name, is_right in right.items() if not is_right)

    def has_right_signature(self, plan: Plan, mapped: Mapped[Checked]) -> bool:
        expected = signatures.parse(plan.signature(plan.metrics[0], mapped.basis))
        if self.is_old:
            return expected.get("reference") == self.parts.get("reference")
        if isinstance(self.result, PairResult):
            expected.pop("pair-by", None)
        if self.metric == "s2match":
            expected |= {key: self.parts.get(key, "") for key in ("metric", *signatures.GRADING)}
        return expected == self.parts

    def right_notes(
        self, result: CorpusResult, pairs: Pairs, mapped: Mapped[Checked], given_up: set[int]
    ) -> dict[str, bool]:
        claimed, found = (
            [
                (one.kind, one.index, one.id) if self.is_old else astuple(one)
                for one in listed
                if one.index not in given_up
            ]
            for listed in (result.invalid, mapped.invalid)
        )
        right = {
            "invalid": claimed == found and given_up <= {pair.position for pair in mapped.pairs},
            "paired_by": result.paired_by == pairs.paired_by,
            "skipped_gold": result.skipped_gold == mapped.notes.skipped_gold,
        }
        if self.is_old:
            return right | {"pairing": not result.pairing, "unreadable": not result.unreadable}
        unreadable = None if given_up else mapped.notes.unreadable
        return right | {
            "pairing": result.pairing == mapped.notes.pairing,
            "unreadable": result.unreadable == unreadable,
        }

    def right_totals(
        self, claim: CorpusScore, mapped: Mapped[Checked], runner: Runner
    ) -> dict[str, bool]:
        listed = [(pair.index, pair.id) for pair in claim.pairs]
        if listed != [(pair.position, pair.gold.id) for pair in mapped.pairs]:
            return {"pairs.index` or `pairs.id": False}
        try:
            expected = summarise(claim.pairs, claim.signature)
        except ArithmeticError:
            return {"pairs": False}
        expected.well_formed = shares_well_formed([one.well_formed for one in mapped.results])
        if self.is_old:
            expected.macro = macro_of(claim.pairs)
        names = "exact", "hill_climbing", "gap", "macro", "exact_match", "well_formed"
        right = {name: getattr(claim, name) == getattr(expected, name) for name in names}
        climbed = {pair.hill_climbing is None for pair in claim.pairs}
        right["hill_climbing"] &= len(climbed) == 1
        return right | {"intervals": not claim.intervals or _has_right_intervals(claim, runner)}

    def unchecked_fields(
        self, claims: list[PairScore], pairs: Pairs, old_spelling: bool
    ) -> Iterator[str]:
        # A result does not say which seed, restarts and solver it was made with.
        if any(claim.hill_climbing for claim in claims):
            yield from ("hill_climbing.matched", "hill_climbing.complete")
        if any(claim.proof not in (None, "counting") for claim in claims):
            yield "proof"
        if any(not claim.exact.optimal for claim in claims):
            yield "exact.upper_bound of pairs that are not proven"
        if any(one.kind == "failed" for one in getattr(self.result, "invalid", ())):
            yield "invalid of kind failed"
        if self.metric == "s2match":
            yield "exact.matched and exact.upper_bound of s2match, and the vectors in its signature"
        if self.is_old:
            yield f"repairs, sentence, and the places and messages in invalid, of {FIRST_RELEASE}"
        if old_spelling:
            yield f"details and certificate.sha256 of {FIRST_RELEASE}"
        if self.is_old and "pair-by" in pairs.basis and isinstance(self.result, CorpusResult):
            yield "paired_by, which goes against the files' ids or sentences"


def _has_right_intervals(claim: CorpusScore, runner: Runner) -> bool:
    from . import resampling  # which imports numpy

    claimed = claim.intervals
    assert claimed
    if not (0 < claimed.resamples <= MAX_RESAMPLES and claimed.seed >= 0):
        return False
    drawing = partial(resampling.intervals, [counts_of(claim)], claimed.resamples, claimed.seed)
    (expected,) = runner.call(drawing)
    ends = (
        [*astuple(one.precision), *astuple(one.recall), *astuple(one.f1), one.confidence]
        for one in (claimed, expected)
    )
    return all(isclose(one, other, abs_tol=1e-12) for one, other in zip(*ends, strict=True))
