"""The library's analyses, with the bodies that they take."""

from collections.abc import Callable
from typing import Annotated, Any, Required

from pydantic import Field

from exactsmatch.analysis.agreement import AgreementOptions
from exactsmatch.analysis.compare import CompareOptions
from exactsmatch.analysis.correlate import CorrelateOptions
from exactsmatch.analysis.error_analysis import ErrorOptions
from exactsmatch.analysis.rerank import RerankOptions
from exactsmatch.errors import InputError
from exactsmatch.options import FormatOptions, NearestOptions, UnpairedOptions, ValidationOptions
from exactsmatch.report.rendering import Report
from exactsmatch.validation import Option
from exactsmatch.verify.audit import AuditOptions
from exactsmatch.verify.check import CheckOptions
from exactsmatch.verify.export import ExportOptions

from ..schema.bodies import CorpusField, GoldFields, LengthsField, Name, Paired, arguments, checked
from . import hidden
from .context import Answer, Context, Layout


class AuditBody(AuditOptions, Paired, total=False):
    """What to audit, and what the script gave."""

    pair_scores: Annotated[
        str | list[str | float] | None, Option(None, "What the script printed for each pair.")
    ]
    alignments: Annotated[
        str | list[dict[str, str]] | None,
        Option(None, "For each pair, predicted to gold variables."),
    ]


class CheckBody(CheckOptions, Paired, total=False):
    """A result, and the inputs that it is said to come from."""

    result: Required[str | dict[str, Any]]


class ExportBody(ExportOptions, Paired):
    """A corpus, and which of its pairs to export."""


Corpora = Annotated[
    dict[str, CorpusField], Field(description="Corpora by name. In an upload, repeat the field.")
]


class CompareBody(CompareOptions, GoldFields, total=False):
    """The systems to compare."""

    systems: Required[Corpora]
    test_sets: Annotated[
        Corpora | None,
        Option(
            None,
            "Gold corpora by name, in place of gold. Each system then maps these names to its "
            "predictions or, as in an upload, is named SYSTEM:SET once for each.",
        ),
    ]


class AgreementBody(AgreementOptions, total=False):
    """The annotators' corpora."""

    annotators: Required[Corpora]
    lengths: LengthsField


class CorrelateBody(CorrelateOptions, Paired, total=False):
    """A corpus, with a rating for each pair."""

    ratings: Required[str | list[float] | dict[str, float]]


class RerankBody(RerankOptions, GoldFields, total=False):
    """The candidates to choose among."""

    candidates: Annotated[
        Corpora | None, Option(None, "Corpora by name. In an upload, repeat the field.")
    ]
    nbest: Annotated[
        str | list[Any] | dict[str, Any] | None,
        Option(None, "In place of candidates: a list for each sentence, in order or by id."),
    ]
    bank: Annotated[CorpusField | None, Option(None, "The graphs that weights are learned from.")]


class MatrixBody(UnpairedOptions, total=False):
    """The graphs to set against each other."""

    graphs: Required[CorpusField]
    others: Annotated[CorpusField | None, Option(None, "The columns. By default, the graphs.")]
    reference: Annotated[Name | None, Option(None, "An open reference, in place of others.")]
    lengths: LengthsField


class NearestBody(NearestOptions, total=False):
    """The queries, and the bank to search."""

    queries: Required[CorpusField]
    bank: Annotated[CorpusField | None, Option(None, "The graphs to search.")]
    reference: Annotated[Name | None, Option(None, "An open reference, in place of bank.")]
    lengths: LengthsField


class RewardsBody(UnpairedOptions, total=False):
    """Sampled predictions, and the gold graph of each."""

    preds: Required[Annotated[list[Any], Field(description="An item for each prediction.")]]
    golds: Required[CorpusField]
    lengths: LengthsField


class StatsBody(FormatOptions, total=False):
    """One corpus."""

    corpus: Required[CorpusField]


class ValidateBody(ValidationOptions, StatsBody):
    """A corpus whose faults are to be listed."""


class ErrorsBody(ErrorOptions, Paired):
    """A corpus whose errors are to be sorted."""


def analyse(
    context: Context,
    function: Callable[..., Report | str],
    declared: type[Any],
    layout: Layout,
    stored: str = "gold",
) -> Answer:
    """Call one of the library's analyses with the fields of a `declared` body.

    A reference takes the place of the field named `stored`.
    """
    fields = context.fields(declared)
    body = checked(declared, fields)
    if body.get("reference") and (
        reference := context.store.references.named_in(body, context.caller, stored)
    ):
        if reference.hidden:
            raise hidden.only_totals()
        body[stored] = context.gold_of(reference, context.workers)
        # An analysis is no submission, so it may depart from a task's options by asking.
        for key, value in (reference.options or {}).items():
            if key in body and fields.get(key) is None:
                has_one_metric = key == "metrics" and stored != "gold"
                body[key] = value[:1] if has_one_metric and isinstance(value, list) else value
    if stored == "bank" and body["bank"] is None:
        raise InputError("bank: give the graphs to search, or the name of a reference")
    given = arguments(body, context.settings)
    result = function(**given, jobs=context.workers)
    if isinstance(result, str):
        return context.text_answer(result, "text")
    return context.report_answer(result, layout)
