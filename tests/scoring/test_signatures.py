"""A signature holds all that a score depends on, and only that."""

import pytest

import exactsmatch
from exactsmatch.frameworks import FRAMEWORKS
from exactsmatch.metrics import METRICS
from exactsmatch.metrics.metric import DependentMetric
from support import counts, example

AMR = (
    '(w / want-01 :ARG0 (p / person :wiki "Ada" :name (n / name) :polarity - :wiki n) :ARG1 p)',
    '(s / say-01 :ARG0 (p / person :wiki "Ada" :name (n / name) :wiki n) :ARG1 p :polarity -)',
)
CAMR = (
    "(x1 / 喝-01 :arg0(x2/被) (x3 / 猫 :wiki 猫 :wiki x1) :arg1() x3 :arg2() (x5 / 水))",
    "(x1 / 看-01 :arg0(x2/被) (x3 / 猫 :wiki 猫 :wiki x1) :arg1() x3 :arg2() (x5 / 水))",
)
CHANGES = [
    ("AMR", AMR, {}, {"top": "concept"}),
    ("AMR", AMR, {}, {"strip_wiki": True}),
    ("AMR", AMR, {}, {"properties": "no"}),
    ("AMR", AMR, {}, {"seed": 5, "restarts": 0, "time_limit": 9, "format": "penman", "field": "x"}),
    (
        "AMR",
        ["(r / raft :consist-of (l / log))", "(l / log :consist (r / raft))"],
        {},
        {"convention": "mtool"},
    ),
    ("CAMR", CAMR, {"lengths": 5}, {"top": "concept"}),
    ("CAMR", CAMR, {"lengths": 5}, {"lengths": 4}),
    ("MRS", [example("pred.eds"), example("gold.eds")], {}, {"properties": "no"}),
]


@pytest.mark.parametrize(("family", "graphs", "options", "change"), CHANGES)
def test_a_signature_changes_exactly_when_the_score_does(family, graphs, options, change):
    metrics = [
        name
        for name, one in METRICS.items()
        if FRAMEWORKS[family] in one.frameworks and not one.is_graded
        if not isinstance(one, DependentMetric)  # which has its base's signature
    ]
    before, after = (
        exactsmatch.score_corpus(*graphs, metrics=metrics, **given).scores
        for given in (options, options | change)
    )
    for name in metrics:
        # A dependent metric has the settings of its base, which decide its alignment.
        source = METRICS[name].base if isinstance(METRICS[name], DependentMetric) else name
        changed = counts(before[source]) != counts(after[source])
        assert (before[name].signature != after[name].signature) == changed, name


def test_lengths_are_signed_by_their_values_not_their_form():
    files = example("pred.tsv"), example("gold.tsv")
    signatures = {
        exactsmatch.score_corpus(*files, lengths=lengths).scores["align-smatch"].signature
        for lengths in (example("lengths.tsv"), {2: 5, 1: 5, 9: 30})
    }
    assert len(signatures) == 1


def test_a_format_is_signed_where_it_overrides_the_content():
    graph = "(x1 / ant :mod (x2 / red))"
    score = exactsmatch.score(graph, graph, format="camr", metrics=["smatch"]).scores["smatch"]
    assert "|format:camr|" in score.signature


def test_a_field_cannot_add_keys():
    rows = [{"a|top:concept": "(a / ant)", "b": "(b / bee)"}]
    result = exactsmatch.score_corpus(rows, "(a / ant)", field="a|top:concept", certificate=True)
    assert "|field:a%7Ctop%3Aconcept|" in result.scores["smatch"].signature
    assert exactsmatch.check(rows, "(a / ant)", result).optimal
