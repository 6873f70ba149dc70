"""The commands that verify a score."""

import click

import exactsmatch
from exactsmatch.options import ValidationOptions
from exactsmatch.report.tables import Output
from exactsmatch.verify.audit import AuditOptions
from exactsmatch.verify.check import CheckOptions
from exactsmatch.verify.export import ExportOptions

from . import parameters, terminal
from .parameters import FILE
from .running import call

CHECK_FAILED = 1


@click.command()
@parameters.corpus("corpus")
@parameters.flags(ValidationOptions)
@parameters.workers
@parameters.output
def validate(output: Output, **arguments: object) -> None:
    """List every fault in CORPUS. The exit status is 1 if there is any.

    AMR and SDP graphs must be well formed too, and so must EDS, DMRS and MRS given --semi.
    """
    report = call(exactsmatch.validate, **arguments)
    terminal.show(report, output)
    if not report.valid:
        click.get_current_context().exit(CHECK_FAILED)


@click.command()
@parameters.pred_and_gold
@parameters.lengths
@click.option("--pair-scores", type=FILE, help="What the script printed with --ms.")
@click.option("--alignments", type=FILE, help="JSON: for each pair, predicted to gold variables.")
@parameters.flags(AuditOptions)
@parameters.workers
@parameters.output
def audit(output: Output, **arguments: object) -> None:
    """Set an old script's score beside the optimum.

    Says how much of the difference is search and how much is counting, and in which pairs.
    """
    terminal.finish(call(exactsmatch.audit, **arguments), output)


@click.command()
@parameters.pred_and_gold
@click.argument("result", type=FILE)
@parameters.lengths
@parameters.flags(CheckOptions)
@parameters.workers
@parameters.output
def check(output: Output, **arguments: object) -> None:
    """Confirm a result from its certificates.

    RESULT is what `score --certificate --json` printed. The exit status is 1 if anything in it is
    wrong, and 3 if nothing is but some optimum rests on the solver.
    """
    report = call(exactsmatch.check, **arguments)
    terminal.show(report, output)
    if not report.valid:
        click.get_current_context().exit(CHECK_FAILED)
    terminal.exit_unless_proven(report)


@click.command()
@parameters.pred_and_gold
@parameters.lengths
@parameters.flags(ExportOptions)
def export(**arguments: object) -> None:
    """Print one pair's integer program as an LP or MPS file."""
    terminal.write(call(exactsmatch.export, **arguments))
