"""Commands with the flags and the output lines of the scripts that they replace."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import click

import exactsmatch
from exactsmatch.frameworks.amr import AMR
from exactsmatch.frameworks.camr import CAMR
from exactsmatch.frameworks.framework import Framework
from exactsmatch.metrics import FILE_OPTIONS, MetricParameters
from exactsmatch.metrics.building_blocks import INSTANCE
from exactsmatch.options import SearchOptions
from exactsmatch.report.tables import printable
from exactsmatch.scoring.results import CorpusPairScore, CorpusScore, Exact
from exactsmatch.scoring.two_conventions import score_under_two_conventions

from . import parameters, terminal
from .parameters import CORPUS, FILE, InputArgument
from .running import call

PARTS = {"justinstance": "instances", "justattribute": "attributes", "justrelation": "relations"}

script_flags = parameters.stacked(
    click.option("-f", "files", type=CORPUS, nargs=2, required=True, metavar="PRED GOLD"),
    click.option(
        "-r", type=int, expose_value=False, help="Ignored: the optimum needs no restarts."
    ),
    click.option("--significant", type=click.IntRange(0, 99), default=2, help="Decimal places."),
    click.option("-v", "verbose", is_flag=True, help="Describe each pair on standard error."),
    click.option("--ms", is_flag=True, help="Print a score for each pair."),
    click.option("--pr", is_flag=True, help="Print precision and recall too."),
    *(
        click.option(f"--{flag}", is_flag=True, help=f"Score only {part}.")
        for flag, part in PARTS.items()
    ),
    parameters.flags(
        SearchOptions,
        without=[
            *("metrics", "only", "seed", "framework", "properties"),
            *MetricParameters.__annotations__,
            *FILE_OPTIONS,
        ],
    ),
    parameters.workers,
)


@click.command()
@script_flags
def smatch(**flags: Any) -> None:
    """Stand in for smatch.py, with exact scores."""
    _stand_in(AMR, _smatch_line, **flags)


@click.command("align-smatch")
@click.option("-lf", "lengths", type=FILE, help="Sentence lengths: lines of sid, tab, length.")
@script_flags
def align_smatch(**flags: Any) -> None:
    """Stand in for the CAMRP scorer, with exact scores."""
    _stand_in(CAMR, _align_smatch_line, **flags)


def _smatch_line(_name: str | None, figures: list[str]) -> str:
    return "\n".join(figures)


def _align_smatch_line(name: str | None, figures: list[str]) -> str:
    return "  ".join(figures if name is None else [printable(name), *figures])


def _stand_in(
    framework: Framework,
    line_of: Callable[[str | None, list[str]], str],
    files: tuple[InputArgument, InputArgument],
    significant: int,
    verbose: bool,
    ms: bool,
    pr: bool,
    **options: Any,
) -> None:
    """Print the framework's main metric. `line_of` takes a pair's name, if any, and its figures."""
    metric, old_convention = framework.main_metric, framework.script_convention
    parts = [part for flag, part in PARTS.items() if options.pop(flag)]
    if len(parts) > 1:
        raise click.UsageError("Give only one of the --just flags.")
    options |= {"metrics": [metric], "only": parts[0] if parts else None, "hill_climbing": False}

    if options["convention"] == "standard":
        both = partial(score_under_two_conventions, other_convention=old_convention)
        result, old_scores = call(both, *files, details=verbose, **options)
    else:
        result, old_scores = (
            call(exactsmatch.score_corpus, *files, details=verbose, **options),
            None,
        )
    terminal.refuse_if_unreadable(result)
    pairs = result.scores[metric].pairs

    def lines(scores: list[Exact]) -> list[str]:
        if not ms:
            return [line_of(None, _figures(Exact.total(scores), significant, pr))]
        return [
            line_of(pair.id or str(number), _figures(exact, significant, pr))
            for number, (pair, exact) in enumerate(zip(pairs, scores, strict=True), 1)
        ]

    printed = lines([pair.exact for pair in pairs])
    remarks = list(_description(result.scores[metric])) if verbose else []
    remarks += result.remarks()
    remarks += [f"Left out: {item.as_error('gold')}" for item in result.skipped_gold]
    remarks += [f"Scored 0: {item.as_error('pred')}" for item in result.invalid]
    remarks += [
        f"Repaired line {item.line}{' of gold' if item.side == 'gold' else ''}: {item.message}"
        for item in result.repairs
    ]
    if not result.optimal:
        remarks.append("NOT PROVEN: some pair reached the time limit, so a score may be too low.")
    if old_scores:
        remarks += _old_counting(printed, lines(old_scores), old_convention)
    click.echo("".join(f"{printable(remark)}\n" for remark in remarks), err=True, nl=False)
    terminal.write("".join(f"{line}\n" for line in printed))
    terminal.exit_unless_proven(result)


def _figures(exact: Exact, places: int, with_parts: bool) -> list[str]:
    figures = {"Precision": exact.precision, "Recall": exact.recall} if with_parts else {}
    return [
        f"{name}: {value:.{places}f}" for name, value in (figures | {"F-score": exact.f1}).items()
    ]


def _old_counting(printed: list[str], old: list[str], convention: str) -> list[str]:
    differing = [line for line, ours in zip(old, printed, strict=True) if line != ours]
    if not differing:
        return []
    what = " ".join(differing[0].split()) if len(old) == 1 else f"{len(differing)} other scores"
    return [
        f"The old script's counting would give {what}. Use --convention {convention} "
        "to count that way, or `exactsmatch audit` to see why."
    ]


def _description(score: CorpusScore) -> Iterator[str]:
    for pair in score.pairs:
        yield f"AMR pair {pair.index + 1}"
        yield "=" * 44
        yield f"best match number {pair.exact.matched}"
        yield f"Best node mapping alignment: {_mapping(pair)}"
    yield "Total match number, total triple number in AMR 1, and total triple number in AMR 2:"
    yield f"{score.exact.matched} {score.exact.pred_total} {score.exact.gold_total}"
    yield "-" * 81


def _mapping(pair: CorpusPairScore) -> str:
    assert pair.details
    shown = pair.details.exact
    pred, gold = (
        {node: f"({value})" for node, role, value in triples if role == INSTANCE}
        for triples in (
            [match[0] for match in shown.matched] + shown.extra,
            [match[1] for match in shown.matched] + shown.missing,
        )
    )
    return " ".join(
        f"{one}{pred.get(one, '')}-{other}{gold.get(other, '')}"
        for one, other in shown.alignment.items()
    )
