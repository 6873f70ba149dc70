"""What a diagram holds. It says what to draw, and leaves the layout to the reader."""

from dataclasses import dataclass, field
from typing import Literal

from ..scoring.results import PairResult

# A predicted part that has no match is extra, and a gold one is missing.
LabelStatus = Literal["matched", "extra", "missing", "uncounted"]
# A node has a "name" in place of a concept where it is just a variable or a keyword.
# A "link" is a whole relation, written into one of its nodes, which it calls "this".
LabelKind = Literal[
    "concept", "name", "top", "anchor", "attribute", "link", "role", "function word"
]


@dataclass(slots=True)
class Label:
    """One part of a graph. It has no `status` if it only tells the metric which node is meant.

    `word_numbers`, from 1, are the words of a Chinese AMR's sentence that it stands for.
    """

    kind: LabelKind
    text: str
    status: LabelStatus | None = "uncounted"
    word_numbers: list[int] = field(default_factory=list)


@dataclass(slots=True)
class Node:
    """`words` are those that it covers. A word that is no node has no `name` and no `labels`."""

    name: str | None
    words: str
    labels: list[Label]
    partner: str | None = None  # the name of its node in the other graph


@dataclass(slots=True)
class Arc:
    """It points the way it is scored. Its role is the first label, and function words follow."""

    source: str
    target: str
    labels: list[Label]


@dataclass(slots=True)
class Side:
    """One whole graph."""

    nodes: list[Node]
    arcs: list[Arc]


@dataclass(slots=True)
class Diagram:
    """Both graphs under one metric and one alignment."""

    pred: Side
    gold: Side


@dataclass(slots=True)
class Diagrams:
    """Under the best alignment, and under hill-climbing's if the metric searches for one."""

    exact: Diagram
    hill_climbing: Diagram | None


@dataclass(slots=True)
class DrawnPair(PairResult):
    """Each metric is either in `diagrams`, or in `undrawn` with the reason.

    With `over_sentence`, the nodes are the sentence's words, in their order.
    `tokens` are the words that `word_numbers` count.
    """

    diagrams: dict[str, Diagrams]
    undrawn: dict[str, str]
    family: str
    over_sentence: bool
    tokens: list[str]
    has_prediction: bool
