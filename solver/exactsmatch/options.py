"""The scoring options, declared once for the library, the command line and the HTTP schema."""

import functools
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar, cast

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError, with_config
from typing_extensions import TypedDict

from .errors import InputError, clipped
from .formats import FORMATS
from .metrics import METRICS
from .metrics.rules import CONVENTIONS, Part

MAX_RESTARTS = 10_000
MAX_RESAMPLES = 100_000
RESAMPLES, SEED = 1000, 0
Declared = TypeVar("Declared")


def option(default: object, description: str, **constraints: Any) -> Any:
    return Field(default=default, description=description, **constraints)


Resamples = Annotated[
    int, option(RESAMPLES, "The draws behind intervals and tests.", ge=10, le=MAX_RESAMPLES)
]
Repairing = Annotated[
    bool, option(False, "Mend what language models emit: prose, parentheses, pointers and more.")
]
TimeLimit = Annotated[
    float,
    option(
        60.0, "Seconds for each pair. Then it gets its best alignment and a bound.", gt=0, le=1e6
    ),
]
FineGrained = Annotated[bool, option(False, "Add the fine-grained scores that fit the format.")]


@with_config(ConfigDict(extra="forbid"))
class Format(TypedDict, total=False):
    format: Annotated[
        Literal[*FORMATS] | None,  # type: ignore[valid-type]
        option(None, "The format of the graphs. By default it is recognised from the content."),
    ]
    framework: Annotated[
        str | None, option(None, "The framework to take from MRP files that hold several.")
    ]
    field: Annotated[
        str | None,
        option(
            None,
            "The key or column with the graph, in JSON, CSV or TSV. By default, the only such one.",
            max_length=200,
        ),
    ]


class GoldFormat(Format, total=False):
    skip_invalid_gold: Annotated[
        bool, option(False, "Leave out, and list, the pairs whose gold graph is invalid.")
    ]


class BothFormats(Format, total=False):
    gold_field: Annotated[
        str | None, option(None, "The field with the gold graph, if it differs.", max_length=200)
    ]


class Reading(BothFormats, GoldFormat, total=False):
    pair_by: Annotated[
        Literal["auto", "id", "position", "sentence"],
        option("auto", "How predictions find their gold graphs; auto follows ids and sentences."),
    ]
    repair: Repairing


class WhatCounts(TypedDict, total=False):
    metrics: Annotated[
        list[Literal[*METRICS]] | None,  # type: ignore[valid-type]
        option(None, "The metrics to compute. By default, those that fit the format."),
    ]
    convention: Annotated[
        Literal[*CONVENTIONS],  # type: ignore[valid-type]
        option("standard", "Count triples the standard way, or as an old script does."),
    ]
    top: Annotated[
        Literal["constant", "concept"],
        option("constant", "What the top triple holds. Older scripts use the root's concept."),
    ]
    dereify: Annotated[bool, option(False, "Turn reified relations back into roles first.")]
    strip_wiki: Annotated[bool, option(False, "Leave out :wiki.")]
    properties: Annotated[
        Literal["auto", "yes", "no"],
        option("auto", "Count MRS properties in totals; auto does unless just one side has any."),
    ]
    only: Annotated[Part | None, option(None, "Score just this kind of triple.")]


class Counting(Reading, WhatCounts):
    pass


class Grading(TypedDict, total=False):
    cutoff: Annotated[
        float | None,
        option(
            None, "For s2match: the cosine to exceed. By default, the vectors' own.", ge=0, le=1
        ),
    ]
    sense_discount: Annotated[
        float, option(0.5, "For s2match: the credit left where senses differ.", ge=0, le=1)
    ]


class Searching(Counting, Grading, total=False):
    solver: Annotated[
        Literal["auto", "ortools", "pulp"],
        option("auto", "auto takes the cheapest proof; the others get each whole integer program."),
    ]
    pulp_solver: Annotated[
        str,
        option("PULP_CBC_CMD", "The solver for PuLP to call, such as GUROBI.", max_length=40),
    ]
    time_limit: TimeLimit
    vectors: Annotated[
        str | Path | None,
        option(None, "For s2match: a GloVe or word2vec text file, or hf: and a model's name."),
    ]
    seed: Annotated[int, option(SEED, "The seed of everything random.", ge=0, le=2**31 - 1)]


class Options(Searching, total=False):
    hill_climbing: Annotated[bool, option(True, "Report the hill-climbing score too.")]
    restarts: Annotated[int, option(4, "Hill-climbing's random starts.", ge=0, le=MAX_RESTARTS)]
    fine_grained: FineGrained
    intervals: Annotated[bool, option(False, "Add 95% bootstrap intervals to a corpus's scores.")]
    resamples: Resamples
    details: Annotated[
        bool,
        option(False, "Give each pair's alignment, and its matched, missing and extra triples."),
    ]
    certificate: Annotated[
        bool, option(False, "Give each pair's alignment and the shares that prove it optimal.")
    ]


adapter: Callable[[Any], TypeAdapter[Any]] = functools.cache(TypeAdapter)


def explain(error: ValidationError) -> InputError:
    """The most specific complaint, without the input that it was about."""
    fault = max(error.errors(include_input=False), key=lambda fault: len(fault["loc"]))
    cause = "no such option" if fault["type"] == "extra_forbidden" else fault["msg"]
    if not fault["loc"]:
        return InputError(cause)
    items = "".join(f"[{step}]" for step in fault["loc"] if isinstance(step, int))
    return InputError(f"{clipped(str(fault['loc'][0]), 40)}{items}: {cause}")


def complete(declared: type[Declared], given: object) -> Declared:
    """Check `given` against the declared options, and fill in the defaults."""
    try:
        return cast(Declared, adapter(declared).validate_python(given))
    except ValidationError as error:
        raise explain(error) from None


def for_scoring(options: Mapping[str, Any], **fixed: Any) -> Options:
    """The scoring options among an analysis's own, with hill-climbing off unless it is `fixed`."""
    shared = {key: value for key, value in options.items() if key in Options.__annotations__}
    return complete(Options, {"hill_climbing": False} | shared | fixed)
