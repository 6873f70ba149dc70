"""EDS and DMRS, the two kinds of graph that are made from Minimal Recursion Semantics."""

from .framework import Conditions, Framework, GrammarFiles


def predicate_class(predicate: str) -> str:
    """A predicate that stands for a word starts with an underscore."""
    return "surface" if predicate.startswith("_") else "abstract"


def _conditions(files: GrammarFiles) -> Conditions:
    """Graphs are checked only against a grammar."""
    if not (semi := files.get("semi")):
        return {}
    from .mrs_conditions import conditions_under  # most runs never need it

    return conditions_under(semi)


MRS = Framework(
    name="MRS",
    default_metrics=("edm", "smatch"),
    main_metric="edm",
    variants=("eds", "dmrs"),
    scores_properties=True,
    conditions=_conditions,
    predicate_class=predicate_class,
)
