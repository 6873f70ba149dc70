"""A corpus as pairs of graphs, and running a function over them."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple, TypeVar

from .errors import GraphError, InputError, blame
from .formats import read_graph
from .formats.camr import Lengths
from .formats.corpus import Corpus, CorpusInput, load
from .formats.entry import Entry
from .formats.pairing import PairedBy, pair_up
from .graph import Family, Graph
from .metrics import METRICS
from .options import Options
from .results import Invalid
from .running import Runner

Result = TypeVar("Result")


class Pair(NamedTuple):
    position: int
    pred: Entry | None
    gold: Entry


class Pairs(NamedTuple):
    family: Family
    items: list[Pair]
    paired_by: PairedBy
    side: str = "pred"  # what errors call the predictions
    reference: str | None = None  # the digest of a prepared gold corpus


def load_corpora(
    inputs: Mapping[str, CorpusInput], lengths: Lengths | None, options: Options
) -> list[Corpus]:
    only_camr = any(METRICS[name].families == [Family.CAMR] for name in options["metrics"] or ())
    return load(inputs, options["format"], lengths, only_camr)


def make_pairs(pred: Corpus, gold: Corpus, options: Options, side: str = "pred") -> Pairs:
    partners, paired_by = pair_up(pred.entries, gold.entries, options["pair_by"], side)
    items = list(map(Pair, range(len(partners)), partners, gold.entries))
    return Pairs(gold.family, items, paired_by, side, gold.digest)


def each_graph(gold: Corpus) -> Pairs:
    """A corpus with no predictions, for work on its graphs alone."""
    if not gold.entries:
        with blame("gold"):
            raise InputError("there are no graphs")
    items = [Pair(position, None, entry) for position, entry in enumerate(gold.entries)]
    return Pairs(gold.family, items, "position")


def load_pairs(
    pred: CorpusInput, gold: CorpusInput, lengths: Lengths | None, options: Options
) -> Pairs:
    pred_corpus, gold_corpus = load_corpora({"pred": pred, "gold": gold}, lengths, options)
    return make_pairs(pred_corpus, gold_corpus, options)


def map_pairs(
    work: Callable[[Graph, Graph], Result], pairs: Pairs, runner: Runner, effort: float = 1
) -> tuple[list[Result], list[Invalid]]:
    """`work` on each prediction and gold graph. A prediction that cannot be read counts as empty.

    `effort` is how many times longer than plain scoring `work` takes, roughly.
    """
    done = runner.map(
        partial(_work_on, work, pairs.side),
        pairs.items,
        [effort * _weight(pair) for pair in pairs.items],
        partial(_give_up, work, pairs.side),
    )
    return [result for result, _ in done], [invalid for _, invalid in done if invalid]


def _weight(pair: Pair) -> float:
    size = pair.gold.size + (pair.pred.size if pair.pred else 0)
    return 300 + size + size**3 / 4e6  # documents take far longer than their sentences


def _work_on(
    work: Callable[[Graph, Graph], Result], side: str, pair: Pair
) -> tuple[Result, Invalid | None]:
    index, pred_entry, gold_entry = pair
    at_fault: str | None = "gold"
    try:
        gold = read_graph(gold_entry)
        at_fault, pred, invalid = side, None, None
        try:
            if pred_entry:
                pred = read_graph(pred_entry, gold)
            else:
                invalid = Invalid("missing", None, None, "no prediction", index, gold_entry.id)
        except GraphError as error:
            invalid = Invalid(
                "invalid", error.line, error.column, error.cause, index, gold_entry.id
            )
        at_fault = None
        return work(pred or Graph(gold.family, (), (), (), (), ()), gold), invalid
    except InputError as error:
        error.side, error.index, error.id = at_fault, index, gold_entry.id
        raise


def _give_up(
    work: Callable[[Graph, Graph], Result], side: str, pair: Pair
) -> tuple[Result, Invalid | None]:
    result, _ = _work_on(work, side, pair._replace(pred=None))
    line = pair.pred.line if pair.pred else None
    cause = "worker processes kept dying on this pair, perhaps for lack of memory"
    return result, Invalid("failed", line, None, cause, pair.position, pair.gold.id)


def read_pair(pred: Corpus, gold: Corpus) -> tuple[Graph, Graph]:
    """The only graph of each side. Here an invalid prediction is an error too."""
    with blame("gold"):
        gold_graph = read_graph(gold.entries[0])
    with blame("pred"):
        return read_graph(pred.entries[0], gold_graph), gold_graph
