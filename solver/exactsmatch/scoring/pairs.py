"""A corpus of predictions and a gold corpus, as pairs of entries that are not parsed yet."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ..corpus.loading import Corpus, CorpusInput, HowToRead, load
from ..corpus.pairing import PairedBy, pair_up
from ..errors import InputError, blame
from ..formats import FORMATS
from ..formats.entry import Entry
from ..formats.lengths import Lengths
from ..metrics import METRICS
from ..options import Options
from .plan import InputKind
from .signatures import REFERENCE_DIGITS, Basis


class EntryPair(NamedTuple):
    """A gold entry at its `position`, its prediction if any, and what else the work needs."""

    position: int
    pred: Entry | None
    gold: Entry
    extra: tuple[object, ...] = ()


class PairReading(NamedTuple):
    """What a worker needs to know to read a pair."""

    sides: tuple[str, str] = ("pred", "gold")  # what errors call them
    repair: bool = False
    skips_invalid_gold: bool = False


class Pairs(NamedTuple):
    """The pairs in gold order, and all that was learned in finding them."""

    kind: InputKind
    items: list[EntryPair]
    paired_by: PairedBy
    reading: PairReading
    basis: Basis
    pairing: str | None = None  # how they were paired, unless that is plain
    pred_sample: str | None = None  # None if these are not a whole corpus's predictions

    def gold_alone(self) -> Pairs:
        """The same without the predictions, for work that need not parse those."""
        return self._replace(items=[pair._replace(pred=None) for pair in self.items])


def load_corpora(
    inputs: Mapping[str, CorpusInput],
    lengths: Lengths | None,
    options: Options,
    paired: bool = True,
) -> list[Corpus]:
    """Find the graphs of corpora that are to be compared. Errors call each by its key."""
    fits = [METRICS[name].frameworks for name in options["metrics"] or ()]
    how = HowToRead(
        format=FORMATS[options["format"]] if options["format"] else None,
        variant=options["framework"],
        field=options["field"],
        gold_field=options["gold_field"],
        repair=options["repair"],
        expected=tuple(one for fitting in fits if len(fitting) == 1 for one in fitting),
        paired=paired,
    )
    return load(inputs, lengths, how)


def make_pairs(
    pred: Corpus, gold: Corpus, options: Options, sides: tuple[str, str] = ("pred", "gold")
) -> Pairs:
    """Find each gold graph's prediction. `sides` are what errors call the two corpora."""
    pairing = pair_up(pred, gold, options["pair_by"], sides)
    items = list(
        map(EntryPair, range(len(gold.entries)), pairing.partners, gold.entries, strict=True)
    )
    reading = PairReading(
        sides=sides,
        repair=options["repair"],
        skips_invalid_gold=options["skip_invalid_gold"] or gold.skips_invalid,
    )
    basis = basis_of(pred, gold)
    if pairing.overrides:
        basis["pair-by"] = pairing.by
    if reading.skips_invalid_gold:
        basis["skip-invalid-gold"] = "yes"
    return Pairs(
        kind=kind_of_corpora(pred, gold),
        items=items,
        paired_by=pairing.by,
        reading=reading,
        basis=basis,
        pairing=pairing.remark,
        pred_sample=pred.sample,
    )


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


def reading_choices(pred: Corpus, gold: Corpus) -> dict[str, str]:
    """The options that decided how two corpora were read, as a signature has them."""
    # What a prepared corpus was read with is in its hash.
    return dict(pred.choices) if gold.digest else {**gold.choices, **pred.choices}


def basis_of(pred: Corpus, gold: Corpus) -> dict[str, str]:
    """The same, with the hash of a prepared gold corpus."""
    reference = {"reference": gold.digest[:REFERENCE_DIGITS]} if gold.digest else {}
    return reading_choices(pred, gold) | reference


def kind_of_corpora(pred: Corpus, gold: Corpus) -> InputKind:
    """What decides how two corpora are scored against each other."""
    if not gold.framework.scores_properties:  # which saves a look at each graph of a large bank
        return InputKind(gold.framework, gold.format, variant=gold.variant)
    properties = gold.framework.automatic_properties(
        in_pred=pred.has_properties, in_gold=gold.has_properties
    )
    return InputKind(gold.framework, gold.format, properties, gold.variant)


def common_kind(compared: Iterable[Pairs]) -> InputKind:
    """The kind under which all are scored alike: without properties, if any one must be."""
    return max((one.kind for one in compared), key=lambda kind: kind.automatic_properties == "no")


def require_graphs(corpus: Corpus, side: str) -> None:
    """Raise an `InputError` if a corpus is empty."""
    if not corpus.entries:
        with blame(side):
            raise InputError("there are no graphs")


def each_graph(corpus: Corpus, side: str = "gold", skip_invalid: bool = False) -> Pairs:
    """A corpus with no predictions, for work on its graphs alone."""
    require_graphs(corpus, side)
    items = [EntryPair(position, None, entry) for position, entry in enumerate(corpus.entries)]
    reading = PairReading(("pred", side), skips_invalid_gold=skip_invalid)
    return Pairs(
        kind=InputKind(corpus.framework, corpus.format, variant=corpus.variant),
        items=items,
        paired_by="position",
        reading=reading,
        basis={},
    )


def load_pairs(
    pred: CorpusInput, gold: CorpusInput, lengths: Lengths | None, options: Options
) -> Pairs:
    """Load two corpora, and pair them."""
    pred_corpus, gold_corpus = load_corpora({"pred": pred, "gold": gold}, lengths, options)
    return make_pairs(pred_corpus, gold_corpus, options)
