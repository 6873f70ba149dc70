"""Finds the place and cause of what is wrong with a PENMAN graph.

penman's trees have no positions, and it lets through several things that a score must not.
"""

import re
from collections.abc import Iterator

from ..errors import GraphError, LimitError, quote
from ..limits import MAX_DEPTH
from .blocks import STRING
from .labels import ALIGNMENT_MARK

_WORD = r'[^\s"()/:~]'
# Space outside ASCII, such as a no-break space, belongs to a symbol only in its middle.
ODD_SPACE = r"[^\S \t\n\v\f]"
_TOKEN = re.compile(
    rf"(?P<comment>#.*)|(?P<string>{STRING})|(?P<role>:{_WORD}*+)|(?P<mark>{ALIGNMENT_MARK})"
    rf"|(?P<symbol>{_WORD}++(?:{ODD_SPACE}++{_WORD}++)*+)|\S"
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
    return (token for token in _TOKEN.finditer(text, start) if token.lastgroup != "comment")


def check(text: str, first_line: int) -> None:
    """Raise the first fault in `text`, if it has one."""

    def fault(cause: str, token: re.Match[str]) -> GraphError:
        return GraphError.at(cause, text, token.start(), first_line)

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
                raise fault("unbalanced parentheses: this ')' closes nothing", token)
            raise fault(f"text after the end of the graph: {quote(token[0])}", token)
        if kind == '"':
            raise fault("this string is never closed", token)
        if last == "(" and kind == ")":
            raise fault("empty node '()'", opened[-1])
        if kind not in allowed:
            raise fault(complaint.format(quote(token[0])), token)
        if kind == "role" and token[0] == ":":
            raise fault("the role has no name", token)
        if previous and last == "variable":
            if kind != "/":
                without_concept.append(previous)
            elif previous[0] in defined:
                raise fault(f"the variable {quote(previous[0])} is defined twice", previous)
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
        raise GraphError("there is no graph", line=first_line, column=1)
    if opened:
        raise fault("unbalanced parentheses: this '(' is never closed", opened[-1])
    for variable in without_concept:
        if variable[0] not in defined:
            raise fault(f"the node {quote(variable[0])} has no concept", variable)
    if too_deep:
        cause = f"the graph is nested deeper than the limit of {MAX_DEPTH}"
        raise LimitError.at(cause, text, too_deep.start(), first_line)


def _state_after(last: str, kind: str) -> str:
    if kind == "mark":
        return "marked role" if last == "role" else ")"
    if kind in ("symbol", "string"):
        return "variable" if last == "(" else "value"
    return kind
