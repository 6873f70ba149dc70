"""Several corpora, each under a name."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from ..corpus.loading import CorpusInput
from ..errors import InputError, check_limit
from ..formats.text import is_text
from ..limits import MAX_CORPORA, MAX_NAME_CHARACTERS

Named = Mapping[str, CorpusInput] | Sequence[CorpusInput]


def by_name(
    corpora: Named, what: str, fewest: int, taken: Sequence[str] = ("gold",)
) -> dict[str, CorpusInput]:
    """In a list, a file goes by its path and anything else by its place."""
    if is_text(corpora) or len(corpora) < fewest:
        raise InputError(f"{what}: give a list or a mapping of at least {fewest}")
    check_limit(len(corpora), MAX_CORPORA, what)
    listed = (
        corpora.items()
        if isinstance(corpora, Mapping)
        else [
            (str(Path(source)) if isinstance(source, os.PathLike) else str(index), source)
            for index, source in enumerate(corpora, 1)
        ]
    )
    named: dict[str, CorpusInput] = {}
    for name, source in listed:
        check_limit(
            len(str(name)), MAX_NAME_CHARACTERS, f"characters in the name of one of the {what}"
        )
        while name in named or name in taken:
            name += "'"
        named[name] = source
    return named
