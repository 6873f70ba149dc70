"""UCCA, PTG and DRG, which come only in MRP files, and what such a file says of any graph."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from ..graph import Graph
from .framework import Framework, Hint


class EdgeAttribute(NamedTuple):
    """An attribute, such as `remote`, of an edge with this role."""

    role: str
    name: str
    value: str

    def as_role(self, role: str) -> str:
        """The role of the further edge that stands for it, beside an edge with `role`."""
        return f"{role} {self.name}={self.value}"


class MrpParticulars(NamedTuple):
    """What an MRP file says of a graph besides its nodes and edges."""

    is_flavor_zero: bool = False  # its nodes are words, and are listed in their order
    has_input: bool = False  # of its own: a prediction without one borrows gold's sentence
    # Each is a further edge of the graph, and is listed under that edge's role.
    edge_attributes: Mapping[str, EdgeAttribute] = {}
    # The words whose anchors were only punctuation, so that trimming has left nothing.
    punctuation: Collection[int] = ()


_NO_PARTICULARS = MrpParticulars()


def mrp_particulars(graph: Graph) -> MrpParticulars:
    """A graph's `particulars`. One from another format has none."""
    return graph.particulars if isinstance(graph.particulars, MrpParticulars) else _NO_PARTICULARS


def lacks_golds_input(pred: Graph, gold: Graph) -> bool:
    """Whether a prediction leaves out the `input` that its gold graph has."""
    has_input = mrp_particulars(pred).has_input
    return bool(pred.names) and not has_input and mrp_particulars(gold).has_input


UCCA = Framework(
    name="UCCA",
    default_metrics=("mrp", "ucca", "smatch"),
    main_metric="mrp",
    variants=("ucca",),
    hint=Hint(
        fits=lacks_golds_input,
        text="Some predictions have no 'input'. As in mtool, mrp then does not keep to dominance, "
        "and can be higher. Copy each graph's input from the test set.",
        is_about="mrp",
        is_unfair=True,
    ),
)
PTG = Framework(name="PTG", default_metrics=("mrp", "smatch"), main_metric="mrp", variants=("ptg",))
DRG = Framework(name="DRG", default_metrics=("mrp", "smatch"), main_metric="mrp", variants=("drg",))
