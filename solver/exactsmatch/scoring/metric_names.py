"""What a result's reader can tell from a metric's name alone."""

from ..metrics import METRICS
from ..metrics.metric import HILL_CLIMBING, AlignedMetric, DependentMetric


def base_of(name: str) -> str | None:
    """The metric under whose alignment this one is counted, if it has none of its own."""
    metric = METRICS.get(name)
    return metric.base if isinstance(metric, DependentMetric) else None


def approximation_of(name: str) -> str:
    """What to call the method behind a metric's `hill_climbing` score."""
    metric = METRICS.get(base_of(name) or name)
    return metric.approximation if isinstance(metric, AlignedMetric) else HILL_CLIMBING
