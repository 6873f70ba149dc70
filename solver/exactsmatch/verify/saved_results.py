"""Reads a result that was saved as JSON, by this release or an earlier one."""

import json
from collections import Counter
from typing import NamedTuple

from pydantic_core import ValidationError

from ..errors import InputError, quote
from ..formats.text import is_text, read_text
from ..scoring.results import CorpusResult, PairResult
from ..validation import adapter, explain


class Saved(NamedTuple):
    """A result that has been read."""

    result: CorpusResult | PairResult
    foreign_fields: list[str]  # which no result has, so someone added them


def read_result(source: object) -> Saved:
    """A result object as it is, or one from its JSON as text or as parsed values."""
    if isinstance(source, CorpusResult | PairResult):
        saved = Saved(source, [])
    else:
        saved = _validated(_parsed(read_text(source)) if is_text(source) else source)
    if not saved.result.scores:
        raise InputError("there are no scores in it")
    return saved


def _parsed(text: str) -> object:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        raise InputError(f"this is not the JSON of a score ({error})") from None


def _without_repeats(items: list[tuple[str, object]]) -> dict[str, object]:
    """A person would read the first of two equal keys, and a program the last."""
    fields = dict(items)
    if len(fields) < len(items):
        ((twice, _),) = Counter(key for key, _ in items).most_common(1)
        raise InputError(f"an object has the key {quote(twice)} twice")
    return fields


def _validated(document: object) -> Saved:
    is_pair = isinstance(document, dict) and "paired_by" not in document
    declared = adapter(PairResult) if is_pair else adapter(CorpusResult)
    try:
        try:
            return Saved(declared.validate_python(document, extra="forbid"), [])
        except ValidationError as error:
            names = {str(fault["loc"][-1]) for fault in error.errors() if fault["loc"]}
            return Saved(declared.validate_python(document), sorted(names))
    except ValidationError as error:
        raise InputError(f"this is not the JSON of a score ({explain(error)})") from None
