"""Takes the lemmas out of predicates for the network, and puts them back from learned tables.

What is left is a template: `_*_v_1` for `_give_v_1`, or `named(*)` for a node with a constant.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from ..sentences import Sentence, Token
from ..tokenising import usual_spelling
from .graphs import Node, TokenGraph

LEMMA, SEVERAL_LEMMAS, CONSTANT = "*", "*+", "(*)"
_GAP = re.compile(r"_\*\+?")
_UNKNOWN_WORD = re.compile(r"_(.+)(/[^/_]+_u_unknown)")
# A prefix, such as that of _un-_a_neg, stays in its template.
_KNOWN_WORD = re.compile(r"_([^_]*[^_-])(_.+)")
_NOT_IN_A_LEMMA = re.compile(r"""[\s"'()/:;<=>\[\]{}_]""")
_LONGEST_ENDING = 5


def word_of(token: Token) -> str:
    """A token's spelling, as tables know it."""
    return usual_spelling(token.form).lower()


def template_of(node: Node) -> str:
    """A node's predicate without its lemma, marked if the node has a constant."""
    template, _ = _split(node.predicate)
    return template if node.constant is None else template + CONSTANT


def _split(predicate: str) -> tuple[str, str]:
    parts = _UNKNOWN_WORD.fullmatch(predicate) or _KNOWN_WORD.fullmatch(predicate)
    if not parts:
        return predicate, ""
    return f"_{SEVERAL_LEMMAS if '+' in parts[1] else LEMMA}{parts[2]}", parts[1]


def _joined(template: str, lemma: str) -> str:
    return f"_{lemma}{_GAP.sub('', template, count=1)}"


def _part_of_speech(template: str) -> str:
    return template.split("_")[2]


def _spelling(tokens: list[Token]) -> str:
    return " ".join(usual_spelling(token.form) for token in tokens)


def _as_written(tokens: list[Token]) -> str:
    """The tokens, with a space only where the text has one."""
    gaps = ["", *(" " if one.end < following.start else "" for one, following in pairwise(tokens))]
    return "".join(gap + usual_spelling(one.form) for gap, one in zip(gaps, tokens, strict=True))


@dataclass(frozen=True)
class Lexicon:
    """What training saw most often. A key is a template or a part of speech, a space and words."""

    lemmas: dict[str, str]
    constants: dict[str, str]
    endings: dict[str, str]  # what a word's ending becomes in its lemma

    @classmethod
    def learned(cls, treebank: Iterable[tuple[Sentence, TokenGraph]]) -> Lexicon:
        """Count the lemmas and constants of gold graphs."""
        lemmas: dict[str, Counter[str]] = defaultdict(Counter)
        constants: dict[str, Counter[str]] = defaultdict(Counter)
        inflections: dict[tuple[str, str, str], None] = {}  # a set that keeps its order
        for sentence, graph in treebank:
            for node in graph.nodes:
                spelling = _spelling(sentence.tokens[node.first : node.last + 1])
                template, lemma = _split(node.predicate)
                if node.constant is not None:
                    constants[f"{template} {spelling}"][node.constant] += 1
                if lemma:
                    lemmas[f"{template} {spelling.lower()}"][lemma] += 1
                if lemma and node.first == node.last:
                    lemmas[f"{_part_of_speech(template)} {spelling.lower()}"][lemma] += 1
                    inflections[_part_of_speech(template), spelling.lower(), lemma] = None
        return cls(_commonest(lemmas), _commonest(constants), _endings(inflections))

    def predicate(
        self, template: str, tokens: list[Token], is_possible: Callable[[str], bool] | None = None
    ) -> str | None:
        """The likeliest predicate of a node over these tokens, if one is possible."""
        template = template.removesuffix(CONSTANT)
        if _GAP.match(template):
            guesses = [_joined(template, lemma) for lemma in self._lemmas_for(template, tokens)]
            guesses.sort(key=lambda guess: guess not in self._seen_predicates)
        else:
            guesses = [template]
        return next(filter(is_possible, guesses), None)

    def constant(self, template: str, tokens: list[Token]) -> str | None:
        """The constant of a node over these tokens, if its template has one."""
        if not template.endswith(CONSTANT):
            return None
        key = f"{template.removesuffix(CONSTANT)} {_spelling(tokens)}"
        return self.constants.get(key) or _as_written(tokens)

    @cached_property
    def _seen_predicates(self) -> set[str]:
        return {
            _joined(key.partition(" ")[0], lemma)
            for key, lemma in self.lemmas.items()
            if _GAP.match(key)
        }

    def _lemmas_for(self, template: str, tokens: list[Token]) -> Iterator[str]:
        """Lemmas that the words might have, the likeliest first."""
        part_of_speech, spelling = _part_of_speech(template), _spelling(tokens).lower()
        for key in f"{template} {spelling}", f"{part_of_speech} {spelling}":
            if key in self.lemmas:
                yield self.lemmas[key]
        words = [word for word in map(word_of, tokens) if word != "-"] or ["-"]
        joiners = ["+"] if SEVERAL_LEMMAS in template else ["-", ""]
        guesses = []
        # The last word alone is for a span such as "pre-bankruptcy", whose prefix is a node too.
        for word in dict.fromkeys([*(joiner.join(words) for joiner in joiners), words[-1]]):
            guesses += [*self._by_ending(part_of_speech, word), word]
        for guess in filter(None, [*guesses, tokens[-1].lemma.lower()]):
            yield _NOT_IN_A_LEMMA.sub("+", guess)

    def _by_ending(self, part_of_speech: str, word: str) -> Iterator[str]:
        for cut in _cuts(word):
            ending = self.endings.get(f"{part_of_speech} {word[cut:]}")
            if ending is not None:
                yield word[:cut] + ending


def _cuts(word: str) -> range:
    """Where its ending may start: the longest ending first, and last the empty one."""
    return range(max(1, len(word) - _LONGEST_ENDING), len(word) + 1)


def _endings(inflections: Iterable[tuple[str, str, str]]) -> dict[str, str]:
    endings: dict[str, Counter[str]] = defaultdict(Counter)
    for part_of_speech, word, lemma in inflections:
        for cut in _cuts(word):
            if lemma.startswith(word[:cut]):
                endings[f"{part_of_speech} {word[cut:]}"][lemma[cut:]] += 1
    return _commonest(endings)


def _commonest(counts: dict[str, Counter[str]]) -> dict[str, str]:
    return {key: counter.most_common(1)[0][0] for key, counter in counts.items()}
