"""Reads the block with a sentence's graph, which is PENMAN."""

from itertools import pairwise

from ...errors import GraphError, InputError, quote
from ..blocks import head_of
from ..penman import faults as penman_faults
from ..penman.spelling import Spelling, spelling_in
from .remarks import Remarks
from .sentences import Block

_EMPTY = Spelling(concepts={}, branches=[], top=None)


def read(block: Block, remarks: Remarks) -> Spelling | None:
    """The graph as it is written, or None if it has faults, which go to `remarks`."""
    graph = block.text[len(head_of(block.text)) :].rstrip()
    if not graph:
        return _EMPTY
    try:
        return spelling_in(graph)
    except InputError:
        pass
    mends_before = len(remarks.mends)
    text = _without_strays(block, remarks) if "(" in graph else block.text
    try:
        return spelling_in(text.strip())
    except InputError as error:
        del remarks.mends[mends_before:]  # they were of no use
        line, column = remarks.place(block.start)
        found = list(penman_faults.faults(" " * (column - 1) + text, line))
        remarks.faults += found or [GraphError(error.cause, line=line, column=column)]
        return None


def _without_strays(block: Block, remarks: Remarks) -> str:
    """With spaces for the words that no role leads to, and for brackets after the graph's end."""
    characters = list(block.text)
    tokens = list(penman_faults.tokens(block.text))
    last_role = max((token.start() for token in tokens if token.lastgroup == "role"), default=0)
    depth, last = 0, ")"
    for token, following in pairwise([*tokens, tokens[-1]]):
        start, end = token.span()
        if token.lastgroup == "symbol" and last == ")" and following[0] != "/":
            remarks.mend(block.start + start, f"ignored the stray word {quote(token[0])}")
        elif token[0] == ")" and not depth and start > last_role:
            remarks.mend(block.start + start, "ignored a surplus ')' after the graph")
        else:
            last = token[0]
            depth += (last == "(") - (last == ")")
            continue
        characters[start:end] = " " * (end - start)
    return "".join(characters)
