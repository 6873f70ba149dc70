import gzip
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exactsmatch import InputError
from exactsmatch_parsers.reading import read_sentences
from exactsmatch_parsers.sentences import MAX_TOKENS, Token
from exactsmatch_parsers.tokenising import token_spans, usual_spelling
from toy_grammar import conllu_of

CLEAN = conllu_of("The dog chased Kim.", "a") + conllu_of("The cat liked Lee.", "b")


def row(id, form, head="_", misc="_"):
    return f"{id}\t{form}\t_\t_\t_\t_\t{head}\t_\t_\t{misc}\n"


def test_a_token_has_its_span_lemma_tag_and_head():
    first, second = read_sentences(CLEAN)
    assert (first.id, first.line, second.id, second.line) == ("a", 1, "b", 9)
    assert first.tokens[1] == Token("dog", 4, 7, "dog", "NN", 2, "nsubj")
    assert first.tokens[2] == Token("chased", 8, 14, "chase", "VBD", -1, "root")


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.encode("utf-8-sig"),
        gzip.compress(CLEAN.encode()),
        CLEAN.rstrip().encode(),
        CLEAN.replace("\n", " \n").encode(),
        textwrap.indent(CLEAN, "  ").encode(),
        CLEAN.replace("TokenRange", "Other").encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(saved):
    assert read_sentences(saved) == read_sentences(CLEAN)


def test_without_a_text_the_words_make_one():
    [sentence] = read_sentences(row(1, "Hi", misc="SpaceAfter=No") + row(2, "!") + row(3, "Go"))
    assert sentence.text == "Hi! Go"
    assert [(token.start, token.end) for token in sentence.tokens] == [(0, 2), (2, 3), (4, 6)]
    assert not sentence.has_tree


def test_a_multiword_token_and_an_empty_node_are_no_words():
    rows = row("1-2", "don't") + row(1, "do") + row(2, "n't") + row("2.1", "go")
    [sentence] = read_sentences("# text = don't\n" + rows)
    assert [token[:3] for token in sentence.tokens] == [("do", 0, 2), ("n't", 2, 5)]


@pytest.mark.parametrize("comment", ["", "# text = I won't, don't.\n"])
def test_words_that_do_not_spell_their_multiword_token_share_its_span(comment):
    wont = row("2-3", "won't", misc="SpaceAfter=No") + row(2, "will") + row(3, "not")
    dont = row("5-6", "don't", misc="SpaceAfter=No") + row(5, "do") + row(6, "n't")
    [sentence] = read_sentences(comment + row(1, "I") + wont + row(4, ",") + dont + row(7, "."))
    assert sentence.text == "I won't, don't."
    written = [sentence.text[token.start : token.end] for token in sentence.tokens]
    assert written == ["I", "won't", "won't", ",", "do", "n't", "."]


def test_a_multiword_token_may_have_the_range():
    [sentence] = read_sentences(
        row("1-2", "al", misc="TokenRange=5:7") + row(1, "a") + row(2, "el")
    )
    assert [token[:3] for token in sentence.tokens] == [("a", 5, 7), ("el", 5, 7)]


def test_the_text_and_its_words_may_differ_in_how_accents_are_stored():
    [sentence] = read_sentences("# text = e\u0301 é\n" + row(1, "é") + row(2, "e\u0301"))
    assert [(token.start, token.end) for token in sentence.tokens] == [(0, 2), (3, 4)]


def test_a_sentence_that_starts_with_a_number_is_plain_text():
    [sentence] = read_sentences("1 in 5 of the top 20 men got hurt")
    assert len(sentence.tokens) == 10


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("1\tThe dog barked.\n", 1, "10 columns"),
        ("\n# text = a\n\n" + row(1, "a"), 2, "no words"),
        (row(1, "a") + row(2, ""), 2, "no word"),
        (row(1, "a") + row("2-3", "bc") + row(2, "b"), 2, "lacks some"),
        (row("1-2", "ab") + row(1, "a") + row("2-3", "bc"), 3, "expected word 2"),
        (row(1, "a", misc="TokenRange=2:3") + row(2, "b", misc="TokenRange=0:1"), 2, "before"),
        (row(1, "a") + "2\tb\t_\n", 2, "10 columns"),
        (row(1, "a", head=0).replace("\t", " "), 1, "between tabs"),
        (row(1, "a") + row(1, "b"), 2, "blank line"),
        (row(1, "a") + row(2, "b", head="x"), 2, "head"),
        (row(1, "a", head=0) + row(2, "b", head=3), 2, "no word"),
        (row(1, "a", head=2) + row(2, "b", head=1), 1, "circle"),
        (row(1, "a", misc="TokenRange=3"), 1, "START:END"),
        ("# text = a b\n" + row(1, "a") + row(2, "c"), 3, "does not come next"),
        ("Fine.\n" + "word " * (MAX_TOKENS + 1), 2, "limit"),
    ],
)
def test_a_fault_is_named_with_its_line(text, line, cause):
    with pytest.raises(InputError, match=cause) as raised:
        read_sentences(text)
    assert raised.value.line == line


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        (
            "Mr. O'Neil doesn't own AT&T's $1,200.50.",
            "Mr. O'Neil does n't own AT&T 's $ 1,200.50 .",
        ),
        ("“It’s so-called” -- in the U.S.", "“ It ’s so - called ” -- in the U.S ."),
        ("The U.S. won.", "The U.S. won ."),
    ],
)
def test_plain_text_is_split_as_the_treebank_is(text, tokens):
    [sentence] = read_sentences(text)
    assert [token.form for token in sentence.tokens] == tokens.split()


@given(st.text("aA1.,'’-$& é\u0301n\t"))
def test_tokens_cover_all_but_the_spaces_once(text):
    tokens = "".join(text[start:end] for start, end in token_spans(text))
    assert "".join(tokens.split()) == "".join(text.split())


@pytest.mark.parametrize(("one", "other"), [("’s", "'s"), ("--", "—"), ("e\u0301", "é")])
def test_ways_to_type_a_token_have_one_spelling(one, other):
    assert usual_spelling(one) == usual_spelling(other)
