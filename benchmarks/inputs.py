"""Inputs, read or made from the shared corpora."""

import random
import re
from collections.abc import Sequence

import penman
from tests.support import corpus_files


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
