"""Declares options as the fields of a `TypedDict`, and checks values against such declarations.

Importing pydantic takes longer than scoring a small corpus. So an option describes itself to
pydantic's core, which is quick to import, and pydantic itself is loaded only for other types.
"""

import functools
from collections.abc import Callable, Collection
from pathlib import Path
from types import NoneType, UnionType
from typing import TYPE_CHECKING, Literal, Union, cast, get_args, get_origin

from pydantic_core import CoreSchema, SchemaValidator, ValidationError, core_schema
from typing_extensions import TypeForm

from .errors import InputError, clipped

if TYPE_CHECKING:
    from pydantic import GetCoreSchemaHandler, GetJsonSchemaHandler, TypeAdapter

_PLAIN_SCHEMAS: dict[object, CoreSchema] = {
    bool: core_schema.bool_schema(),
    int: core_schema.int_schema(),
    float: core_schema.float_schema(),
    str: core_schema.str_schema(),
    Path: core_schema.json_or_python_schema(
        core_schema.str_schema(), core_schema.is_instance_schema(Path)
    ),
}


class Bounds:
    """Limits on an annotated value: its `choices`, or pydantic's `ge`, `le` or `max_length`."""

    def __init__(self, choices: Collection[str] = (), **limits: object) -> None:
        self.choices = choices
        self.limits = limits

    def schema(self, kind: object, of_other_kind: Callable[[object], CoreSchema]) -> CoreSchema:
        """The schema of a value of this `kind`. Items of a list or a union get the limits."""
        origin, arguments = get_origin(kind), get_args(kind)
        if origin in (Union, UnionType):
            members = [self.schema(one, of_other_kind) for one in arguments if one is not NoneType]
            union = members[0] if len(members) == 1 else core_schema.union_schema([*members])
            return core_schema.nullable_schema(union) if NoneType in arguments else union
        if origin is list:
            return core_schema.list_schema(self.schema(arguments[0], of_other_kind))
        if origin is Literal or self.choices:
            return core_schema.literal_schema(list(self.choices or arguments))
        plain = _PLAIN_SCHEMAS.get(kind) or of_other_kind(kind)
        return cast(CoreSchema, {**plain, **self.limits})

    def __get_pydantic_core_schema__(
        self, kind: object, handler: GetCoreSchemaHandler
    ) -> CoreSchema:
        return self.schema(kind, handler.generate_schema)


class Option(Bounds):
    """Makes an annotated field an option. The command's flags and the API's schemas show it."""

    def __init__(
        self, default: object, description: str, choices: Collection[str] = (), **limits: object
    ) -> None:
        super().__init__(choices, **limits)
        self.default = default
        self.description = description

    def field_schema(
        self, kind: object, of_other_kind: Callable[[object], CoreSchema]
    ) -> CoreSchema:
        """The schema of the value, with its default."""
        schema = self.schema(kind, of_other_kind)
        return core_schema.with_default_schema(schema, default=self.default)

    def __get_pydantic_core_schema__(
        self, kind: object, handler: GetCoreSchemaHandler
    ) -> CoreSchema:
        return self.field_schema(kind, handler.generate_schema)

    def __get_pydantic_json_schema__(
        self, schema: CoreSchema, handler: GetJsonSchemaHandler
    ) -> dict[str, object]:
        return handler(schema) | {"description": self.description}


def no_other_fields[Declared](declared: type[Declared]) -> type[Declared]:
    """Make pydantic refuse a field that a `TypedDict`, or one derived from it, does not have."""
    setattr(declared, "__pydantic_config__", {"extra": "forbid"})  # noqa: B010
    return declared


def options_of(declared: type) -> dict[str, tuple[object, Option]]:
    """The type and the declaration of each field of a `TypedDict` that is an option."""
    annotated = {name: get_args(hint) for name, hint in declared.__annotations__.items()}
    return {
        name: (parts[0], parts[-1])
        for name, parts in annotated.items()
        if parts and isinstance(parts[-1], Option)
    }


def adapter[Declared](declared: TypeForm[Declared]) -> TypeAdapter[Declared]:
    """pydantic's validator and serialiser for any type."""
    return cast("TypeAdapter[Declared]", _adapter(cast(type, declared)))


@functools.cache
def _adapter(declared: type) -> TypeAdapter[object]:
    from pydantic import TypeAdapter

    return TypeAdapter(declared)


@functools.cache
def _validator(declared: type) -> Callable[[object], object]:
    options = options_of(declared)
    if not options or len(options) < len(declared.__annotations__):
        return _adapter(declared).validate_python
    fields = {
        name: core_schema.typed_dict_field(
            option.field_schema(kind, lambda other: _adapter(cast(type, other)).core_schema),
            required=False,
        )
        for name, (kind, option) in options.items()
    }
    schema = core_schema.typed_dict_schema(
        fields, extra_behavior="forbid" if _has_no_other_fields(declared) else "ignore"
    )
    return SchemaValidator(schema).validate_python


def _has_no_other_fields(declared: type) -> bool:
    bases = getattr(declared, "__orig_bases__", ())
    return hasattr(declared, "__pydantic_config__") or any(map(_has_no_other_fields, bases))


def explain(error: ValidationError) -> InputError:
    """The most specific complaint, without the input that it was about."""
    fault = max(error.errors(include_input=False), key=lambda fault: len(fault["loc"]))
    cause = "no such option" if fault["type"] == "extra_forbidden" else fault["msg"]
    if not fault["loc"]:
        return InputError(cause)
    items = "".join(f"[{step}]" for step in fault["loc"] if isinstance(step, int))
    return InputError(f"{clipped(str(fault['loc'][0]), 40)}{items}: {cause}")


def complete[Declared](declared: type[Declared], given: object) -> Declared:
    """Check `given` against the declared options, and fill in the defaults."""
    try:
        return cast(Declared, _validator(cast(type, declared))(given))
    except ValidationError as error:
        raise explain(error) from None
