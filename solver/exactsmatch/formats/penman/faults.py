"""Finds the place and cause of what is wrong with a PENMAN graph.

penman's trees have no positions, and it lets through several things that a score must not.
"""

import re
from collections.abc import Iterator

from ...errors import GraphError, InputError, LimitError, Locator, quote
from ...limits import MAX_DEPTH
from ..blocks import STRING
from ..labels import ALIGNMENT_MARK

_WORD = r'[^\s"()/:~]'
# Space outside ASCII, such as a no-break space, belongs to a symbol only in its middle.
ODD_SPACE = r"[^\S \t\n\v\f]"
_TOKEN = re.compile(
    rf"(?P<comment>#.*)|(?P<string>{STRING})|(?P<role>:{_WORD}*+)|(?P<mark>{ALIGNMENT_MARK})"
    rf"|(?P<symbol>{_WORD}++(?:{ODD_SPACE}++{_WORD}++)*+)"
    r'|(?P<open_string>".*)|\S'
)
# By what came last: the kinds of token that may follow, and the complaint about any other.
_GRAMMAR = {
    "start": ({"("}, "expected '(' to start a graph, found {}"),
    "(": ({"symbol"}, "expected a variable after '(', found {}"),
    "variable": ({"/", "role", ")"}, "expected '/' and a concept after the variable, found {}"),
    "/": ({"symbol", "string"}, "the node has no concept: found {} after '/'"),
    "role": ({"symbol", "string", "(", "mark"}, "the role has no target: found {} after it"),
    "marked role": ({"symbol", "string", "("}, "the role has no target: found {} after it"),
    "value": ({"role", ")", "mark"}, "expected a role or ')', found {}"),
    ")": ({"role", ")"}, "expected a role or ')', found {}"),
}


def tokens(text: str, start: int = 0) -> Iterator[re.Match[str]]:
    """The tokens from `start` on, without comments. A token's `lastgroup` is its kind."""
    return (token for token in _TOKEN.finditer(text, start) if token.lastgroup != "comment")


def check(text: str, first_line: int) -> None:
    """Raise the first fault in `text`, if it has one."""
    for fault in faults(text, first_line):
        raise fault


def faults(text: str, first_line: int) -> Iterator[InputError]:
    """The faults in `text`, up to the first one that leaves its structure in doubt."""
    locator = Locator(text, first_line)

    def fault(cause: str, token: re.Match[str]) -> GraphError:
        line, column = locator.place(token.start())
        return GraphError(cause, line=line, column=column)

    opened: list[re.Match[str]] = []
    defined: set[str] = set()
    without_concept: list[re.Match[str]] = []
    too_deep = None
    last, previous = "start", None
    for token in tokens(text):
        kind = token.lastgroup or token[0]
        allowed, complaint = _GRAMMAR[last]
        if last != "start" and not opened:
            if kind == ")":
                yield fault("unbalanced parentheses: this ')' closes nothing", token)
            else:
                yield fault(f"text after the end of the graph: {quote(token[0])}", token)
            return
        if kind == "open_string":
            yield fault("this string is never closed", token)
            return
        if last == "(" and kind == ")":
            yield fault("empty node '()'", opened[-1])
        elif kind not in allowed:
            yield fault(complaint.format(quote(token[0])), token)
            # A concept or a target that is left out, or a word too many, shifts nothing.
            if last in ("start", "(") or kind not in ("role", ")", "symbol"):
                return
            if kind == "symbol":
                kind = "string"  # read on as after any value
        if kind == "role" and token[0] == ":":
            yield fault("the role has no name", token)
        if previous and last == "variable":
            if kind in ("role", ")"):
                without_concept.append(previous)
            elif previous[0] in defined:
                yield fault(f"the variable {quote(previous[0])} is defined twice", previous)
            else:
                defined.add(previous[0])
        if kind == "(":
            opened.append(token)
            if len(opened) > MAX_DEPTH:
                too_deep = too_deep or token
        elif kind == ")":
            opened.pop()
        last, previous = _state_after(last, kind), token
    if previous is None:
        yield GraphError("there is no graph", line=first_line, column=1)
    if opened:
        yield fault("unbalanced parentheses: this '(' is never closed", opened[-1])
    for variable in without_concept:
        if variable[0] not in defined:
            yield fault(f"the node {quote(variable[0])} has no concept", variable)
    if too_deep:
        cause = f"the graph is nested deeper than the limit of {MAX_DEPTH}"
        yield LimitError.at(cause, text, too_deep.start(), first_line)


def _state_after(last: str, kind: str) -> str:
    if kind == "mark":
        return "marked role" if last == "role" else ")"
    if kind in ("symbol", "string"):
        return "variable" if last == "(" else "value"
    return kind
