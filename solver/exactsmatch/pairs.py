"""A corpus as pairs of graphs, and running a function over them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from .errors import GraphError, InputError, blame
from .formats import read_graph
from .formats.camr import Lengths
from .formats.corpus import Corpus, CorpusInput, GraphInput, load
from .formats.entry import Entry
from .formats.pairing import PairedBy, pair_up
from .formats.repair import regrouped
from .graph import Family, Graph, Traits, empty
from .metrics import CAMR, METRICS
from .options import Options
from .results import Invalid, Repair
from .running import Runner

Result = TypeVar("Result")


class Pair(NamedTuple):
    position: int
    pred: Entry | None
    gold: Entry
    extra: tuple[object, ...] = ()


class Pairs(NamedTuple):
    traits: Traits
    items: list[Pair]
    paired_by: PairedBy
    sides: tuple[str, str] = ("pred", "gold")  # what errors call them
    reference: str | None = None  # the digest of a prepared gold corpus
    repair: bool = False


class Mapped(NamedTuple, Generic[Result]):
    results: list[Result]
    invalid: list[Invalid]
    repairs: list[Repair]


_Done = tuple[Result, Invalid | None, Sequence[tuple[int, int, str]]]


def load_corpora(
    inputs: Mapping[str, CorpusInput], lengths: Lengths | None, options: Options
) -> list[Corpus]:
    only_camr = any(METRICS[name].families == CAMR for name in options["metrics"] or ())
    return load(inputs, options["format"], lengths, only_camr, options["framework"])


def make_pairs(
    pred: Corpus, gold: Corpus, options: Options, sides: tuple[str, str] = ("pred", "gold")
) -> Pairs:
    entries = pred.entries
    if options["repair"] and pred.in_one_text and entries and entries[0].format == "penman":
        entries = regrouped(entries, len(gold.entries))
    partners, paired_by = pair_up(entries, gold.entries, options["pair_by"], sides)
    items = list(map(Pair, range(len(partners)), partners, gold.entries))
    given = [any(entry.has_properties for entry in side) for side in (entries, gold.entries)]
    one_sided = gold.family == Family.MRS and given[0] != given[1]
    traits = Traits(gold.family, gold.entries[0].format == "mrp", one_sided)
    return Pairs(traits, items, paired_by, sides, gold.digest, options["repair"])


def common_traits(compared: Iterable[Pairs]) -> Traits:
    """Traits under which all are scored alike."""
    return max((pairs.traits for pairs in compared), key=lambda traits: traits.one_sided_properties)


def each_graph(corpus: Corpus, side: str = "gold") -> Pairs:
    """A corpus with no predictions, for work on its graphs alone."""
    if not corpus.entries:
        with blame(side):
            raise InputError("there are no graphs")
    items = [Pair(position, None, entry) for position, entry in enumerate(corpus.entries)]
    return Pairs(Traits(corpus.family), items, "position", ("pred", side))


def load_pairs(
    pred: CorpusInput, gold: CorpusInput, lengths: Lengths | None, options: Options
) -> Pairs:
    pred_corpus, gold_corpus = load_corpora({"pred": pred, "gold": gold}, lengths, options)
    return make_pairs(pred_corpus, gold_corpus, options)


def map_pairs(
    work: Callable[..., Result],
    pairs: Pairs,
    runner: Runner,
    effort: float = 1,
    extras: Sequence[object] | None = None,
    list_failures: bool = False,
) -> Mapped[Result]:
    """`work` on each prediction and gold graph, and on the pair's item of `extras`, if any.

    A prediction that cannot be read counts as empty. `effort` is roughly how many times longer
    than plain scoring `work` takes. A pair that keeps killing workers raises a `WorkerLostError`,
    or with `list_failures` counts as empty too: the caller must then not call its score proven.
    """
    setting = pairs._replace(items=[])
    items = pairs.items
    if extras is not None:
        items = [pair._replace(extra=(extra,)) for pair, extra in zip(items, extras, strict=True)]
    done = runner.map(
        partial(_work_on, work, setting),
        items,
        [effort * weight_of(pair) for pair in items],
        partial(_give_up, work, setting) if list_failures else None,
    )
    repairs = sorted(repair for _, _, repairs in done for repair in repairs)
    return Mapped(
        [result for result, _, _ in done],
        [invalid for _, invalid, _ in done if invalid],
        [Repair(*repair) for repair in repairs],
    )


def weight_of(pair: Pair) -> float:
    size = pair.gold.size + (pair.pred.size if pair.pred else 0)
    return 300 + size + size**3 / 4e6  # documents take far longer than their sentences


def _work_on(work: Callable[..., Result], setting: Pairs, pair: Pair) -> _Done[Result]:
    index, pred_entry, gold_entry, extra = pair
    at_fault: str | None = setting.sides[1]
    try:
        gold = read_graph(gold_entry)
        at_fault, pred, invalid = setting.sides[0], None, None
        try:
            if pred_entry:
                pred = read_graph(pred_entry, gold, setting.repair)
            else:
                invalid = Invalid("missing", None, None, "no prediction", index, gold_entry.id)
        except GraphError as error:
            invalid = Invalid(
                "invalid", error.line, error.column, error.cause, index, gold_entry.id
            )
        at_fault, pred = None, pred or empty(gold.family)
        return work(pred, gold, *extra), invalid, pred.repairs
    except InputError as error:
        error.side, error.index, error.id = at_fault, index, gold_entry.id
        raise


def _give_up(work: Callable[..., Result], setting: Pairs, pair: Pair) -> _Done[Result]:
    result, _, _ = _work_on(work, setting, pair._replace(pred=None))
    line = pair.pred.line if pair.pred else None
    cause = "worker processes kept dying on this pair, perhaps for lack of memory"
    return result, Invalid("failed", line, None, cause, pair.position, pair.gold.id), ()


def read_pair(
    pred: GraphInput, gold: GraphInput, lengths: Lengths | None, options: Options
) -> tuple[Graph, Graph]:
    """One graph a side. Here an invalid prediction is an error too."""
    pred_corpus, gold_corpus = load_corpora({"pred": [pred], "gold": [gold]}, lengths, options)
    with blame("gold"):
        gold_graph = read_graph(_only(gold_corpus))
    with blame("pred"):
        return read_graph(_only(pred_corpus), gold_graph, options["repair"]), gold_graph


def _only(corpus: Corpus) -> Entry:
    if not corpus.entries:
        raise InputError("the graph is not of the framework that was asked for")
    return corpus.entries[0]
