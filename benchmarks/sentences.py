"""Sentence corpora through the library, the server and the command, beside both peers."""

import statistics
import sys
from collections.abc import Iterator
from functools import partial

import penman

import exactsmatch
from exactsmatch.report.tables import Table

from . import inputs
from .inputs import CORPORA, corpus_files
from .measure import (
    SCRIPTS,
    body,
    command_seconds,
    connect,
    post,
    ratio,
    seconds,
    serving,
    shown,
    usage,
)
from .peers import with_smatch, with_smatchpp

RUNS = 9


def library(corpus: str, **options: object) -> float:
    pred, gold = inputs.texts(corpus)
    assert exactsmatch.score_corpus(pred, gold, **options).optimal
    return seconds(lambda: exactsmatch.score_corpus(pred, gold, **options), RUNS)


def served() -> tuple[float, float]:
    """The time for `paraphrases`, and the median for one of its pairs."""
    pred, gold = inputs.texts("paraphrases")
    pairs = [body(pred=p, gold=g) for p, g in zip(*inputs.graphs("paraphrases"), strict=True)]
    with serving() as server:
        send = partial(post, connect(server))
        corpus = seconds(partial(send, "/v1/score/corpus", body(pred=pred, gold=gold)), RUNS)
        return corpus, statistics.median(
            seconds(partial(send, "/v1/score", pair), 1) for pair in pairs
        )


def run() -> Iterator[Table]:
    rows, ours, peers = [], {}, {}
    with_smatchpp(["(a / b)"], ["(a / b)"])
    for corpus in "paraphrases", "reified":
        ours[corpus] = library(corpus)
        graphs = inputs.graphs(corpus)
        peers[corpus] = [
            seconds(partial(peer, *graphs), 1) for peer in (with_smatch, with_smatchpp)
        ]
        ratios = [ratio(peer, ours[corpus]) for peer in peers[corpus]]
        rows.append([f"{corpus}, library, one core", shown(ours[corpus]), *ratios])

    whole, single = served()
    ratios = [ratio(peer, whole) for peer in peers["paraphrases"]]
    rows.append(["paraphrases, POSTed to two workers", shown(whole), *ratios])
    pred, gold = inputs.graphs("paraphrases")
    calls = [seconds(partial(with_smatch, [p], [g]), 1) for p, g in zip(pred, gold, strict=True)]
    rows.append(
        ["one pair POSTed, median", shown(single), ratio(statistics.median(calls), single), ""]
    )

    for corpus, runs in ("paraphrases", 1), ("little-prince", 3):
        files = corpus_files(corpus)
        command = command_seconds(SCRIPTS / "exactsmatch", "score", *files, runs=RUNS)
        script = command_seconds(SCRIPTS / "smatch.py", "-f", *files, runs=runs)
        flags = "-a", files[0], "-b", files[1], "-solver", "ilp", "-graph_type", "generic"
        exact = command_seconds(
            sys.executable, "-m", "smatchpp", *flags, "-score_type", "micro", runs=runs
        )
        rows.append(
            [
                f"{corpus}, whole command",
                shown(command),
                ratio(script, command),
                ratio(exact, command),
            ]
        )

    floor = seconds(lambda: [penman.parse(graph) and None for graph in pred + gold], RUNS)
    camr = library(
        "camr-synthetic",
        metrics=["align-smatch-camrp"],
        lengths=CORPORA / "camr-synthetic" / "lengths.tsv",
    )
    memory = usage(SCRIPTS / "exactsmatch", "score", *corpus_files("paraphrases")).megabytes
    notes = [
        f"penman.parse alone on paraphrases: {shown(floor)}; "
        f"the library takes {ours['paraphrases'] / floor:.2f}x that.",
        f"A pair of camr-synthetic under align-smatch-camrp: {shown(camr / 1000)}; "
        f"of paraphrases under smatch: {shown(ours['paraphrases'] / len(gold))}.",
        f"The whole command on paraphrases peaks at {memory} MB.",
    ]
    yield Table(
        "Sentences", ["work", "exactsmatch", "smatch 1.0.4", "smatchpp 1.8 ILP"], rows, notes
    )
