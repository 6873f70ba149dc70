"""Confirms a result from its inputs and its certificates, and names what it cannot confirm."""

from collections.abc import Iterator
from dataclasses import astuple, dataclass, field
from functools import partial
from math import isclose
from typing import Unpack

from ..corpus.inputs import material_of
from ..corpus.loading import Corpus, CorpusInput
from ..errors import blame
from ..formats import FORMATS
from ..formats.format import Format
from ..formats.lengths import Lengths
from ..formats.text import Text, is_text, read_text
from ..metrics import FILE_OPTIONS, MetricFiles
from ..metrics.metric import DependentMetric
from ..options import MAX_RESAMPLES, BothFormatsOptions
from ..parallel.runner import Progress, Runner, Workers
from ..report.score_tables import with_notes
from ..report.tables import Cell, Table, shortened
from ..scoring.breakdown import why_no_mean
from ..scoring.each_pair import Mapped, map_pairs
from ..scoring.notebook import ShownAsTable
from ..scoring.results import (
    CorpusResult,
    CorpusScore,
    InputNotes,
    PairResult,
    PairScore,
    SinglePairScore,
    counts_of,
)
from ..scoring.totals import ill_formed_rate, shares_well_formed, summarise
from ..validation import complete
from . import first_release
from .check_descriptions import compare_descriptions
from .check_pair import Checked, Checking, Verdict, check_pair
from .check_signature import Inputs, SignatureError, Signed, read_as_signed
from .saved_results import read_result


class CheckOptions(BothFormatsOptions, MetricFiles, total=False):
    """The options of `check`. It reads all others from the signatures."""


@dataclass
class Finding:
    """A pair whose optimum was not confirmed. Without an `index`, it is about the totals."""

    metric: str
    index: int | None
    id: str | None
    verdict: Verdict
    reason: str


@dataclass
class Check(InputNotes, ShownAsTable):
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
        findings = shortened(
            "Not confirmed",
            columns,
            [[one.metric, one.index, one.id, one.verdict, one.reason] for one in listed],
            name="findings",
        )
        return with_notes(self, [Table("", ["verdict", "pairs"], rows, name="verdicts"), findings])

    def remarks(self) -> list[str]:
        unchecked = [f"Not checked: {', '.join(self.unchecked)}."] if self.unchecked else []
        return super().remarks() + unchecked


def check(
    pred: CorpusInput,
    gold: CorpusInput,
    result: CorpusResult | PairResult | Text | dict[str, object],
    *,
    lengths: Lengths | None = None,
    jobs: Workers = 1,
    progress: Progress | None = None,
    **options: Unpack[CheckOptions],
) -> Check:
    """Confirm a `result` that was made with `certificate=True`, or its JSON."""
    given = {key: value for key, value in complete(CheckOptions, options).items() if value}
    files = {name: given.pop(name) for name in FILE_OPTIONS if name in given}
    with blame("result"):
        claims, foreign_fields = read_result(result)
    # Each metric reads the inputs under its own options, and a pipe can be read only once.
    with blame("lengths"):
        lengths = read_text(lengths) if is_text(lengths) else lengths
    held = partial(_held, claims=claims, format=FORMATS.get(options.get("format") or ""))
    inputs = Inputs(held("pred", pred), held("gold", gold), lengths, given, files)
    report = Check(valid=True, optimal=True, confirmed=0, findings=[], unchecked=foreign_fields)
    with Runner(jobs, progress) as runner:
        for metric in claims.scores:
            _MetricCheck(metric, claims, report, runner).run(inputs)
    report.valid = all(finding.verdict != "failed" for finding in report.findings)
    report.optimal = not report.findings
    report.unchecked = list(dict.fromkeys(report.unchecked))
    return report


def _held(
    name: str, source: CorpusInput, claims: CorpusResult | PairResult, format: Format | None
) -> CorpusInput:
    if isinstance(source, Corpus):
        return source
    with blame(name):
        material = material_of(source, format)
    return [material] if isinstance(claims, PairResult) and isinstance(material, str) else material


def _has_shares(claim: PairScore) -> bool:
    return claim.certificate is not None and claim.certificate.rests_on == "shares"


class _MetricCheck:
    """Checks one metric's part of a result, and adds what it finds to the report."""

    def __init__(
        self, metric: str, result: CorpusResult | PairResult, report: Check, runner: Runner
    ) -> None:
        self.metric, self.result, self.report, self.runner = metric, result, report, runner
        self.claim: CorpusScore | SinglePairScore = result.scores[metric]
        self.pair_claims: dict[int, PairScore] = (
            {pair.index: pair for pair in self.claim.pairs}
            if isinstance(self.claim, CorpusScore)
            else {0: self.claim}
        )
        # A pair that was too large, or killed its workers, was scored as if it had no prediction.
        invalid = result.invalid if isinstance(result, CorpusResult) else ()
        self.given_up = {one.index for one in invalid if one.kind == "failed"}

    def fail(self, reason: str) -> None:
        self.report.findings.append(
            Finding(metric=self.metric, index=None, id=None, verdict="failed", reason=reason)
        )

    def run(self, inputs: Inputs) -> None:
        paired_by = self.result.paired_by if isinstance(self.result, CorpusResult) else None
        has_details = any(claim.details for claim in self.pair_claims.values())
        try:
            signed = read_as_signed(
                self.metric, self.claim.signature, paired_by, has_details, inputs
            )
        except SignatureError as error:
            self.fail(str(error))
            return
        mapped = self.check_pairs(signed)
        self.report.take_notes(mapped.notes)
        for name, is_right in self.compare_fields(signed, mapped).items():
            if is_right or (
                signed.is_old and first_release.explains(name, self.result, self.claim)
            ):
                continue
            if signed.is_old and name in first_release.UNCHECKABLE:
                self.report.unchecked.append(name)
            else:
                self.fail(f"{name}: not what these inputs and pairs give")
        self.report.unchecked += self.unchecked_fields(signed)

    def has_old_spelling(self, signed: Signed) -> bool:
        return signed.is_old and first_release.spells_otherwise(self.metric, signed.pairs.kind)

    def check_pairs(self, signed: Signed) -> Mapped[Checked]:
        items = [
            pair._replace(pred=None) if pair.position in self.given_up else pair
            for pair in signed.pairs.items
        ]
        checking = Checking(
            signed.plan,
            lacks_grades=bool(signed.lacking),
            has_old_spelling=self.has_old_spelling(signed),
        )
        claims = [self.pair_claims.get(pair.position) for pair in items]
        pairs = signed.pairs._replace(items=items)
        mapped = map_pairs(partial(check_pair, checking), pairs, self.runner, 4, claims)
        for pair, (verdict, reason, _, _) in zip(mapped.pairs, mapped.results, strict=True):
            if pair.position in self.given_up and verdict not in ("failed", "not proven"):
                verdict, reason = "failed", "the pair is listed as failed, and yet called optimal"
            if verdict == "failed" and signed.is_old:
                reason += first_release.CHANGED_COUNTS
            if verdict == "confirmed":
                self.report.confirmed += 1
            else:
                finding = Finding(
                    metric=self.metric,
                    index=pair.position,
                    id=pair.gold.id,
                    verdict=verdict,
                    reason=reason,
                )
                self.report.findings.append(finding)
        return mapped

    def compare_fields(self, signed: Signed, mapped: Mapped[Checked]) -> dict[str, bool]:
        """For each field beside the pairs' own, whether it is what it should be."""
        hint = signed.plan.framework.hint
        right = {
            "hint": self.result.hint
            in (None, hint.text if hint else None, why_no_mean(signed.pairs)),
            "signature": signed.is_right(mapped.basis),
            "repairs": self.result.repairs == mapped.repairs,
        }
        if isinstance(self.result, PairResult):
            right["scores"] = len(mapped.pairs) == 1 and not mapped.invalid
            right["sentence"] = self.result.sentence == mapped.results[0].sentence
        elif isinstance(self.claim, CorpusScore):
            right["paired_by"] = self.result.paired_by == signed.pairs.paired_by
            right["ill_formed_rate"] = self.result.ill_formed_rate == ill_formed_rate(
                signed.plan.framework, self.result.invalid, len(mapped.pairs)
            )
            right |= self.compare_notes(self.result, mapped)
            right |= self.compare_totals(self.claim, mapped, signed.is_old)
            # Groups are made of the pairs' scores, so they mean nothing unless those are in order.
            if right.get("intervals"):
                right |= compare_descriptions(self.result, self.metric, signed.pairs, self.runner)
        return right

    def compare_notes(self, result: CorpusResult, mapped: Mapped[Checked]) -> dict[str, bool]:
        claimed, found = (
            [one for one in listed if one.index not in self.given_up]
            for listed in (result.invalid, mapped.invalid)
        )
        which = [[(one.kind, one.index, one.id) for one in listed] for listed in (claimed, found)]
        scored = {pair.position for pair in mapped.pairs}
        return {
            "invalid": which[0] == which[1] and self.given_up <= scored,
            first_release.INVALID_WORDING: which[0] != which[1] or claimed == found,
            "skipped_gold": result.skipped_gold == mapped.notes.skipped_gold,
            "pairing": result.pairing == mapped.notes.pairing,
            "unreadable": result.unreadable == (None if self.given_up else mapped.notes.unreadable),
        }

    def compare_totals(
        self, claim: CorpusScore, mapped: Mapped[Checked], is_old: bool
    ) -> dict[str, bool]:
        listed = [(pair.index, pair.id) for pair in claim.pairs]
        if listed != [(pair.position, pair.gold.id) for pair in mapped.pairs]:
            return {"pairs.index and pairs.id": False}
        try:
            expected = summarise(claim.pairs, claim.signature)
        except ArithmeticError:
            return {"pairs": False}
        expected.well_formed = shares_well_formed([one.well_formed for one in mapped.results])
        names = "exact", "hill_climbing", "gap", "macro", "exact_match", "well_formed"
        right = {name: getattr(claim, name) == getattr(expected, name) for name in names}
        right["hill_climbing"] &= len({pair.hill_climbing is None for pair in claim.pairs}) == 1
        right["intervals"] = self.has_right_intervals(claim, with_empty_draws=is_old)
        return right

    def has_right_intervals(self, claim: CorpusScore, with_empty_draws: bool) -> bool:
        claimed = claim.intervals
        if claimed is None:
            return True
        if not (0 < claimed.resamples <= MAX_RESAMPLES and claimed.seed >= 0):
            return False
        from ..scoring.resampling import intervals  # which imports numpy

        draws = claimed.resamples, claimed.seed, with_empty_draws
        (expected,) = self.runner.call(partial(intervals, [counts_of(claim)], *draws))
        ends = (
            [*astuple(one.precision), *astuple(one.recall), *astuple(one.f1), one.confidence]
            for one in (claimed, expected)
        )
        return all(isclose(one, other, abs_tol=1e-12) for one, other in zip(*ends, strict=True))

    def unchecked_fields(self, signed: Signed) -> Iterator[str]:
        claims = self.pair_claims.values()
        # A result does not say which seed, restarts and solver it was made with.
        aligner = signed.plan.aligner_of(signed.plan.metrics[0])
        is_dependent = isinstance(signed.metric, DependentMetric)
        if any(claim.hill_climbing for claim in claims) and not (aligner and aligner.heuristic):
            yield from ("hill_climbing.matched", "hill_climbing.complete")
            if is_dependent:
                yield from ("hill_climbing.recall", "hill_climbing.totals")
        if aligner and is_dependent:
            yield f"which of the best alignments for {aligner.name} was taken"
        if any(claim.proof not in (None, "counting") for claim in claims):
            yield "proof"
        if any(not claim.exact.optimal for claim in claims):
            yield "exact.upper_bound of pairs that are not proven"
        if self.given_up:
            yield "invalid of kind failed"
        if signed.lacking:
            files = " and ".join(f"the {key}" for key in signed.lacking)
            yield (
                f"exact.matched, exact.upper_bound and certificate of {self.metric}, "
                f"and {files} in its signature"
            )
        elif signed.metric.is_graded and not all(map(_has_shares, claims)):
            yield f"exact.upper_bound of {self.metric} where it rests on the solver"
        if self.has_old_spelling(signed):
            yield from ("details", "certificate.sha256")
        if signed.is_old and "pair-by" in signed.pairs.basis:
            yield "paired_by, which goes against the files' ids or sentences"
