"""All pairs, the nearest graphs and rewards, beside smatch's time for a pair."""

import json
import os
import random
import re
import statistics
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import penman
from tests.graphs import as_penman
from tests.sentences import sentence_pair
from tests.support import bearer

import exactsmatch
from exactsmatch.compat import smatch as stand_in
from exactsmatch.report.tables import Table

from . import inputs
from .measure import SCRIPTS, body, command_seconds, connect, post, seconds, serving, shown, usage
from .peers import with_smatch

SENTENCES, CANDIDATES, BANK, LARGE_BANK = 200, 64, 3000, 100_000
ROUNDS, SMATCH_PAIRS = 5, 300


def variant(graph: str, chance: random.Random) -> str:
    """The graph with one to four changes of the kinds that a parser's samples differ by."""
    tree = penman.parse(graph)
    for _ in range(chance.randint(1, 4)):
        _, branches = chance.choice(tree.nodes())
        place = chance.randrange(len(branches))
        role, target = branches[place]
        if role == "/":
            branches[place] = role, f"{target.partition('-')[0]}-0{chance.randint(1, 9)}"
        elif chance.random() < 0.5:
            branches[place] = chance.choice([":ARG0", ":ARG1", ":ARG2", ":mod"]), target
        else:
            moved_to = chance.choice(tree.nodes())[1]
            if not isinstance(target, tuple) or (len(target[1]) == 1 and moved_to is not target[1]):
                moved_to.append(branches.pop(place))
    return penman.format(tree, indent=None)


def distinct(corpus: str) -> list[str]:
    graphs = list(dict.fromkeys(graph for side in inputs.graphs(corpus) for graph in side))
    random.Random(0).shuffle(graphs)
    return graphs


def invented(count: int) -> list[str]:
    return [as_penman(sentence_pair(f"bank {n}", 14)[1]) for n in range(count)]


def grown(graphs: list[str], count: int) -> list[str]:
    """A bank of different graphs, each a changed copy of one of these."""
    chance = random.Random(0)
    return [variant(graphs[n % len(graphs)], chance) for n in range(count)]


@contextmanager
def one_core() -> Iterator[None]:
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def in_turns(*works: Callable[[], object], rounds: int = ROUNDS) -> list[float]:
    """Each one's median time. They take turns, since a machine's speed drifts."""
    times = [[seconds(work, 1) for work in works] for _ in range(rounds)]
    return list(map(statistics.median, zip(*times, strict=True)))


def beside_smatch(
    name: str, work: Callable[..., object], pairs: int, sample: list[tuple[str, str]], rounds: int
) -> list[str]:
    def alone() -> None:
        with one_core():
            work(jobs=1)

    peer = partial(with_smatch, *map(list, zip(*sample, strict=True)))
    theirs, one, two = in_turns(peer, alone, partial(work, jobs=2), rounds=rounds)
    each = theirs / len(sample)
    ratios = f"{each * pairs / one:,.0f}x", shown(two), f"{one / two:.2f}x"
    return [name, f"{pairs:,}", shown(each), shown(one), *ratios]


def all_pairs(name: str, graphs: list[str]) -> Iterator[list[str]]:
    chance = random.Random(0)
    nbest = [[variant(graph, chance) for _ in range(CANDIDATES)] for graph in graphs[:SENTENCES]]
    sample = [tuple(chance.sample(candidates, 2)) for candidates in nbest]
    pairs = len(nbest) * CANDIDATES * (CANDIDATES - 1) // 2

    def each_matrix(jobs: int) -> None:
        for candidates in nbest:
            assert exactsmatch.matrix(candidates, jobs=jobs).optimal

    yield beside_smatch(f"matrix for each sentence, {name}", each_matrix, pairs, sample, 3)
    reranking = partial(exactsmatch.rerank, nbest=nbest)
    yield beside_smatch(f"rerank, {name}", reranking, pairs, sample, 3)


def search(name: str, queries: list[str], bank: list[str], rounds: int) -> Iterator[list[str]]:
    chance, pairs = random.Random(0), len(queries) * len(bank)
    sample = [(chance.choice(queries), chance.choice(bank)) for _ in range(SMATCH_PAIRS)]
    title = f"nearest of {len(bank):,}, {name}"
    yield beside_smatch(title, partial(exactsmatch.nearest, queries, bank), pairs, sample, rounds)
    prepared = partial(exactsmatch.nearest, queries, exactsmatch.prepare(bank, jobs=0))
    assert prepared().optimal
    yield beside_smatch("The same, prepared", prepared, pairs, sample, ROUNDS)


def against_smatch(large_bank: list[str]) -> Table:
    sets = {name: distinct(name) for name in ("paraphrases", "sts", "reified")}
    sets["invented"] = invented(SENTENCES + BANK)
    rows = []
    for name, graphs in sets.items():
        rows += all_pairs(name, graphs)
    for name, graphs in sets.items():
        rows += search(name, graphs[:SENTENCES], graphs[SENTENCES:][:BANK], ROUNDS)
    rows += search("grown from paraphrases", sets["paraphrases"][:SENTENCES], large_bank, 1)
    columns = ["work", "pairs", "smatch, a pair", "one core", "against smatch", "two cores", "gain"]
    return Table("Many against many, from text", columns, rows)


def by_interface(large_bank: list[str]) -> Table:
    graphs, chance = distinct("paraphrases"), random.Random(0)
    queries, bank = graphs[:SENTENCES], graphs[SENTENCES:][:BANK]
    many = [variant(graphs[0], chance) for _ in range(1000)]
    samples = [variant(graph, chance) for graph in graphs[:32] for _ in range(16)]
    calls = {
        "matrix of 64 candidates": ("matrix", {"graphs": many[:64]}),
        "matrix of 500 unrelated graphs": ("matrix", {"graphs": graphs[:500]}),
        "nearest, 1 query in 3,000": ("nearest", {"queries": queries[:1], "bank": bank}),
        "nearest, 200 in 3,000": ("nearest", {"queries": queries, "bank": bank}),
        "rerank of 1,000 candidates": ("rerank", {"nbest": [many]}),
        "rewards, 32 prompts of 16 samples": (
            "rewards",
            {"preds": samples, "golds": [graph for graph in graphs[:32] for _ in range(16)]},
        ),
    }
    rows = []
    with serving() as server, tempfile.TemporaryDirectory() as folder:

        def send(route: str, content: bytes) -> bytes:
            return post(connect(server), route, content, bearer(server.owners_token))

        for title, (name, given) in calls.items():
            library = seconds(partial(getattr(exactsmatch, name), **given), 3)
            command = [SCRIPTS / "exactsmatch", name, *saved(Path(folder), given), "--json"]
            in_shell = "" if name == "rewards" else shown(command_seconds(*command, runs=3))
            over_http = seconds(partial(send, f"/v1/{name}", body(**given)), 3)
            rows.append([title, shown(library), in_shell, shown(over_http)])
        prepared = exactsmatch.prepare(large_bank, jobs=0)
        send("/v1/references", body(name="bank", gold=large_bank))
        for some in queries[:1], queries:
            file = saved(Path(folder), {"queries": some})
            remote = ["--reference", "bank", "--server", server.url]
            times = (
                seconds(partial(exactsmatch.nearest, some, prepared)),
                command_seconds(SCRIPTS / "exactsmatch", "nearest", *file, *remote),
                seconds(partial(send, "/v1/nearest", body(queries=some, reference="bank"))),
            )
            rows.append([f"nearest, {len(some)} in 100,000, prepared", *map(shown, times)])
        both = saved(Path(folder), {"queries": queries, "bank": large_bank})
        peak = usage(SCRIPTS / "exactsmatch", "nearest", *both)
    note = f"From text, 100,000 take the command {shown(peak.seconds)} and {peak.megabytes} MB."
    return Table("By interface, on two cores", ["work", "library", "command", "HTTP"], rows, [note])


def saved(folder: Path, given: dict[str, list]) -> list[object]:
    """The inputs as a command's arguments."""
    arguments: list[object] = []
    for name, graphs in given.items():
        is_lists = name == "nbest"
        text = "\n".join(map(json.dumps, graphs)) if is_lists else "\n\n".join(graphs)
        (folder / name).write_text(text, encoding="utf-8")
        arguments += ["--nbest", folder / name] if is_lists else [folder / name]
    return arguments


def stand_in_module() -> Table:
    pred, gold = inputs.graphs("paraphrases")
    lines = [[re.sub(r"\s+", " ", graph) for graph in side] for side in (pred, gold)]
    ours, theirs = in_turns(
        lambda: list(map(stand_in.get_amr_match, *lines, strict=True)),
        partial(with_smatch, *lines),
        rounds=1,
    )
    row = ["get_amr_match on paraphrases", shown(ours), shown(theirs), f"{theirs / ours:.1f}x"]
    return Table("The smatch module", ["work", "stand-in", "smatch", "ratio"], [row])


def run() -> Iterator[Table]:
    large_bank = grown(distinct("paraphrases")[SENTENCES:], LARGE_BANK)
    yield against_smatch(large_bank)
    yield by_interface(large_bank)
    yield stand_in_module()
