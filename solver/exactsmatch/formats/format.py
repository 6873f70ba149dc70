"""The record that says how to find and read the graphs of one format."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from ..errors import InputError
from ..frameworks.framework import Framework
from ..graph import AnchorUnit, Graph
from .entry import Entry


class Repairing(NamedTuple):
    """What the `repair` option does to predictions in a format."""

    read: Callable[[Entry], Graph]
    # Given a file's text, the entries that it has without repair, and the number of gold graphs.
    split: Callable[[str, list[Entry], int], list[Entry]]


class Dialect(NamedTuple):
    """Says that a format's graphs may look just like those of a `base` format."""

    base: str
    could_be: Callable[[str], bool]  # whether a sample that looks like the base could be this


class Format(NamedTuple):
    """A way to write graphs. The fields after `read` are quirks that most formats do not have."""

    name: str
    framework: Framework | None  # None if each graph names its own
    count: Callable[[str], int]  # about how many of its graphs a sample of text holds
    split: Callable[[str, str], Iterable[Entry]]  # given a file's text and the format's name
    read: Callable[[Entry, Graph | None], Graph]  # given, for a prediction, its gold graph
    # Every fault of a graph that cannot be read, where the format can see past the first.
    faults: Callable[[Entry], Iterable[InputError]] | None = None
    repairing: Repairing | None = None
    # Its text for a list of triples, given their top. It raises a `GraphError` if it has none.
    write_triples: Callable[[Iterable[Sequence[object]], str], str] | None = None
    dialect: Dialect | None = None
    anchor_unit: AnchorUnit | None = None
    is_bracketed: bool = False  # comments, then a graph in parentheses: see `blocks`
    is_table: bool = False  # a graph takes many rows, in the format's own columns
    # Whether each line of a file is a graph. An empty one is then a failed graph, even at the end.
    has_graph_per_line: Callable[[str], bool] | None = None
    # Whether a text that stands for one graph is one, though as a file it would have several.
    is_one_graph: Callable[[str], bool] | None = None
    is_document: bool = False  # a file is one graph, whose comments and brackets resemble PENMAN
    # The ending of its files in a release that has a folder for each graph, with other files in it.
    ending_in_tree: str | None = None
    remarks_on_gold: bool = False  # whether a prediction's mends can say how it differs from gold
    has_true_ids: bool = False  # they name sentences, and never just count the graphs
    extra_metrics: tuple[str, ...] = ()  # computed by default, where they fit the framework
    # What shows one of its graphs in the middle of other text.
    inline_start: re.Pattern[str] | None = None
    # The id that it would give a graph which a table's row calls so.
    clean_id: Callable[[str], str] | None = None
    # The keys that it knows a graph to have, for breakdowns.
    metadata: Callable[[Entry], dict[str, str]] | None = None
    # Whether a file is in this format although it starts as JSON does.
    resembles_json: Callable[[str], bool] | None = None
    # Without a `framework`: whether a sample could have graphs of a given one.
    could_hold: Callable[[str, Framework], bool] | None = None

    def __repr__(self) -> str:
        return f"<format {self.name}>"

    def has_anchors_like(self, other: Format) -> bool:
        """Whether an anchor in one format means the same in the other."""
        return len({self.anchor_unit, other.anchor_unit} - {None}) < 2
