"""Time against graph size, drawn into docs/."""

from collections.abc import Iterator
from functools import partial

import matplotlib.pyplot as plt
import penman

import exactsmatch
from exactsmatch.report.tables import Table

from . import inputs
from .generated import document
from .measure import seconds, shown
from .peers import capped, with_smatch, with_smatchpp

SENTENCES = [1, 2, 4, 8, 16, 25, 50, 100]
MOST_SECONDS = 60
PEERS = {"smatch 1.0.4 (approximate)": with_smatch, "smatchpp 1.8 ILP": with_smatchpp}


def run() -> Iterator[Table]:
    sides = inputs.graphs("little-prince")
    sizes, times = [], {"exactsmatch": []} | {name: [] for name in PEERS}
    for count in SENTENCES:
        pred, gold = (document(side[:count]) for side in sides)
        times["exactsmatch"].append(seconds(partial(exactsmatch.score, pred, gold), 3))
        for name, peer in PEERS.items():
            if len(times[name]) == len(sizes) and (
                done := capped(peer, [pred], [gold], MOST_SECONDS)
            ):
                times[name].append(done[0])
        sizes.append(len(penman.parse(gold).nodes()))

    figure, axes = plt.subplots(figsize=(6.4, 3.8), layout="constrained")
    for (name, taken), marker in zip(times.items(), "os^", strict=True):
        axes.loglog(sizes[: len(taken)], taken, marker=marker, label=name)
    axes.set(xlabel="nodes in the gold graph", ylabel="seconds for one pair")
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(inputs.PICTURES / "time-by-size.png", dpi=130)
    rows = [
        [
            size,
            *(shown(taken[place]) if place < len(taken) else "stopped" for taken in times.values()),
        ]
        for place, size in enumerate(sizes)
    ]
    yield Table(
        f"Time by size; a peer is stopped at {MOST_SECONDS} s or 8 GB", ["nodes", *times], rows
    )
