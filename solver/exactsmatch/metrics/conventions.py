"""The ways in which old scripts count triples, so that their numbers can be reproduced."""

from collections.abc import Mapping
from typing import NamedTuple

from ..frameworks.amr import AMR
from ..frameworks.camr import CAMR
from ..frameworks.framework import Framework, Inversion
from ..frameworks.sbn import SBN
from ..frameworks.umr import UMR
from .metric import AlignedMetric, Metric
from .rules import Rules
from .scripts import amrlib, pmb, smatch_py, smatchpp


class Convention(NamedTuple):
    """How one script counts."""

    framework: Framework | None  # that the script reads, if it reads only one
    rules: Rules = Rules()
    inversion: Inversion | None = None  # if it is not the framework's own
    only_metric: str | None = None  # if it counts all others as the standard does
    metrics: Mapping[str, Metric] = {}  # its own versions, by name, in the order that it prints
    implied_options: Mapping[str, object] = {}  # which hold whatever the caller says
    refused_options: tuple[str, ...] = ()  # switches that make no sense with it
    also_for: tuple[Framework, ...] = ()  # whose graphs people give to the script too

    def applies_to(self, metric: str) -> bool:
        """Whether it has a say in how this metric is counted."""
        return self.only_metric in (None, metric)


_SMATCH_PY = Convention(
    framework=AMR,
    rules=Rules(
        repeats="product", drop_inverted_attributes=True, cut_constants=True, keep_markers=True
    ),
    inversion=smatch_py.INVERSION,
)
CONVENTIONS = {
    "standard": Convention(framework=None),
    "smatch-1.0.4": _SMATCH_PY._replace(also_for=(UMR,)),
    "amrlib": _SMATCH_PY._replace(metrics=amrlib.ROWS, refused_options=("dereify",)),
    "smatchpp-1.8": Convention(
        framework=AMR,
        rules=Rules(repeats="min", delete_apostrophes=True, keep_markers=True),
        inversion=Inversion(by_suffix=True),
    ),
    "smatchpp-1.8-amr": Convention(
        framework=AMR,
        only_metric="smatch",
        metrics={"smatch": smatchpp.STANDARDIZED_SMATCH},
        implied_options={"top": "concept", "dereify": True},
    ),
    "mtool": Convention(framework=None, rules=Rules(reverse_consist_of=True), only_metric="mrp"),
    "camrp-2022": Convention(framework=CAMR, rules=Rules(repeats="product")),
    "pmb-5": Convention(
        framework=SBN,
        rules=Rules(repeats="product", drop_inverted_attributes=True, cut_constants=True),
        metrics={"smatch": pmb.SCRIPT_SMATCH},
    ),
}


def conventions_for(metric: AlignedMetric, framework: Framework) -> list[str]:
    """The ways in which scripts count this metric on such graphs, with the usual one first."""
    if metric.script_convention:
        return [metric.script_convention]
    fitting = [
        name
        for name, known in CONVENTIONS.items()
        if framework in (known.framework, *known.also_for) and known.applies_to(metric.name)
    ]
    return sorted(fitting, key=lambda name: name != framework.script_convention) or ["standard"]
