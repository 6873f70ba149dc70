"""Whatever a reader is given, it raises none but our own errors."""

import contextlib
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import exactsmatch
from exactsmatch.formats import FORMATS
from support import example

GRAPH = '(w / want-01 :ARG0 (o / otter :name "Ollie") :ARG1 o)'
SAMPLES = [
    *map(example, ("gold.amr", "gold.camr", "gold.tsv", "gold.eds", "gold.sdp")),
    "dmrs 1 { [top=1] 1 [_dive_v_1<0:4> e TENSE=past]; "
    '2 [_o/NN_u_unknown<5:6>("O")]; 1:ARG1/EQ -> 2; }',
    "[ TOP: h0 INDEX: e2 RELS: < [ _dive_v_1<0:4> LBL: h1 ARG0: e2 [ e SF: prop ] ] > "
    "HCONS: < h0 qeq h1 > ]",
    '{"top": "e2", "nodes": {"e2": {"label": "a", "edges": {"ARG1": "e2"}, '
    '"lnk": {"from": 0, "to": 4}}}}',
    '[{"top": 1, "nodes": [{"nodeid": 1, "predicate": "a", '
    '"sortinfo": {"NUM": "sg"}}], "links": []}]',
    '{"id": "1", "framework": "dm", "input": "A b.", '
    '"nodes": [{"id": 0, "anchors": [{"from": 0, "to": 4}]}]}',
    json.dumps({"id": 1, "amr": GRAPH}) + "\n" + json.dumps({"id": 2, "amr": [["a", "/", "b"]]}),
    f'id,amr\n1,"{GRAPH.replace(chr(34), 2 * chr(34))}"\n2,(a / b)\n',
    f"id\tamr\n1\t{GRAPH}\n",
    f"<think>(a / b)</think>\n<answer>```\n{GRAPH}\n```</answer>",
    "( <pointer:0> name :op1 <lit> New York </lit> :op2 <pointer:0> )",
]
PATCHES = [
    *'()[]{}<>/:;,"\\#~|-_= \t\n1x猫\xa0',
    "",
    "null",
    "\n\n",
    "::id ",
    "</think>",
    "<pointer:1>",
]
JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.sampled_from([GRAPH, "", "a", ":instance"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from(["id", "graph", "nodes", "file", "text", "links", "unusable"]),
            inner,
            max_size=3,
        )
    ),
    max_leaves=8,
)


@st.composite
def damaged(draw):
    original = text = draw(st.sampled_from(SAMPLES))
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(text)))
        text = (
            text[:start] + draw(st.sampled_from(PATCHES)) + text[start + draw(st.integers(0, 8)) :]
        )
    return original, text


def read_every_way(pred, gold, **options):
    calls = [
        lambda: exactsmatch.validate(pred, **options),
        lambda: exactsmatch.score(pred, pred, **options),
        lambda: exactsmatch.score_corpus(pred, gold, metrics=["smatch"], details=True, **options),
        lambda: exactsmatch.score_corpus(pred, GRAPH, repair=True, **options),
    ]
    for call in calls:
        with contextlib.suppress(exactsmatch.InputError):
            assert json.loads(exactsmatch.render(call(), "json"))


@pytest.mark.slow
@settings(max_examples=1200)
@given(damaged(), st.sampled_from([None] * 20 + list(FORMATS)))
def test_damaged_text(texts, format):
    read_every_way(texts[1], texts[0], format=format)


@settings(max_examples=300)
@given(JSON)
def test_any_json_value(value):
    for given_as in value, json.dumps(value), [value, GRAPH]:
        read_every_way(given_as, [GRAPH, GRAPH])
