"""Commands with the flags and the output lines of the scripts that they replace."""

from collections.abc import Iterator
from typing import Any

import click

import exactsmatch
from exactsmatch.options import Searching
from exactsmatch.report.tables import printable
from exactsmatch.scoring.results import CorpusPairScore, CorpusResult, CorpusScore, Exact

from . import parameters, terminal
from .parameters import CORPUS, FILE, Source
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
        Searching,
        without=[
            "metrics",
            "only",
            "seed",
            "framework",
            "properties",
            "vectors",
            "cutoff",
            "sense_discount",
        ],
    ),
    parameters.workers,
)


@click.command()
@script_flags
def smatch(**flags: Any) -> None:
    """Stand in for smatch.py, with exact scores."""
    _stand_in("smatch", "smatch-1.0.4", **flags)


@click.command("align-smatch")
@click.option("-lf", "lengths", type=FILE, help="Sentence lengths: lines of sid, tab, length.")
@script_flags
def align_smatch(**flags: Any) -> None:
    """Stand in for the CAMRP scorer, with exact scores."""
    _stand_in("align-smatch-camrp", "camrp-2022", **flags)


def _stand_in(
    metric: str,
    old_convention: str,
    files: tuple[Source, Source],
    significant: int,
    verbose: bool,
    ms: bool,
    pr: bool,
    **options: Any,
) -> None:
    parts = [part for flag, part in PARTS.items() if options.pop(flag)]
    if len(parts) > 1:
        raise click.UsageError("Give only one of the --just flags.")
    options |= {"metrics": [metric], "only": parts[0] if parts else None, "hill_climbing": False}

    def lines(result: CorpusResult) -> list[str]:
        score = result.scores[metric]
        rows = [(pair.id, pair.exact) for pair in score.pairs] if ms else [(None, score.exact)]
        if metric == "smatch":
            return ["\n".join(_figures(exact, significant, pr)) for _, exact in rows]
        return [
            "  ".join([printable(name or str(number))] * ms + _figures(exact, significant, pr))
            for number, (name, exact) in enumerate(rows, 1)
        ]

    result = call(exactsmatch.score_corpus, *files, details=verbose, **options)
    terminal.refuse_if_unreadable(result)
    printed = lines(result)
    remarks = list(_description(result.scores[metric])) if verbose else []
    remarks += result.remarks()
    remarks += [f"Left out: {item.as_error('gold')}" for item in result.skipped_gold]
    remarks += [f"Scored 0: {item.as_error('pred')}" for item in result.invalid]
    remarks += [f"Repaired line {item.line}: {item.message}" for item in result.repairs]
    if not result.optimal:
        remarks.append("NOT PROVEN: some pair reached the time limit, so a score may be too low.")
    if options["convention"] == "standard":
        remarks += _old_counting(printed, lines, files, options | {"convention": old_convention})
    click.echo("".join(f"{printable(remark)}\n" for remark in remarks), err=True, nl=False)
    terminal.write("".join(f"{line}\n" for line in printed))
    terminal.exit_unless_proven(result)


def _figures(exact: Exact, places: int, with_parts: bool) -> list[str]:
    figures = {"Precision": exact.precision, "Recall": exact.recall} if with_parts else {}
    return [
        f"{name}: {value:.{places}f}" for name, value in (figures | {"F-score": exact.f1}).items()
    ]


def _old_counting(printed: list[str], lines: Any, files: Any, options: dict[str, Any]) -> list[str]:
    try:
        old = lines(call(exactsmatch.score_corpus, *files, **options))
    except exactsmatch.InputError:
        return []  # the old script cannot read these files
    differing = [line for line, ours in zip(old, printed, strict=True) if line != ours]
    if not differing:
        return []
    what = " ".join(differing[0].split()) if len(old) == 1 else f"{len(differing)} other scores"
    return [
        f"The old script's counting would give {what}. Use --convention {options['convention']} "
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
        {node: f"({value})" for node, role, value in triples if role == "instance"}
        for triples in (
            [match[0] for match in shown.matched] + shown.extra,
            [match[1] for match in shown.matched] + shown.missing,
        )
    )
    return " ".join(
        f"{one}{pred.get(one, '')}-{other}{gold.get(other, '')}"
        for one, other in shown.alignment.items()
    )
