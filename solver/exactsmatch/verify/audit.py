"""How far a script's score is from the optimum, and how much of that is search or counting."""

import statistics
from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Annotated, Any, Literal, NamedTuple, Unpack

from ..align import queries
from ..align.aligner import align
from ..align.triples import Triples
from ..corpus.loading import CorpusInput
from ..errors import InputError, blame
from ..formats.camr.nodes import Lengths
from ..graph import Family, Graph, Traits
from ..metrics.rules import CONVENTIONS
from ..options import Searching, complete, for_scoring, option
from ..parallel.runner import Jobs, Progress, Runner
from ..scoring.each_pair import Pairs, load_pairs, map_pairs
from ..scoring.matching import compare, numbered, written
from ..scoring.plan import Plan
from ..scoring.results import Exact, WrittenTriple, ratios
from .audit_results import Audit, ClaimVerdict, CountingFault, SearchFault, Shortfall, Spread
from .claims import Alignments, Claim, PairScores, read_alignments, read_pair_scores

FEW_RESTARTS, MANY_RESTARTS = 4, 100
# How many standard deviations below its mean a run of hill-climbing may plausibly land.
PLAUSIBLE_DEVIATIONS = 4
USUAL = {Family.AMR: ("smatch", "smatch-1.0.4"), Family.CAMR: ("align-smatch-camrp", "camrp-2022")}


class AuditOptions(Searching, total=False):
    convention: Annotated[
        Literal[*CONVENTIONS] | None,  # type: ignore[valid-type]
        option(None, "The script's way of counting. By default smatch-1.0.4, or camrp-2022."),
    ]
    claimed: Annotated[
        str | float | None, option(None, "An F1 to judge, as it was printed: 0.77 or 77.39.")
    ]
    seeds: Annotated[int, option(20, "The runs of hill-climbing.", ge=2, le=1000)]


class _Runs(NamedTuple):
    """One pair under one way of counting, and each seed's score at few and at many restarts."""

    exact: Exact
    few: list[int]
    many: list[int]
    complete: bool
    lost: list[WrittenTriple]  # by the worst run


class _Audited(NamedTuple):
    runs: list[_Runs]  # by plan: the standard one, the script's, and any others
    miscounted: list[tuple[str, str, WrittenTriple]]
    given: tuple[int, list[WrittenTriple]] | None  # what the user's alignment matches, and loses


def audit(
    pred: CorpusInput,
    gold: CorpusInput,
    *,
    lengths: Lengths | None = None,
    pair_scores: PairScores | None = None,
    alignments: Alignments | None = None,
    jobs: Jobs = 1,
    progress: Progress | None = None,
    **options: Unpack[AuditOptions],
) -> Audit:
    """Set a script's score beside the optimum, under the first metric.

    `pair_scores` is what the script printed for each pair, and `alignments` holds a mapping of
    predicted to gold variables for each. Both are in gold order.
    """
    options = complete(AuditOptions, options)
    with blame("claimed"):
        claim = None if options["claimed"] is None else Claim.read(options["claimed"])
    pairs = load_pairs(pred, gold, lengths, for_scoring(options, convention="standard"))
    claims = _for_each_pair("pair_scores", read_pair_scores, pair_scores, pairs)
    mappings = _for_each_pair("alignments", read_alignments, alignments, pairs)
    plans = _plans(options, pairs.traits, every=claim is not None)
    seeds = [(options["seed"] + run) % 2**31 for run in range(options["seeds"])]
    with Runner(jobs, progress) as runner:
        work = partial(_audit_pair, plans, seeds)
        mapped = map_pairs(work, pairs, runner, len(seeds) / 4, mappings)
    audited = mapped.results

    totals = [Exact.total(pair.runs[n].exact for pair in audited) for n in range(len(plans))]
    spreads = [_spreads([pair.runs[n] for pair in audited], totals[n]) for n in range(len(plans))]
    report = Audit(
        signature=plans[1].signature(plans[1].metrics[0], mapped.basis),
        convention=plans[1].options["convention"],
        standard=totals[0],
        script=totals[1],
        hill_climbing=spreads[1],
        counting=totals[1].f1 - totals[0].f1,
        search=spreads[1][0].mean - totals[1].f1,
        claimed=claim and claim.value,
        invalid=mapped.invalid,
    )
    report.take_notes(mapped.notes)
    if claim:
        for plan, total, (few, _) in zip(plans, totals, spreads, strict=True):
            likely = min(few.lowest, few.mean - PLAUSIBLE_DEVIATIONS * few.deviation)
            verdict = claim.judge(total.f1, _f1(total.upper_bound, total), likely)
            judged = ClaimVerdict(
                plan.options["convention"], plan.options["top"], total.f1, verdict
            )
            report.verdicts += [] if judged in report.verdicts else [judged]
    for pair, found in zip(mapped.pairs, audited, strict=True):
        _list_faults(report, pair.position, pair.gold.id, found, claims[pair.position])
    report.search_faults.sort(key=lambda fault: -fault.mean_gap)
    return report


def _for_each_pair(name: str, read: Any, given: object, pairs: Pairs) -> Sequence[Any]:
    with blame(name):
        items = [None] * len(pairs.items) if given is None else read(given)
        if len(items) != len(pairs.items):
            raise InputError(f"there are {len(items)} of them, for {len(pairs.items)} pairs")
    return items


def _plans(options: AuditOptions, traits: Traits, every: bool) -> list[Plan]:
    family = traits.family
    metric, script = USUAL.get(family, ("smatch", "standard"))
    ways: list[tuple[str, str]] = [("standard", options["top"])]
    ways.append((options["convention"] or script, options["top"]))
    if every:
        fitting = [name for name, known in CONVENTIONS.items() if known.family == family]
        tops = ("constant", "concept") if family == Family.AMR else (options["top"],)
        ways += [
            (name, top)
            for top in tops
            for name in ("standard", *fitting)
            if (name, top) not in ways
        ]
    metrics = (options["metrics"] or [metric])[:1]
    return [
        Plan.of(for_scoring(options, metrics=metrics, convention=convention, top=top), traits)
        for convention, top in ways
    ]


def _audit_pair(
    plans: list[Plan], seeds: list[int], pred: Graph, gold: Graph, mapping: dict[str, str] | None
) -> _Audited:
    sides = [plan.aligned_sides(pred, gold) for plan in plans]
    runs: list[_Runs] = []
    best_columns: list[list[int]] = []
    for plan, triples in zip(plans, sides, strict=True):
        # Most pairs have the same triples however they are counted.
        first = sides.index(triples)
        done = (
            (runs[first], best_columns[first]) if first < len(runs) else _run(plan, seeds, *triples)
        )
        runs.append(done[0])
        best_columns.append(done[1])
    given = None
    if mapping is not None and pred.names:
        columns = numbered(*sides[1], mapping)
        if columns is None:
            raise InputError("the alignment is not a one-to-one mapping of these graphs' variables")
        given = len(compare(*sides[1], columns).matched), _lost(*sides[1], best_columns[1], columns)
    differs = runs[0].exact != runs[1].exact
    return _Audited(runs, _miscounted(sides[0], sides[1]) if differs else [], given)


def _run(plan: Plan, seeds: list[int], pred: Triples, gold: Triples) -> tuple[_Runs, list[int]]:
    best = align(pred, gold, plan.method, plan.deadline())
    most, deadline = int(best.upper_bound), plan.deadline()
    few = queries.climbs(pred, gold, FEW_RESTARTS + 1, seeds, most, deadline)
    # A seed's first starts are the same however many follow.
    short = [seed for seed, climb in zip(seeds, few, strict=True) if climb.matched < most]
    again = queries.climbs(pred, gold, MANY_RESTARTS + 1, short, most, deadline) if short else []
    many = {seed: climb.matched for seed, climb in zip(short, again, strict=True)}
    counts = best.matched, len(pred.items), len(gold.items)
    runs = _Runs(
        Exact.of(*counts, best.upper_bound, bool(best.proof)),
        [climb.matched for climb in few],
        [many.get(seed, most) for seed in seeds],
        all(climb.complete for climb in few + again),
        _lost(pred, gold, best.columns, min(few).columns) if short else [],
    )
    return runs, best.columns


def _lost(pred: Triples, gold: Triples, best: list[int], other: list[int]) -> list[WrittenTriple]:
    """The gold triples that the best alignment matches and the other does not."""
    missed = set(compare(pred, gold, best).missing)
    return [triple for triple in compare(pred, gold, other).missing if triple not in missed]


def _miscounted(
    standard: tuple[Triples, Triples], script: tuple[Triples, Triples]
) -> list[tuple[str, str, WrittenTriple]]:
    faults = []
    for side, ours, theirs in zip(("pred", "gold"), standard, script, strict=True):
        right, counted = (
            Counter(written(one, item) for item in one.items) for one in (ours, theirs)
        )
        faults += [(side, "left out", triple) for triple in right - counted]
        faults += [
            (side, "repeated" if triple in right else "instead", triple)
            for triple in counted - right
        ]
    return faults


def _f1(matched: float, exact: Exact) -> float:
    return ratios(matched, exact.pred_total, exact.gold_total)[2]


def _spreads(runs: list[_Runs], total: Exact) -> list[Spread]:
    spreads = []
    for restarts, by_pair in (
        (FEW_RESTARTS, [r.few for r in runs]),
        (MANY_RESTARTS, [r.many for r in runs]),
    ):
        f1s = [_f1(sum(by_seed), total) for by_seed in zip(*by_pair, strict=True)]
        missed = sum(
            n < r.exact.matched for r, scores in zip(runs, by_pair, strict=True) for n in scores
        )
        spreads.append(
            Spread(
                restarts,
                len(f1s),
                min(f1s),
                statistics.fmean(f1s),
                max(f1s),
                statistics.stdev(f1s),
                missed / len(f1s),
                all(r.complete for r in runs),
            )
        )
    return spreads


def _list_faults(
    report: Audit, index: int, name: str | None, found: _Audited, claim: Claim | None
) -> None:
    standard, script = found.runs[:2]
    best = script.exact
    if standard.exact != best:
        report.counting_faults.append(
            CountingFault(index, name, standard.exact, best, found.miscounted)
        )
    if gaps := [best.matched - matched for matched in script.few if matched < best.matched]:
        mean = sum(gaps) / len(script.few)
        report.search_faults.append(SearchFault(index, name, len(gaps), mean, script.lost))
    bound, likely = _f1(best.upper_bound, best), _f1(min(script.few), best)
    given: list[tuple[Claim, list[WrittenTriple]]] = [(claim, [])] if claim else []
    if found.given:
        f1 = _f1(found.given[0], best)
        given.append((Claim(f1, f1), found.given[1]))
    for stated, lost in given:
        report.pairs_given += 1
        if (verdict := stated.judge(best.f1, bound, likely)) != "the optimum":
            report.shortfalls.append(Shortfall(index, name, stated.value, best.f1, verdict, lost))
