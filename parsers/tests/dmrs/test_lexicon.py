import pytest

from exactsmatch_parsers.dmrs.graphs import Node, TokenGraph
from exactsmatch_parsers.dmrs.lexicon import Lexicon, template_of
from exactsmatch_parsers.reading import read_sentences

SEEN = [
    ("gave", "_give_v_1", None),
    ("walked", "_walk_v_1", None),
    ("chased", "_chase_v_1", None),
    ("according to", "_according+to_p", None),
    ("two", "card", "2"),
]


def tokens(text):
    return read_sentences(text)[0].tokens


@pytest.fixture(scope="module")
def lexicon():
    return Lexicon.learned(
        (
            read_sentences(text)[0],
            TokenGraph([Node(predicate, 0, len(text.split()) - 1, constant)], [], 0),
        )
        for text, predicate, constant in SEEN
    )


@pytest.mark.parametrize(
    ("predicate", "constant", "template"),
    [
        ("_give_v_up", None, "_*_v_up"),
        ("_such+as_p", None, "_*+_p"),
        ("_un-_a_neg", None, "_un-_a_neg"),
        ("_3/4s/nns_u_unknown", None, "_*/nns_u_unknown"),
        ("udef_q", None, "udef_q"),
        ("named", "Kim", "named(*)"),
    ],
)
def test_a_template_has_no_lemma(predicate, constant, template):
    assert template_of(Node(predicate, 0, 0, constant)) == template


@pytest.mark.parametrize(
    ("template", "text", "predicate"),
    [
        ("_*_v_1", "Gave", "_give_v_1"),
        ("_*_v_up", "gave", "_give_v_up"),
        ("_*_v_1", "talked", "_talk_v_1"),
        ("_*_v_1", "erased", "_erase_v_1"),
        ("_*+_p", "According to", "_according+to_p"),
        ("_*+_p", "such as", "_such+as_p"),
        ("_*_a_1", "off-road", "_off-road_a_1"),
        ("_*/nn_u_unknown", "Zorp", "_zorp/nn_u_unknown"),
        ("card(*)", "two", "card"),
    ],
)
def test_the_lemma_comes_back(lexicon, template, text, predicate):
    assert lexicon.predicate(template, tokens(text)) == predicate


def test_a_grammar_chooses_among_the_lemmas(lexicon):
    assert lexicon.predicate("_*_v_1", tokens("baked")) == "_bak_v_1"
    assert lexicon.predicate("_*_v_1", tokens("baked"), {"_bake_v_1"}.__contains__) == "_bake_v_1"
    assert lexicon.predicate("_*_v_1", tokens("baked"), set().__contains__) is None


def test_a_constant_is_learned_or_else_spelled_out(lexicon):
    assert lexicon.constant("card(*)", tokens("two")) == "2"
    assert lexicon.constant("card(*)", tokens("26 1/4")) == "26 1/4"
    assert lexicon.constant("udef_q", tokens("two")) is None
