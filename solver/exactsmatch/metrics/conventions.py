"""The ways in which old scripts count triples, so that their numbers can be reproduced."""

from typing import NamedTuple

from ..frameworks.amr import AMR
from ..frameworks.camr import CAMR
from ..frameworks.framework import Framework, Inversion
from .rules import Rules


class Convention(NamedTuple):
    """How one script counts."""

    framework: Framework | None  # that the script reads, if it reads only one
    rules: Rules = Rules()
    inversion: Inversion | None = None  # if it is not the framework's own
    only_metric: str | None = None  # if it counts all others as the standard does


CONVENTIONS = {
    "standard": Convention(framework=None),
    "smatch-1.0.4": Convention(
        framework=AMR,
        rules=Rules(
            repeats="product", drop_inverted_attributes=True, cut_constants=True, keep_markers=True
        ),
        inversion=AMR.inversion._replace(renamed=((":mod", ":domain"),)),
    ),
    "smatchpp-1.8": Convention(
        framework=AMR,
        rules=Rules(repeats="min", delete_apostrophes=True, keep_markers=True),
        inversion=Inversion(by_suffix=True),
    ),
    "mtool": Convention(framework=None, rules=Rules(reverse_consist_of=True), only_metric="mrp"),
    "camrp-2022": Convention(framework=CAMR, rules=Rules(repeats="product")),
}
