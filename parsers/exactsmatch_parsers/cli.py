"""The `exactsmatch-parsers` command. It imports PyTorch only for the parser that needs it."""

import math
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from exactsmatch import ExactSmatchError, InputError
from exactsmatch.errors import blame
from exactsmatch.frameworks.semi import read_semi
from exactsmatch.report.tables import printable

from . import sdp
from .reading import read_sentences
from .storage import FILE_NAME, load_model
from .training import Run, progress
from .treebank import read_treebank

NO_RESULT, INTERRUPTED = 2, 130
SDP, DMRS = "sdp", "dmrs"  # each names a parser, and the scorer's format of its graphs
DEFAULT_MINUTES = {SDP: 15, DMRS: 90}
NO_CONSTRAINTS = "none"
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


class Commands(click.Group):
    """Turns errors into one line and a status."""

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            ctx.exit(INTERRUPTED)
        except BrokenPipeError:
            raise  # click ends quietly
        except (ExactSmatchError, OSError) as error:
            click.echo(f"Error: {printable(str(error))}", err=True)
            ctx.exit(NO_RESULT)


@click.group(
    cls=Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="exactsmatch-parsers")
def main() -> None:
    """Train and run two baseline parsers: arc-factored SDP, and neural DMRS."""


def _constraint_names(_ctx: click.Context, _option: object, text: str | None) -> list[str] | None:
    if text is None:
        return None
    names = [] if text == NO_CONSTRAINTS else [name.strip() for name in text.split(",")]
    if not set(names) <= set(sdp.CONSTRAINTS):
        raise click.BadParameter(f"give some of {','.join(sdp.CONSTRAINTS)}, or {NO_CONSTRAINTS}")
    return names


def _constraints_option[Command: Callable[..., Any]](default: str) -> Callable[[Command], Command]:
    return click.option(
        "--constraints",
        metavar="NAMES",
        callback=_constraint_names,
        help=f"SDP: some of {','.join(sdp.CONSTRAINTS)}, or {NO_CONSTRAINTS}. Default: {default}.",
    )


_model_option = click.option(
    "--model",
    "folder",
    required=True,
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="The model's folder.",
)
_semi_option = click.option(
    "--semi", type=_FILE, help="DMRS: parse under this SEM-I, such as erg.smi."
)


@main.command()
@click.argument("kind", type=click.Choice([SDP, DMRS]))
@click.argument("sentences", type=_FILE)
@click.argument("graphs", type=_FILE)
@_model_option
@click.option(
    "--minutes",
    type=click.FloatRange(0, min_open=True),
    metavar="N",
    help=f"At most. Default: {DEFAULT_MINUTES[SDP]} for SDP, {DEFAULT_MINUTES[DMRS]} for DMRS.",
)
@click.option("--epochs", type=click.IntRange(1), metavar="N", help="Passes over the sentences.")
@click.option(
    "--seed", type=click.IntRange(0, 2**32 - 1), default=0, metavar="N", help="Default: 0."
)
@click.option("--overwrite", is_flag=True, help="Replace the model that is in the folder.")
@_semi_option
@click.option(
    "--learner", type=click.Choice(sdp.LEARNERS), help=f"SDP. Default: {sdp.DEFAULT_LEARNER}."
)
@_constraints_option(",".join(sdp.DEFAULT_CONSTRAINTS))
@click.option(
    "--connect-in-training",
    is_flag=True,
    help="SDP: let the SVM learn under connectedness too, which is many times slower.",
)
def train(
    kind: str,
    sentences: Path,
    graphs: Path,
    folder: Path,
    minutes: float | None,
    epochs: int | None,
    seed: int,
    overwrite: bool,
    semi: Path | None,
    **sdp_options: Any,
) -> None:
    """Train a parser on SENTENCES in CoNLL-U, and their GRAPHS in the same order."""
    if (folder / FILE_NAME).exists() and not overwrite:
        raise InputError(f"{folder} has a model already; name another folder, or add --overwrite")
    _remark_on_unused(kind, {SDP: sdp_options, DMRS: {"semi": semi}})
    if minutes is not None and math.isnan(minutes):  # which no range keeps out
        raise click.BadParameter("give a number", param_hint="--minutes")
    run = Run(folder, minutes or DEFAULT_MINUTES[kind], seed)
    roles = read_semi(semi).roles if semi and kind == DMRS else None
    treebank = read_treebank(sentences, graphs, format=kind)
    if kind == SDP:
        with blame(str(sentences)):
            sdp.require_syntax([annotated.sentence for annotated in treebank])
        with blame(str(graphs)):
            sdp.train(treebank, run, epochs=epochs, **_given(sdp_options))
    else:
        from . import dmrs

        with blame(str(graphs)):
            dmrs.train(treebank, run, epochs=epochs, roles=roles)


@main.command()
@click.argument(
    "sentences", type=click.Path(exists=True, dir_okay=False, allow_dash=True), default="-"
)
@_model_option
@_constraints_option("as in training")
@_semi_option
@click.option("--no-semi", is_flag=True, help="DMRS: leave out the SEM-I given in training.")
def parse(
    sentences: str, folder: Path, constraints: list[str] | None, semi: Path | None, no_semi: bool
) -> None:
    """Print a graph for each of the SENTENCES, which are read from standard input by default.

    They are in CoNLL-U. The DMRS parser also takes plain text, with a sentence a line.
    """
    if semi and no_semi:
        raise click.UsageError("Give --semi or --no-semi, not both.")
    stored = load_model(folder)
    options: dict[str, dict[str, object]] = {
        SDP: {"constraints": constraints},
        DMRS: {"semi": semi, "no_semi": no_semi},
    }
    _remark_on_unused(stored.kind, options)
    name = "standard input" if sentences == "-" else sentences
    with blame(name), click.open_file(sentences, "rb") as file:
        read = read_sentences(file)
    if stored.kind == SDP:
        with blame(str(folder)):
            graphs = sdp.Parser(stored, constraints).parse(read)
    else:
        from . import dmrs

        roles = read_semi(semi).roles if semi else None
        with blame(str(folder)):
            graphs = dmrs.Parser(stored, roles=roles, under_semi=not no_semi).parse(read)
    with blame(name):
        for graph in progress(graphs, "Parsing", total=len(read)):
            sys.stdout.buffer.write(graph.encode())
    sys.stdout.flush()


def _given(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value not in (None, False)}


def _remark_on_unused(kind: str, options_by_kind: dict[str, dict[str, Any]]) -> None:
    for other, options in options_by_kind.items():
        for name in _given(options) if other != kind else ():
            click.echo(
                f"--{name.replace('_', '-')} is for {other}, and does nothing here.", err=True
            )
