"""Confirms a result from its inputs and its certificates."""

import os
from collections import Counter
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, Unpack

from pydantic import ValidationError

from ..comparing import digest, numbered
from ..errors import InputError, LimitError, blame
from ..formats.camr import Lengths
from ..formats.corpus import CorpusInput
from ..formats.text import Text, read_text
from ..graph import Graph
from ..limits import MAX_PROGRAM_MATCHES
from ..metrics import METRICS, Counted
from ..options import Format, adapter, complete, explain, for_scoring
from ..pairs import load_pairs, map_pairs
from ..plan import Plan, options_in
from ..results import CorpusResult, CorpusScore, Exact, PairResult, PairScore
from ..running import Jobs, Progress, Runner
from ..scoring import summarise
from ..tables import Cell, Table, shortened
from . import checker

Verdict = Literal["confirmed", "rests on the solver", "not proven", "failed"]
LARGEST_NUMBER = 2**31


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
    """`valid` if nothing failed, and `optimal` if every optimum was confirmed besides."""

    valid: bool
    optimal: bool
    confirmed: int
    findings: list[Finding]

    def tables(self) -> list[Table]:
        verdicts = [finding.verdict for finding in self.findings]
        rows: list[list[Cell]] = [["confirmed", self.confirmed]]
        rows += [[verdict, verdicts.count(verdict)] for verdict in sorted(set(verdicts))]
        listed = sorted(self.findings, key=lambda finding: finding.verdict)
        columns = ["metric", "index", "id", "verdict", "reason"]
        return [
            Table("", ["verdict", "pairs"], rows),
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
    options = complete(Format, options)
    with blame("result"):
        claims = _read(result)
    findings, confirmed = [], 0
    with Runner(jobs, progress) as runner:
        for metric, claim in claims.scores.items():
            if metric == "s2match":
                findings.append(
                    Finding(metric, None, None, "rests on the solver", "no certificates")
                )
                continue
            paired_by = claims.paired_by if isinstance(claims, CorpusResult) else "position"
            with blame("result"):
                scoring = for_scoring({**options, **options_in(claim.signature)}, pair_by=paired_by)
            pairs = load_pairs(pred, gold, lengths, scoring)
            listed: list[Any] = claim.pairs if isinstance(claim, CorpusScore) else [claim]
            if reason := _fault_in_totals(metric, claim, len(listed), len(pairs.items)):
                findings.append(Finding(metric, None, None, "failed", reason))
                continue
            work = partial(_check_pair, Plan.of(scoring, pairs.traits))
            verdicts = map_pairs(work, pairs, runner, 4, listed).results
            for pair, (verdict, reason) in zip(pairs.items, verdicts, strict=True):
                confirmed += verdict == "confirmed"
                if verdict != "confirmed":
                    findings.append(Finding(metric, pair.position, pair.gold.id, verdict, reason))
    valid = all(finding.verdict != "failed" for finding in findings)
    return Check(valid, not findings, confirmed, findings)


def _read(result: object) -> CorpusResult | PairResult:
    declared = adapter(CorpusResult | PairResult)
    try:
        if isinstance(result, str | bytes | os.PathLike):
            result = declared.validate_json(read_text(result))
        claims: CorpusResult | PairResult = declared.validate_python(result)
    except ValidationError as error:
        raise InputError(f"this is not the JSON of a score ({explain(error)})") from None
    if not claims.scores:
        raise InputError("there are no scores in it")
    return claims


def _fault_in_totals(metric: str, claim: Any, listed: int, pairs: int) -> str | None:
    if options_in(claim.signature)["metrics"] != [metric]:
        return "the signature is of another metric"
    if listed != pairs:
        return f"the result has {listed} pairs, and the files have {pairs}"
    if isinstance(claim, CorpusScore):
        try:
            added = summarise(claim.pairs, claim.signature)
        except ArithmeticError:
            return "the pairs' counts are impossible"
        if (added.exact, added.macro) != (claim.exact, claim.macro):
            return "the totals are not those of the pairs"
    return None


def _check_pair(plan: Plan, pred: Graph, gold: Graph, claim: PairScore) -> tuple[Verdict, str]:
    if isinstance(METRICS[plan.metrics[0]], Counted):
        right = plan.score(pred, gold)[0].exact() == claim.exact
        return ("confirmed", "") if right else ("failed", "the graphs give other counts")
    sides = plan.aligned_sides(pred, gold)
    if claim.alignment is None:
        raise InputError("the result has no certificates; score with the certificate option")
    if numbered(*sides, claim.alignment) is None:
        return "failed", "the alignment is not a one-to-one mapping of these graphs' nodes"
    triples = [
        [(label, side.names[s], side.names[t]) for label, s, t in side.items] for side in sides
    ]
    matched = checker.matched(triples[0], triples[1], claim.alignment)
    counts = matched, len(triples[0]), len(triples[1])
    bound = matched if claim.exact.optimal else claim.exact.upper_bound
    if claim.exact != Exact.of(*counts, bound, claim.exact.optimal):
        return (
            "failed",
            f"the alignment gives the counts {list(counts)}, and the result another score",
        )
    proof = claim.certificate
    if not claim.exact.optimal:
        return "not proven", "the counts are right, and the result claims no optimum"
    if proof is None or proof.sha256 != digest(*sides):
        return "failed", "there is no certificate for these graphs"
    if proof.rests_on == "solver":
        return "rests on the solver", "the counts are right, and the optimum needed branching"
    shares = {((a, b), (c, d)): share for a, b, c, d, share in proof.shares}
    if not 0 < proof.unit < LARGEST_NUMBER or any(abs(n) > LARGEST_NUMBER for n in shares.values()):
        return "failed", "the certificate's numbers are out of range"
    labels = Counter(label for label, _, _ in triples[1])
    if sum(labels[label] for label, _, _ in triples[0]) > MAX_PROGRAM_MATCHES:
        raise LimitError(f"more than {MAX_PROGRAM_MATCHES:,} pairs of triples could match")
    if (most := checker.upper_bound(triples[0], triples[1], shares, proof.unit)) != matched:
        return "failed", f"the shares bound the score by {most}, not by {matched}"
    return "confirmed", ""
