"""DRSs as clauses: when they are well formed, and Counter."""

import gzip
import json
import pickle
import re
from itertools import permutations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import exactsmatch
from exactsmatch.errors import GraphError, InputError, LimitError
from exactsmatch.formats.drs import boxes, names
from exactsmatch.metrics import METRICS
from exactsmatch.options import for_scoring
from support import EXAMPLES, SHARED, counts, example, needs_shared

DATA = SHARED / "more-frameworks" / "data"
PRED, GOLD = example("pred.clf"), example("gold.clf")
TWO = 'b1 REF x1; b1 car "n.01" x1; b1 REF x2; b1 wheel "n.01" x2; '


def drs(clauses):
    return clauses.replace("; ", "\n")


def counter(pred, gold, **options):
    return counts(exactsmatch.score(drs(pred), drs(gold), **options).scores["counter"])


@needs_shared
@pytest.mark.parametrize("name", ["corners", "dev-boxer", "dev-neural", "joined2", "joined5"])
def test_the_optima_of_real_files(name):
    wanted = json.loads((DATA.parent / "expected.json").read_text())["drs"][name]
    files = DATA / wanted["system"], DATA / wanted["gold"]
    result = exactsmatch.score_corpus(*files, synsets=DATA / "drs/synsets.tsv.gz")
    pairs = result.scores["counter"].pairs
    assert list(map(counts, pairs)) == [[c, s, g] for g, s, c, _ in wanted["pairs"]]
    assert [one.index for one in result.invalid] == wanted.get("ill_formed_system", [])
    as_written = exactsmatch.score_corpus(*files, hill_climbing=False)
    totals = wanted["optimum_without_synsets"]
    assert counts(as_written.scores["counter"]) == [totals["c"], totals["s"], totals["g"]]
    assert result.optimal
    assert as_written.optimal


@needs_shared
def test_the_names_and_types_are_counters():
    rows = [line.split("\t") for line in (DATA / "drs/operators.tsv").read_text().splitlines()]
    ours = {name: "b" + types for name, (_, types) in names.CLAUSE_NAMES.items()}
    inverses = {f"{name}Of": types for name, types in rows if not name.isupper()}
    assert ours == dict(rows) | inverses


@pytest.mark.parametrize(
    ("pred", "gold", "wanted"),
    [
        (TWO + "b1 PartOf x2 x1", TWO + "b1 Part x1 x2", [3, 3, 3]),
        (TWO + "b1 Of x2 x1", TWO + "b1 Of x1 x2", [2, 3, 3]),
        (TWO + "b1 APX x2 x1", TWO + "b1 APX x1 x2", [3, 3, 3]),
        (TWO + "b1 TAB x2 x1; b1 TAB x1 x2", TWO + "b1 TAB x1 x2", [3, 4, 3]),
        (TWO + "b1 TAB x2 x1; b1 TAB x1 x2", TWO + "b1 TAB x1 x2; b1 TAB x2 x1", [4, 4, 4]),
        (TWO + 'b1 EQU "now" x1; b1 EQU x1 "now"', TWO + 'b1 EQU x1 "now"', [3, 3, 3]),
        (TWO + 'b1 TPR "now" x1', TWO + 'b1 TPR x1 "now"', [2, 3, 3]),
        ('b1 EQU "a" "b"', 'b1 EQU "b" "a"', [1, 1, 1]),
        (TWO + 'b1 Name x1 "Al"', TWO + 'b1 Name x1 "al"', [2, 3, 3]),
        (TWO + "b1 Agent x1 x1", TWO + "b1 Agent x1 x1", [3, 3, 3]),
        (TWO + "b1 Agent x1 x1", TWO + "b1 Agent x1 x2", [2, 3, 3]),
        (TWO + "b1 NOT b2; b2 Agent x1 x2", TWO + "b1 NOT b2; b1 Agent x1 x2", [3, 4, 4]),
        (
            'b1 REF x1; b1 NOT b2; b2 car "n.01" x1',
            'b1 NOT b2; b2 REF x1; b2 car "n.01" x1',
            [2, 3, 2],
        ),
        ('k REF it; k car "n.01" it; k man "n.01" "you"', TWO + 'b1 man "n.01" "you"', [2, 2, 3]),
    ],
)
def test_which_clauses_match(pred, gold, wanted):
    assert counter(pred, gold) == wanted


@pytest.mark.parametrize(
    ("option", "wanted"),
    [
        (None, [0, 3, 3]),
        ("include_ref", [2, 5, 5]),
        ("default_sense", [1, 3, 3]),
        ("default_role", [1, 3, 3]),
        ("default_concept", [2, 3, 3]),
    ],
)
def test_an_option_changes_the_count_and_the_signature(option, wanted):
    pred = drs('b1 REF x1; b1 car "v.02" x1; b1 REF x2; b1 tyre "n.01" x2; b1 Agent x1 x2')
    options = {option: True} if option else {}
    score = exactsmatch.score(pred, drs(TWO + "b1 Part x1 x2"), **options).scores["counter"]
    assert counts(score) == wanted
    assert re.findall(r"([\w-]+):yes", score.signature) == [
        one.replace("_", "-") for one in options
    ]


def test_a_box_never_pairs_with_a_referent():
    pred, gold = "b1 REF x1; b1 Proposition x1 b2", "b1 REF x1; b1 REF x2; b1 Agent x1 x2"
    assert counter(pred, gold, default_role=True) == [0, 1, 1]


def test_the_breakdown_adds_up():
    scores = exactsmatch.score_corpus(PRED, GOLD, fine_grained=True).scores
    assert {name.removeprefix("counter-"): counts(one) for name, one in scores.items()} == {
        "counter": [6, 8, 8],
        "operators": [1, 1, 1],
        "roles": [2, 3, 3],
        "concepts": [3, 4, 4],
        "nouns": [2, 3, 3],
        "verbs": [1, 1, 1],
        "adjectives": [0, 0, 0],
        "adverbs": [0, 0, 0],
    }
    with pytest.raises(InputError, match="counter-roles"):
        exactsmatch.score_corpus(PRED, GOLD, only="relations")


def test_synsets_come_from_a_table_or_from_wordnets_index(tmp_path):
    def scored(synsets):
        return exactsmatch.score_corpus(PRED, GOLD, synsets=synsets).scores["counter"]

    (tmp_path / "table.gz").write_bytes(gzip.compress((EXAMPLES / "synsets.tsv").read_bytes()))
    (tmp_path / "index.sense").write_text(
        "auto%1:06:00:: 00000010 1 2\ncar%1:06:00:: 00000010 1 7\ncar%1:06:01:: 00000020 2 0\n"
        "cat%1:05:00:: 00000030 1 1\nsleep%2:29:00:: 00000030 1 9\n"
    )
    none, table, packed, index = map(
        scored, [None, EXAMPLES / "synsets.tsv", tmp_path / "table.gz", tmp_path]
    )
    assert [one.exact.matched for one in (none, table, packed, index)] == [6, 7, 7, 7]
    assert "synsets:no|" in none.signature
    assert none.signature != table.signature == packed.signature != index.signature
    cat, sleep = 'b1 cat "n.01" "a"', 'b1 sleep "v.01" "a"'
    assert counter(cat, sleep, synsets=tmp_path) == [0, 1, 1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (None, "synsets: cannot read"),
        ("\n", "no senses"),
        ("a.n.01\tb.n.01\n\nc.n.01\n", "line 3, column 1: expected a sense and its synset"),
        ("a%1:06:00:: 00000010 1 2\nb\n", "line 2, column 1: expected a line of WordNet's"),
    ],
)
def test_a_wrong_file_of_synsets_is_refused(tmp_path, text, cause):
    if text:
        (tmp_path / "synsets").write_text(text)
    with pytest.raises(InputError, match=cause):
        exactsmatch.score_corpus(PRED, GOLD, synsets=tmp_path / "synsets")


@pytest.mark.parametrize(
    ("last", "cause"),
    [
        ("b1 Agent x1 x9", "no box has a REF for 'x9'"),
        ("b1 Driver x1 x2", "'Driver' is no role or operator"),
        ('b1 car "n.1" x2', "no concept with a sense"),
        ("b1 Agent x1", "takes two arguments"),
        ('b1 car "n.01"', "takes one argument"),
        ("b1", "found 1"),
        ('b1 Name x1 "al bo"', "~ in place of a space"),
        ("b1 Name x1 x2", "where a constant in double quotes belongs"),
        ('"b2" Agent x1 x2', "where a box belongs"),
        ('b1 REF "now"', "where a referent belongs"),
        ("b1 NEGATION x1", "both as a box and as a referent"),
        ("b1 NEGATION b2; b2 NEGATION b1", "above itself: b1 -> b2 -> b1"),
        ("b1 NEGATION b2; b3 REF x3", "nothing connects the box 'b3'"),
        ("b1 NOT b3; b2 NOT b3", "each of 'b2' and 'b1' above the other"),
    ],
)
def test_an_ill_formed_drs_counts_as_one_clause(last, cause):
    bad, good = drs(TWO + last), drs(TWO)
    result = exactsmatch.score_corpus(f"{good}\n{bad}", f"{good}\n{good}")
    (fault,) = result.invalid
    assert cause in fault.message
    assert last.split("; ")[-1] in fault.message
    assert (fault.index, fault.line, fault.column) == (1, 6 + bad.count("\n"), 1)
    assert list(map(counts, result.scores["counter"].pairs)) == [[2, 2, 2], [0, 1, 2]]
    assert result.ill_formed_rate == 0.5
    with pytest.raises(GraphError, match="gold"):
        exactsmatch.score_corpus(good, bad)


def test_long_chains_of_boxes_are_checked_without_recursion(monkeypatch):
    chain = "\n".join(f"b{number} NOT b{number + 1}" for number in range(3000))
    assert exactsmatch.validate(chain).valid
    monkeypatch.setattr(boxes, "MAX_NESTING_STEPS", 1000)
    with pytest.raises(LimitError, match="nested boxes"):
        exactsmatch.score(chain, chain)


@pytest.mark.parametrize(
    "retype",
    [
        lambda text: "\ufeff" + text.replace("\n", " \r\n"),
        lambda text: "\n" + text.replace("\n\n", "\n\n\n% none\n\n") + "\n\n",
        lambda text: text.replace(" ", "\t"),
        lambda text: re.sub(r"(?m)^b.*", r'  \g<0>  % "a, b" (c / d) [0...3]', text),
        lambda text: text.replace("\n\n", "\n%%% This output was generated by a command\n"),
        str.rstrip,
    ],
)
def test_a_file_as_it_is_typed(retype):
    for pair in (retype(PRED), GOLD), (PRED, retype(GOLD)):
        assert counts(exactsmatch.score_corpus(*pair).scores["counter"]) == [6, 8, 8]


def test_the_configured_metric_can_be_sent_to_a_worker():
    metric = METRICS["counter"].configured(for_scoring({"synsets": EXAMPLES / "synsets.tsv"}))
    assert pickle.loads(pickle.dumps(metric)).signature_parts() == metric.signature_parts()


_box, _referent = st.sampled_from(["b0", "b1", "b2", "b3"]), st.sampled_from(["x0", "x1"])


def _is_well_formed(clauses):
    """The definition, with sets."""
    declared = {(box, rest[0]) for box, name, *rest in clauses if name == "REF"}
    used = {(box, one) for box, _, *rest in clauses for one in rest}
    if any(one[0] == "x" and one not in {x for _, x in declared} for _, one in used):
        return False
    nests = {(box, one) for box, name, *rest in clauses if name in ("NOT", "IMP") for one in rest}
    nests |= {tuple(rest) for _, name, *rest in clauses if name == "IMP"}
    above = nests | {(box, one) for box, one in used if one[0] == "b"}
    above |= {(a, b) for (a, x), (b, y) in product(declared, used - declared) if x == y}

    def closed(pairs):
        more = {(a, d) for (a, b), (c, d) in product(pairs, pairs) if b == c} - pairs
        return closed(pairs | more) if more else pairs

    while True:
        above = closed(above)
        lifted = {(a, p) for (p, b), (a, c) in product(nests, above) if b == c and a != p}
        if not (more := {(a, p) for a, p in lifted if (p, a) not in above} - above):
            break
        above |= more
    all_boxes = {one for clause in clauses for one in clause if one[0] == "b"}
    is_connected = len(closed(above | {(b, a) for a, b in above})) == len(all_boxes) ** 2
    return not above or (is_connected and all(a != b for a, b in above))


_distinct = st.permutations(["b0", "b1", "b2", "b3", "b4"])
_structure = st.one_of(
    st.tuples(_box, st.just("REF"), _referent),
    st.tuples(_box, st.just("Agent"), _referent, _referent),
    st.builds(lambda b, name: (b[0], name, b[1]), _distinct, st.sampled_from(["NOT", "RESULT"])),
    st.builds(lambda b: (b[0], "IMP", b[1], b[2]), _distinct),
)


def _text(clauses):
    return "\n".join(map(" ".join, clauses))


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(_structure, min_size=1, max_size=6))
def test_well_formedness_follows_its_definition(clauses):
    assert exactsmatch.validate(_text(clauses)).valid == _is_well_formed(clauses)


_FRAME = [("b0", "REF", f"x{n}") for n in range(3)] + [("b0", "NOT", "b1"), ("b0", "NOT", "b2")]
_term = st.sampled_from(["x0", "x1", "x2", '"now"'])
_content = st.lists(
    st.tuples(st.sampled_from(["b0", "b1", "b2"]), st.sampled_from(["Agent", "TPR"]), _term, _term),
    max_size=6,
)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(_content, _content)
def test_the_optimum_is_that_of_the_best_renaming(pred, gold):
    pred, gold = _FRAME + pred, _FRAME + gold
    variables = ["b0", "b1", "b2", "x0", "x1", "x2"]
    renamings = (
        dict(zip(variables, (*some_boxes, *referents), strict=True))
        for some_boxes, referents in product(
            permutations(variables[:3]), permutations(variables[3:])
        )
    )
    best = max(
        len({tuple(new.get(one, one) for one in clause) for clause in pred} & set(gold))
        for new in renamings
    )
    renamed = _text(reversed(pred)).replace("b", "box").replace("x0", "e7")
    wanted = [best, len(set(pred)), len(set(gold))]
    assert counter(renamed, _text(gold), include_ref=True) == wanted
