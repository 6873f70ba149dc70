"""A model on disk: one safetensors file of arrays and JSON, so loading it runs no code."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from exactsmatch import InputError

FILE_NAME = "model.safetensors"
FORMAT_VERSION = 1
_METADATA_KEY = "exactsmatch-parsers"


class StoredModel(NamedTuple):
    """`kind` names the parser, and `description` holds whatever of it is not an array."""

    kind: str
    description: dict[str, Any]
    arrays: dict[str, npt.NDArray[Any]]

    @contextmanager
    def unpacking(self, kind: str) -> Iterator[None]:
        """Around the code that builds a parser of this kind: what doesn't fit is bad input."""
        if self.kind != kind:
            raise InputError(f"expected a model of the {kind} parser, found one of {self.kind}")
        if not all(np.isfinite(array).all() for array in self.arrays.values()):
            raise InputError("this model is damaged: some of its weights are not numbers")
        try:
            yield
        except LookupError, TypeError, RuntimeError:
            raise InputError("this model is damaged") from None


def save_model(model: StoredModel, folder: Path) -> None:
    """Replace the folder's model in one step, so that an interruption leaves a whole one."""
    header = {"version": FORMAT_VERSION, "kind": model.kind, "description": model.description}
    partial = folder / f"{FILE_NAME}.partial"
    partial.write_bytes(save(model.arrays, metadata={_METADATA_KEY: json.dumps(header)}))
    partial.replace(folder / FILE_NAME)


def load_model(folder: Path) -> StoredModel:
    """Read what `save_model` wrote."""
    path = folder / FILE_NAME
    if not path.is_file():
        raise InputError(f"{folder} holds no model: there is no {FILE_NAME} in it")
    try:
        with safe_open(path, framework="numpy") as file:
            header = json.loads((file.metadata() or {})[_METADATA_KEY])
            arrays = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
        if header["version"] != FORMAT_VERSION:
            raise InputError(f"{path} was saved by a later release of exactsmatch-parsers")
        return StoredModel(header["kind"], header["description"], arrays)
    except SafetensorError, KeyError, TypeError, json.JSONDecodeError:
        raise InputError(f"{path} is damaged, or is no model of exactsmatch-parsers") from None
