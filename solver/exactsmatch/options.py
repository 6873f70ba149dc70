"""The scoring options, declared once for the library, the command line and the HTTP schema."""

from collections.abc import Mapping
from typing import Annotated, Literal, TypedDict

from .align.records import Solver
from .errors import InputError
from .formats import FORMATS
from .frameworks.framework import GrammarFiles, PropertiesOption
from .metrics import GENERAL_METRIC, METRICS, MetricFiles, MetricParameters
from .metrics.conventions import CONVENTIONS
from .metrics.rules import TripleKind
from .validation import Option, complete, no_other_fields

MAX_RESTARTS = 10_000
MAX_RESAMPLES = 100_000
RESAMPLES, SEED = 1000, 0
USUAL_K = 10

Resamples = Annotated[
    int, Option(RESAMPLES, "The draws behind intervals and tests.", ge=10, le=MAX_RESAMPLES)
]
RepairSwitch = Annotated[
    bool, Option(False, "Mend what language models emit: prose, parentheses, pointers and more.")
]
TimeLimit = Annotated[
    float,
    Option(
        60.0, "Seconds for each pair. Then it gets its best alignment and a bound.", gt=0, le=1e6
    ),
]
FineGrainedSwitch = Annotated[
    bool, Option(False, "Add the fine-grained scores that fit the graphs.")
]


@no_other_fields
class FormatOptions(TypedDict, total=False):
    """How to read one corpus."""

    format: Annotated[
        str | None,
        Option(
            None,
            "The format of the graphs. By default it is recognised from the content.",
            choices=FORMATS,
        ),
    ]
    framework: Annotated[
        str | None,
        Option(None, "The framework to take from MRP files that hold several, or of SDP tables."),
    ]
    field: Annotated[
        str | None,
        Option(
            None,
            "The key or column with the graph, in JSON, CSV or TSV. By default, the only such one.",
            max_length=200,
        ),
    ]


class ValidationOptions(FormatOptions, GrammarFiles, total=False):
    """The options of `validate`."""

    well_formedness: Annotated[
        bool, Option(True, "Check the framework's conditions too, in graphs that can be read.")
    ]


class GoldFormatOptions(FormatOptions, total=False):
    """How to read a gold corpus."""

    skip_invalid_gold: Annotated[
        bool, Option(False, "Leave out, and list, the pairs whose gold graph is invalid.")
    ]


class BothFormatsOptions(FormatOptions, total=False):
    """How to read predictions and their gold corpus."""

    gold_field: Annotated[
        str | None, Option(None, "The field with the gold graph, if it differs.", max_length=200)
    ]


class ReadingOptions(BothFormatsOptions, GoldFormatOptions, total=False):
    """How to read and pair predictions and their gold corpus."""

    pair_by: Annotated[
        Literal["auto", "id", "position", "sentence"],
        Option("auto", "How predictions find their gold graphs; auto follows ids and sentences."),
    ]
    repair: RepairSwitch


class TripleOptions(TypedDict, total=False):
    """Which triples of a graph count."""

    metrics: Annotated[
        list[str] | None,
        Option(
            None, "The metrics to compute. By default, those that fit the graphs.", choices=METRICS
        ),
    ]
    convention: Annotated[
        str,
        Option(
            "standard",
            "Count triples the standard way, or as an old script does.",
            choices=CONVENTIONS,
        ),
    ]
    top: Annotated[
        Literal["constant", "concept"],
        Option("constant", "What the top triple holds. Older scripts use the root's concept."),
    ]
    dereify: Annotated[bool, Option(False, "Turn reified relations back into roles first.")]
    strip_wiki: Annotated[bool, Option(False, "Leave out :wiki.")]
    properties: Annotated[
        PropertiesOption,
        Option("auto", "Count MRS properties in totals; auto does unless just one side has any."),
    ]
    only: Annotated[TripleKind | None, Option(None, "Score just this kind of triple.")]


class CountingOptions(ReadingOptions, TripleOptions):
    """All that decides the triples of a corpus's pairs."""


class SolvingOptions(MetricParameters, MetricFiles, total=False):
    """What it takes to get from a pair's triples to its optimum."""

    solver: Annotated[
        Solver,
        Option("auto", "auto takes the cheapest proof; the others get each whole integer program."),
    ]
    pulp_solver: Annotated[
        str,
        Option("auto", "The solver for PuLP to call, such as GUROBI.", max_length=40),
    ]
    time_limit: TimeLimit


class UnpairedOptions(FormatOptions, TripleOptions, SolvingOptions, total=False):
    """The options of `rewards`, `matrix` and `nearest`, which look for no graph's partner."""

    repair: RepairSwitch


class NearestOptions(UnpairedOptions, total=False):
    """The options of `nearest`."""

    k: Annotated[int, Option(USUAL_K, "How many of the bank's graphs to find for a query.", ge=1)]


class SearchOptions(CountingOptions, SolvingOptions, total=False):
    """What scoring and every analysis of scores take."""

    seed: Annotated[int, Option(SEED, "The seed of everything random.", ge=0, le=2**31 - 1)]


class Options(SearchOptions, total=False):
    """The keyword arguments of `score`, which `score_corpus` takes too."""

    hill_climbing: Annotated[bool, Option(True, "Report the hill-climbing score too.")]
    restarts: Annotated[int, Option(4, "Hill-climbing's random starts.", ge=0, le=MAX_RESTARTS)]
    fine_grained: FineGrainedSwitch
    intervals: Annotated[bool, Option(False, "Add 95% bootstrap intervals to a corpus's scores.")]
    resamples: Resamples
    details: Annotated[
        bool,
        Option(False, "Give each pair's alignment, and its matched, missing and extra triples."),
    ]
    certificate: Annotated[
        bool, Option(False, "Give each pair's alignment and the shares that prove it optimal.")
    ]


class BreakdownOptions(TypedDict, total=False):
    """How to sort a corpus's pairs into groups."""

    breakdown: Annotated[
        str | None,
        Option(
            None,
            "Also score groups of pairs: by length, by size, or by a ::key or a column of gold's.",
            max_length=200,
        ),
    ]
    bins: Annotated[
        list[int] | None,
        Option(None, "Where a breakdown's bins end. By default, in round steps.", ge=0, le=10**9),
    ]


class CorpusOptions(Options, BreakdownOptions, total=False):
    """The keyword arguments of `score_corpus`."""

    metadata: Annotated[bool, Option(False, "Give each pair's sentence and gold's metadata.")]


def for_scoring(options: Mapping[str, object], **fixed: object) -> Options:
    """The scoring options among an analysis's own, with hill-climbing off unless it is `fixed`."""
    shared = {key: value for key, value in options.items() if key in Options.__annotations__}
    return complete(Options, {"hill_climbing": False} | shared | fixed)


def for_one_metric(options: UnpairedOptions) -> Options:
    """The same, where a result has room for one metric only."""
    metrics = options["metrics"] or [GENERAL_METRIC.name]
    if len(set(metrics)) > 1:
        raise InputError("metrics: give just one here")
    return for_scoring(options, metrics=metrics)
