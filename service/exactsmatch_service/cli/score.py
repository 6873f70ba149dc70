from typing import Any

import click

import exactsmatch
from exactsmatch.options import Options
from exactsmatch.score_tables import pair_table
from exactsmatch.tables import Output, render_tables

from . import parameters, terminal
from .parameters import Source


@click.command()
@parameters.pred_and_gold
@parameters.lengths
@parameters.flags(Options)
@click.option("--pairs", is_flag=True, help="Print a row for each pair instead of the totals.")
@parameters.jobs
@parameters.output
def score(pred: Source, gold: Source, pairs: bool, output: Output, **options: Any) -> None:
    """Score the graphs in PRED against those in GOLD. Either file can be - for standard input."""
    terminal.announce_compiling()
    with terminal.progress_bar() as progress:
        result = exactsmatch.score_corpus(pred, gold, progress=progress, **options)
    if pairs and output != "json":
        terminal.write(render_tables([pair_table(result.scores)], output))
        terminal.exit_unless_proven(result)
    else:
        terminal.finish(result, output)
