"""SemEval 2015's complete predications and semantic frames: a verb with all its core arguments."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

from ..errors import InputError, quote
from ..frameworks.sdp import SDP, verbs_of
from ..graph import Graph
from .metric import CountedMetric, WrittenTriple
from .rules import Rules

_CORE_ROLES = {
    "dm": re.compile(r".*", re.DOTALL),
    "pas": re.compile(r":(verb_arg[1-4]|prep_arg[1-3]|(adj|coord)_arg[12]|(verb|prep|adj)_mod)"),
    "psd": re.compile(r".*-arg"),
}
_USUAL_VARIANT = "dm"


def predications(
    graph: Graph, _rules: Rules, *, frames: bool, variant: str = _USUAL_VARIANT
) -> list[WrittenTriple]:
    """A fact for each verb: its word, perhaps its frame, and the list of its core arguments."""
    anchors, is_core = graph.anchors, _CORE_ROLES[variant].fullmatch
    arguments: dict[str, set[str]] = defaultdict(set)
    for source, role, target in graph.edges:
        if is_core(role):
            arguments[anchors[source]].add(f"{role} {anchors[target]}")
    facts = (
        (word, f":frame {frame}" if frames else ":predication", " ".join(sorted(arguments[word])))
        for word, frame in verbs_of(graph)
    )
    return [(word, role, f'"{listed}"') for word, role, listed in dict.fromkeys(facts)]


@dataclass(frozen=True, kw_only=True)
class PredicationMetric(CountedMetric):
    """Its `variant`, from the `framework` option or the graphs, says which roles are core."""

    frames: bool
    variant: str = _USUAL_VARIANT

    def configured(self, options: Mapping[str, object]) -> Self:
        variant = str(options["framework"] or _USUAL_VARIANT).lower()
        if variant not in _CORE_ROLES:
            raise InputError(
                f"{self.name} is for the frameworks {', '.join(_CORE_ROLES)}, "
                f"and not for {quote(variant)}"
            )
        facts = partial(predications, frames=self.frames, variant=variant)
        return replace(self, variant=variant, facts=facts)

    def signature_parts(self) -> dict[str, str]:
        return {"framework": self.variant}


PREDICATION_METRICS = [
    PredicationMetric(
        name=name,
        frameworks=(SDP,),
        uses=("framework",),
        facts=partial(predications, frames=frames),
        frames=frames,
    )
    for name, frames in (("sdp-predications", False), ("sdp-frames", True))
]
