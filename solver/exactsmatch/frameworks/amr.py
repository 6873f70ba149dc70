"""Abstract Meaning Representation."""

import functools

from .framework import Framework, Inversion

AMR = Framework(
    name="AMR",
    default_metrics=("smatch",),
    main_metric="smatch",
    variants=("amr",),
    inversion=Inversion(
        by_suffix=True,
        not_inverses=frozenset({":consist-of", ":prep-on-behalf-of", ":prep-out-of"}),
        renamed=((":mod", ":domain"), (":mod-of", ":domain")),
    ),
    script_convention="smatch-1.0.4",
    script_tops=("constant", "concept"),
    own_options=("dereify", "repair"),
)


@functools.cache
def reified_roles() -> dict[tuple[str, str, str], str]:
    """The role that a concept stands for, given the arguments for the role's source and target."""
    from penman.models.amr import reifications

    table: dict[tuple[str, str, str], str] = {}
    for role, concept, source, target in reifications:
        if (concept, target.lower(), source.lower()) not in table:
            table.setdefault((concept, source.lower(), target.lower()), role)
    return table
