"""S2match (Opitz, Parcalabescu and Frank, 2020): concepts that differ earn their similarity.

The other modules of this folder import numpy, so they are loaded on first use.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, ClassVar, Self, TypedDict, cast

from ...align.problem import AlignmentProblem
from ...align.triples import EncodedGraph
from ...errors import InputError
from ...validation import Option
from ..metric import AlignedMetric
from ..smatch import SMATCH


class S2matchParameters(TypedDict, total=False):
    """How similarity becomes credit."""

    cutoff: Annotated[
        float | None,
        Option(
            None, "For s2match: the cosine to exceed. By default, the vectors' own.", ge=0, le=1
        ),
    ]
    sense_discount: Annotated[
        float, Option(0.5, "For s2match: the credit left where senses differ.", ge=0, le=1)
    ]


class S2matchFiles(TypedDict, total=False):
    """Where similarity comes from."""

    vectors: Annotated[
        str | Path | None,
        Option(None, "For s2match: a GloVe or word2vec text file, or hf: and a model's name."),
    ]


@dataclass(frozen=True, kw_only=True)
class S2match(AlignedMetric):
    """Smatch with graded gains. Its own fields are the options of the same names."""

    vectors: str = ""
    cutoff: float | None = None
    sense_discount: float = 0

    signature_keys: ClassVar[tuple[str, ...]] = ("vectors", "cutoff", "sense-discount")
    is_graded: ClassVar[bool] = True

    def configured(self, options: Mapping[str, object]) -> Self:
        if not options["vectors"]:
            raise InputError("s2match needs word vectors: the vectors option, or a server's own")
        given = cast(S2matchParameters, options)
        return replace(
            self,
            vectors=str(options["vectors"]),
            cutoff=given["cutoff"],
            sense_discount=given["sense_discount"],
        )

    def check_files(self, options: Mapping[str, object]) -> None:
        if options["vectors"]:
            from .vectors import load_vectors

            load_vectors(str(options["vectors"]))

    def signature_parts(self) -> dict[str, str]:
        from .vectors import load_vectors

        vectors = load_vectors(self.vectors)
        return {
            "vectors": vectors.name,
            "cutoff": str(vectors.cutoff if self.cutoff is None else self.cutoff),
            "sense-discount": str(self.sense_discount),
        }

    def problem(self, pred: EncodedGraph, gold: EncodedGraph) -> AlignmentProblem:
        from .similarity import graded_gains

        gains = graded_gains(
            pred.triples, gold.triples, self.vectors, self.cutoff, self.sense_discount
        )
        return AlignmentProblem(pred, gold, graded_gains=gains)


S2MATCH = S2match(
    name="s2match", frameworks=SMATCH.frameworks, uses=SMATCH.uses, triples=SMATCH.triples
)
