"""A worker's side of `map_pairs`: it parses each pair, runs the work, and deals with faults."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from ..errors import (
    ExactSmatchError,
    GraphError,
    InputError,
    LimitError,
    OutOfMemoryError,
    PairLimitError,
)
from ..formats.entry import Entry
from ..formats.reading import read_graph
from ..graph import Graph
from .pairs import EntryPair, PairReading
from .results import Invalid, Repair

# Parsing a few pairs and then working on them is quicker than taking turns, since each step's code
# stays in the processor's caches.
PARSED_AT_ONCE = 12
INVALID_GOLD_ADVICE = (
    "; `exactsmatch validate` lists all faults in the file, and skip_invalid_gold "
    "(--skip-invalid-gold) scores the rest"
)


class DonePair[Result](NamedTuple):
    """The work's result on a pair. If the prediction is `invalid`, it counted as empty."""

    result: Result
    invalid: Invalid | None
    repairs: list[Repair]
    given_length: int | None


class _Parsed(NamedTuple):
    """Each side's graph, or why it has none."""

    pred: Graph | InputError | None
    gold: Graph | InputError


class PairTask[Result](NamedTuple):
    """Its methods give a `DonePair`, or the fault of a gold graph that is skipped."""

    work: Callable[..., Result]
    reading: PairReading
    lists_failures: bool

    def run(self, pairs: Sequence[EntryPair]) -> list[DonePair[Result] | Invalid]:
        """Work on a batch of pairs."""
        outcomes = []
        for start in range(0, len(pairs), PARSED_AT_ONCE):
            some = pairs[start : start + PARSED_AT_ONCE]
            for pair, parsed in zip(some, list(map(self._parse, some)), strict=True):
                try:
                    outcomes.append(self._work_on(pair, parsed))
                except PairLimitError as error:
                    if not self.lists_failures:
                        raise
                    outcomes.append(self.give_up(error, pair))
        return outcomes

    def give_up(self, error: ExactSmatchError, pair: EntryPair) -> DonePair[Result] | Invalid:
        """Count the prediction as empty, since the work on it ended with this error."""
        cause = str(error)
        if isinstance(error, InputError):
            cause = error.cause
        elif not isinstance(error, OutOfMemoryError):
            cause = "worker processes kept dying on this pair, perhaps for lack of memory"
        alone = pair._replace(pred=None)
        outcome = self._work_on(alone, self._parse(alone))
        if isinstance(outcome, Invalid) or not pair.pred:
            return outcome
        failed = Invalid.of(InputError(cause), pair.pred, pair.position, pair.gold.id)
        failed.kind = "failed"
        return outcome._replace(invalid=failed)

    def _parse(self, pair: EntryPair) -> _Parsed:
        try:
            gold = read_graph(pair.gold)
        except InputError as error:
            return _Parsed(None, error)
        try:
            pred = read_graph(pair.pred, gold, self.reading.repair) if pair.pred else None
        except InputError as error:
            return _Parsed(error, gold)
        return _Parsed(pred, gold)

    def _work_on(self, pair: EntryPair, parsed: _Parsed) -> DonePair[Result] | Invalid:
        pred, gold = parsed
        if isinstance(gold, InputError):
            return self._skip_or_stop(gold, pair)
        given_length, in_gold = gold.sentence.given_length, _repairs_of(gold, pair.gold, "gold")
        try:
            if isinstance(pred, Graph) and pair.pred:
                try:
                    result = self.work(pred, gold, *pair.extra)
                    repairs = _repairs_of(pred, pair.pred, "pred") + in_gold
                    return DonePair(result, None, repairs, given_length)
                except PairLimitError:
                    raise
                except (GraphError, LimitError) as error:
                    pred = error  # if it is gold that has too many triples, that shows again below
            result = self.work(Graph(gold.framework), gold, *pair.extra)
            return DonePair(result, _fault_of(pair, pred), in_gold, given_length)
        except InputError as error:
            if type(error) is LimitError:
                return self._skip_or_stop(error, pair)
            error.index, error.id = pair.position, pair.gold.id
            raise

    def _skip_or_stop(self, error: InputError, pair: EntryPair) -> Invalid:
        if self.reading.skips_invalid_gold:
            return Invalid.of(error, pair.gold, pair.position, pair.gold.id)
        error.side, error.index, error.id = self.reading.sides[1], pair.position, pair.gold.id
        error.cause += INVALID_GOLD_ADVICE
        raise error


def _fault_of(pair: EntryPair, pred: Graph | InputError | None) -> Invalid:
    if pair.pred and isinstance(pred, InputError):
        return Invalid.of(pred, pair.pred, pair.position, pair.gold.id)
    return Invalid(
        kind="missing",
        line=None,
        column=None,
        message="no prediction",
        index=pair.position,
        id=pair.gold.id,
    )


def _repairs_of(graph: Graph, entry: Entry, side: Literal["pred", "gold"]) -> list[Repair]:
    """What was mended in a graph, with the places in its corpus."""
    return [
        Repair(entry.row or line, column, message, entry.file, side)
        for line, column, message in graph.notation.mends
    ]
