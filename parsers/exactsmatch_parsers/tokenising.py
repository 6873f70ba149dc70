"""Splits a plain sentence into tokens, as the English Resource Grammar's treebanks do."""

import re

_STRAIGHT_QUOTES = str.maketrans("‘’`“”", "'''\"\"")
_TOKEN = re.compile(r"\w+|\S")


def straight_quotes(text: str) -> str:
    """The text with its curly quotes and apostrophes made straight, at the same length."""
    return text.translate(_STRAIGHT_QUOTES)


def token_spans(sentence: str) -> list[tuple[int, int]]:
    """Where each token starts and ends."""
    return [token.span() for token in _TOKEN.finditer(straight_quotes(sentence))]
