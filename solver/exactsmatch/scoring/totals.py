"""From the scores of a corpus's pairs to the corpus's own."""

from collections.abc import Sequence
from math import fsum

from ..frameworks.framework import Framework
from .results import (
    CorpusPairScore,
    CorpusScore,
    Exact,
    HillClimbing,
    Invalid,
    Macro,
    Score,
    recalled_in,
)


def summarise(pairs: list[CorpusPairScore], signature: str) -> CorpusScore:
    """The micro and macro scores of the pairs, as yet without intervals and checks."""
    exact = Exact.total(pair.exact for pair in pairs)
    climbing = _total_of_climbs(pairs, exact)
    whole = [
        pair.exact.precision == pair.exact.recall == 1 or pair.exact.is_empty for pair in pairs
    ]
    return CorpusScore(
        exact=exact,
        hill_climbing=climbing,
        gap=exact.matched - climbing.matched if climbing else None,
        macro=macro_of([pair for pair in pairs if not pair.exact.is_empty]),
        exact_match=_mean(whole),
        intervals=None,
        well_formed=None,
        signature=signature,
        pairs=pairs,
    )


def _total_of_climbs(pairs: Sequence[Score], exact: Exact) -> HillClimbing | None:
    climbs = [
        (climb, climb.totals or (pair.exact.pred_total, pair.exact.gold_total))
        for pair in pairs
        if (climb := pair.hill_climbing)
    ]
    if not climbs:
        return None
    return HillClimbing.beside(
        exact=(exact.pred_total, exact.gold_total),
        matched=sum(climb.matched for climb, _ in climbs),
        own=(sum(totals[0] for _, totals in climbs), sum(totals[1] for _, totals in climbs)),
        complete=all(climb.complete for climb, _ in climbs),
        recalled=sum(recalled_in(climb, totals[1]) for climb, totals in climbs),
    )


def macro_of(pairs: Sequence[Score]) -> Macro | None:
    """The means of the pairs' scores, if there are any pairs."""
    if not pairs:
        return None
    climbed = [pair.hill_climbing.f1 for pair in pairs if pair.hill_climbing]
    return Macro(
        precision=_mean([pair.exact.precision for pair in pairs]),
        recall=_mean([pair.exact.recall for pair in pairs]),
        f1=_mean([pair.exact.f1 for pair in pairs]),
        hill_climbing_f1=_mean(climbed) if climbed else None,
    )


def shares_well_formed(by_pair: list[dict[str, bool] | None]) -> dict[str, float] | None:
    """For each check, the share of the checked predictions that pass it."""
    checks = list(filter(None, by_pair))
    return {key: _mean([one[key] for one in checks]) for key in checks[0]} if checks else None


def ill_formed_rate(framework: Framework, invalid: Sequence[Invalid], pairs: int) -> float | None:
    """The share of pairs whose prediction is invalid or missing, if the framework reports it."""
    if not framework.reports_ill_formed:
        return None
    return sum(one.kind != "failed" for one in invalid) / pairs


def _mean(values: Sequence[float]) -> float:
    return fsum(values) / len(values)
