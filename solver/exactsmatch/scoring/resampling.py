"""Intervals and significance tests, from the pairs' counts alone."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from .results import Interval, Intervals, Significance

# For each pair: matched, pred_total, gold_total and, if it can differ from matched, recalled.
Counts = Sequence[Sequence[float]]
Numbers = NDArray[np.float64]
CONFIDENCE = 0.95
CELLS_AT_ONCE = 1 << 16
# Ties count as exceedances, and must not be lost to rounding.
TIE = 1e-12


def _blocks(pairs: int, resamples: int) -> Iterator[int]:
    size = max(1, CELLS_AT_ONCE // pairs)
    for done in range(0, resamples, size):
        yield min(size, resamples - done)


def bootstrap_weights(pairs: int, resamples: int, seed: int) -> Iterator[Numbers]:
    """Blocks of rows, each saying how often a resample draws each pair."""
    chance = np.random.default_rng(seed)
    for rows in _blocks(pairs, resamples):
        drawn = chance.integers(pairs, size=(rows, pairs)) + pairs * np.arange(rows)[:, None]
        yield np.bincount(drawn.ravel(), minlength=rows * pairs).reshape(rows, pairs).astype(float)


def _tables(systems: Sequence[Counts]) -> list[Numbers]:
    """The systems' counts as arrays. If any has a column for `recalled`, all get one."""
    tables = [np.asarray(counts, dtype=float) for counts in systems]
    width = max(table.shape[1] for table in tables)
    return [table if table.shape[1] == width else table[:, [0, 1, 2, 0]] for table in tables]


def _resampled(systems: Sequence[Numbers], resamples: int, seed: int) -> Numbers:
    """Summed counts by resample and system. Every system gets the same draws."""
    table = np.hstack(systems)
    sums = [weights @ table for weights in bootstrap_weights(len(table), resamples, seed)]
    return np.vstack(sums).reshape(resamples, len(systems), -1)


def _share(part: Numbers, whole: Numbers) -> Numbers:
    return np.asarray(part / np.maximum(whole, 1))


def _precision(sums: Numbers) -> Numbers:
    return _share(sums[..., 0], sums[..., 1])


def _recall(sums: Numbers) -> Numbers:
    return _share(sums[..., 3 if sums.shape[-1] > 3 else 0], sums[..., 2])


def f1_of_counts(sums: Numbers) -> Numbers:
    """The F1 of each row of `Counts`."""
    if sums.shape[-1] == 3:
        return _share(2 * sums[..., 0], sums[..., 1] + sums[..., 2])
    precision, recall = _precision(sums), _recall(sums)
    return np.asarray(2 * precision * recall / np.maximum(precision + recall, TIE))


def interval(values: Numbers) -> Interval:
    """The central interval that holds `CONFIDENCE` of the values."""
    low, high = np.quantile(values, [(1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2])
    return Interval(float(low), float(high))


def intervals(
    systems: Sequence[Counts], resamples: int, seed: int, with_empty_draws: bool = False
) -> list[Intervals]:
    """Percentile bootstrap intervals for each list of counts.

    A draw with nothing to count has no score, and is left out unless all are so.
    """
    found = []
    for sums in _resampled(_tables(systems), resamples, seed).swapaxes(0, 1):
        has_score = sums[:, 1] + sums[:, 2] > 0
        kept = sums if with_empty_draws or not has_score.any() else sums[has_score]
        found.append(
            Intervals(
                precision=interval(_precision(kept)),
                recall=interval(_recall(kept)),
                f1=interval(f1_of_counts(kept)),
                confidence=CONFIDENCE,
                resamples=resamples,
                seed=seed,
            )
        )
    return found


def paired_tests(baseline: Counts, system: Counts, resamples: int, seed: int) -> Significance:
    """Two-sided tests of the difference in F1."""
    return tests_against(baseline, [system], resamples, seed)[0]


def tests_against(
    baseline: Counts, systems: Sequence[Counts], resamples: int, seed: int
) -> list[Significance]:
    """`paired_tests` for each system. They share the draws, which take most of the time."""
    first, *others = _tables([baseline, *systems])
    scores = f1_of_counts(_resampled([first, *others], resamples, seed))
    chance, steps = np.random.default_rng(seed), np.hstack([other - first for other in others])
    moved = np.vstack(
        [
            chance.integers(2, size=(rows, len(first)), dtype=bool) @ steps
            for rows in _blocks(len(first), resamples)
        ]
    ).reshape(resamples, len(others), -1)
    found = []
    for index, other in enumerate(others):
        totals = first.sum(axis=0), other.sum(axis=0)
        observed = float(f1_of_counts(totals[1]) - f1_of_counts(totals[0]))
        drawn = scores[:, index + 1] - scores[:, 0]
        swapped = f1_of_counts(totals[1] - moved[:, index]) - f1_of_counts(
            totals[0] + moved[:, index]
        )
        found.append(
            Significance(
                difference=observed,
                interval=interval(drawn),
                p_bootstrap=_p_value(drawn - observed, observed),
                p_randomisation=_p_value(swapped, observed),
            )
        )
    return found


def _p_value(differences: Numbers, observed: float) -> float:
    return (int((np.abs(differences) >= abs(observed) - TIE).sum()) + 1) / (len(differences) + 1)


def holm(p_values: Sequence[float]) -> list[float]:
    """Each p-value, corrected for their number by Holm's step-down method."""
    corrected, highest = [1.0] * len(p_values), 0.0
    for rank, place in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = max(highest, (len(p_values) - rank) * p_values[place])
        corrected[place] = min(highest, 1.0)
    return corrected
