"""Inputs, from the shared corpora or, where those are absent, from generated stand-ins."""

import re
from itertools import cycle
from pathlib import Path

from tests.support import ROOT, SHARED

from exactsmatch.corpus.loading import load
from exactsmatch.formats.reading import source_of

IS_GENERATED = not SHARED.is_dir()
FOLDER = ROOT / "build" / "benchmark-inputs" if IS_GENERATED else SHARED
CORPORA, FRAMEWORK_FILES = FOLDER / "corpora", FOLDER / "frameworks" / "data"
# The manual shows real graphs only.
PICTURES = FOLDER if IS_GENERATED else ROOT / "docs"


def corpus_files(corpus: str) -> tuple[Path, Path]:
    pred, gold = (next((CORPORA / corpus).glob(f"{side}.*")) for side in ("pred", "gold"))
    return pred, gold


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
            times = 0 if entry.passages else 1  # only tuples have their id on each row
            graphs.append(re.sub(pattern, rf"\g<1>{index}", source_of(entry), count=times))
        sides.append("\n\n".join(graphs))
    return sides
