"""A number for each sampled prediction, whatever it holds."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple, Unpack

from ..corpus.loading import Corpus, CorpusInput
from ..corpus.samples import answer_in
from ..errors import InputError, PairLimitError, at_most
from ..formats.entry import Entry
from ..formats.lengths import Lengths
from ..formats.text import is_text
from ..limits import MAX_GRAPHS
from ..options import Options, UnpairedOptions, for_one_metric
from ..parallel.kept_workers import kept_workers
from ..parallel.runner import Progress, Runner, Workers
from ..validation import complete
from .each_pair import weight_of
from .encoding import ScorableGraph
from .graph_reader import GraphReader
from .notebook import ShownAsTable
from .outcomes import score_scorables
from .pairs import EntryPair, basis_of, load_corpora
from .plan import InputKind, Plan, make_plan
from .results import Invalid, invalid_notes, proof_notes
from .signatures import basis_of_lengths, sign
from .table import Cell, Table

log = logging.getLogger("exactsmatch")


@dataclass
class Rewards(ShownAsTable):
    """Each prediction's F1. Those whose indices are in `unproven` may be too low."""

    f1: list[float]
    optimal: bool
    unproven: list[int]
    invalid: list[Invalid]
    signature: str

    def tables(self) -> list[Table]:
        causes = {one.index: one.message for one in self.invalid}
        causes |= dict.fromkeys(self.unproven, "not proven")
        rows: list[list[Cell]] = [[n, f1, causes.get(n)] for n, f1 in enumerate(self.f1)]
        remarks = proof_notes(self.optimal) + invalid_notes(len(self.invalid))
        columns = ["index", "F1", "fault"]
        return [Table("", columns, rows, ["", self.signature], remarks, name="scores")]


class _Reward(NamedTuple):
    f1: float
    is_proven: bool = True
    invalid: Invalid | None = None


def rewards(
    preds: Iterable[object],
    golds: CorpusInput,
    *,
    lengths: Lengths | None = None,
    jobs: Workers = 1,
    progress: Progress | None = None,
    **options: Unpack[UnpairedOptions],
) -> list[float]:
    """Each prediction's F1 against the gold graph at its position, and 0.0 if it is no graph.

    `golds` may also be one graph's text, for all predictions. An invalid gold graph raises a
    `GraphError`, and no prediction raises anything. An F1 that is not proven is logged.
    """
    result = rewards_in_full(preds, golds, lengths=lengths, jobs=jobs, progress=progress, **options)
    if result.unproven:
        log.warning("NOT PROVEN: the rewards at %s may be too low", result.unproven)
    return result.f1


def rewards_in_full(
    preds: Iterable[object],
    golds: CorpusInput,
    *,
    lengths: Lengths | None = None,
    jobs: Workers = 1,
    progress: Progress | None = None,
    **options: Unpack[UnpairedOptions],
) -> Rewards:
    """Each prediction's F1 against the gold graph at its position, and 0 if it is no graph."""
    scoring = for_one_metric(complete(UnpairedOptions, options))
    if is_text(preds) or isinstance(preds, Mapping) or not isinstance(preds, Iterable):
        raise InputError("preds: give a list, with an item for each prediction")
    given = at_most(MAX_GRAPHS, "predictions", preds)
    (gold,) = load_corpora({"gold": golds}, lengths, scoring)
    wanted = (
        gold.entries * len(given) if is_text(golds) and len(gold.entries) == 1 else gold.entries
    )
    if len(given) != len(wanted):
        raise InputError(f"there are {len(given):,} predictions for {len(wanted):,} gold graphs")
    # What one prediction has or lacks must change neither another's reward, nor its own rules.
    properties = gold.framework.automatic_properties(in_pred=True, in_gold=gold.has_properties)
    kind = InputKind(gold.framework, gold.format, properties, gold.variant)
    plan = make_plan(scoring, kind).with_first_metric()
    like_gold = replace(gold, entries=wanted[:1])
    pairs = [
        EntryPair(index, _entry_of(pred, like_gold, scoring), entry)
        for index, (pred, entry) in enumerate(zip(given, wanted, strict=True))
    ]
    weights = list(map(weight_of, pairs))
    with kept_workers(jobs, sum(weights)) as workers, Runner(workers, progress) as runner:
        found = runner.map_batches(partial(_reward_each, plan), pairs, weights)
    unproven = [index for index, reward in enumerate(found) if not reward.is_proven]
    basis = basis_of(gold, gold) | {**basis_of_lengths([entry.length for entry in wanted])}
    return Rewards(
        f1=[reward.f1 for reward in found],
        optimal=not unproven,
        unproven=unproven,
        invalid=[reward.invalid for reward in found if reward.invalid],
        signature=str(sign(plan.metrics[0], plan, basis)),
    )


def _entry_of(pred: object, gold: Corpus, options: Options) -> Entry:
    """One prediction, found without a look at the others."""
    try:
        inputs: dict[str, CorpusInput] = {"pred": [answer_in(pred)], "gold": gold}
        corpus, _ = load_corpora(inputs, None, options, paired=False)
        if len(corpus.entries) == 1:
            return corpus.entries[0]
        cause = f"there are {len(corpus.entries):,} graphs here, and not one"
    except ValueError as error:  # ours, or Python's on a number too long to print
        cause = error.cause if isinstance(error, InputError) else str(error)
    return Entry(gold.format.name, fault=cause)


def _reward_each(plan: Plan, pairs: Sequence[EntryPair]) -> list[_Reward]:
    """The samples of a prompt follow each other, and share the reading of their gold graph."""
    found = []
    for _, group in groupby(pairs, key=attrgetter("gold")):
        samples, reader = list(group), GraphReader(plan)
        try:
            gold = reader.read(samples[0].gold)
        except InputError as error:
            error.side, error.index, error.id = "gold", samples[0].position, samples[0].gold.id
            raise
        found += [_reward(reader, pair, gold) for pair in samples]
    return found


def _reward(reader: GraphReader, pair: EntryPair, gold: ScorableGraph) -> _Reward:
    assert pair.pred
    try:
        pred = reader.read(pair.pred, reader.plan.options["repair"], gold.graph)
        (outcome,) = score_scorables(reader.plan, pred, gold)
    except PairLimitError:
        return _Reward(0.0, is_proven=False)
    except InputError as error:
        return _Reward(0.0, invalid=Invalid.of(error, pair.pred, pair.position, pair.gold.id))
    return _Reward(outcome.exact().f1, is_proven=outcome.proof is not None)
