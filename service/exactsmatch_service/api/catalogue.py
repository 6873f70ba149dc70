"""What the page must know of the metrics, since it names none itself."""

from exactsmatch.frameworks import FRAMEWORKS
from exactsmatch.metrics import METRICS
from exactsmatch.metrics.metric import Metric
from exactsmatch.scoring.metric_names import approximation_of, base_of


def catalogue() -> dict[str, dict[str, object]]:
    """Each metric's facts, by its name."""
    return {name: _facts(metric) for name, metric in METRICS.items()}


def _facts(metric: Metric) -> dict[str, object]:
    return {
        "families": [framework.name for framework in metric.frameworks],
        "is_main": any(one.main_metric == metric.name for one in FRAMEWORKS.values()),
        "is_graded": metric.is_graded,
        "base": base_of(metric.name),
        "approximation": approximation_of(metric.name),
        "options": [key.replace("-", "_") for key in metric.signature_keys],
    }
