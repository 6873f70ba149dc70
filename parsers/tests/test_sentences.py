import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exactsmatch import InputError
from exactsmatch_parsers.sentences import MAX_TOKENS, Token, read_sentences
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


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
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
