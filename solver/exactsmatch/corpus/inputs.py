"""Turns what a caller passes into material: plain values that JSON can carry to a server."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from pathlib import Path
from typing import Any, NotRequired, TypedDict, TypeGuard

from ..errors import InputError, at_most, blame_file, check_limit
from ..formats.format import Format
from ..formats.objects import OBJECT_TYPES, GraphObject, as_plain_value
from ..formats.text import Text, check_size, is_text, read_text
from ..limits import MAX_GRAPHS, MAX_NAME_CHARACTERS
from .evidence import stem_of
from .folders import chosen_among, files_below

TripleList = Sequence[Sequence[str | int | float | None]]
type GraphInput = Text | TripleList | GraphObject | Mapping[str, object]
# A file's text, or a list of: graphs, rows of a table, `File`s and `Unusable` items.
Material = str | list[object]
GraphMaterial = str | Sequence[object] | Mapping[str, object]


class File(TypedDict):
    """One of a corpus's files. `id` is for a graph that is alone in it, and has none."""

    file: str
    text: str
    id: NotRequired[str]


class Unusable(TypedDict):
    """An item that cannot be a graph. It keeps its place, so that it costs only its own pair."""

    unusable: str


def is_file(item: object) -> TypeGuard[File]:
    """Whether an item of a list is a whole file, and no graph or row."""
    return (
        isinstance(item, dict)
        and item.keys() - {"id"} == {"file", "text"}
        and all(isinstance(value, str) for value in item.values())
    )


def material_of(source: object, format: Format | None = None) -> Material:
    """A corpus, with its files read. The `format` chooses where subfolders have several."""
    if isinstance(source, os.PathLike) and Path(source).is_dir():
        return _within_limits(_files_in(Path(source), format))
    if is_text(source):
        return read_text(source)
    if isinstance(source, OBJECT_TYPES) or has_nodes(source):
        return [graph_material(source)]
    if isinstance(source, Mapping):
        return _within_limits(_row(graph) | {"id": str(name)} for name, graph in source.items())
    if hasattr(source, "to_dict") and hasattr(source, "index"):
        return _within_limits(_data_frame_rows(source))
    if not isinstance(source, Iterable) or isinstance(source, Set):
        raise InputError(f"expected text, a path or a list of graphs, not {type(source).__name__}")
    items = (item for given in source for item in _items(given, format))
    return _with_short_names(_within_limits(items))


def graph_material(graph: object) -> GraphMaterial:
    """One graph, with its file read."""
    if is_text(graph):
        return read_text(graph)
    if isinstance(graph, OBJECT_TYPES):
        return as_plain_value(graph)
    if isinstance(graph, Mapping):
        return dict(graph)
    if isinstance(graph, Sequence):
        return graph
    return Unusable(unusable=not_a_graph(graph))


def not_a_graph(value: object) -> str:
    """Why a value that stands in place of a graph is none, for a message."""
    if value is None or (isinstance(value, float) and value != value):
        return f"there is no graph, just {'None' if value is None else 'NaN'}"
    return f"a graph is text or a list of triples, not {type(value).__name__}"


def has_nodes(source: object) -> bool:
    """Whether it has `nodes`, as a graph in any of the JSON formats has."""
    return isinstance(source, Mapping) and isinstance(source.get("nodes"), list | dict)


def _data_frame_rows(frame: Any) -> Iterator[dict[str, object]]:
    """The rows of a pandas DataFrame or Series. Its index may be what tells them apart."""
    name = "id" if frame.index.name == "id" else "index"
    if hasattr(frame, "columns"):
        for label, row in zip(frame.index, frame.to_dict("records"), strict=True):
            yield {name: str(label), **row}
    else:
        for label, graph in frame.items():
            yield _row(graph) | {name: str(label)}


def _with_short_names(items: list[object]) -> list[object]:
    """Files go by their own names where these differ, so that no result depends on a folder."""
    # One that has an id comes from a folder, and its name starts inside that already.
    files = [item for item in items if is_file(item) and "id" not in item]
    names = [Path(file["file"]).name for file in files]
    if len(set(names)) == len(names):
        for file, name in zip(files, names, strict=True):
            file["file"] = name
    return items


def _items(given: object, format: Format | None) -> Iterator[GraphMaterial]:
    if isinstance(given, str | bytes):
        yield _graph_or_fault(given)
    elif isinstance(given, os.PathLike) and Path(given).is_dir():
        yield from _files_in(Path(given), format)
    elif isinstance(given, os.PathLike):
        yield _file(str(Path(given)), given)
    elif is_text(given):
        yield _file(str(getattr(given, "name", "")), given)
    elif is_file(given):
        yield given | _file(given["file"], given["text"].encode(errors="surrogatepass"))
    else:
        yield _graph_or_fault(given)


def _graph_or_fault(graph: object) -> GraphMaterial:
    try:
        return graph_material(graph)
    except InputError as error:
        if isinstance(graph, os.PathLike):
            raise
        return Unusable(unusable=error.cause)


def _row(graph: object) -> dict[str, object]:
    material = _graph_or_fault(graph)
    if isinstance(graph, OBJECT_TYPES) and isinstance(material, dict) and "graph" in material:
        return material
    return {"graph": material}


def _file(name: str, source: Text) -> File:
    name = os.fsencode(name).decode(errors="replace")
    check_limit(len(name), MAX_NAME_CHARACTERS, "characters in a file's name")
    with blame_file(name):
        return File(file=name, text=read_text(source))


def _files_in(folder: Path, format: Format | None) -> Iterator[File]:
    is_empty = True
    for file in folder_files(files_below(folder), format):
        is_empty = False
        yield file
    if is_empty:
        has_folders = any(path.is_dir() for path in folder.iterdir())
        cause = f"there are no files in {folder}"
        raise InputError(f"{cause}, only folders" if has_folders else cause)


def folder_files(sources: Mapping[str, Text], format: Format | None = None) -> Iterator[File]:
    """The files that hold a folder's graphs, given all that it has by their paths inside it."""
    for name in chosen_among(sources, format):
        file = _file(name, sources[name])
        subfolders, slash, last = file["file"].rpartition("/")
        yield File(file=file["file"], text=file["text"], id=subfolders + slash + stem_of(last))


def _within_limits(items: Iterable[GraphMaterial]) -> list[object]:
    return at_most(MAX_GRAPHS, "graphs", _within_size(items))


def _within_size(items: Iterable[GraphMaterial]) -> Iterator[GraphMaterial]:
    """Checked as they come, since they may be files that are yet to be read."""
    size = 0
    for item in items:
        if isinstance(item, dict):
            size += sum(len(value) for value in item.values() if isinstance(value, str))
        else:
            size += len(item)
        check_size(size)
        yield item
