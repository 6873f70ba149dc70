"""Inputs, read or made from the shared corpora."""

import random
import re
from collections.abc import Sequence
from itertools import cycle
from pathlib import Path

import penman
from tests.support import corpus_files

from exactsmatch.corpus.loading import load
from exactsmatch.formats.reading import source_of


def texts(corpus: str) -> tuple[str, str]:
    pred, gold = corpus_files(corpus)
    return pred.read_text(encoding="utf-8"), gold.read_text(encoding="utf-8")


def graphs(corpus: str) -> tuple[list[str], list[str]]:
    pred, gold = (re.sub(r"(?m)^#.*\n", "", text).strip().split("\n\n") for text in texts(corpus))
    return pred, gold


def repeated(corpus: str, pairs: int) -> tuple[str, str]:
    pred, gold = (
        "".join(f"# ::id {index}\n{side[index % len(side)]}\n\n" for index in range(pairs))
        for side in graphs(corpus)
    )
    return pred, gold


def renumbered(pred: Path, gold: Path, pairs: int) -> list[str]:
    """Files in another format, repeated to this many pairs under new ids."""
    sides = []
    for corpus in load({"pred": pred, "gold": gold}):
        listed = sorted(corpus.entries, key=lambda entry: entry.id)
        graphs = []
        for index, entry in zip(range(pairs), cycle(listed)):
            pattern = rf'(?m)^(#|\{{"id": "|){entry.id}\b'
            graphs.append(re.sub(pattern, rf"\g<1>{index}", source_of(entry)))
        sides.append("\n\n".join(graphs))
    return sides


def document(sentences: Sequence[str], links: int = 0) -> str:
    """The sentences under one root, with `links` re-entrancies from one to another."""
    trees = [penman.parse(sentence) for sentence in sentences]
    for number, tree in enumerate(trees):
        tree.reset_variables(f"s{number}_{{prefix}}{{j}}")
    chance = random.Random(0)
    for _ in range(links):
        source, target = chance.sample(trees, 2)
        source.node[1].append((":ARG0", chance.choice(target.nodes())[0]))
    branches = [(f":snt{number}", tree.node) for number, tree in enumerate(trees, 1)]
    return penman.format(penman.Tree(("d", [("/", "multi-sentence"), *branches])), indent=None)
