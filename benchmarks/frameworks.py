"""UMR, DocAMR, DRSs and MRP. Only AnCast can be installed; the other peers' times are on record."""

import contextlib
import io
import json
import re
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import penman

import exactsmatch
from exactsmatch.report.tables import Table

from .ancast_peer import cleaned_copy, with_ancast_on_amr, with_ancast_on_umr
from .inputs import FOLDER, IS_GENERATED, corpus_files
from .measure import SCRIPTS, command_seconds, ratio, seconds, shown

FILES = FOLDER / "more-frameworks"
METRIC_OF_SECTION = {"docamr": "docsmatch", "drs": "counter", "sbn": "smatch", "mrp": "mrp"}
SLOW_PEER_SECONDS = 5
DOCUMENT_LEVEL = re.compile(r"\(\S+ / sentence\b")
GRAPH = re.compile(r"^\(.*(?:\n[^#\n].*)*", re.MULTILINE)


def files_of(case: dict) -> tuple[Path, Path]:
    return FILES / "data" / case["system"], FILES / "data" / case["gold"]


def proven(pred: Path, gold: Path, metric: str) -> None:
    assert exactsmatch.score_corpus(pred, gold, metrics=[metric]).optimal


def beside_recorded_times(expected: dict) -> Table:
    rows = []
    for section, metric in METRIC_OF_SECTION.items():
        for name, case in expected[section].items():
            peer = case["peer"]
            theirs = peer.get("seconds") or peer["unfinished_after_seconds"]
            if theirs > SLOW_PEER_SECONDS:
                files = files_of(case)
                library = seconds(partial(proven, *files, metric), 3)
                flags = "--metric", metric, "--jobs", 1
                command = command_seconds(SCRIPTS / "exactsmatch", "score", *files, *flags, runs=3)
                times = shown(library), shown(command), ratio(theirs, command)
                rows.append([f"{section}, {name}", peer["tool"], *times])
    return Table("Recorded peers", ["files", "peer", "library", "command", "peer's command"], rows)


def beside_ancast(expected: dict) -> Table:
    with tempfile.TemporaryDirectory() as folder:
        documents = [
            [cleaned_copy(path, Path(folder)) for path in files_of(case)]
            for case in expected["umr"].values()
        ]
        rows = [
            _ancast_row(f"{len(documents)} UMR documents", documents, with_ancast_on_umr),
            _ancast_row("little-prince", [corpus_files("little-prince")], with_ancast_on_amr),
        ]
    return Table("AnCast", ["files", "exactsmatch", "ancast 0.1.1", "penman.parse alone"], rows)


def _ancast_row(name: str, pairs: list, peer) -> list[str]:
    ours = seconds(lambda: [proven(*pair, "ancast") for pair in pairs], 3)
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        theirs = seconds(lambda: [peer(*pair) for pair in pairs], 3)
    texts = [path.read_text(encoding="utf-8") for pair in pairs for path in pair]
    graphs = [one for text in texts for one in GRAPH.findall(text) if not DOCUMENT_LEVEL.match(one)]
    parsing = seconds(lambda: list(map(penman.parse, graphs)), 3)
    return [name, shown(ours), ratio(theirs, ours), shown(parsing)]


def run() -> Iterator[Table]:
    if not IS_GENERATED:
        expected = json.loads((FILES / "expected.json").read_text(encoding="utf-8"))
        yield beside_ancast(expected)
        yield beside_recorded_times(expected)
