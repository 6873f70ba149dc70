"""Invented stand-ins for the shared corpora, with the same names and about the same sizes."""

import json
import random
from collections.abc import Callable, Sequence
from pathlib import Path

import penman
from tests.graphs import as_penman
from tests.sentences import sentence_pair

Triples = list[tuple[str, str, str]]
# The pairs and the mean nodes of each.
SENTENCES = {
    "paraphrases": (1727, 14),
    "reified": (502, 20),
    "sts": (1379, 7),
    "little-prince": (200, 9),
}
# The sentences of `little-prince` in each document.
DOCUMENTS = {"documents-200": 25, "documents-450": 50, "documents-900": 100}
WORD_WIDTH = 5


def write_corpora(folder: Path) -> None:
    def write(names: Sequence[str], pairs: list, writer: Callable[[int, Triples], str]) -> None:
        for name, side in zip(names, zip(*pairs, strict=True), strict=True):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text("".join(map(writer, range(len(side)), side, strict=True)))

    def both(corpus: str, suffix: str) -> list[str]:
        return [f"corpora/{corpus}/{side}.{suffix}" for side in ("pred", "gold")]

    made = {
        corpus: [sentence_pair(f"{corpus} {n}", nodes) for n in range(pairs)]
        for corpus, (pairs, nodes) in SENTENCES.items()
    }
    for corpus, pairs in made.items():
        write(both(corpus, "amr"), pairs, lambda n, one: f"# ::id {n}\n{as_penman(one, 6)}\n\n")
    sides = [list(map(as_penman, side)) for side in zip(*made["little-prince"], strict=True)]
    for corpus, size in DOCUMENTS.items():
        starts = range(0, len(sides[0]), size)
        documents = [[document(side[start : start + size]) for side in sides] for start in starts]
        write(both(corpus, "amr"), documents, lambda n, text: f"# ::id {n}\n{text}\n\n")
    chance = random.Random(0)
    ratings = (f"{chance.uniform(0, 5):.1f}\n" for _ in made["sts"])
    (folder / "corpora/sts/human.txt").write_text("".join(ratings))

    write(both("camr-synthetic", "tsv"), made["paraphrases"][:1000], as_tuples)
    lengths = "".join(f"{n}\t12\n" for n in range(1000))
    (folder / "corpora/camr-synthetic/lengths.tsv").write_text(lengths)
    for pred, gold, pairs, writer in (
        ("eds/wsj.pet.eds", "eds/wsj.gold.eds", made["reified"][:89], as_eds),
        ("eds/lpps.peking.eds", "eds/lpps.gold.eds", made["paraphrases"][:100], as_eds),
        ("eds/lpps.peking.mrp", "eds/lpps.gold.mrp", made["paraphrases"][:100], as_mrp),
        ("sdp/wsj.dm-edited.sdp", "sdp/wsj.dm.sdp", made["reified"][:89], as_sdp),
    ):
        write([f"frameworks/data/{name}" for name in (pred, gold)], pairs, writer)


def document(sentences: Sequence[str], links: int = 0) -> str:
    """The sentences under one root, with `links` re-entrancies from one to another."""
    trees = [penman.parse(sentence) for sentence in sentences]
    for number, tree in enumerate(trees):
        tree.reset_variables(f"s{number}_{{prefix}}{{j}}")
    chance = random.Random(0)
    for _ in range(links):
        source, target = chance.sample(trees, 2)
        source.node[1].append((":ARG0", chance.choice(target.nodes())[0]))
    branches = [(f":snt{number}", tree.node) for number, tree in enumerate(trees, 1)]
    return penman.format(penman.Tree(("d", [("/", "multi-sentence"), *branches])), indent=None)


def numbered(triples: Triples) -> tuple[list[str], list[tuple[int, str, int]]]:
    """The concepts and the edges. Each node stands for one word, in the order of definition."""
    concepts = {name: concept for name, role, concept in triples if role == ":instance"}
    number = {name: place for place, name in enumerate(concepts)}
    edges = [(number[s], role[1:], number[t]) for s, role, t in triples if t in number]
    return list(concepts.values()), edges


def span(node: int) -> tuple[int, int]:
    return WORD_WIDTH * node, WORD_WIDTH * (node + 1) - 1


def as_tuples(name: int, triples: Triples) -> str:
    concepts, edges = numbered(triples)
    nodes = [f"x{number}\t{concept}\t-" for number, concept in enumerate(concepts, 1)]
    rows = [f"{name}\tx0\troot\t-\t:top\t-\t-\t{nodes[0]}\n"]
    for source, role, target in edges:
        word = f"x{50 + target}\tof" if role == "poss" else "-\t-"
        rows.append(f"{name}\t{nodes[source]}\t:{role}\t{word}\t{nodes[target]}\n")
    return "".join(rows) + "\n"


def as_eds(name: int, triples: Triples) -> str:
    concepts, edges = numbered(triples)
    lines = []
    for node, concept in enumerate(concepts):
        own = {role: target for source, role, target in edges if source == node}
        arguments = ", ".join(f"{role} e{target}" for role, target in own.items())
        lines.append(" e{}:_{}<{}:{}>[{}]\n".format(node, concept, *span(node), arguments))
    return f"#{name}\n{{e0:\n{''.join(lines)}}}\n\n"


def as_mrp(name: int, triples: Triples) -> str:
    concepts, edges = numbered(triples)
    nodes = [
        {
            "id": node,
            "label": concept,
            "anchors": [dict(zip(("from", "to"), span(node), strict=True))],
        }
        for node, concept in enumerate(concepts)
    ]
    arcs = [{"source": source, "target": target, "label": role} for source, role, target in edges]
    graph = {"id": str(name), "framework": "eds", "tops": [0], "nodes": nodes, "edges": arcs}
    return json.dumps(graph) + "\n"


def as_sdp(name: int, triples: Triples) -> str:
    concepts, edges = numbered(triples)
    roles = {(source, target): role for source, role, target in edges}
    heads = sorted({source for source, _ in roles})
    rows = [
        [
            *(str(node + 1), f"w{node}", concept, "NN"),
            *("+" if node == 0 else "-", "+" if node in heads else "-"),
            *(roles.get((head, node), "_") for head in heads),
        ]
        for node, concept in enumerate(concepts)
    ]
    return f"#{name}\n" + "".join("\t".join(row) + "\n" for row in rows) + "\n"
