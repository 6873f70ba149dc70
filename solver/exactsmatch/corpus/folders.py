"""Decides which of a folder's files hold its graphs."""

import contextlib
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from ..errors import InputError, quote
from ..formats import FORMATS
from ..formats.format import Format
from ..formats.text import Text, read_text
from .recognition import holds_graph, is_document

_NOT_DATA = re.compile(r"^[.#]|~$|^(?:readme|licen[cs]e|copying|thumbs\.db|desktop\.ini)\b", re.I)
_DEEPEST_FOLDER = 3
_MOST_FILES_TRIED = 20


def files_below(folder: Path) -> dict[str, Path]:
    """The files that `chosen_among` could want, by their paths inside the folder."""
    paths = _listed(folder)
    files = {path.name: path for path in paths if not path.is_dir()}
    if len(files) == len(paths) or _rule_out_subfolders(list(files), files):
        return files
    return {path.relative_to(folder).as_posix(): path for path in _walk(folder, _DEEPEST_FOLDER)}


def chosen_among(sources: Mapping[str, Text], format: Format | None) -> list[str]:
    """The paths of the files with a folder's graphs, given all that it has by their paths."""
    paths = sorted(name.split("/") for name in sources)
    names = ["/".join(steps) for steps in paths if not any(map(_NOT_DATA.search, steps))]
    own = [name for name in names if "/" not in name]
    nested = [name for name in names if "/" in name]
    if not nested or _rule_out_subfolders(own, sources):
        return own
    found = _of_a_tree(nested, format) or _documents_among(nested, sources)
    if found and (beside := _documents_among(own, sources)):
        raise InputError(
            f"the folder has documents of its own, such as {quote(beside[0])}, and others in "
            f"subfolders, such as {quote(found[0])}; move them, or name the files to score"
        )
    return found or own


def _rule_out_subfolders(own: list[str], sources: Mapping[str, Text]) -> bool:
    """Files with graphs do, unless they are documents. Mere notes do not."""
    has_graphs = any(_is(holds_graph, sources[name]) for name in own[:_MOST_FILES_TRIED])
    return has_graphs and not _documents_among(own, sources)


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
        if any(_is(is_document, sources[name]) for name in alike[:_MOST_FILES_TRIED])
    ]
    if len(with_documents) < 2:
        return next(iter(with_documents), [])
    documents = [
        [name for name in alike if _is(is_document, sources[name])] for alike in with_documents
    ]
    usual = with_documents[documents.index(max(documents, key=len))]
    wanted = set(usual).union(*documents)
    return [name for name in names if name in wanted]


def _is(wanted: Callable[[str], bool], source: Text) -> bool:
    with contextlib.suppress(InputError):  # it is no text
        return wanted(read_text(source))
    return False


def _walk(folder: Path, depth: int) -> Iterator[Path]:
    for path in _listed(folder):
        if not path.is_dir():
            yield path
        elif depth:
            yield from _walk(path, depth - 1)


def _listed(folder: Path) -> list[Path]:
    try:
        return sorted(path for path in folder.iterdir() if not _NOT_DATA.search(path.name))
    except OSError as error:
        raise InputError(f"cannot read {folder}: {error.strerror}") from None
