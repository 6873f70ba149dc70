"""How to score graphs, worked out once from the options and from what kind of graphs they are."""

import time
from collections.abc import Collection, Sequence
from typing import NamedTuple, cast

from ..align.native.library import load_kernels
from ..align.records import Method
from ..errors import InputError
from ..formats.format import Format
from ..frameworks import FRAMEWORKS
from ..frameworks.framework import Framework, PropertiesOption
from ..metrics import GENERAL_METRIC, METRICS
from ..metrics.conventions import CONVENTIONS, Convention
from ..metrics.metric import AlignedMetric, DependentMetric, Metric
from ..metrics.rules import Rules
from ..options import Options


class InputKind(NamedTuple):
    """What must be known of a corpus, or of a pair, to choose how to score it."""

    framework: Framework
    format: Format  # gold's
    automatic_properties: PropertiesOption = "auto"  # what that value of the option comes to
    variant: str | None = None  # of the framework, where the graphs name one


class Plan(NamedTuple):
    """All that a worker needs to score a pair. `options` are complete, with their defaults."""

    metrics: tuple[Metric, ...]
    framework: Framework
    rules: Rules
    method: Method
    options: Options
    keeps_alignments: bool
    bases: tuple[AlignedMetric, ...] = ()  # of the dependent metrics

    def prepared_metrics(self) -> tuple[Metric, ...]:
        """The metrics, and after them the bases that they need and that are not among them."""
        if not self.bases:
            return self.metrics
        needed = {one.base for one in self.metrics if isinstance(one, DependentMetric)}
        needed -= {one.name for one in self.metrics}
        return (*self.metrics, *(base for base in self.bases if base.name in needed))

    def aligner_of(self, metric: Metric) -> AlignedMetric | None:
        """The metric whose alignment this one is counted under: itself, its base or none."""
        if isinstance(metric, DependentMetric):
            return next(base for base in self.bases if base.name == metric.base)
        return metric if isinstance(metric, AlignedMetric) else None

    def with_first_metric(self) -> Plan:
        """The same plan without its other metrics, such as the first one's parts."""
        return self._replace(metrics=self.metrics[:1])

    def effort(self) -> float:
        """Roughly how long a pair takes, as a multiple of the default."""
        solving = 1 if self.method.solver == "auto" else 50
        return solving + len(self.metrics) * max(self.method.starts, 5) / 20

    def deadline(self) -> float:
        """When the time is up for a pair that is begun now, on the clock of `time.monotonic`."""
        return time.monotonic() + self.options["time_limit"]


def make_plan(options: Options, kind: InputKind, metrics: Sequence[Metric] = ()) -> Plan:
    """The plan for these options, or an `InputError` if they do not fit such graphs.

    Any `metrics` take the place of those that the options name. Either way, the convention's own
    version of a metric is taken where it has one.
    """
    convention = CONVENTIONS[options["convention"]]
    if convention.implied_options:
        options = cast(Options, {**options, **convention.implied_options})

    with_variant = {**options, "framework": options["framework"] or kind.variant}

    def configured(metric: Metric) -> Metric:
        return convention.metrics.get(metric.name, metric).configured(with_variant)

    metrics = list(map(configured, metrics or _chosen_metrics(options, kind, convention)))
    bases = dict.fromkeys(one.base for one in metrics if isinstance(one, DependentMetric))
    _check_fit(options, kind.framework, metrics)
    # Where a changed kernel must be compiled, this process does it, and not each of its workers.
    load_kernels()
    return Plan(
        metrics=tuple(metrics),
        framework=kind.framework,
        rules=_rules(options, kind),
        method=Method(
            solver=options["solver"],
            pulp_solver=options["pulp_solver"],
            starts=options["restarts"] + 1 if options["hill_climbing"] else 0,
            seed=options["seed"],
        ),
        options=options,
        keeps_alignments=options["details"] or options["certificate"],
        bases=tuple(cast(AlignedMetric, configured(METRICS[name])) for name in bases),
    )


def _chosen_metrics(options: Options, kind: InputKind, convention: Convention) -> list[Metric]:
    """Those that were asked for or are the default, each followed by its parts."""
    chosen = [METRICS[name] for name in options["metrics"] or kind.framework.default_metrics]
    extras = [] if options["metrics"] else [METRICS[name] for name in kind.format.extra_metrics]
    if options["fine_grained"]:
        known = (*convention.metrics.values(), *METRICS.values())
        extras += [metric for metric in known if metric.is_fine_grained]
    chosen += [metric for metric in extras if kind.framework in metric.frameworks]

    def fits(part: Metric) -> bool:
        has_only_one_kind = options["only"] and not isinstance(part, AlignedMetric)
        return kind.framework in part.frameworks and not has_only_one_kind

    with_parts = [one for metric in chosen for one in (metric, *filter(fits, metric.parts))]
    return list({one.name: one for one in with_parts}.values())


def _check_fit(options: Options, framework: Framework, metrics: Sequence[Metric]) -> None:
    def require(name: str, frameworks: Collection[Framework]) -> None:
        if frameworks and framework not in frameworks:
            listed = " or ".join(one.name for one in frameworks)
            raise InputError(f"{name} is for {listed}, and these graphs are {framework.name}")

    if options["only"] and not all(isinstance(metric, AlignedMetric) for metric in metrics):
        raise InputError(
            f"only: this is for metrics that align nodes, such as {GENERAL_METRIC.name}"
        )
    convention = CONVENTIONS[options["convention"]]
    if convention.framework:
        require(options["convention"], [convention.framework, *convention.also_for])
    for metric in metrics:
        require(metric.name, metric.frameworks)
    for name in convention.refused_options:
        if options.get(name):
            raise InputError(f"{name}: the convention {options['convention']} has no such option")
    for name in (name for one in FRAMEWORKS.values() for name in one.own_options):
        if options.get(name):
            require(name, [one for one in FRAMEWORKS.values() if name in one.own_options])


def _rules(options: Options, kind: InputKind) -> Rules:
    convention, properties = CONVENTIONS[options["convention"]], options["properties"]
    if properties == "auto":
        properties = kind.automatic_properties
    return convention.rules._replace(
        inversion=convention.inversion or kind.framework.inversion,
        top_concept=options["top"] == "concept",
        dereify=options["dereify"],
        strip_wiki=options["strip_wiki"],
        properties=kind.framework.scores_properties and properties != "no",
        only=options["only"],
    )
