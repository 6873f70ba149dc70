"""Decides which of a folder's files hold its graphs."""

import contextlib
import os
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path

from ..errors import InputError, quote
from ..formats import FORMATS
from ..formats.format import Format
from ..formats.text import Text, read_text
from .recognition import is_document

_NOT_DATA = re.compile(r"^[.#]|~$|^(?:readme|licen[cs]e|copying|thumbs\.db|desktop\.ini)\b", re.I)
_DEEPEST_FOLDER = 3
_MOST_FILES_TRIED = 20
# Of the files that are looked for in subfolders.
_NESTED_ENDINGS = tuple(
    one.ending_in_tree or f".{one.name}"
    for one in FORMATS.values()
    if one.ending_in_tree or one.is_document
)


def files_below(folder: Path) -> dict[str, Path]:
    """A folder's files and those of its subfolders, by their paths inside it."""
    return {path.relative_to(folder).as_posix(): path for path in _walk(folder, _DEEPEST_FOLDER)}


def chosen_among(sources: Mapping[str, Text], format: Format | None) -> list[str]:
    """The paths of the files with a folder's graphs, given all that it has by their paths."""
    names = [
        "/".join(steps)
        for steps in sorted(name.split("/") for name in sources)
        if len(steps) <= _DEEPEST_FOLDER + 1 and not any(map(_NOT_DATA.search, steps))
    ]
    own = [name for name in names if "/" not in name]
    nested = [name for name in names if "/" in name]
    if not own:
        return _of_a_tree(nested, format) or _documents_among(nested, sources)
    if rival := next((name for name in nested if name.lower().endswith(_NESTED_ENDINGS)), None):
        raise InputError(
            f"the folder has files of its own, such as {quote(own[0])}, and graphs in subfolders, "
            f"such as {quote(rival)}; move one or the other, or name the files to score"
        )
    return own


def _of_a_tree(names: list[str], format: Format | None) -> list[str]:
    """Where each graph has a subfolder, its file is known by its ending."""
    by_format = {
        one.name: own
        for one in ([format] if format else FORMATS.values())
        if one.ending_in_tree
        and (own := [name for name in names if name.endswith(one.ending_in_tree)])
    }
    if len(by_format) > 1:
        listed = " and ".join(by_format)
        raise InputError(f"the subfolders have both {listed} files; choose with format (--format)")
    return next(iter(by_format.values()), [])


def _documents_among(names: list[str], sources: Mapping[str, Text]) -> list[str]:
    """The documents, and any failed predictions, which are known by the documents' usual ending."""
    by_ending: dict[str, list[str]] = defaultdict(list)
    for name in names:
        by_ending[Path(name).suffix.lower()].append(name)
    with_documents = [
        alike
        for alike in by_ending.values()
        if any(_holds_document(sources[name]) for name in alike[:_MOST_FILES_TRIED])
    ]
    if len(with_documents) < 2:
        return next(iter(with_documents), [])
    documents = [
        [name for name in alike if _holds_document(sources[name])] for alike in with_documents
    ]
    usual = with_documents[documents.index(max(documents, key=len))]
    wanted = set(usual).union(*documents)
    return [name for name in names if name in wanted]


def _holds_document(source: Text) -> bool:
    with contextlib.suppress(InputError):  # it is no text
        return is_document(read_text(source))
    return False


def _walk(folder: Path, depth: int) -> Iterator[Path]:
    paths = _listed(folder)
    has_files = not all(path.is_dir() for path in paths)
    for path in paths:
        if not path.is_dir():
            yield path
        # Beside files, a subfolder that is closed, such as lost+found, is no loss.
        elif depth and (not has_files or os.access(path, os.R_OK | os.X_OK)):
            yield from _walk(path, depth - 1)


def _listed(folder: Path) -> list[Path]:
    try:
        return sorted(path for path in folder.iterdir() if not _NOT_DATA.search(path.name))
    except OSError as error:
        raise InputError(f"cannot read {folder}: {error.strerror}") from None
