"""jumatch, the metric of the 2026 UMR shared task: only nodes for the same words may pair."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, ClassVar, Self, TypedDict, cast

from ...frameworks.umr import UMR
from ...validation import Option
from ..metric import AlignedMetric, CountedMetric, DependentMetric
from . import side_scores
from .greedy import greedy_choice
from .selection import Selection, roles_in
from .triples import jumatch_triples


class JumatchParameters(TypedDict, total=False):
    """Which triples count."""

    top_triple: Annotated[bool, Option(False, "For jumatch: count each sentence's top too.")]
    document_level: Annotated[bool, Option(True, "For jumatch: count the document-level triples.")]
    only_roles: Annotated[
        str | None,
        Option(None, "For jumatch: count just these roles, such as concept,ARG0.", max_length=2000),
    ]
    except_roles: Annotated[
        str | None,
        Option(None, "For jumatch: leave out these roles, such as wiki,aspect.", max_length=2000),
    ]


@dataclass(frozen=True, kw_only=True)
class Jumatch(AlignedMetric):
    """Its triples and its greedy choice both follow `selection`."""

    selection: Selection

    signature_keys: ClassVar[tuple[str, ...]] = (
        *("top-triple", "document-level", "only-roles", "except-roles"),
    )

    def configured(self, options: Mapping[str, object]) -> Self:
        given = cast(JumatchParameters, options)
        selection = Selection(
            top=given["top_triple"],
            document_level=given["document_level"],
            only_roles=roles_in("only_roles", given["only_roles"]),
            except_roles=roles_in("except_roles", given["except_roles"]),
        )
        return replace(
            self,
            selection=selection,
            triples=partial(jumatch_triples, selection=selection),
            heuristic=partial(greedy_choice, selection=selection),
        )

    def signature_parts(self) -> dict[str, str]:
        parts = {
            "top-triple": "yes" if self.selection.top else "",
            "document-level": "" if self.selection.document_level else "no",
            "only-roles": ",".join(sorted(self.selection.only_roles)),
            "except-roles": ",".join(sorted(self.selection.except_roles)),
        }
        return {key: value for key, value in parts.items() if value}


JUMATCH = Jumatch(
    name="jumatch",
    frameworks=(UMR,),
    uses=("wiki",),
    selection=Selection(),
    triples=partial(jumatch_triples, selection=Selection()),
    heuristic=partial(greedy_choice, selection=Selection()),
    approximation="greedy",
    script_convention="standard",
)
SIDE_SCORES = (
    CountedMetric(
        name="jumatch-token-sets",
        frameworks=(UMR,),
        is_fine_grained=True,
        facts=side_scores.token_sets,
    ),
    DependentMetric(
        name="jumatch-mapped-nodes",
        frameworks=(UMR,),
        is_fine_grained=True,
        base=JUMATCH.name,
        count=side_scores.mapped_nodes,
    ),
    DependentMetric(
        name="jumatch-mapped-triples",
        frameworks=(UMR,),
        is_fine_grained=True,
        base=JUMATCH.name,
        count=side_scores.triples_in_mapped_nodes,
        most=side_scores.sentence_level_triples,
    ),
)
