"""Splits a file of bracketed graphs into entries, so that a broken one spoils no other."""

import re
from collections.abc import Iterator
from itertools import accumulate

from .entry import Entry

STRING = r'"[^"\\\n]*+(?:\\.[^"\\\n]*+)*+"'
COMMENTS = re.compile(r"(?:\s*+#.*+)*+\s*+")
_BLANK_LINES = re.compile(r"\n(?:[^\S\n]*+\n)++")
_GOES_ON = re.compile(r"[^\S\n]*+[:)]")
# Nearly every entry: comments, a graph whose later lines start with a role, and a blank line.
_USUAL = re.compile(r"(((?:#.*+\n)*+)\(.*+(?:\n *+\t*+:.*+)*+)(?:\n\n++(?=[#(])|\n*+\Z)")
_ID = re.compile(r"::id[^\S\n]++(?!::)(\S++(?:[^\S\n]++(?!::)\S++)*+)")
_SENTENCE_KEY = re.compile(r"::(id|snt)(?!\S)")
_NOT_STRUCTURE = re.compile(rf"(?<!\\){STRING}|(?<![^\s()])#.*")
# A role at the end, with or without the brackets of Chinese AMR.
_AWAITS_TARGET = re.compile(r":[^\s():/]++(?:\([^\s()]*+\))?\s*+$")
_NO_GRAPH = "()"  # invalid, so it scores nothing and holds its sentence's place


def starts_bracketed(text: str) -> bool:
    """Whether the text starts as a bracketed graph or its metadata does."""
    return text.startswith(("(", "# ::"))


def depth(text: str) -> int:
    """How many brackets are left open."""
    bare = _NOT_STRUCTURE.sub("", text) if '"' in text or "#" in text else text
    return bare.count("(") - bare.count(")")


def metadata(comments: str, key: str) -> str | None:
    """The value after `::key` in the comments, if they have it."""
    found = re.search(rf"::{key}(?!\S)(.*?)(?=\s::\w|$)", comments, re.MULTILINE)
    return found[1].strip() if found else None


def head_of(text: str) -> str:
    """The comments and space before the graph."""
    head = COMMENTS.match(text)
    return head[0] if head else ""


def names_sentence(text: str) -> bool:
    """Whether the comments before the graph have an id or a sentence."""
    return bool(_SENTENCE_KEY.search(head_of(text)))


def sentence_in(comments: str) -> str:
    """The sentence that the comments give, or else their tokens, or else nothing."""
    _, found, rest = comments.partition("::snt")
    if found and rest[:1] in " \t":
        return rest.partition("\n")[0].partition(" ::")[0].strip()
    return (
        (metadata(comments, "snt") or metadata(comments, "tok") or "") if "::" in comments else ""
    )


def split(text: str, format: str) -> Iterator[Entry]:
    """Comments that name a sentence go with the next graph, unless that names its own."""
    waiting: list[tuple[int, str]] = []  # such comments, and any that follow them
    named: set[str] = set()
    for line, body, head in _blocks(text):
        has_graph = len(head) < len(body)
        if has_graph and not waiting:
            yield _entry(format, body, head, line)
            continue
        keys = set(_SENTENCE_KEY.findall(head))
        # In a file with every line followed by a blank one, the sentence comes after the id.
        if waiting and keys and (named, keys) != ({"id"}, {"snt"}):
            yield joined(format, waiting)
            waiting, named = [], set()
        if waiting or keys or has_graph:
            waiting.append((line, body))
            named |= keys
        if has_graph:
            yield joined(format, waiting)
            waiting, named = [], set()
    if waiting:
        yield joined(format, waiting)


def joined(format: str, blocks: list[tuple[int, str]]) -> Entry:
    """One entry from blocks of text, each given after its line, which it keeps."""
    pieces, line = [], blocks[0][0]
    for start, block in blocks:
        pieces.append("\n" * (start - line) + block)
        line = start + block.count("\n")
    body = "".join(pieces)
    return _entry(format, body, head_of(body), blocks[0][0])


def with_id(name: str | None, text: str) -> str:
    """A graph's text as it must be saved to read back under its id, even if it has no graph."""
    head = head_of(text)
    comment = f"# ::id {name}\n" if name and "::id" not in head else ""
    return comment + (text if len(head) < len(text) else f"{text}\n{_NO_GRAPH}".lstrip())


def _blocks(text: str) -> Iterator[tuple[int, str, str]]:
    """The line, the text and the leading comments of each graph or block of comments."""
    line, start = 1, 0
    while start < len(text):
        usual = _USUAL.match(text, start)
        if usual and usual[2].count("::id") < 2 and usual[2].count("::snt") < 2:
            yield line, usual[1], usual[2]
            following = usual.end()
        else:
            stop, following = _paragraph_end(text, start)
            body_line = line
            for body in _graphs(text[start:stop]):
                yield body_line, body, head_of(body)
                body_line += body.count("\n") + 1
        line += text.count("\n", start, following)
        start = following


def _entry(format: str, body: str, head: str, line: int) -> Entry:
    found = _ID.search(head)
    return Entry(
        format=format,
        line=line,
        size=len(body),
        text=body,
        id=found[1] if found else None,
        sentence=sentence_in(head),
    )


def _paragraph_end(text: str, start: int) -> tuple[int, int]:
    """The span of the next blank lines after which no open graph goes on."""
    open_brackets = 0
    for gap in _BLANK_LINES.finditer(text, start):
        if not _GOES_ON.match(text, gap.end()):
            return gap.span()
        open_brackets += depth(text[start : gap.start()])
        start = gap.start()
        if open_brackets <= 0:
            return gap.span()
    return len(text), len(text)


def _graphs(block: str) -> Iterator[str]:
    """The entries of a block that has no blank line between them."""
    pieces = ["\n".join(lines) for lines in _pieces(block)]
    start = 0
    while start < len(pieces):
        # A bracket in the first column after a role is that role's target only if the graph then
        # closes. Otherwise the graph was cut short there, and the bracket starts the next.
        stop = start + 1
        while (
            stop < len(pieces)
            and pieces[stop].lstrip().startswith("(")
            and _AWAITS_TARGET.search(pieces[stop - 1])
        ):
            stop += 1
        run = pieces[start:stop]
        depths = list(accumulate(map(depth, run)))
        joined = depths.index(0) + 1 if 0 in depths else 0
        if joined:
            yield "\n".join(run[:joined])
        yield from run[joined:]
        start = stop


def _pieces(block: str) -> Iterator[list[str]]:
    """Cut before every line that could start an entry."""
    lines: list[str] = []
    keys: set[str] = set()
    margin: int | None = None  # the indentation of the graph's first bracket
    open_brackets = 0
    for line in block.split("\n"):
        content = line.lstrip()
        indentation = len(line) - len(content)
        named = set(_SENTENCE_KEY.findall(content)) if content.startswith("#") else set()
        if margin is None:
            starts = bool(named & keys)
        elif content.startswith("("):
            starts = open_brackets <= 0 or indentation <= margin
        else:
            starts = bool(named) or (content.startswith("#") and open_brackets <= 0)
        if starts:
            yield lines
            lines, keys, margin, open_brackets = [], set(), None, 0
        lines.append(line)
        keys |= named
        open_brackets += depth(content)
        if margin is None and content.startswith("("):
            margin = indentation
    yield lines
