"""Not speed: how well reranking does, and where the cutoff for a model's vectors lies."""

import random
from collections.abc import Iterator

import numpy as np

import exactsmatch
from exactsmatch.corpus.loading import load
from exactsmatch.formats.reading import read_graph
from exactsmatch.metrics.s2match.vectors import load_vectors
from exactsmatch.report.tables import Table

from .inputs import CORPORA, IS_GENERATED, corpus_files

MODEL = "hf:Xenova/all-MiniLM-L6-v2"
RANDOM_PAIRS = 200_000


def entries(path):
    return load({"corpus": path})[0].entries


def reranking(release) -> Table:
    bart, gold = corpus_files("little-prince")
    systems = {"BART": bart, "T5": bart.with_name("t5.amr")}
    held_out = {
        key for entry in entries(gold) for key in (entry.id, read_graph(entry).sentence.text)
    }
    bank = [one.text for one in release if not {one.id, read_graph(one).sentence.text} & held_out]
    report = exactsmatch.rerank(systems, gold, bank=bank, by="weights")
    compared = exactsmatch.compare(
        systems | {"local weights": report.as_file()}, gold, resamples=10_000
    )
    rows = [
        [one.name, one.exact.f1, one.significance and one.significance.p_randomisation]
        for one in compared.scores["smatch"].systems
    ]
    rows.append(["oracle", report.scores["oracle"].f1, None])
    return Table(
        f"Reranking little-prince, with a bank of {len(bank)} graphs",
        ["graphs", "F1", "p against BART"],
        rows,
    )


def cutoffs(release) -> Table:
    words = sorted(
        {name for entry in release for name in read_graph(entry).concepts if name.isalpha()}
    )
    vectors = np.array([load_vectors(MODEL).get(word) for word in words])
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    chance = random.Random(0)
    first, second = np.array([chance.sample(range(len(words)), 2) for _ in range(RANDOM_PAIRS)]).T
    cosines = (vectors @ vectors.T)[first, second]
    rows = []
    for cutoff in 0.4, 0.45, 0.5, 0.55, 0.6, 0.7, 1.0:
        options = {"metrics": ["s2match"], "vectors": MODEL, "cutoff": cutoff, "resamples": 10}
        report = exactsmatch.correlate(
            *corpus_files("sts"), CORPORA / "sts" / "human.txt", **options
        )
        rows.append(
            [f"{cutoff:.2f}", f"{(cosines > cutoff).mean():.2%}", report.measures[0].pearson.value]
        )
    return Table(
        f"{MODEL}, on {len(words)} concepts",
        ["cutoff", "random pairs above it", "Pearson on sts"],
        rows,
    )


def run() -> Iterator[Table]:
    if IS_GENERATED:
        yield Table("", [], [], ["`findings` needs real graphs and ratings, so it is left out."])
        return
    release = entries(CORPORA / "little-prince-3.0" / "gold.amr")
    yield reranking(release)
    yield cutoffs(release)
