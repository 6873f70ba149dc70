"""Any result as text."""

from collections.abc import Iterable
from typing import Protocol

import pydantic_core

from ..scoring.results import PairResult, TotalsResult
from .score_tables import tables_of_scores
from .tables import Output, Table, render_tables


class HasTables(Protocol):
    """The result of an analysis, which lays itself out."""

    def tables(self) -> Iterable[Table]:
        """Its tables, in the order to show them."""


Report = PairResult | TotalsResult | HasTables


def render(result: Report, output: Output = "text") -> str:
    """Any result of this package, as text to print or to save."""
    if output == "json":
        return to_json(result).decode() + "\n"
    if isinstance(result, PairResult | TotalsResult):
        return render_tables(tables_of_scores(result), output)
    return render_tables(result.tables(), output)


def to_json(result: object) -> bytes:
    """Any result of this package, as UTF-8 JSON."""
    return pydantic_core.to_json(result)
