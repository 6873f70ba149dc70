"""How far a script's score is from the optimum, and how much of that is search or counting."""

import statistics
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import Annotated, NamedTuple, Unpack

from ..align import queries
from ..align.aligner import align
from ..align.matches import earned
from ..align.problem import AlignmentProblem
from ..corpus.loading import CorpusInput
from ..errors import InputError, blame
from ..formats.lengths import Lengths
from ..graph import Graph
from ..metrics import GENERAL_METRIC, METRICS
from ..metrics.conventions import CONVENTIONS, conventions_for
from ..metrics.metric import AlignedMetric, WrittenTriple
from ..options import SearchOptions, for_scoring
from ..parallel.runner import Progress, Runner, Workers
from ..scoring.each_pair import map_pairs
from ..scoring.encoding import first_problem, searched_metric
from ..scoring.matched_triples import compare_triples, numbered, written
from ..scoring.pairs import Pairs, load_pairs
from ..scoring.plan import InputKind, Plan, make_plan
from ..scoring.results import Exact
from ..scoring.signatures import sign
from ..validation import Option, complete
from . import checker
from .audit_results import Audit, ClaimVerdict, CountingFault, SearchFault, Shortfall, Spread
from .claims import Alignments, Claim, PairScores, Plausibility, read_alignments, read_pair_scores
from .for_checker import checked_problem, partners_in
from .published_figure import Figure

FEW_RESTARTS, MANY_RESTARTS = 4, 100
# How many standard deviations below its mean a run of hill-climbing may plausibly land.
PLAUSIBLE_DEVIATIONS = 4


class AuditOptions(SearchOptions, total=False):
    """The options of `audit`."""

    # Here it may be None, and a TypedDict has no way to say that a field is declared anew.
    convention: Annotated[  # type: ignore[misc]
        str | None,
        Option(
            None,
            "The script's way of counting. By default, that of the metric's usual script.",
            choices=CONVENTIONS,
        ),
    ]
    claimed: Annotated[
        str | float | None, Option(None, "An F1 to judge, as it was printed: 0.77 or 77.39.")
    ]
    seeds: Annotated[int, Option(20, "The runs of hill-climbing.", ge=2, le=1000)]


class _Runs(NamedTuple):
    """One pair under one way of counting, and each seed's score at few and at many restarts.

    A metric's own heuristic has just one run, which is under `few`.
    """

    exact: Exact
    few: list[int]
    many: list[int]
    complete: bool
    lost: list[WrittenTriple]  # by the worst run


class _Given(NamedTuple):
    """The user's alignment."""

    matched: int
    lost: list[WrittenTriple]
    is_allowed: bool


class _Audited(NamedTuple):
    runs: list[_Runs]  # by plan: the standard one, the script's, and any others
    miscounted: list[tuple[str, str, WrittenTriple]]
    given: _Given | None


def audit(
    pred: CorpusInput,
    gold: CorpusInput,
    *,
    lengths: Lengths | None = None,
    pair_scores: PairScores | None = None,
    alignments: Alignments | None = None,
    jobs: Workers = 1,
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
    plans = _plans(options, pairs.kind, every=claim is not None)
    seeds = [(options["seed"] + run) % 2**31 for run in range(options["seeds"])]
    with Runner(jobs, progress) as runner:
        work = partial(_audit_pair, plans, seeds)
        mapped = map_pairs(work, pairs, runner, len(seeds) / 4, mappings)
    audited = mapped.results

    totals = [Exact.total(pair.runs[n].exact for pair in audited) for n in (0, 1)]
    metric = searched_metric(plans[1])
    spread_of = _only_run if metric.heuristic else _spreads
    by_plan = [[pair.runs[n] for pair in audited] for n in range(len(plans))]
    spreads = spread_of(by_plan[1], Figure.summed([run.exact for run in by_plan[1]]))
    report = Audit(
        signature=str(sign(plans[1].metrics[0], plans[1], mapped.basis)),
        convention=plans[1].options["convention"],
        standard=totals[0],
        script=totals[1],
        hill_climbing=spreads,
        counting=totals[1].f1 - totals[0].f1,
        search=spreads[0].mean - totals[1].f1,
        claimed=claim.value if claim else None,
        invalid=mapped.invalid,
        method=metric.approximation,
    )
    report.take_notes(mapped.notes)
    if claim:
        for plan, runs in zip(plans, by_plan, strict=True):
            scores = [run.exact for run in runs]
            figure = Figure.published(pairs, mapped.pairs, scores)
            best = figure.of([score.matched for score in scores])
            bound = figure.of([score.upper_bound for score in scores])
            few = spread_of(runs, figure)[0]
            likely = min(few.lowest, few.mean - PLAUSIBLE_DEVIATIONS * few.deviation)
            verdict = claim.judge(best, bound, likely, is_random=not metric.heuristic)
            report.claimed_as = figure.name
            judged = ClaimVerdict(
                convention=plan.options["convention"],
                top=plan.options["top"],
                optimum=best,
                verdict=verdict,
            )
            if judged not in report.verdicts:
                report.verdicts.append(judged)
    for pair, found in zip(mapped.pairs, audited, strict=True):
        _list_faults(report, pair.position, pair.gold.id, found, claims[pair.position])
    report.search_faults.sort(key=lambda fault: -fault.mean_gap)
    return report


def _for_each_pair[Given, Item](
    name: str, read: Callable[[Given], list[Item]], given: Given | None, pairs: Pairs
) -> Sequence[Item | None]:
    with blame(name):
        items: Sequence[Item | None] = [None] * len(pairs.items) if given is None else read(given)
        if len(items) != len(pairs.items):
            raise InputError(f"there are {len(items)} of them, for {len(pairs.items)} pairs")
    return items


def _plans(options: AuditOptions, kind: InputKind, every: bool) -> list[Plan]:
    """The standard way to count, the script's, and with `every` all others that fit."""
    framework = kind.framework
    is_searched = isinstance(METRICS[framework.main_metric], AlignedMetric)
    metrics = options["metrics"] or [framework.main_metric if is_searched else GENERAL_METRIC.name]

    def plan_for(convention: str, top: str) -> Plan:
        chosen = for_scoring(options, metrics=metrics[:1], convention=convention, top=top)
        return make_plan(chosen, kind)

    standard = plan_for("standard", options["top"])
    metric = searched_metric(standard)
    if metric.is_graded:
        raise InputError(
            f"{metric.name} gives partial credit, and an audit compares whole triples; "
            "score gives its optimum beside hill-climbing's"
        )
    scripts = conventions_for(metric, framework)
    ways: list[tuple[str, str]] = [(options["convention"] or scripts[0], options["top"])]
    if every:
        tops = framework.script_tops if "top" in metric.uses else ()
        ways += [
            (name, top)
            for top in tops or [options["top"]]
            for name in dict.fromkeys(["standard", *scripts])
            if (name, top) not in (ways[0], ("standard", options["top"]))
            and not any(map(options.get, CONVENTIONS[name].refused_options))
        ]
    return [standard, *(plan_for(convention, top) for convention, top in ways)]


def _audit_pair(
    plans: list[Plan], seeds: list[int], pred: Graph, gold: Graph, mapping: dict[str, str] | None
) -> _Audited:
    problems = [first_problem(plan, pred, gold) for plan in plans]
    runs: list[_Runs] = []
    best_columns: list[list[int]] = []
    for plan, problem in zip(plans, problems, strict=True):
        # Most pairs have the same triples however they are counted.
        first = problems.index(problem)
        if first < len(runs):
            run, best = runs[first], best_columns[first]
        else:
            run, best = _run(plan, seeds, problem, pred, gold)
        runs.append(run)
        best_columns.append(best)
    standard, script = problems[:2]
    given = None
    if mapping is not None and pred.names:
        columns = numbered(script, mapping)
        if columns is None:
            raise InputError("the alignment is not a one-to-one mapping of these graphs' variables")
        given = _Given(
            matched=int(earned(script, columns)),
            lost=_lost(script, best_columns[1], columns),
            is_allowed=not checker.broken_rule(checked_problem(script), partners_in(columns)),
        )
    differs = runs[0].exact != runs[1].exact
    return _Audited(
        runs=runs, miscounted=_miscounted(standard, script) if differs else [], given=given
    )


def _run(
    plan: Plan, seeds: list[int], problem: AlignmentProblem, pred: Graph, gold: Graph
) -> tuple[_Runs, list[int]]:
    """The optimum and the runs of hill-climbing or of the heuristic, and the best alignment."""
    metric, best = searched_metric(plan), align(problem, plan.method, plan.deadline())
    exact = Exact.of(
        matched=best.matched,
        pred_total=metric.pred_total(problem.pred.triples),
        gold_total=len(problem.gold.triples.items),
        upper_bound=best.upper_bound,
        optimal=bool(best.proof),
    )
    if metric.heuristic:
        columns = metric.heuristic(pred, gold, plan.rules)
        matched, lost = int(earned(problem, columns)), _lost(problem, best.columns, columns)
        return _Runs(exact, few=[matched], many=[], complete=True, lost=lost), best.columns
    bound, optimum = int(best.upper_bound), best.columns if best.proof else None
    climbs = partial(
        queries.climbs, problem, bound=bound, deadline=plan.deadline(), optimum=optimum
    )
    few = climbs(starts=FEW_RESTARTS + 1, seeds=seeds)
    # A seed's first starts are the same however many follow.
    short = [seed for seed, climb in zip(seeds, few, strict=True) if climb.matched < bound]
    again = climbs(starts=MANY_RESTARTS + 1, seeds=short) if short else []
    many = {seed: climb.matched for seed, climb in zip(short, again, strict=True)}
    runs = _Runs(
        exact=exact,
        few=[climb.matched for climb in few],
        many=[many.get(seed, bound) for seed in seeds],
        complete=all(climb.complete for climb in few + again),
        lost=_lost(problem, best.columns, min(few).columns) if short else [],
    )
    return runs, best.columns


def _lost(problem: AlignmentProblem, best: list[int], other: list[int]) -> list[WrittenTriple]:
    """The gold triples that the best alignment matches and the other does not."""
    missed = set(compare_triples(problem, best).missing)
    return [triple for triple in compare_triples(problem, other).missing if triple not in missed]


def _miscounted(
    standard: AlignmentProblem, script: AlignmentProblem
) -> list[tuple[str, str, WrittenTriple]]:
    faults = []
    for side, ours, theirs in (
        ("pred", standard.pred.triples, script.pred.triples),
        ("gold", standard.gold.triples, script.gold.triples),
    ):
        right, counted = (
            Counter(written(one, item) for item in one.items) for one in (ours, theirs)
        )
        faults += [(side, "left out", triple) for triple in right - counted]
        faults += [
            (side, "repeated" if triple in right else "instead", triple)
            for triple in counted - right
        ]
    return faults


def _spreads(runs: list[_Runs], figure: Figure) -> list[Spread]:
    return [
        _spread(FEW_RESTARTS, runs, [r.few for r in runs], figure),
        _spread(MANY_RESTARTS, runs, [r.many for r in runs], figure),
    ]


def _only_run(runs: list[_Runs], figure: Figure) -> list[Spread]:
    return [_spread(0, runs, [r.few for r in runs], figure)]


def _spread(restarts: int, runs: list[_Runs], by_pair: list[list[int]], figure: Figure) -> Spread:
    f1s = [figure.of(by_seed) for by_seed in zip(*by_pair, strict=True)]
    missed = sum(
        n < r.exact.matched for r, scores in zip(runs, by_pair, strict=True) for n in scores
    )
    return Spread(
        restarts=restarts,
        seeds=len(f1s),
        lowest=min(f1s),
        mean=statistics.fmean(f1s),
        highest=max(f1s),
        deviation=statistics.stdev(f1s) if len(f1s) > 1 else 0.0,
        missed_pairs=missed / len(f1s),
        complete=all(r.complete for r in runs),
    )


def _list_faults(
    report: Audit, index: int, name: str | None, found: _Audited, claim: Claim | None
) -> None:
    standard, script = found.runs[:2]
    best = script.exact
    if standard.exact != best:
        report.counting_faults.append(
            CountingFault(
                index=index, id=name, standard=standard.exact, script=best, triples=found.miscounted
            )
        )
    if gaps := [best.matched - matched for matched in script.few if matched < best.matched]:
        mean = sum(gaps) / len(script.few)
        report.search_faults.append(
            SearchFault(
                index=index, id=name, missed_runs=len(gaps), mean_gap=mean, lost=script.lost
            )
        )
    judge = partial(
        Claim.judge,
        best=best.f1,
        bound=best.f1_of(best.upper_bound),
        lowest_likely=best.f1_of(min(script.few)),
        is_random=bool(script.many),
    )
    given: list[tuple[Claim, Plausibility, list[WrittenTriple]]] = []
    if claim:
        given.append((claim, judge(claim), []))
    if found.given:
        f1 = best.f1_of(found.given.matched)
        verdict = judge(Claim(f1, f1)) if found.given.is_allowed else "not allowed"
        given.append((Claim(f1, f1), verdict, found.given.lost))
    for stated, verdict, lost in given:
        report.pairs_given += 1
        if verdict != "the optimum":
            report.shortfalls.append(
                Shortfall(
                    index=index,
                    id=name,
                    given=stated.value,
                    optimum=best.f1,
                    verdict=verdict,
                    lost=lost,
                )
            )
