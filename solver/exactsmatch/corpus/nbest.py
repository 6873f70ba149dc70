"""Takes each sentence's list of candidates out of what a decoder gives, or out of its JSON."""

from collections.abc import Iterable, Mapping, Set
from typing import Any, NamedTuple

import pydantic_core

from ..errors import InputError, at_most, quote
from ..formats.text import Text, is_text, read_text
from ..limits import MAX_CANDIDATES, MAX_GRAPHS
from .metadata import text_of_cell
from .rows import ID_FIELDS, field_among
from .samples import answer_in

type NBest = Iterable[Iterable[object]] | Mapping[Any, Iterable[object]] | Text
_SHAPE = "give a list of candidates for each sentence, as in [[first, second], [first, second]]"


class NBestList(NamedTuple):
    """One sentence's candidates, none of them read yet."""

    id: str | None
    candidates: list[Any]


def lists_in(nbest: NBest, field: str | None) -> list[NBestList]:
    """The lists, given in order, by id, or as rows whose `field` has them."""
    given = _from_json(read_text(nbest), field) if is_text(nbest) else nbest
    if isinstance(given, Mapping):
        lists = (NBestList(str(name), _listed(one)) for name, one in given.items())
    elif isinstance(given, Iterable) and not isinstance(given, Set):
        lists = (_of_sentence(one, field) for one in given)
    else:
        raise InputError(_SHAPE)
    found = at_most(MAX_GRAPHS, "sentences", lists)
    if not any(one.candidates for one in found):
        raise InputError("there are no candidates")
    return found


def _from_json(text: str, field: str | None) -> object:
    """One JSON value with all the sentences, or a line of JSON for each."""
    try:
        whole = pydantic_core.from_json(text)
    except ValueError:
        lines = enumerate(text.split("\n"), 1)
        return [_on_line(line, number) for number, line in lines if line.strip()]
    if isinstance(whole, dict):
        is_one_sentence = field in whole or not all(map(_could_list_graphs, whole.values()))
    else:
        is_one_sentence = not isinstance(whole, list) or any(isinstance(one, str) for one in whole)
    return [whole] if is_one_sentence else whole


def _could_list_graphs(value: object) -> bool:
    """A row often has a list of the decoder's scores beside that of its candidates."""
    return isinstance(value, list) and not any(isinstance(one, int | float) for one in value)


def _on_line(line: str, number: int) -> object:
    try:
        return pydantic_core.from_json(line)
    except ValueError:
        cause = f"{quote(line.strip())} is not JSON; give a list of candidates on each line"
        raise InputError(cause, line=number) from None


def _of_sentence(given: object, field: str | None) -> NBestList:
    if not isinstance(given, Mapping):
        return NBestList(None, _listed(given))
    holding = [name for name, value in given.items() if _could_list_graphs(value)]
    if field not in given and len(holding) != 1:
        raise InputError(f"name the field that lists a row's candidates (--field), or {_SHAPE}")
    id_field = field_among(list(given), ID_FIELDS)
    name = text_of_cell(given[id_field]) if id_field else None
    return NBestList(name, _listed(given[field if field in given else holding[0]]))


def _listed(candidates: object) -> list[Any]:
    if candidates is None:
        return []
    if not isinstance(candidates, Iterable) or isinstance(candidates, str | bytes | Mapping | Set):
        raise InputError(_SHAPE)
    return at_most(MAX_CANDIDATES, "candidates for one sentence", map(answer_in, candidates))
