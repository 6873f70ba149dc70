"""Runs a function on each pair of a corpus: workers parse the graphs, and faults are listed."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..corpus.recognition import looks_like
from ..errors import InputError
from ..formats.entry import Entry
from ..formats.reading import faults_of
from ..parallel.runner import Runner
from .pair_task import DonePair, PairTask
from .pairs import EntryPair, Pairs
from .results import InputNotes, Invalid, Repair
from .signatures import Basis, basis_of_lengths


class Mapped[Result](NamedTuple):
    """What `map_pairs` returns. `pairs` are those that were not skipped, each with its result."""

    pairs: list[EntryPair]
    results: list[Result]
    invalid: list[Invalid]
    repairs: list[Repair]
    notes: InputNotes
    basis: Basis

    def with_results[OtherResult](self, results: list[OtherResult]) -> Mapped[OtherResult]:
        """The same pairs and notes, with something else for each pair."""
        return Mapped(self.pairs, results, self.invalid, self.repairs, self.notes, self.basis)


def map_pairs[Result](
    work: Callable[..., Result],
    pairs: Pairs,
    runner: Runner,
    effort: float = 1,
    extras: Sequence[object] | None = None,
    list_failures: bool = False,
) -> Mapped[Result]:
    """`work` on each prediction and gold graph, and on the pair's item of `extras`, if any.

    A prediction that cannot be read counts as empty. `effort` is roughly how many times longer
    than plain scoring `work` takes. A pair that is too large to align, or keeps killing workers,
    raises an error. With `list_failures` it counts as empty too, and the caller must then not call
    its score proven.
    """
    items = pairs.items
    if extras is not None:
        items = [pair._replace(extra=(extra,)) for pair, extra in zip(items, extras, strict=True)]
    task = PairTask(work=work, reading=pairs.reading, lists_failures=list_failures)
    outcomes = runner.map_batches(
        task.run,
        list(map(_for_sending, items)),
        [effort * weight_of(pair) for pair in items],
        task.give_up if list_failures else None,
    )
    skipped = [outcome for outcome in outcomes if isinstance(outcome, Invalid)]
    done = [outcome for outcome in outcomes if isinstance(outcome, DonePair)]
    if not done:
        error = skipped[0].as_error(pairs.reading.sides[1])
        error.cause += "; and no other gold graph is left to score"
        raise error
    kept = [
        pair for pair, outcome in zip(items, outcomes, strict=True) if isinstance(outcome, DonePair)
    ]
    invalid = [one.invalid for one in done if one.invalid]
    notes = InputNotes(
        pairing=pairs.pairing,
        skipped_gold=skipped,
        unreadable=_why_unreadable(pairs, invalid) if len(invalid) == len(done) else None,
    )
    repairs = [repair for one in done for repair in one.repairs]
    repairs.sort(
        key=lambda one: (one.side == "gold", one.file or "", one.line, one.column, one.message)
    )
    basis = {**pairs.basis, **basis_of_lengths([one.given_length for one in done])}
    return Mapped(
        pairs=kept,
        results=[one.result for one in done],
        invalid=invalid,
        repairs=repairs,
        notes=notes,
        basis=basis,
    )


def map_entries[Result](
    work: Callable[[tuple[int, Entry]], Result], entries: Sequence[Entry], runner: Runner
) -> list[Result]:
    """`work` on each entry and its index. Unlike `map_pairs`, this leaves the reading to `work`."""
    return runner.map(work, list(enumerate(entries)), [300 + entry.size for entry in entries])


def faults_in_graph(item: tuple[int, Entry]) -> list[Invalid]:
    """Every fault of an entry that is given with its index, for `map_entries`."""
    index, entry = item
    return [Invalid.of(fault, entry, index, entry.id) for fault in faults_of(entry)]


def weight_of(pair: EntryPair) -> float:
    """About how long a pair takes to score, in the unit that `Runner.map` takes."""
    size = pair.gold.size + (pair.pred.size if pair.pred else 0)
    return 300 + size + size**3 / 4e6  # documents take far longer than their sentences


def _for_sending(pair: EntryPair) -> EntryPair:
    """A gold graph that is parsed already needs no text."""
    return (
        pair._replace(gold=pair.gold._replace(text="", passages=(), triples=None))
        if pair.gold.parsed
        else pair
    )


def _why_unreadable(pairs: Pairs, invalid: list[Invalid]) -> str | None:
    if pairs.pred_sample is None or any(one.kind == "failed" for one in invalid):
        return None
    has_golds_format = pairs.kind.format.count(pairs.pred_sample) > 0
    if has_golds_format and pairs.kind.framework.reports_ill_formed:
        return None  # they are ill-formed, which is a result
    first = min(invalid, key=lambda one: (one.line is None, one.file or "", one.line or 0))
    side = pairs.reading.sides[0]
    # A document's own parts look like other formats.
    needs_no_guess = has_golds_format and pairs.kind.format.is_document
    described = ""
    if pairs.pred_sample.strip() and not needs_no_guess:
        described = f": {looks_like(pairs.pred_sample)}"
    # Not the gold graph's id or place, which a hidden reference must keep to itself.
    fault = InputError(first.message, line=first.line, column=first.column)
    fault.file = first.file
    return f"no graph in {side} can be read{described}. The first fault: {fault}"
