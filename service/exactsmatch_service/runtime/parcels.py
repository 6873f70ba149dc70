"""Calls and results on their way through the server, which must never hold a large one."""

import pickle
import secrets
from pathlib import Path
from typing import Any

Parcel = bytes | Path
LARGEST_IN_MEMORY = 1 << 20


def packed(value: object, folder: Path | None) -> Parcel:
    """A large value goes into a file, if there is a `folder` that both ends can reach."""
    content = pickle.dumps(value)
    if folder is None or len(content) <= LARGEST_IN_MEMORY:
        return content
    folder.mkdir(parents=True, exist_ok=True)
    file = folder / secrets.token_hex()
    file.touch(mode=0o600)
    file.write_bytes(content)
    return file


def unpacked(parcel: Parcel) -> Any:
    """A parcel's value. Its file, if it has one, is removed."""
    if isinstance(parcel, bytes):
        return pickle.loads(parcel)
    content = parcel.read_bytes()
    parcel.unlink()
    return pickle.loads(content)


def run(call: Parcel, folder: Path | None) -> Parcel:
    """Run a packed call on a worker, and pack its result."""
    return packed(unpacked(call)(), folder)
