"""Prints what each constraint does to a trained SDP model's scores and speed.

python benchmarks/sdp.py MODEL... [--sentences dev.conllu.gz] [--gold dev.sdp.gz]
"""

import time
from pathlib import Path

import click

from exactsmatch import score_corpus
from exactsmatch.corpus.loading import load
from exactsmatch.formats.reading import read_graph
from exactsmatch.frameworks.sdp import well_formedness
from exactsmatch_parsers.reading import read_sentences
from exactsmatch_parsers.sdp import CONSTRAINTS, Parser
from exactsmatch_parsers.storage import load_model

TREEBANK = Path(__file__).parents[3] / "shared" / "treebank"
CHOICES = {"none": (), **{name: (name,) for name in CONSTRAINTS}, "all three": CONSTRAINTS}
COLUMNS = ("Constraints", "LP", "LR", "LF", "LM", "Well formed", "Tokens a second")
EXISTING = click.Path(exists=True, path_type=Path)


def share_well_formed(parses: str) -> float:
    """The share of the parses that meet all three of the scorer's conditions."""
    [corpus] = load({"parses": parses})
    passed = [all(well_formedness(read_graph(entry)).values()) for entry in corpus.entries]
    return sum(passed) / len(passed)


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


@click.command()
@click.argument("models", nargs=-1, required=True, type=EXISTING)
@click.option("--sentences", "sentences_file", type=EXISTING, default=TREEBANK / "dev.conllu.gz")
@click.option("--gold", type=EXISTING, default=TREEBANK / "dev.sdp.gz")
def main(models: tuple[Path, ...], sentences_file: Path, gold: Path) -> None:
    """A table for each model. Speed is by the clock, without loading the model or the sentences."""
    sentences = read_sentences(sentences_file)
    tokens = sum(len(sentence.tokens) for sentence in sentences)
    for model in models:
        print(f"\n{model}\n")
        print_row(*COLUMNS)
        print_row(*["---"] * len(COLUMNS))
        for name, constraints in CHOICES.items():
            parser = Parser(load_model(model), constraints)
            start = time.monotonic()
            parses = "".join(parser.parse(sentences))
            speed = tokens / (time.monotonic() - start)
            totals = score_corpus(parses, gold, metrics=["sdp"]).scores["sdp"]
            scores = (
                totals.exact.precision,
                totals.exact.recall,
                totals.exact.f1,
                totals.exact_match,
            )
            cells = [f"{score:.4f}" for score in scores]
            print_row(name, *cells, f"{share_well_formed(parses):.1%}", f"{round(speed, -2):,.0f}")


if __name__ == "__main__":
    main()
