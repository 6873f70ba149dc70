"""Prints a trained DMRS model's scores, faults and speed, with and without the SEM-I.

python benchmarks/dmrs.py MODEL
"""

import subprocess
import sys
import time
from pathlib import Path

import click

import exactsmatch
from exactsmatch_parsers.reading import read_sentences

TREEBANK = Path(__file__).parents[3] / "shared" / "treebank"
SCORES = ("edm", "edm-predicates", "edm-arguments", "smatch")
EXISTING = click.Path(exists=True, path_type=Path)


@click.command()
@click.argument("model", type=EXISTING)
@click.option("--sentences", "sentences_file", type=EXISTING, default=TREEBANK / "dev.conllu.gz")
@click.option("--gold", type=EXISTING, default=TREEBANK / "dev.dmrs.gz")
@click.option("--semi", type=EXISTING, default=TREEBANK / "semi" / "erg.smi")
def main(model: Path, sentences_file: Path, gold: Path, semi: Path) -> None:
    """Speed is that of the whole command, by the clock."""
    sentences = read_sentences(sentences_file)
    tokens = sum(len(sentence.tokens) for sentence in sentences)
    inputs = {
        "CoNLL-U": sentences_file.read_bytes(),
        "plain text": "\n".join(sentence.text for sentence in sentences).encode(),
    }
    command = [sys.executable, "-m", "exactsmatch_parsers", "parse", "--model", model]
    for kind, content in inputs.items():
        parses = {}
        for name, options in ("free", ["--no-semi"]), ("SEM-I", ["--semi", semi]):
            start = time.monotonic()
            done = subprocess.run([*command, *options], input=content, stdout=subprocess.PIPE)
            done.check_returncode()
            print(f"\n{kind}, {name}: {tokens / (time.monotonic() - start):,.0f} tokens a second")
            parses[name] = done.stdout
            scores = exactsmatch.score_corpus(done.stdout, gold, properties="no").scores
            print(*(f"{metric} {scores[metric].exact.f1:.2%}" for metric in SCORES), sep=", ")
            rates = exactsmatch.validate(done.stdout, semi=semi).well_formedness
            print(*(f"{one.condition} {one.rate:.2%}" for one in rates), sep=", ")
        comparison = exactsmatch.compare(parses, gold, metrics=["edm"], properties="no")
        print(f"\n{exactsmatch.render(comparison)}")


if __name__ == "__main__":
    main()
