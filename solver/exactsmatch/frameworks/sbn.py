"""Discourse representation structures as the graphs that the sequence notation, SBN, gives."""

from .drs import part_of_speech
from .framework import Framework, Inversion

SBN = Framework(
    name="SBN",
    default_metrics=("smatch",),
    main_metric="smatch",
    inversion=Inversion(by_suffix=True),  # PartOf is read as :part-of
    script_convention="pmb-5",
    is_averaged_over_pairs=True,
    reports_ill_formed=True,
    predicate_class=part_of_speech,
)
