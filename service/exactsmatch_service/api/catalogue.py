"""What the page must know of the metrics, since it names none itself."""

from exactsmatch.frameworks import FRAMEWORKS
from exactsmatch.metrics import METRICS
from exactsmatch.metrics.metric import AlignedMetric, DependentMetric, Metric


def catalogue() -> dict[str, dict[str, object]]:
    """Each metric's facts, by its name."""
    return {name: _facts(metric) for name, metric in METRICS.items()}


def _facts(metric: Metric) -> dict[str, object]:
    base = METRICS[metric.base] if isinstance(metric, DependentMetric) else None
    searched = base or metric
    is_greedy = isinstance(searched, AlignedMetric) and searched.heuristic is not None
    return {
        "families": [framework.name for framework in metric.frameworks],
        "is_main": any(one.main_metric == metric.name for one in FRAMEWORKS.values()),
        "is_graded": metric.is_graded,
        "base": base.name if base else None,
        "approximation": "greedy" if is_greedy else "hill-climbing",
        "options": [key.replace("-", "_") for key in metric.signature_keys],
    }
