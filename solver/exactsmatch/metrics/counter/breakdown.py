"""The scores of each kind of clause, under the alignment that is best for all of them."""

from functools import partial

from ...align.matches import count_matches
from ...align.triples import Triple, Triples
from ...frameworks.drs import DRS, ClauseKind
from ..metric import AlignedPair, Counts, DependentMetric
from .normalising import SENSE_LENGTH


def _of_kind(triples: Triples, kind: ClauseKind, part_of_speech: str) -> list[Triple]:
    found = [triple for triple in triples.items if triple[0][-1] == kind]
    if part_of_speech:
        return [triple for triple in found if triple[0][0][-SENSE_LENGTH] == part_of_speech]
    return found


def _count(kind: ClauseKind, part_of_speech: str, pair: AlignedPair) -> Counts:
    pred = _of_kind(pair.problem.pred.triples, kind, part_of_speech)
    gold = _of_kind(pair.problem.gold.triples, kind, part_of_speech)
    return Counts(count_matches(pred, gold, pair.columns), len(pred), len(gold))


def _part(name: str, kind: ClauseKind, part_of_speech: str = "") -> DependentMetric:
    return DependentMetric(
        name=f"counter-{name}",
        frameworks=(DRS,),
        base="counter",
        count=partial(_count, kind, part_of_speech),
        is_fine_grained=bool(part_of_speech),
    )


BY_KIND = _part("operators", "operator"), _part("roles", "role"), _part("concepts", "concept")
BY_PART_OF_SPEECH = (
    _part("nouns", "concept", "n"),
    _part("verbs", "concept", "v"),
    _part("adjectives", "concept", "a"),
    _part("adverbs", "concept", "r"),
)
