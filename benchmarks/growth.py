"""How reading time grows with input that is made to be awkward. Linear growth is about 10x."""

import contextlib
import json
from collections.abc import Callable, Iterator
from functools import partial

import exactsmatch
from exactsmatch.report.tables import Table

from .measure import seconds, shown

GRAPH = "(a / ant :x (b / bee))"
SMALL = 800


def mrp_with_wide_anchors(size: int) -> str:
    sentence = "word " * size
    nodes = [{"id": n, "anchors": [{"from": n, "to": len(sentence)}]} for n in range(size)]
    return json.dumps({"framework": "dm", "input": sentence, "nodes": nodes})


def camr_with_a_long_id(size: int) -> str:
    name = "_".join(["x1"] * size)
    return f"# ::wid x1_{'猫' * size}\n(x1 / 猫 :arg0() ({name} / x1))"


def under_ids(names: list[object]) -> str:
    return "".join(f"# ::id {name}\n{GRAPH}\n\n" for name in names)


def against_itself(text: str) -> object:
    return exactsmatch.score_corpus(text, text, hill_climbing=False)


def repaired(text: str) -> object:
    return exactsmatch.score_corpus([text], [GRAPH], repair=True)


# What the input is, how to make it in a size, and what reads it.
CASES: list[tuple[str, Callable[[int], str], Callable[[str], object]]] = [
    ("a brace, then bars", lambda n: "{\n" + "|" * 4 * n, against_itself),
    ("repair: quotes and backslashes", lambda n: "(a / b :c " + '"\\' * 10 * n, repaired),
    ("repair: surplus parentheses", lambda n: GRAPH + ")" * 10 * n, repaired),
    ("repair: think tags", lambda n: "<think>(a / b)</think>\n" * n + GRAPH, repaired),
    ("MRP anchors that span the sentence", mrp_with_wide_anchors, exactsmatch.stats),
    ("a CAMR id of many words", camr_with_a_long_id, exactsmatch.stats),
    ("one id for every graph", lambda n: under_ids([7] * n), against_itself),
    (
        "validate: a fault on every line",
        lambda n: "(a / b" + "\n :x (a / c)" * n + ")",
        exactsmatch.validate,
    ),
    ("graphs on one line", lambda n: "{e2: e2:_rain_v_1<3:9>[]} " * n, exactsmatch.stats),
    (
        "JSON lines, half broken",
        lambda n: f'{{"amr": "{GRAPH}"}}\n{{"amr": [\n' * n,
        exactsmatch.stats,
    ),
    ("CSV", lambda n: "id,amr\n" + f'1,"{GRAPH}"\n' * n, exactsmatch.stats),
    (
        "comments with no graph",
        lambda n: "# ::id 1\n\n" + "# note\n\n" * n + GRAPH,
        exactsmatch.stats,
    ),
]


def read(reader: Callable[[str], object], text: str) -> None:
    with contextlib.suppress(exactsmatch.InputError):
        reader(text)


def run() -> Iterator[Table]:
    rows = []
    for name, make, reader in CASES:
        texts = make(SMALL), make(10 * SMALL)
        small, large = (seconds(partial(read, reader, text)) for text in texts)
        rows.append([name, len(texts[1]), shown(small), shown(large), f"{large / small:.1f}x"])
    columns = ["input", "characters, large", "a tenth", "large", "growth"]
    yield Table("Reading time at ten times the size", columns, rows)
