"""The records that say what a metric counts. Each metric is one of them, or of a subclass."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import ClassVar, Literal, NamedTuple, Self, cast

from ..align.problem import AlignmentProblem
from ..align.triples import EncodedGraph, Triples
from ..frameworks.framework import Framework
from ..graph import Graph
from .rules import Rules

# A source, a role and a target as users see them. As in PENMAN, a constant has quotes.
WrittenTriple = tuple[str, str, str]
# What can change a metric's counts, besides the convention. Its signature has only these.
Setting = Literal["top", "lengths", "properties", "wiki", "framework"]
HILL_CLIMBING = "hill-climbing"
NO_FILE = "no"  # in a signature, for a file that a metric can do without


@dataclass(frozen=True, kw_only=True)
class Metric:
    """What all metrics have. One with parameters of its own overrides the methods."""

    name: str
    frameworks: Collection[Framework]
    uses: tuple[Setting, ...] = ()
    parts: tuple[Metric, ...] = ()  # which are reported with it
    is_fine_grained: bool = False  # whether the `fine_grained` option adds it
    # The graph as this metric takes it, where it joins nodes. Drawings show that one.
    reshape: Callable[[Graph], Graph] | None = None
    # For a script's version of a metric: the graph as the script reads it, with the options applied
    # and its edges pointing the way that they are scored. It takes the place of all `rewriting`.
    reading: Callable[[Graph, Rules], Graph] | None = None

    # The names of its own options, with hyphens. `check` reads their values back from these keys.
    signature_keys: ClassVar[tuple[str, ...]] = ()
    is_graded: ClassVar[bool] = False  # whether a triple can match in part

    def configured(self, options: Mapping[str, object]) -> Self:
        """The metric with its parameters set. Raises an `InputError` if they do not suffice."""
        return self

    def check_files(self, options: Mapping[str, object]) -> None:
        """Raise an `InputError` if the options name a file of its own that cannot be used."""

    def signature_parts(self) -> dict[str, str]:
        """The value for each of `signature_keys`."""
        return {}


@dataclass(frozen=True, kw_only=True)
class CountedMetric(Metric):
    """Scores the facts that two graphs have in common, as multisets. Nothing is searched."""

    facts: Callable[[Graph, Rules], list[WrittenTriple]]
    reports_checks: bool = False  # whether it says how many predictions pass the framework's checks


@dataclass(frozen=True, kw_only=True)
class AlignedMetric(Metric):
    """Scores the most triples that match under any alignment of nodes."""

    triples: Callable[[Graph, Rules], Triples]
    # The reference tool's own way to align two graphs, which takes the place of hill-climbing. It
    # gives each predicted node's gold node, or -1.
    heuristic: Callable[[Graph, Graph, Rules], list[int]] | None = None
    approximation: str = HILL_CLIMBING  # what tables call the one or the other
    invalid_total: int = 0  # the triples that a prediction counts as if it cannot be read
    script_convention: str | None = None  # of its reference tool, if not the framework's script's

    def pred_total(self, triples: Triples) -> int:
        """What a prediction counts as. One that cannot be read has no nodes."""
        return len(triples.items) if triples.names else self.invalid_total

    def problem(self, pred: EncodedGraph, gold: EncodedGraph) -> AlignmentProblem:
        """What the aligner is to solve. Whatever depends on both graphs is added here."""
        return AlignmentProblem(pred, gold)

    def ungraded(self) -> AlignedMetric:
        """A metric with the same name and triples, no parameters, and only whole matches."""
        return AlignedMetric(
            name=self.name, frameworks=self.frameworks, uses=self.uses, triples=self.triples
        )


class AlignedPair(NamedTuple):
    """Two graphs, and each predicted node's gold node or -1. The prediction may be empty."""

    pred: Graph
    gold: Graph
    rules: Rules
    problem: AlignmentProblem
    columns: list[int]
    shared: dict[object, object]  # for `once`

    def once[Shared](self, make: Callable[[AlignedPair], Shared]) -> Shared:
        """What `make` gives for the two graphs. It serves all their metrics and alignments."""
        if make not in self.shared:
            self.shared[make] = make(self)
        return cast(Shared, self.shared[make])


class Counts(NamedTuple):
    """What a dependent metric finds in a pair."""

    matched: float
    pred_total: float
    gold_total: float
    recalled: float | None = None  # the count for recall, where that is not `matched`


@dataclass(frozen=True, kw_only=True)
class DependentMetric(Metric):
    """Counts something else under the alignment that is best for another metric, its `base`."""

    base: str
    count: Callable[[AlignedPair], Counts]
    # The most that any alignment could match, if the predicted total depends on the alignment.
    most: Callable[[AlignedPair], float] | None = None
