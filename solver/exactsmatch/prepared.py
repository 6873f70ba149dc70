"""A gold corpus that is read once and scored against many times."""

import hashlib
import json
import pickle
from dataclasses import replace
from typing import Unpack

from .errors import blame
from .formats.camr import Lengths
from .formats.corpus import Corpus, CorpusInput, load, material_of
from .graph import Graph
from .options import Format, complete
from .pairs import each_graph, map_pairs
from .running import Jobs, Progress, Runner


def prepare(
    gold: CorpusInput,
    *,
    lengths: Lengths | None = None,
    jobs: Jobs = 1,
    progress: Progress | None = None,
    **options: Unpack[Format],
) -> Corpus:
    """Read and check a gold corpus now. Scores against it have its hash in their signature."""
    options = complete(Format, options)
    with blame("gold"):
        material = material_of(gold)
    (corpus,) = load({"gold": material}, options["format"], lengths, framework=options["framework"])
    with Runner(jobs, progress) as runner:
        graphs = map_pairs(_pickled, each_graph(corpus), runner).results
    content = [
        material,
        options["format"],
        options["framework"],
        sorted((corpus.lengths or {}).items()),
    ]
    return replace(
        corpus,
        entries=[
            entry._replace(body=None, parsed=graph)
            for entry, graph in zip(corpus.entries, graphs, strict=True)
        ],
        digest=hashlib.sha256(json.dumps(content).encode()).hexdigest(),
    )


def _pickled(_pred: Graph, gold: Graph) -> bytes:
    return pickle.dumps(gold)
