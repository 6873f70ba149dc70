"""Each analysis on each framework and metric: it works, or it refuses plainly."""

import contextlib

import pytest

import exactsmatch
from exactsmatch.metrics import METRICS
from exactsmatch.metrics.metric import DependentMetric
from support import EXAMPLES, example

ENDINGS = sorted(path.suffix for path in EXAMPLES.glob("pred.*"))
QUICKLY = {"resamples": 10}


def files(ending):
    return EXAMPLES / f"pred{ending}", EXAMPLES / f"gold{ending}"


def rows(table):
    return {row.name: list(row.counts.values()) for row in table}


@pytest.mark.parametrize("ending", ENDINGS)
def test_every_analysis_works_or_refuses_plainly(ending):
    pred, gold = files(ending)
    given = {"lengths": EXAMPLES / "lengths.tsv"} if ending == ".tsv" else {}
    found = exactsmatch.stats(gold)
    names = [
        name
        for name, metric in METRICS.items()
        if found.family in (one.name for one in metric.frameworks) and name != "s2match"
    ]
    both, options = {"one": pred, "other": gold}, given | {"metrics": names}
    scored = exactsmatch.score_corpus(
        pred, gold, breakdown="size", intervals=True, **options | QUICKLY
    )
    compared = exactsmatch.compare(both, gold, breakdown="size", **options | QUICKLY)
    agreed = exactsmatch.agreement(both, skip_invalid_gold=True, **options)
    reports = [found, exactsmatch.validate(pred), scored, compared, agreed]
    if found.graphs > 1:
        reports.append(exactsmatch.correlate(pred, gold, range(found.graphs), **options | QUICKLY))
    for name, score in scored.scores.items():
        assert compared.scores[name].systems[0].exact == score.exact
        assert scored.invalid or agreed.pairings[0].scores[name] == score.exact
        is_dependent = isinstance(METRICS[name], DependentMetric)
        refusal = pytest.raises(exactsmatch.InputError, match="under the alignment of")
        with refusal if is_dependent else contextlib.nullcontext():
            errors = exactsmatch.analyse_errors(pred, gold, metrics=[name], **given)
            counts = [row.counts for row in errors.predicates + errors.arguments]
            in_gold = ("common", "only gold", "correct", "incorrect", "missing")
            total = sum(row.get(outcome, 0) for row in counts for outcome in in_gold)
            assert total == score.exact.gold_total, name
            exactsmatch.render(errors, "text")
    for report in reports:
        for output in "text", "latex", "csv", "json":
            assert exactsmatch.render(report, output)


def test_scores_with_two_counts_and_with_none_are_plotted():
    result = exactsmatch.score_corpus(*files(".umr"), metrics=["ancast"], breakdown="length")
    assert exactsmatch.plot(result).axes


def test_a_clause_with_a_concept_is_a_predicate():
    errors = exactsmatch.analyse_errors(*files(".clf"))
    assert rows(errors.predicates) == {"nouns": [2, 1, 1], "verbs": [1, 0, 0]}
    assert rows(errors.confused) == {"car.n.01 → auto.n.01": [1]}
    assert rows(errors.arguments)["Agent"] == [0, 1, 0, 0]


def test_a_graded_relation_is_correct_and_its_concepts_are_confused():
    pair = ["(s / swim-01 :ARG0 (o / otter))"], ["(s / swim-02 :ARG0 (o / otter))"]
    errors = exactsmatch.analyse_errors(*pair, metrics=["ancast"])
    assert rows(errors.arguments) == {":arg0": [1, 0, 0, 0]}
    assert rows(errors.confused) == {"swim-02 → swim-01": [1]}
    assert errors.exact.matched < 1
    assert errors.note in exactsmatch.render(errors, "text")


def test_an_edges_attribute_has_a_row_of_its_own():
    gold = EXAMPLES / "gold.mrp"
    arguments = rows(exactsmatch.analyse_errors(gold, gold).arguments)
    assert (arguments["remote"][0], arguments[":a"][0]) == (1, 2)


def test_a_documents_trees_are_its_sentences():
    found = exactsmatch.stats(example("gold.umr").replace("(s2w / well)", "s2p2"))
    assert (found.graphs, found.sentences, found.trees) == (1, 2, 0.5)


@pytest.mark.parametrize("order", [1, -1])
def test_a_broken_sentence_stops_agreement_whoever_wrote_it(order):
    whole = example("gold.umr")
    annotators = [("ann", whole.replace("(s2w / well)", "(s2w /)")), ("bo", whole)][::order]
    with pytest.raises(exactsmatch.GraphError, match=r"ann.*skip_invalid_gold"):
        exactsmatch.agreement(dict(annotators))


def test_ratings_are_set_against_the_frameworks_own_methods():
    pred, gold = ([example(f"{side}.umr"), example("gold.umr")] for side in ("pred", "gold"))
    found = exactsmatch.correlate(pred, gold, [1, 2], metrics=["jumatch"], **QUICKLY)
    assert [one.name for one in found.measures] == ["jumatch, exact", "jumatch, greedy"]
    assert "counter" in exactsmatch.correlate(*files(".clf"), [1, 2], **QUICKLY).signatures
