"""Reading one graph, as PENMAN or as triples."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import exactsmatch
from exactsmatch import limits
from exactsmatch.formats.penman import faults as penman_faults
from graphs import as_penman, graphs
from support import counts


def smatch(pred, gold):
    return counts(exactsmatch.score(pred, gold).scores["smatch"])


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ('(B / Boat :NAME "Ark")', "(b / boat :name ark)"),
        ("(b/boat:mod(r/red))", "(b / boat :domain-of (r / red))"),
        (
            "(b / boat~e.1 :ARG0~2 (c / crew~e.3,4 :poss b~5))",
            "(b / boat :ARG0 (c / crew :poss b))",
        ),
        ("(b / boat :quant 2 :quant 2)", "(b / boat :quant 2)"),
        ("(b / boat :ARG0 (c) :ARG1 (c / crew))", "(b / boat :ARG1 (c / crew) :ARG0 c)"),
        ("(b / boat # a note (\n :quant 2) # another", "(b / boat :quant 2)"),
        ("(b\u3000/\xa0boat\u3000:quant\xa02\xa0)", "(b / boat :quant 2)"),
        ('(b / boat :value "a / (b) #c")', '(x / boat\n\t:value "A / (B) #C")'),
        ('(b / boat :value "a\u2028b")', '(x / "boat" :value "A\u2028B")'),
        ("\n\n  (b / boat\n\n  :quant 2\n\n)\n\n", "(b / boat :quant 2)"),
    ],
)
def test_spellings_of_one_graph(written, plain):
    assert smatch(written, plain) == smatch(plain, plain)


@pytest.mark.parametrize(
    ("pred", "gold", "wanted"),
    [
        ('(b / boat :value "a  b")', '(b / boat :value "a b")', [2, 3, 3]),
        ("(b / boat :quant 1\xa0000)", "(b / boat :quant 1)", [2, 3, 3]),
        ("(b / boat :consist-of (w / wood))", "(w / wood :consist (b / boat))", [2, 4, 4]),
        ("(b / boat :quant-of 2)", "(b / boat :quant 2)", [2, 3, 3]),
        ('(b / boat :value "b")', "(b / boat :value b)", [2, 3, 3]),
        ("(b / boat :instance ship)", "(b / ship)", [1, 3, 2]),
        ("(b / boat :ARG0 b)", "(b / boat :ARG0 (c / boat))", [2, 3, 4]),
    ],
)
def test_differences_count(pred, gold, wanted):
    assert smatch(pred, gold) == wanted


@pytest.mark.parametrize(
    ("text", "line", "column", "cause"),
    [
        ("", 1, 1, "no graph"),
        ("# ::snt Hello\nsorry", 2, 1, "expected '('"),
        ("(a / b\n   :x (a / c))", 2, 8, "defined twice"),
        ("(a / b :x (c))", 1, 12, "no concept"),
        ("(a / :x 1)", 1, 6, "no concept"),
        ("(a / b :x)", 1, 10, "no target"),
        ("(a / b :x :y 1)", 1, 11, "no target"),
        ("(a / b : ~1 c)", 1, 8, "no name"),
        ("(a / b : 1)", 1, 8, "no name"),
        ("(a / b :x ())", 1, 11, "empty node"),
        ("(a / b :x / (c / d))", 1, 11, "no target"),
        ("(a / b :x c / d)", 1, 13, "expected a role"),
        ("(a / b / c)", 1, 8, "expected a role"),
        ("( / b)", 1, 3, "expected a variable"),
        ("(a / b\n :x (c / d)", 1, 1, "never closed"),
        ("(a / b))", 1, 8, "closes nothing"),
        ("(a / b) c", 1, 9, "after the end"),
        ("(a / b)\n\n(c / d)", 3, 1, "2 graphs here, so score them as a corpus"),
        ('(a / b :x "one\n :y two")', 1, 11, "string is never closed"),
    ],
)
def test_faults_are_located(text, line, column, cause):
    for side, pair in ("pred", (text, "(a / b)")), ("gold", ("(a / b)", text)):
        with pytest.raises(exactsmatch.GraphError) as caught:
            exactsmatch.score(*pair)
        error = caught.value
        assert (error.side, error.line, error.column) == (side, line, column)
        assert cause in error.cause


@given(graphs(8), st.sampled_from([None, 0, 4]))
def test_text_and_triples_are_one_graph(graph, indent):
    assert smatch(as_penman(graph, indent), graph) == smatch(graph, graph)


@pytest.mark.slow
@settings(max_examples=1500)
@given(graphs(4), st.data())
def test_a_damaged_graph_is_read_exactly_when_it_has_no_fault(graph, data):
    text = as_penman(graph, data.draw(st.sampled_from([None, 2])))
    for _ in range(data.draw(st.integers(1, 2))):
        start = data.draw(st.integers(0, len(text)))
        patch = data.draw(st.sampled_from([*'()/:"~# \na\xa0', "", " / ", "~1", ":x ", "\\"]))
        text = text[:start] + patch + text[start + data.draw(st.integers(0, 3)) :]
    try:
        penman_faults.check(text, 1)
    except exactsmatch.GraphError:
        with pytest.raises(exactsmatch.GraphError):
            smatch(text, text)
    else:
        spaced = " ".join(token[0] for token in penman_faults.tokens(text))
        assert smatch(text, spaced) == smatch(spaced, spaced)


def test_triples_take_numbers_plain_roles_and_a_named_top():
    triples = [
        ["c", "instance", "crew"],
        ["b", "/", "boat"],
        ["b", "ARG0", "c"],
        ["b", ":quant", 2],
    ]
    gold = "(b / boat :ARG0 (c / crew) :quant 2)"
    assert smatch(triples, gold) == [4, 5, 5]
    assert smatch([*triples, ["root", ":top", "b"]], gold) == [5, 5, 5]


@pytest.mark.parametrize(
    ("triples", "place"),
    [
        ([], "line 1, column 1: there is no graph"),
        ([["a", ":instance"]], "line 1, column 1: a triple is"),
        (
            [["a", ":instance", "b"], ["a", ":x", None]],
            "line 2, column 3: the triple has no target",
        ),
        ([["a", ":instance", "b"], ["a", ":", "c"]], "line 2, column 2: the triple has no role"),
        ([["a", ":instance", "b"], ["z", ":x", "a"]], "line 2, column 1: the node 'z' has no"),
        ([["a", ":instance", "b"], ["a", ":instance", "c"]], "line 2, column 1: .* twice"),
    ],
)
def test_faults_in_triples_are_located(triples, place):
    with pytest.raises(exactsmatch.GraphError, match=place):
        smatch(triples, "(a / b)")


def chain(depth):
    return "".join(f"(n{i} / c{i} :r " for i in range(depth)) + "1" + ")" * depth


def star(nodes, role="op{}"):
    return "(a / and" + "".join(f" :{role.format(i)} (n{i} / c{i})" for i in range(1, nodes)) + ")"


def test_graphs_at_the_limits_are_scored():
    assert smatch(chain(limits.MAX_DEPTH), chain(limits.MAX_DEPTH))[0] == 2 * limits.MAX_DEPTH + 1
    assert smatch(star(limits.MAX_NODES), star(3)) == [6, 2 * limits.MAX_NODES, 6]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (chain(limits.MAX_DEPTH + 1), "nested deeper"),
        (chain(20_000), "nested deeper"),
        (star(limits.MAX_NODES + 1), "nodes in one graph"),
        (star(5600, "r"), "could match"),
        ("(a / b" + "".join(f" :x {i}" for i in range(limits.MAX_TRIPLES)) + ")", "triples"),
    ],
    ids=["deep", "very deep", "nodes", "problem size", "triples"],
)
def test_graphs_past_the_limits_are_refused(text, cause):
    with pytest.raises(exactsmatch.LimitError, match=cause):
        smatch(text, text)
