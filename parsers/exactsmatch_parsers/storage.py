"""A model on disk: one safetensors file of arrays and JSON, so loading it runs no code."""

import json
from pathlib import Path
from typing import Any, NamedTuple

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
    except SafetensorError, KeyError, json.JSONDecodeError:
        raise InputError(f"{path} is damaged, or is no model of exactsmatch-parsers") from None
