"""Pairs sentences with their gold graphs, and sets some aside to choose a checkpoint by."""

import random
from pathlib import Path
from typing import NamedTuple

from exactsmatch import InputError
from exactsmatch.corpus.loading import load
from exactsmatch.errors import blame, quote
from exactsmatch.formats.entry import Entry

from .reading import read_sentences
from .sentences import Sentence

HELD_OUT_SHARE, MOST_HELD_OUT = 0.1, 500


class Annotated(NamedTuple):
    """A sentence, and its gold graph as the scorer found it in the file: not parsed yet."""

    sentence: Sentence
    entry: Entry


def read_treebank(sentences_file: Path, graphs_file: Path, format: str) -> list[Annotated]:
    """Pair two files by position. The graphs must be in the scorer's format of this name."""
    with blame(str(sentences_file)):
        sentences = read_sentences(sentences_file)
    [graphs] = load({str(graphs_file): graphs_file})
    with blame(str(graphs_file)):
        if graphs.entries and graphs.format.name != format:
            raise InputError(f"expected graphs in the format {format}, found {graphs.format.name}")
        for sentence, entry in zip(sentences, graphs.entries, strict=False):
            if sentence.id and entry.id and sentence.id != entry.id:
                raise InputError(
                    f"this graph has the id {quote(entry.id)}, but its sentence, on line "
                    f"{sentence.line} of {sentences_file}, has {quote(sentence.id)}",
                    line=entry.line,
                )
        if len(graphs.entries) != len(sentences):
            raise InputError(f"{len(graphs.entries):,} graphs for {len(sentences):,} sentences")
        if len(sentences) < 2:
            raise InputError("training needs two graphs or more, since one is held out")
    return list(map(Annotated, sentences, graphs.entries, strict=True))


def hold_out(treebank: list[Annotated], seed: int) -> tuple[list[Annotated], list[Annotated]]:
    """The sentences to learn from, and those that are only scored."""
    shuffled = random.Random(seed).sample(treebank, len(treebank))
    count = max(1, min(MOST_HELD_OUT, round(HELD_OUT_SHARE * len(treebank))))
    return shuffled[count:], shuffled[:count]
