"""Inputs made to be hard. Each must finish, or stop at its time limit with a valid bound."""

import random
import re
import time
from collections.abc import Iterator

from tests.graphs import hard_pair, random_graph

import exactsmatch
from exactsmatch.report.tables import Table

from . import inputs
from .generated import document
from .measure import shown

TIME_LIMIT = 10


def one_role(text: str) -> str:
    return re.sub(r":[\w-]+ \(", ":r (", text)


def one_concept(text: str) -> str:
    return re.sub(r"/ [^\s)]+", "/ c", text)


def shaped(nodes: int, concepts: int, seed: int, star: bool) -> list[tuple[str, str, str]]:
    pick = random.Random(seed).randrange
    triples = [(f"n{i}", ":instance", f"c{pick(concepts)}") for i in range(nodes)]
    return triples + [(f"n{0 if star else i - 1}", ":r", f"n{i}") for i in range(1, nodes)]


def cases() -> Iterator[tuple[str, list, list]]:
    pred, gold = inputs.graphs("sts")
    long_pred, long_gold = inputs.graphs("reified")
    yield "501 unrelated sentence pairs", long_pred[1:], long_gold[:-1]
    for name, change in ("roles", one_role), ("concepts", one_concept):
        yield (
            f"502 pairs, all {name} alike",
            *([change(g) for g in s] for s in (long_pred, long_gold)),
        )
    one, other = document(pred[700:730]), document(gold[700:730])
    yield "unrelated documents", [one], [document(gold[900:930])]
    yield "document, all roles alike", [one_role(one)], [one_role(other)]
    yield "document, all concepts alike", [one_concept(one)], [one_concept(other)]
    yield (
        "document, sentences shuffled",
        [document(random.Random(0).sample(pred[700:730], 30))],
        [other],
    )
    yield (
        "document, 30 links across sentences",
        [document(pred[700:730], 30)],
        [document(gold[700:730], 30)],
    )
    large = document(gold[500:1100])
    yield "large document", [document(pred[500:1100])], [large]
    yield "large document against one sentence", [large], [gold[700]]
    for nodes in 500, 5000:
        for name in "star", "chain":
            sides = ([shaped(nodes, 50, seed, name == "star")] for seed in (1, 2))
            yield f"{name}, one role, 50 concepts", *sides
    yield (
        "random trees, all labels alike",
        [random_graph(1, 200, 1, 1)],
        [random_graph(2, 200, 1, 1)],
    )
    yield "dense graphs, all labels alike", *([graph] for graph in hard_pair())


def run() -> Iterator[Table]:
    rows = []
    for name, pred, gold in cases():
        start = time.perf_counter()
        score = exactsmatch.score_corpus(pred, gold, time_limit=TIME_LIMIT).scores["smatch"]
        taken = time.perf_counter() - start
        exact = score.exact
        result = "proven" if exact.optimal else f"bound {exact.upper_bound}"
        climbed = f"{score.hill_climbing.matched}{'' if score.hill_climbing.complete else ', cut'}"
        rows.append([name, exact.gold_total, shown(taken), exact.matched, result, climbed])
    columns = ["input", "gold triples", "time", "matched", "result", "hill-climbing"]
    pred, gold = next(sides for name, *sides in cases() if name == "large document")
    exact = exactsmatch.score_corpus(pred, gold).scores["smatch"].exact
    note = f"With the default limit, the large document: {exact.matched} of {exact.upper_bound}."
    yield Table(f"Hard inputs, with a time limit of {TIME_LIMIT} s", columns, rows, [note])
