"""A corpus as pairs of graphs, and running a function over them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from ..corpus.inputs import GraphInput, graph_material
from ..corpus.loading import Corpus, CorpusInput, HowToRead, load
from ..corpus.pairing import PairedBy, pair_up
from ..corpus.recognition import looks_like
from ..errors import (
    ExactSmatchError,
    GraphError,
    InputError,
    LimitError,
    OutOfMemoryError,
    PairLimitError,
    SeveralGraphsError,
    blame,
)
from ..formats import faults_of, read_graph
from ..formats.camr.nodes import Lengths
from ..formats.entry import Entry
from ..graph import Family, Graph, Traits, empty
from ..metrics import CAMR, METRICS
from ..options import Options
from ..parallel.runner import Runner
from .results import InputNotes, Invalid, Repair
from .signatures import REFERENCE_DIGITS, Basis, basis_of_lengths

Result = TypeVar("Result")
GRAPHS_TRIED = 5
INVALID_GOLD_ADVICE = (
    "; `exactsmatch validate` lists all faults in the file, and skip_invalid_gold "
    "(--skip-invalid-gold) scores the rest"
)


class Pair(NamedTuple):
    position: int
    pred: Entry | None
    gold: Entry
    extra: tuple[object, ...] = ()


class Reading(NamedTuple):
    """What a worker needs to know to read a pair."""

    sides: tuple[str, str] = ("pred", "gold")  # what errors call them
    repair: bool = False
    skips_invalid_gold: bool = False


class Pairs(NamedTuple):
    traits: Traits
    items: list[Pair]
    paired_by: PairedBy
    reading: Reading
    basis: Basis
    pairing: str | None = None  # how they were paired, unless that is plain
    pred_sample: str | None = None  # None if these are not a whole corpus's predictions


class Mapped(NamedTuple, Generic[Result]):
    """`pairs` are those that were not skipped, and each has its item of `results`."""

    pairs: list[Pair]
    results: list[Result]
    invalid: list[Invalid]
    repairs: list[Repair]
    notes: InputNotes
    basis: Basis


class _Done(NamedTuple, Generic[Result]):
    result: Result
    invalid: Invalid | None
    repairs: list[Repair]
    given_length: int | None


def load_corpora(
    inputs: Mapping[str, CorpusInput], lengths: Lengths | None, options: Options
) -> list[Corpus]:
    how = HowToRead(
        format=options["format"],
        framework=options["framework"],
        field=options["field"],
        gold_field=options["gold_field"],
        repair=options["repair"],
        expect_camr=any(METRICS[name].families == CAMR for name in options["metrics"] or ()),
    )
    return load(inputs, lengths, how)


def make_pairs(
    pred: Corpus, gold: Corpus, options: Options, sides: tuple[str, str] = ("pred", "gold")
) -> Pairs:
    pairing = pair_up(pred, gold, options["pair_by"], sides)
    items = list(map(Pair, range(len(gold.entries)), pairing.partners, gold.entries))
    given = [any(entry.has_properties for entry in side.entries) for side in (pred, gold)]
    one_sided = gold.family == Family.MRS and given[0] != given[1]
    reading = Reading(sides, options["repair"], options["skip_invalid_gold"] or gold.skips_invalid)
    basis = _choices(pred, gold)
    if pairing.overrides:
        basis["pair-by"] = pairing.by
    if reading.skips_invalid_gold:
        basis["skip-invalid-gold"] = "yes"
    if gold.digest:
        basis["reference"] = gold.digest[:REFERENCE_DIGITS]
    traits = Traits(gold.family, gold.format == "mrp", one_sided)
    return Pairs(traits, items, pairing.by, reading, basis, pairing.remark, pred.sample)


def pair_each(
    corpora: Mapping[str, Corpus], gold: Corpus, gold_name: str, options: Options
) -> dict[str, Pairs]:
    """Several corpora against one. They share a signature, and each remark names its corpus."""
    paired = {
        name: make_pairs(corpus, gold, options, (name, gold_name))
        for name, corpus in corpora.items()
    }
    basis = {key: value for pairs in paired.values() for key, value in pairs.basis.items()}
    return {
        name: pairs._replace(
            basis=basis,
            pairing=f"{name}: {pairs.pairing}"
            if pairs.pairing and corpora[name] is not gold
            else None,
        )
        for name, pairs in paired.items()
    }


def _choices(pred: Corpus, gold: Corpus) -> dict[str, str]:
    # What a prepared corpus was read with is in its hash.
    return dict(pred.choices) if gold.digest else {**gold.choices, **pred.choices}


def common_traits(compared: Iterable[Pairs]) -> Traits:
    """Traits under which all are scored alike."""
    return max((pairs.traits for pairs in compared), key=lambda traits: traits.one_sided_properties)


def each_graph(corpus: Corpus, side: str = "gold", skip_invalid: bool = False) -> Pairs:
    """A corpus with no predictions, for work on its graphs alone."""
    if not corpus.entries:
        with blame(side):
            raise InputError("there are no graphs")
    items = [Pair(position, None, entry) for position, entry in enumerate(corpus.entries)]
    reading = Reading(("pred", side), skips_invalid_gold=skip_invalid)
    return Pairs(Traits(corpus.family), items, "position", reading, {})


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
    than plain scoring `work` takes. A pair that is too large to align, or keeps killing workers,
    raises an error. With `list_failures` it counts as empty too, and the caller must then not call
    its score proven.
    """
    items = pairs.items
    if extras is not None:
        items = [pair._replace(extra=(extra,)) for pair, extra in zip(items, extras, strict=True)]
    outcomes: list[_Done[Result] | Invalid] = runner.map(
        partial(_work_or_give_up if list_failures else _work_on, work, pairs.reading),
        list(map(_for_sending, items)),
        [effort * weight_of(pair) for pair in items],
        partial(_give_up, work, pairs.reading) if list_failures else None,
    )
    skipped = [outcome for outcome in outcomes if isinstance(outcome, Invalid)]
    done = [outcome for outcome in outcomes if isinstance(outcome, _Done)]
    if not done:
        error = skipped[0].as_error(pairs.reading.sides[1])
        error.cause += "; and no other gold graph is left to score"
        raise error
    kept = [
        pair for pair, outcome in zip(items, outcomes, strict=True) if isinstance(outcome, _Done)
    ]
    invalid = [one.invalid for one in done if one.invalid]
    notes = InputNotes(
        pairing=pairs.pairing,
        skipped_gold=skipped,
        unreadable=_why_unreadable(pairs, invalid) if len(invalid) == len(done) else None,
    )
    repairs = [repair for one in done for repair in one.repairs]
    repairs.sort(key=lambda repair: (repair.file or "", repair.line, repair.column, repair.message))
    basis = {**pairs.basis, **basis_of_lengths([one.given_length for one in done])}
    return Mapped(kept, [one.result for one in done], invalid, repairs, notes, basis)


def map_entries(
    work: Callable[[tuple[int, Entry]], Result], entries: Sequence[Entry], runner: Runner
) -> list[Result]:
    """`work` on each entry and its index. Unlike `map_pairs`, this leaves the reading to `work`."""
    return runner.map(work, list(enumerate(entries)), [300 + entry.size for entry in entries])


def weight_of(pair: Pair) -> float:
    size = pair.gold.size + (pair.pred.size if pair.pred else 0)
    return 300 + size + size**3 / 4e6  # documents take far longer than their sentences


def _for_sending(pair: Pair) -> Pair:
    """A gold graph that is parsed already needs no text."""
    return pair._replace(gold=pair.gold._replace(body=None)) if pair.gold.parsed else pair


def _why_unreadable(pairs: Pairs, invalid: list[Invalid]) -> str | None:
    if pairs.pred_sample is None or any(one.kind == "failed" for one in invalid):
        return None
    first = min(invalid, key=lambda one: (one.line is None, one.file or "", one.line or 0))
    side = pairs.reading.sides[0]
    described = f": {looks_like(pairs.pred_sample)}" if pairs.pred_sample.strip() else ""
    # Not the gold graph's id or place, which a hidden reference must keep to itself.
    fault = InputError(first.message, line=first.line, column=first.column)
    fault.file = first.file
    return f"no graph in {side} can be read{described}. The first fault: {fault}"


def _work_on(work: Callable[..., Result], reading: Reading, pair: Pair) -> _Done[Result] | Invalid:
    """The outcome, or the fault of a gold graph that is skipped."""
    try:
        gold = read_graph(pair.gold)
    except (GraphError, LimitError) as error:
        return _skip_or_stop(error, reading, pair)
    try:
        invalid = Invalid("missing", None, None, "no prediction", pair.position, pair.gold.id)
        if pair.pred:
            try:
                pred = read_graph(pair.pred, gold, reading.repair)
                result = work(pred, gold, *pair.extra)
                return _Done(result, None, repairs_of(pred, pair.pred), gold.given_length)
            except PairLimitError:
                raise
            except (GraphError, LimitError) as error:
                # If it is gold that has too many triples, that shows again below.
                invalid = Invalid.of(error, pair.pred, pair.position, pair.gold.id)
        return _Done(work(empty(gold.family), gold, *pair.extra), invalid, [], gold.given_length)
    except InputError as error:
        if type(error) is LimitError:
            return _skip_or_stop(error, reading, pair)
        error.index, error.id = pair.position, pair.gold.id
        raise


def repairs_of(graph: Graph, entry: Entry) -> list[Repair]:
    return [
        Repair(entry.row or line, column, message, entry.file)
        for line, column, message in graph.repairs
    ]


def _skip_or_stop(error: InputError, reading: Reading, pair: Pair) -> Invalid:
    if reading.skips_invalid_gold:
        return Invalid.of(error, pair.gold, pair.position, pair.gold.id)
    error.side, error.index, error.id = reading.sides[1], pair.position, pair.gold.id
    error.cause += INVALID_GOLD_ADVICE
    raise error


def _work_or_give_up(
    work: Callable[..., Result], reading: Reading, pair: Pair
) -> _Done[Result] | Invalid:
    try:
        return _work_on(work, reading, pair)
    except PairLimitError as error:
        return _give_up(work, reading, error, pair)


def _give_up(
    work: Callable[..., Result], reading: Reading, error: ExactSmatchError, pair: Pair
) -> _Done[Result] | Invalid:
    cause = str(error)
    if isinstance(error, InputError):
        cause = error.cause
    elif not isinstance(error, OutOfMemoryError):
        cause = "worker processes kept dying on this pair, perhaps for lack of memory"
    outcome = _work_on(work, reading, pair._replace(pred=None))
    if isinstance(outcome, Invalid) or not pair.pred:
        return outcome
    failed = Invalid.of(InputError(cause), pair.pred, pair.position, pair.gold.id)
    failed.kind = "failed"
    return outcome._replace(invalid=failed)


def read_pair(
    pred: GraphInput, gold: GraphInput, lengths: Lengths | None, options: Options
) -> tuple[Graph, Graph, Basis]:
    """One graph a side. Here an invalid prediction is an error too."""
    inputs = {}
    for side, graph in ("pred", pred), ("gold", gold):
        with blame(side):
            inputs[side] = [graph_material(graph)]
    try:
        pred_corpus, gold_corpus = load_corpora(inputs, lengths, options)
        with blame("gold"):
            gold_graph = read_graph(_only(gold_corpus))
        with blame("pred"):
            pred_graph = read_graph(_only(pred_corpus), gold_graph, options["repair"])
    except InputError as error:
        if error.side in inputs:
            with blame(error.side):
                _refuse_a_corpus(inputs[error.side][0], options)
        raise
    basis = {**_choices(pred_corpus, gold_corpus), **basis_of_lengths([gold_graph.given_length])}
    return pred_graph, gold_graph, basis


def _refuse_a_corpus(given: object, options: Options) -> None:
    """One broken graph can split into several entries too, so two of them must be whole."""
    if not isinstance(given, str):
        return
    try:
        (corpus,) = load_corpora({"corpus": given}, None, options)
    except InputError:
        return
    are_whole = (not any(faults_of(entry)) for entry in corpus.entries[:GRAPHS_TRIED])
    if len(corpus.entries) > 1 and sum(are_whole) > 1:
        cause = f"there are {len(corpus.entries):,} graphs here, so score them as a corpus"
        raise SeveralGraphsError(cause, line=corpus.entries[1].line_in_file, column=1) from None


def _only(corpus: Corpus) -> Entry:
    if not corpus.entries:
        raise InputError("the graph is not of the framework that was asked for")
    return corpus.entries[0]
