"""The commands that get from a score to a finding."""

from pathlib import Path

import click

import exactsmatch
from exactsmatch.analysis.agreement import AgreementOptions
from exactsmatch.analysis.compare import CompareOptions
from exactsmatch.analysis.correlate import CorrelateOptions
from exactsmatch.analysis.error_analysis import ErrorOptions
from exactsmatch.options import FormatOptions
from exactsmatch.report.tables import Output

from . import parameters, terminal
from .naming import NAMED_CORPUS, NamedCorpus, as_mapping
from .parameters import CORPUS, FILE, InputArgument
from .running import call, parsed

running = parameters.stacked(parameters.workers, parameters.output)


@click.command()
@parameters.pred_and_gold
@parameters.lengths
@parameters.flags(ErrorOptions)
@running
def errors(output: Output, **arguments: object) -> None:
    """Sort the errors in PRED by kind.

    Predicates, arguments by role, confusions, spans and ill-formed graphs, each with its sentences.
    """
    terminal.finish(call(exactsmatch.analyse_errors, **arguments), output)


@click.command()
@click.argument("corpora", metavar="SYSTEMS... [GOLD]", type=NAMED_CORPUS, nargs=-1, required=True)
@click.option(
    "--test-set",
    "test_sets",
    metavar="SET=GOLD",
    type=NAMED_CORPUS,
    multiple=True,
    help="A test set, in place of GOLD. Repeatable.",
)
@parameters.lengths
@parameters.flags(CompareOptions)
@parameters.plot
@running
def compare(
    corpora: tuple[NamedCorpus, ...],
    test_sets: tuple[NamedCorpus, ...],
    plot: Path | None,
    output: Output,
    **arguments: object,
) -> None:
    """Test whether systems differ, and give the table for a paper.

    Each of SYSTEMS is scored against GOLD, and tested against the first. A system is a file, or
    NAME=FILE. With --test-set it is NAME:SET=FILE, once for each test set that it was run on.
    """
    if test_sets:
        if not all(one.name for one in test_sets):
            raise click.UsageError("--test-set takes a name and a file, as in dev=gold.amr.")
        arguments["test_sets"] = as_mapping(test_sets, "test sets")
    else:
        corpora, (name, gold) = corpora[:-1], corpora[-1]
        arguments["test_sets" if name else "gold"] = {name: gold} if name else gold
    result = call(exactsmatch.compare, as_mapping(corpora, "systems"), **arguments)
    terminal.finish(result, output, plot=plot)


@click.command()
@click.argument("annotators", type=CORPUS, nargs=-1, required=True)
@parameters.lengths
@parameters.flags(AgreementOptions)
@running
def agreement(output: Output, **arguments: object) -> None:
    """Score each annotator's file against each other one."""
    terminal.finish(call(exactsmatch.agreement, **arguments), output)


@click.command()
@parameters.pred_and_gold
@click.argument("ratings", type=FILE)
@parameters.lengths
@parameters.parser
@parameters.flags(CorrelateOptions)
@running
def correlate(pred: InputArgument, output: Output, **arguments: object) -> None:
    """Correlate each pair's score with a person's rating.

    RATINGS has a number on each line, in gold order, or an id and a number.
    """
    graphs = parsed(pred, arguments)
    terminal.finish(call(exactsmatch.correlate, graphs, **arguments), output)


@click.command()
@parameters.corpus("corpus")
@parameters.flags(FormatOptions)
@running
def stats(output: Output, **arguments: object) -> None:
    """Count the graphs, nodes, edges, trees and re-entrancies in CORPUS."""
    terminal.finish(call(exactsmatch.stats, **arguments), output)
