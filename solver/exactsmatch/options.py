"""The scoring options, declared once for the library, the command line and the HTTP schema."""

import functools
from collections.abc import Callable
from typing import Annotated, Any, Literal, TypeVar, cast

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError, with_config
from typing_extensions import TypedDict

from .errors import InputError
from .formats import FORMATS
from .metrics import METRICS

MAX_RESTARTS = 10_000
Declared = TypeVar("Declared")


def option(default: object, description: str, **constraints: Any) -> Any:
    return Field(default=default, description=description, **constraints)


FormatOption = Annotated[
    Literal[*FORMATS] | None,  # type: ignore[valid-type]
    option(None, "The format of the graphs. By default it is recognised from the content."),
]


@with_config(ConfigDict(extra="forbid"))
class Options(TypedDict, total=False):
    metrics: Annotated[
        list[Literal[*METRICS]] | None,  # type: ignore[valid-type]
        option(None, "The metrics to compute. By default, those that fit the format."),
    ]
    format: FormatOption
    pair_by: Annotated[
        Literal["auto", "id", "position"],
        option("auto", "How predictions find their gold graphs; auto uses ids where it can."),
    ]
    solver: Annotated[
        Literal["auto", "ortools", "pulp"],
        option("auto", "auto takes the cheapest proof; the others get each whole integer program."),
    ]
    pulp_solver: Annotated[
        str,
        option("PULP_CBC_CMD", "The solver for PuLP to call, such as GUROBI.", max_length=40),
    ]
    time_limit: Annotated[
        float,
        option(
            60.0,
            "Seconds for each pair. Then it gets its best alignment and a bound.",
            gt=0,
            le=1e6,
        ),
    ]
    hill_climbing: Annotated[bool, option(True, "Report the hill-climbing score too.")]
    restarts: Annotated[int, option(4, "Hill-climbing's random starts.", ge=0, le=MAX_RESTARTS)]
    seed: Annotated[int, option(0, "The seed of everything random.", ge=0, le=2**31 - 1)]
    details: Annotated[
        bool,
        option(False, "Give each pair's alignment, and its matched, missing and extra triples."),
    ]


adapter: Callable[[Any], TypeAdapter[Any]] = functools.cache(TypeAdapter)


def explain(error: ValidationError) -> InputError:
    """The most specific complaint, without the input that it was about."""
    fault = max(error.errors(include_input=False), key=lambda fault: len(fault["loc"]))
    cause = "no such option" if fault["type"] == "extra_forbidden" else fault["msg"]
    if not fault["loc"]:
        return InputError(cause)
    items = "".join(f"[{step}]" for step in fault["loc"] if isinstance(step, int))
    return InputError(f"{fault['loc'][0]}{items}: {cause}")


def complete(declared: type[Declared], given: object) -> Declared:
    """Check `given` against the declared options, and fill in the defaults."""
    try:
        return cast(Declared, adapter(declared).validate_python(given))
    except ValidationError as error:
        raise explain(error) from None
