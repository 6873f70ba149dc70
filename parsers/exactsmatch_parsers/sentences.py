"""A sentence and its tokens, as both parsers take them."""

from typing import NamedTuple

# Both parsers compare every token with every other. The treebank's longest sentence has 100 or so.
MAX_TOKENS = 500


class Token(NamedTuple):
    """A word and its span of characters. What the input doesn't say is empty, or None."""

    form: str
    start: int
    end: int
    lemma: str = ""
    tag: str = ""  # XPOS, or else UPOS
    head: int | None = None  # the position of its syntactic parent from 0, or -1 for the root
    relation: str = ""


class Sentence(NamedTuple):
    """The tokens of a sentence that starts on `line` of its file."""

    id: str | None
    text: str
    tokens: list[Token]
    line: int

    @property
    def has_tree(self) -> bool:
        """Whether every token has a syntactic parent."""
        return all(token.head is not None for token in self.tokens)
