"""A gold corpus that is read once and scored against many times."""

import hashlib
import json
import pickle
from dataclasses import replace
from typing import Unpack

from ..corpus.inputs import Material, material_of
from ..corpus.loading import Corpus, CorpusInput
from ..errors import blame
from ..formats import FORMATS
from ..formats.lengths import Lengths
from ..graph import Graph
from ..options import GoldFormatOptions, for_scoring
from ..parallel.runner import Progress, Runner, Workers
from ..validation import complete
from .each_pair import map_pairs
from .pairs import each_graph, load_corpora


def prepare(
    gold: CorpusInput,
    *,
    lengths: Lengths | None = None,
    jobs: Workers = 1,
    progress: Progress | None = None,
    **options: Unpack[GoldFormatOptions],
) -> Corpus:
    """Read and check a gold corpus now. Scores against it have its hash in their signature."""
    options = complete(GoldFormatOptions, options)
    with blame("gold"):
        material = material_of(gold, FORMATS.get(options["format"] or ""))
    (corpus,) = load_corpora({"gold": material}, lengths, for_scoring(options))
    with Runner(jobs, progress) as runner:
        graphs = each_graph(corpus, skip_invalid=options["skip_invalid_gold"])
        read = map_pairs(_pickled, graphs, runner)
    entries = list(corpus.entries)
    for pair, graph in zip(read.pairs, read.results, strict=True):
        entries[pair.position] = pair.gold._replace(parsed=graph)
    digest = digest_of(material, corpus, options["format"], options["framework"])
    return replace(
        corpus, entries=entries, digest=digest, skips_invalid=bool(read.notes.skipped_gold)
    )


def digest_of(material: Material, corpus: Corpus, format: str | None, framework: str | None) -> str:
    """A hash of the content and of how it was read."""
    lengths = sorted((corpus.lengths or {}).items(), key=lambda item: item[0] or "")
    content = [material, format, framework, lengths]
    content += filter(None, [corpus.choices.get("field") or corpus.choices.get("gold-field")])
    return hashlib.sha256(json.dumps(content, default=str).encode()).hexdigest()


def _pickled(_pred: Graph, gold: Graph) -> bytes:
    return pickle.dumps(gold)
