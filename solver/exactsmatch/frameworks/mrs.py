"""EDS and DMRS, the two kinds of graph that are made from Minimal Recursion Semantics."""

from .framework import Framework


def predicate_class(predicate: str) -> str:
    """A predicate that stands for a word starts with an underscore."""
    return "surface" if predicate.startswith("_") else "abstract"


MRS = Framework(
    name="MRS",
    default_metrics=("edm", "smatch"),
    main_metric="edm",
    variants=("eds", "dmrs"),
    scores_properties=True,
    predicate_class=predicate_class,
)
