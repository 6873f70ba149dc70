"""The analyses and the other formats, each beside what it should beat."""

from collections.abc import Iterator
from functools import partial

import penman
from delphin.codecs import eds

import exactsmatch
from exactsmatch.corpus.loading import load
from exactsmatch.formats.reading import read_graph
from exactsmatch.report.tables import Table
from exactsmatch.scoring import resampling
from exactsmatch.scoring.results import counts_of

from . import inputs
from .inputs import FRAMEWORK_FILES
from .measure import seconds, shown
from .peers import with_smatch


def as_penman(text: str) -> dict[str, str]:
    """Each connected EDS by its id, with the triples that Smatch takes from it."""
    written = {}
    for entry in load({"eds": text})[0].entries:
        graph = read_graph(entry)
        names = [f"n{node}" for node in range(len(graph.names))]
        triples = [
            (name, ":instance", f"c{hash(c) % 10**12}")
            for name, c in zip(names, graph.concepts, strict=True)
        ]
        triples += [(names[source], role, names[target]) for source, role, target in graph.edges]
        triples += [
            (names[node], role, f"{hash(value) % 10**12}") for node, role, value in graph.attributes
        ]
        try:
            written[entry.id] = penman.encode(penman.Graph(triples, names[graph.tops[0]]))
        except penman.PenmanError:
            continue
    return written


def run() -> Iterator[Table]:
    rows = []

    def compare(work: str, ours: float, beside: str, theirs: float) -> None:
        rows.append([work, shown(ours), beside, shown(theirs), f"{ours / theirs:.3g}"])

    files = inputs.texts("paraphrases")
    script = seconds(partial(with_smatch, *inputs.graphs("paraphrases")), 1)
    scoring = seconds(partial(exactsmatch.score_corpus, *files))
    compare(
        "audit of paraphrases: 20 seeds, 4 and 100 restarts",
        seconds(partial(exactsmatch.audit, *files), 3),
        "one run of smatch",
        script,
    )
    fine = seconds(partial(exactsmatch.score_corpus, *files, fine_grained=True))
    compare("Smatch and the eight fine-grained scores", fine, "one run of smatch", script)
    counts = counts_of(exactsmatch.score_corpus(*files).scores["smatch"])
    compare(
        "10,000 bootstrap resamples",
        seconds(partial(resampling.intervals, [counts], 10_000, 0)),
        "scoring",
        scoring,
    )
    tests = seconds(partial(resampling.paired_tests, counts, counts[::-1], 10_000, 0))
    compare("10,000 resamples of both paired tests", tests, "scoring", scoring)

    for pred, gold in ("wsj.pet", "wsj.gold"), ("lpps.peking", "lpps.gold"):
        native = [
            (FRAMEWORK_FILES / "eds" / f"{name}.eds").read_text(encoding="utf-8")
            for name in (pred, gold)
        ]
        edm = seconds(partial(exactsmatch.score_corpus, *native, metrics=["edm"]), 15)
        reading = seconds(lambda native=native: list(map(eds.loads, native)), 15)
        compare(f"EDM on {pred}.eds", edm, "PyDelphin reading the files", reading)
    wsj = [
        (FRAMEWORK_FILES / "eds" / f"wsj.{name}.eds").read_text(encoding="utf-8")
        for name in ("pet", "gold")
    ]
    pred, gold = map(as_penman, wsj)
    ids = [name for name in pred if name in gold]
    theirs = seconds(partial(with_smatch, [pred[n] for n in ids], [gold[n] for n in ids]), 1)
    ours = seconds(partial(exactsmatch.score_corpus, *wsj, metrics=["smatch"]))
    compare(
        "Smatch on the 89 wsj EDS", ours, f"smatch on the {len(ids)} that PENMAN can hold", theirs
    )
    tables = [FRAMEWORK_FILES / "sdp" / f"wsj.{name}.sdp" for name in ("dm-edited", "dm")]
    sdp = seconds(partial(exactsmatch.score_corpus, *tables, metrics=["sdp"]), 15)
    compare("SDP, one pair", sdp / 89, "Smatch, one pair of paraphrases", scoring / len(counts))
    yield Table(
        "Analyses and formats, on one core", ["work", "time", "beside", "time", "ratio"], rows
    )
