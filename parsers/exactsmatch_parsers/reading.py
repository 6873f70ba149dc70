"""Reads the sentences to train on or to parse: CoNLL-U, or plain text with a sentence a line."""

import re
from collections.abc import Iterator

from exactsmatch.errors import check_limit
from exactsmatch.formats.text import Text, read_text

from .conllu_blocks import conllu_sentences
from .sentences import MAX_TOKENS, Sentence, Token
from .tokenising import token_spans

# A first word's row, even with spaces for tabs, or a sentence's comment.
_CONLLU_START = re.compile(r"^ *(?:1\t|1(?= .* _ )(?: +\S+){9}|# (?:sent_id|text) =)", re.M)


def read_sentences(source: Text) -> list[Sentence]:
    """The sentences of a text, or of a file if `source` is a `Path`. Errors name their line."""
    text = read_text(source.encode() if isinstance(source, str) else source)
    return list(conllu_sentences(text) if _CONLLU_START.search(text) else _plain_sentences(text))


def _plain_sentences(text: str) -> Iterator[Sentence]:
    for number, line in enumerate(text.split("\n"), 1):
        tokens = [Token(line[start:end], start, end) for start, end in token_spans(line)]
        check_limit(len(tokens), MAX_TOKENS, "tokens in one sentence", number)
        if tokens:
            yield Sentence(id=None, text=line, tokens=tokens, line=number)
