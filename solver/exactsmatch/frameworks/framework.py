"""The record that says what a kind of graph means, whatever format it is written in."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Literal, NamedTuple, TypedDict

from ..graph import Graph
from ..validation import Option

PropertiesOption = Literal["auto", "yes", "no"]
# By kind of fault: a function that gives a message for each such fault in a graph.
Conditions = Mapping[str, Callable[[Graph], Iterable[str]]]


class GrammarFiles(TypedDict, total=False):
    """The files that conditions are taken from. On a server, only its operator sets these."""

    semi: Annotated[
        Path | str | None,
        Option(None, "A grammar's SEM-I, such as erg.smi, to check EDS, DMRS and MRS against."),
    ]


def _no_conditions(_files: GrammarFiles) -> Conditions:
    return {}


class Inversion(NamedTuple):
    """Which roles stand for another role in the opposite direction."""

    by_suffix: bool = False  # whether :ARG0-of is the inverse of :ARG0
    not_inverses: frozenset[str] = frozenset()  # though they end in -of
    # A role as written and the role that it becomes. Its edge is turned round once more.
    renamed: tuple[tuple[str, str], ...] = ()


class Hint(NamedTuple):
    """What users should know of some pairs, such as a metric that is made for them."""

    fits: Callable[[Graph, Graph], bool]  # given each prediction and its gold, so it must be quick
    text: str
    points_to: str | None = None  # a metric, beside which it is not needed
    is_about: str | None = None  # a metric, without which it is not needed
    is_unfair: bool = False  # whether such predictions can gain on others in a shared task

    def is_needed(self, metrics: Collection[str]) -> bool:
        """Whether it has anything to say where these metrics are scored."""
        return self.points_to not in metrics and (not self.is_about or self.is_about in metrics)


class Framework(NamedTuple):
    """A kind of graph. Graphs of one framework can be scored against each other.

    Metrics and conventions go by their names here. Results call a framework a `family`.
    """

    name: str
    default_metrics: tuple[str, ...]  # those to compute when none is asked for
    main_metric: str  # the one to show or analyse first
    variants: tuple[str, ...] = ()  # what files call it, and the `framework` option
    inversion: Inversion = Inversion()
    # How the script behind most published scores counts, and the `top` options that it has had.
    script_convention: str = "standard"
    script_tops: tuple[str, ...] = ()
    own_options: tuple[str, ...] = ()  # which make no sense for other frameworks
    averaged_over: str | None = None  # a key of gold's, whose groups a corpus gets the mean of
    is_averaged_over_pairs: bool = False  # whether the figure that people publish is macro F1
    takes_lengths: bool = False  # whether the `lengths` input is for its sentences
    scores_properties: bool = False  # whether a graph's `properties` can count as triples
    nodes_are_words: bool = False  # if so, it is drawn as arcs over its sentence
    # The metrics whose triples are not the graph's parts, so that drawings show just the triples.
    drawn_from_triples: tuple[str, ...] = ()
    # For drawings, where a graph has no `anchors`: each node's place as text, and the words there.
    aligned_words: Callable[[Graph], Sequence[tuple[str, str]]] | None = None
    reports_ill_formed: bool = False  # whether results give the share of unreadable predictions
    # What `validate` and `errors` ask of a graph that can be read.
    conditions: Callable[[GrammarFiles], Conditions] = _no_conditions
    # For `stats` and scores: whether a graph meets each condition, by the condition's name.
    checks: Callable[[Graph], dict[str, bool]] | None = None
    # The row that error tables count a concept in.
    predicate_class: Callable[[str], str] | None = None
    # Whether a triple's role is really the concept of its target, which error tables must know.
    is_concept: Callable[[str], bool] | None = None
    hint: Hint | None = None

    def __repr__(self) -> str:
        return f"<framework {self.name}>"

    def automatic_properties(self, *, in_pred: bool, in_gold: bool) -> PropertiesOption:
        """What `properties="auto"` comes to, given whether each side has any properties."""
        if not self.scores_properties:
            return "auto"
        return "yes" if in_pred == in_gold else "no"
