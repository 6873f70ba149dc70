"""PENMAN notation, parsed by penman."""

import functools
import logging
import re
from collections.abc import Callable, Iterable, Iterator

import penman

from ...errors import GraphError, InputError
from ...frameworks.amr import AMR
from ...graph import Attribute, Edge, Graph, Notation, SourceSentence
from ...limits import MAX_DEPTH
from ..blocks import head_of, sentence_in
from ..entry import Entry
from ..labels import label, role_label, unmarked
from . import faults as penman_faults

# penman warns about faults that are reported here as errors.
logging.getLogger("penman").addHandler(logging.NullHandler())

# Joins a variable and its concept into one symbol. `read_text` lets no such character in.
GLUE = "\0"
# A node with no branches that follows a role, once its variable and its concept are glued.
_LEAF = re.compile(r' \((?<=\w \()([^\s"()/:~\0]++\0[^\s"()/:~]++)\)')
_ODD_SPACE = re.compile(penman_faults.ODD_SPACE)
NODE_START = r"\(\s*+(?:[^\s()/]++\s*+/|<pointer:)"
_LINE_WITH_NODE = re.compile(rf"^[^\S\n]*+{NODE_START}", re.MULTILINE)
# As penman parses it: a variable, and the role and the target of each branch.
TreeNode = tuple[str | None, list[tuple[str, "TreeNode | str | None"]]]
Link = tuple[str, str, str]


class _IrregularError(Exception):
    """Something may be wrong, and `penman_faults` can say what."""


def count(sample: str) -> int:
    """How many lines start with a node."""
    return len(_LINE_WITH_NODE.findall(sample))


def all_faults(entry: Entry) -> Iterator[InputError]:
    """Every fault of a graph, up to the first that leaves its structure in doubt."""
    return penman_faults.faults(entry.text, entry.line)


def read(entry: Entry, _gold: Graph | None) -> Graph:
    """The graph, or its first fault as an error."""
    head = head_of(entry.text)
    sentence = SourceSentence(entry.sentence or sentence_in(head))
    text = entry.text[len(head) :].rstrip()
    return _graph(parse(text, entry.text, entry.line), sentence, text)


def parse(text: str, with_head: str, line: int) -> Contents:
    """Parse a graph. If anything looks irregular, find the fault in the text as it was written.

    `with_head` is the same text after its comments, which start on `line`.
    """
    if text.endswith(")") and (text.isascii() or not _ODD_SPACE.search(text)):
        if text.count(")") > MAX_DEPTH:
            penman_faults.check(with_head, line)
        try:
            return _parse_condensed(text)
        except penman.DecodeError, RecursionError, _IrregularError:
            pass
    penman_faults.check(with_head, line)
    try:
        return _parse(" ".join(token[0] for token in penman_faults.tokens(text)))
    except penman.DecodeError, _IrregularError:
        raise GraphError("this is not a PENMAN graph", line=line, column=1) from None


class Contents:
    """What a tree holds, in the order in which it is written."""

    def __init__(self, root: TreeNode) -> None:
        self.variables: list[str] = []
        self.concepts: list[str] = []  # one for each variable
        self.links: list[Link] = []
        self.references: list[str] = []  # variables in brackets, with no concept
        self.glued_leaves = 0
        self.tree = root
        self.root = self._visit(root)
        self.numbers = numbers = dict(zip(self.variables, range(len(self.variables)), strict=True))
        if (
            len(numbers) != len(self.variables)
            or "" in numbers
            or not all(self.concepts)
            or not all(map(numbers.__contains__, self.references))
        ):
            raise _IrregularError

    def _visit(self, node: TreeNode) -> str:
        """Add a node with all that is below it, and return its variable."""
        symbol, branches = node
        variable, glued, concept = (symbol or "").partition(GLUE)
        if glued:
            self.variables.append(variable)
            self.concepts.append(concept)
        elif not branches or branches[0][0] != "/":
            self.references.append(variable)
        for role, target in branches:
            if isinstance(target, tuple):
                target = self._visit(target)
            elif target is None:
                raise _IrregularError
            elif GLUE in target:
                if role == "/":
                    raise _IrregularError
                target, _, concept = target.partition(GLUE)
                self.variables.append(target)
                self.concepts.append(concept)
                self.glued_leaves += 1
            elif role == "/":
                self.variables.append(variable)
                self.concepts.append(target)
                continue
            self.links.append((variable, _checked_role(role), target))
        return variable


@functools.lru_cache(maxsize=4096)
def _checked_role(role: str) -> str:
    if role == ":" or GLUE in role or ":~" in role:
        raise _IrregularError
    return role_label(role)


def _parse(text: str) -> Contents:
    return Contents(next(penman.iterparse([text])).node)


def _parse_condensed(text: str) -> Contents:
    """Parse the same graph with less for penman to do, whose time goes by the token and the space.

    So `(a / ant :mod (r / red))` is handed over as `(a_ant :mod r_red)`, with `GLUE` for `_`.
    """
    if "#" in text or not text.startswith("(") or not _has_plain_strings(text):
        raise _IrregularError
    text = "\n".join(map(str.strip, text.split("\n"))).replace("\n:", ":")
    leaves = 0
    if "~" not in text:
        pieces = _LEAF.split(text.replace(" / ", GLUE))
        text, leaves = " ".join(pieces), len(pieces) // 2
    text = text.replace(" (", "(")
    found = _parse(text)
    in_brackets = len(found.variables) + len(found.references) - found.glued_leaves
    is_whole = text.endswith(")") and text.count(")") == in_brackets  # penman ignores what follows
    if not is_whole or found.glued_leaves != leaves or GLUE in "".join(found.concepts):
        raise _IrregularError
    return found


def _has_plain_strings(text: str) -> bool:
    """Whether condensing leaves every quoted string as it is."""
    if '"' not in text:
        return True
    strings = '"'.join(text.split('"')[1::2])
    return not ('\\"' in text or "\n" in strings or " (" in strings or " / " in strings)


def _graph(found: Contents, sentence: SourceSentence, text: str) -> Graph:
    numbers, plain = found.numbers, Notation("penman", text=text)

    def build(concepts: list[str], links: list[Link], notation: Notation) -> Graph:
        edges, attributes = connect(numbers, links)
        return Graph(
            framework=AMR.name,
            names=found.variables,
            concepts=[label(one) if '"' in one else one.lower() for one in concepts],
            tops=(numbers[found.root],),
            edges=edges,
            attributes=attributes,
            sentence=sentence,
            notation=notation,
        )

    graph = build(found.concepts, found.links, plain)
    if "~" not in text:
        return graph
    links = [(source, unmarked(role), unmarked(target)) for source, role, target in found.links]
    return build(list(map(unmarked, found.concepts)), links, plain._replace(with_markers=graph))


def connect(
    numbers: dict[str, int], links: Iterable[Link], spell: Callable[[str], str] = label
) -> tuple[list[Edge], list[Attribute]]:
    """A target is a node if it is a variable, and a constant otherwise."""
    edges: list[Edge] = []
    attributes: list[Attribute] = []
    for source, role, target in links:
        if target in numbers:
            edges.append((numbers[source], role, numbers[target]))
        else:
            attributes.append((numbers[source], role, spell(target)))
    return edges, attributes
