"""Chinese AMR, whose nodes and edges are aligned with the words of the sentence."""

from .framework import Framework, Inversion

CAMR = Framework(
    name="CAMR",
    default_metrics=("smatch", "align-smatch", "align-smatch-camrp"),
    main_metric="align-smatch-camrp",
    inversion=Inversion(by_suffix=True, not_inverses=frozenset({":consist-of"})),
    script_convention="camrp-2022",
    takes_lengths=True,
)
