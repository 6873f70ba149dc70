"""From graphs to what is counted: a file for each group of metrics, and the table of them all."""

from . import (
    ancast,
    camr,
    counter,
    docsmatch,
    edm,
    fine_grained,
    jumatch,
    mrp,
    predications,
    s2match,
    sdp,
    smatch,
    ucca,
)
from .metric import Metric

_WHOLE_METRICS: list[Metric] = [
    smatch.SMATCH,
    *camr.ALIGN_SMATCHES,
    s2match.S2MATCH,
    docsmatch.DOCSMATCH,
    ancast.ANCAST,
    *ancast.ON_REQUEST,
    mrp.MRP_METRIC,
    ucca.UCCA_METRIC,
    edm.EDM,
    sdp.SDP_METRIC,
    *predications.PREDICATION_METRICS,
    counter.COUNTER,
    *counter.breakdown.BY_PART_OF_SPEECH,
    jumatch.JUMATCH,
    *jumatch.SIDE_SCORES,
    *fine_grained.FINE_GRAINED,
    *fine_grained.ON_REQUEST,
]
_PARTS = [part for metric in _WHOLE_METRICS for part in metric.parts]
METRICS = {metric.name: metric for metric in _WHOLE_METRICS + _PARTS}
# It fits every framework, so it is taken where no framework has a say.
GENERAL_METRIC = smatch.SMATCH


class MetricParameters(
    s2match.S2matchParameters, counter.CounterParameters, jumatch.JumatchParameters, total=False
):
    """The options that belong to single metrics."""


class MetricFiles(s2match.S2matchFiles, counter.CounterFiles, total=False):
    """The same, where they name a file. On a server, only its operator sets these."""


FILE_OPTIONS = tuple(MetricFiles.__annotations__)
