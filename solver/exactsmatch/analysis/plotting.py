"""What a plot of a result shows."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import InputError
from ..report.charts import Chart, Panel, Point
from ..report.rendering import Report
from ..report.score_tables import shortened_signatures
from ..scoring.results import Breakdown, TotalsResult, invalid_notes, proof_notes
from .comparisons import ComparisonBySet, SystemComparison, columns_of, shown_names
from .paper_tables import percent, signatures_of, significance_notes, warnings_of

if TYPE_CHECKING:
    from matplotlib.figure import Figure

FILE_TYPES = ".pdf", ".png", ".svg", ".eps", ".jpg", ".jpeg"
_INTERVALS = "Bars are 95% bootstrap intervals."


def plot(
    result: Report,
    file: str | os.PathLike[str] | None = None,
) -> Figure:
    """Draw what `compare` or `score_corpus` returns: its breakdown if it has one, else its scores.

    The figure is saved in the format that the name of `file` ends with, and shows in a notebook.
    """
    check_can_plot(file)
    from ..report.figures import draw, save  # which imports matplotlib

    if isinstance(result, TotalsResult):
        figure = draw(_of_scores(result))
    elif isinstance(result, SystemComparison | ComparisonBySet):
        figure = draw(_of_comparison(result))
    else:
        raise InputError(
            f"plot: give a comparison or a corpus's scores, not {type(result).__name__}"
        )
    if file is not None:
        try:
            save(figure, Path(file))
        except OSError as error:
            raise InputError(f"plot: cannot write {file}: {error.strerror}") from None
    return figure


def check_can_plot(file: str | os.PathLike[str] | None) -> None:
    """Refuse now what `plot` would refuse once the scores are there."""
    if file is not None:
        path = Path(file)
        if path.suffix.lower() not in FILE_TYPES:
            raise InputError(f"plot: the file's name must end in one of {', '.join(FILE_TYPES)}")
        try:
            if not path.parent.is_dir():
                raise InputError(f"plot: there is no folder {path.parent}")
            can_write = os.access(path if path.exists() else path.parent, os.W_OK)
        except OSError:  # as for a name that is too long
            can_write = False
        if not can_write or path.is_dir():
            raise InputError(f"plot: cannot write {path}")
    try:
        import matplotlib  # noqa: F401
    except ImportError:
        cause = "plot: this needs matplotlib; install exactsmatch with its extra, exactsmatch[plot]"
        raise InputError(cause) from None


def _of_scores(result: TotalsResult) -> Chart:
    scores = result.scores
    if breakdown := result.breakdown:
        series = {metric: _points(breakdown, metric) for metric in scores}
        panel = _by_group("", breakdown, series)
    else:
        points = [
            Point(percent(one.exact, 0), one.intervals.f1 if one.intervals else None)
            for one in scores.values()
        ]
        panel = Panel("", list(scores), {"": points})
    notes = [_INTERVALS] if any(one.intervals for one in scores.values()) else []
    notes += proof_notes(result.optimal) + invalid_notes(len(result.invalid))
    signatures = {metric: one.signature for metric, one in scores.items()}
    return Chart([panel], [*notes, "; ".join(shortened_signatures(signatures, most_apart=1))])


def _of_comparison(result: SystemComparison | ComparisonBySet) -> Chart:
    names, columns = shown_names(result), columns_of(result.test_sets)
    notes = [_INTERVALS]
    if any(one.breakdowns for one in result.test_sets.values()):
        panels = list(_breakdown_panels(result.test_sets, names))
    else:
        panels = []
        for column in columns:
            points = [
                Point(percent(one.exact, one.invalid, column.has_star(one)), one.intervals.f1)
                if one
                else Point(None, None)
                for one in map(column.by_system().get, result.systems)
            ]
            panels.append(Panel(_title(*column[:2]), list(names.values()), {"": points}))
        notes += significance_notes(result.correction, names, columns) if result.correction else []
    return Chart(panels, [*notes, *warnings_of(names, columns), signatures_of(columns)])


def _breakdown_panels(
    test_sets: Mapping[str, SystemComparison], names: Mapping[str, str]
) -> Iterator[Panel]:
    for test_set, metric, _ in columns_of(test_sets):
        breakdowns = test_sets[test_set].breakdowns or {}
        series = {names[system]: _points(one, metric) for system, one in breakdowns.items()}
        yield _by_group(_title(test_set, metric), next(iter(breakdowns.values())), series)


def _title(test_set: str, metric: str) -> str:
    return f"{test_set}: {metric}" if test_set else metric


def _points(breakdown: Breakdown, metric: str) -> list[Point]:
    return [
        Point(percent(group.scores[metric].exact, group.invalid), group.scores[metric].interval)
        for group in breakdown.groups
    ]


def _by_group(title: str, breakdown: Breakdown, series: dict[str, list[Point]]) -> Panel:
    return Panel(
        title=title,
        labels=[group.label for group in breakdown.groups],
        series=series,
        subject=breakdown.subject,
        sizes=[group.size for group in breakdown.groups],
        joined=sum(group.low is not None for group in breakdown.groups),
    )
