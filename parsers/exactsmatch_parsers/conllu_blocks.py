"""Reads CoNLL-U a row at a time, so that each error has its line, and finds each word's span."""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise
from unicodedata import normalize

import conllu
from conllu.exceptions import ParseException
from conllu.parser import DEFAULT_FIELD_PARSERS, DEFAULT_FIELDS, parse_line

from exactsmatch import InputError
from exactsmatch.errors import check_limit, quote

from .sentences import MAX_TOKENS, Sentence, Token
from .tokenising import straight_quotes

_BLOCK = re.compile(r"(?:^.*\S.*\n?)+", re.M)
_RANGE = re.compile(r"(\d{1,9}):(\d{1,9})")

type _Rows = dict[int, conllu.Token]  # by their lines
type _Span = tuple[int, int]


def conllu_sentences(text: str) -> Iterator[Sentence]:
    """The sentences of a text with plain line ends."""
    line, offset = 1, 0
    for block in _BLOCK.finditer(text):
        line += text.count("\n", offset, block.start())
        offset = block.start()
        sentence = _conllu_sentence(block[0], line)
        if sentence.tokens:
            yield sentence


def _conllu_sentence(block: str, first_line: int) -> Sentence:
    comments, words, written = _parsed_block(block, first_line)
    if not words and ("sent_id" in comments or "text" in comments):
        raise InputError("this sentence has no words before its blank line", line=first_line)
    check_limit(len(words), MAX_TOKENS, "tokens in one sentence", first_line)
    text = comments.get("text") or "".join(map(_with_space_after, written.values())).rstrip()
    spans = _word_spans(written, [row["form"] for row in words.values()], text)
    tokens: list[Token] = []
    for (line, row), span in zip(words.items(), spans, strict=True):
        start, end = _token_range(row, line) or span
        if tokens and start < tokens[-1].start:
            raise InputError("by its TokenRange, this word starts before the last one", line=line)
        tokens.append(
            Token(
                form=row["form"],
                start=start,
                end=end,
                lemma=_given(row["lemma"]),
                tag=_given(row["xpos"]) or _given(row["upos"]),
                head=None if row["head"] is None else row["head"] - 1,
                relation=_given(row["deprel"]),
            )
        )
    _check_tree(tokens, list(words))
    return Sentence(id=comments.get("sent_id") or None, text=text, tokens=tokens, line=first_line)


def _parsed_block(block: str, first_line: int) -> tuple[dict[str, str], _Rows, _Rows]:
    """The comments, the words, and what is written: a multiword token stands for its words."""
    comments: dict[str, str] = {}
    words: _Rows = {}
    written: _Rows = {}
    last_written = 0
    for line, content in enumerate(map(str.strip, block.rstrip().split("\n")), first_line):
        if content.startswith("#"):
            key, _, value = content[1:].partition("=")
            comments[key.strip()] = value.strip()
            continue
        row = _row(content, line)
        match row["id"]:
            case (_, ".", _):  # an empty node
                continue
            case (first, "-", last) if first == len(words) + 1 > last_written:
                written[line], last_written = row, last
            case number if number == len(words) + 1:
                words[line] = row
                if number > last_written:
                    written[line], last_written = row, number
            case _:
                cause = f"expected word {len(words) + 1}; a blank line goes between sentences"
                raise InputError(cause, line=line)
    if last_written > len(words):
        raise InputError("this multiword token lacks some of its words", line=max(written))
    return comments, words, written


def _row(content: str, line: int) -> conllu.Token:
    columns = content.count("\t") + 1
    if columns != len(DEFAULT_FIELDS):
        cause = f"CoNLL-U has {len(DEFAULT_FIELDS)} columns between tabs, and this has {columns}"
        raise InputError(cause, line=line)
    try:
        row = parse_line(content, DEFAULT_FIELDS, DEFAULT_FIELD_PARSERS)
    except (ParseException, ValueError) as error:
        raise InputError(str(error), line=line) from None
    if not row["form"].strip():
        raise InputError("the second column has no word", line=line)
    return row


def _given(value: str | None) -> str:
    return "" if value is None or value == "_" else value


def _misc(row: conllu.Token, key: str) -> str | None:
    return (row["misc"] or {}).get(key)


def _with_space_after(row: conllu.Token) -> str:
    form: str = row["form"]
    return form if _misc(row, "SpaceAfter") == "No" else f"{form} "


def _word_spans(written: _Rows, forms: list[str], text: str) -> Iterator[_Span]:
    """The words of a multiword token divide its span if they spell it, and else each has it all."""
    end = 0
    for line, row in written.items():
        start, end = _token_range(row, line) or _next_span(row["form"], text, end, line)
        if isinstance(row["id"], int):
            yield start, end
            continue
        first, _, last = row["id"]
        parts = forms[first - 1 : last]
        if straight_quotes("".join(parts)) == straight_quotes(row["form"]):
            yield from pairwise(accumulate(map(len, parts), initial=start))
        else:
            yield from [(start, end)] * len(parts)


def _token_range(row: conllu.Token, line: int) -> _Span | None:
    if not (given := _misc(row, "TokenRange")):
        return None
    numbers = _RANGE.fullmatch(given)
    if not numbers or int(numbers[1]) > int(numbers[2]):
        raise InputError(f"TokenRange is START:END, and not {quote(given)}", line=line)
    return int(numbers[1]), int(numbers[2])


def _next_span(form: str, text: str, previous_end: int, line: int) -> _Span:
    start = len(text) - len(text[previous_end:].lstrip())
    for spelling in form, normalize("NFC", form), normalize("NFD", form):
        end = start + len(spelling)
        if straight_quotes(text[start:end]) == straight_quotes(spelling):
            return start, end
    cause = f"{quote(form)} does not come next in the text, and has no TokenRange"
    raise InputError(cause, line=line)


def _check_tree(tokens: list[Token], lines: list[int]) -> None:
    reaches_root: set[int | None] = {-1, None}
    for token, line in zip(tokens, lines, strict=True):
        if token.head is not None and not -1 <= token.head < len(tokens):
            raise InputError(f"the head {token.head + 1} is no word of the sentence", line=line)
    for position, line in enumerate(lines):
        path: set[int | None] = set()
        ancestor: int | None = position
        while ancestor is not None and ancestor not in reaches_root:
            if ancestor in path:
                raise InputError("the heads run in a circle, and never reach the root", line=line)
            path.add(ancestor)
            ancestor = tokens[ancestor].head
        reaches_root |= path
