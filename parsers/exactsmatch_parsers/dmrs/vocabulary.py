"""Numbers for all that the network reads and predicts, and the features of a token."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from ..sentences import Sentence, Token
from ..tokenising import usual_spelling
from .graphs import TokenGraph, role_of
from .lexicon import LEMMA, template_of, word_of
from .transitions import Arc

# The actions that have no label. Left-arcs and right-arcs follow, in the order of `arcs`.
SHIFT, FINISH, REDUCE, CROSS, FIRST_ARC = range(5)
ROLE_BITS = 8
WORD_FEATURES = 2  # the first of `token_features`, which name the word outright
_FARTHEST_HEAD = 8
_LEAST_COUNT = 2


def token_features(token: Token, position: int) -> list[str]:
    """The word and its lemma, then what describes them. What the input lacks is left empty."""
    word = re.sub(r"\d", "0", word_of(token))
    head = ""
    if token.head is not None and token.head >= 0:
        head = str(max(-_FARTHEST_HEAD, min(_FARTHEST_HEAD, token.head - position)))
    return [
        f"word {word}",
        f"lemma {re.sub(r'\d', '0', token.lemma.lower())}",
        f"prefix {word[:3]}",
        f"suffix {word[-3:]}",
        f"ending {word[-2:]}",
        f"shape {_shape(usual_spelling(token.form))}",
        f"tag {token.tag}",
        f"relation {token.relation}",
        f"head {head}",
    ]


def _shape(spelling: str) -> str:
    """`Aaa.` for `Corp.`, and `00,00` for `12,000`."""
    kinds = (
        "A" if sign.isupper() else "a" if sign.isalpha() else "0" if sign.isdigit() else sign
        for sign in spelling
    )
    return re.sub(r"(.)\1\1+", r"\1\1", "".join(kinds))


def word_keys(token: Token) -> tuple[str, str]:
    """The word and its lemma, as keys of `Vocabulary.templates_seen`."""
    return f"word {word_of(token)}", f"lemma {token.lemma.lower() or word_of(token)}"


def without_annotation(sentence: Sentence) -> Sentence:
    """The sentence as it would be read from plain text."""
    return sentence._replace(
        tokens=[Token(one.form, one.start, one.end) for one in sentence.tokens]
    )


@dataclass(frozen=True)
class Vocabulary:
    """Each thing's number is its place in its list. Feature 0 and template 0 stand for none."""

    features: list[str]
    templates: list[str]
    labels: list[str]
    # For a word or a lemma, how often each template with a gap started at it.
    templates_seen: dict[str, dict[str, int]]

    @classmethod
    def learned(cls, treebank: Sequence[tuple[Sentence, TokenGraph]]) -> Vocabulary:
        """Collect what the training sentences and their graphs have."""
        features: Counter[str] = Counter()
        templates: Counter[str] = Counter()
        labels: Counter[str] = Counter()
        seen: dict[str, Counter[str]] = defaultdict(Counter)
        for sentence, graph in treebank:
            for position, token in enumerate(sentence.tokens):
                features.update(token_features(token, position))
            labels.update(link.label for link in graph.links)
            for node in graph.nodes:
                template = template_of(node)
                templates[template] += 1
                if LEMMA in template:
                    for key in word_keys(sentence.tokens[node.first]):
                        seen[key][template] += 1
        return cls(
            features=["", *(name for name, count in features.items() if count >= _LEAST_COUNT)],
            templates=["", *templates],
            labels=[label for label, _ in labels.most_common()],
            templates_seen=dict(seen),
        )

    @cached_property
    def feature_numbers(self) -> dict[str, int]:
        """The inverse of `features`."""
        return {feature: number for number, feature in enumerate(self.features)}

    @cached_property
    def template_numbers(self) -> dict[str, int]:
        """The inverse of `templates`."""
        return {template: number for number, template in enumerate(self.templates)}

    @cached_property
    def arcs(self) -> list[Arc]:
        """Each label in each direction, at the top of the stack."""
        return [Arc(0, label, leftward) for label in self.labels for leftward in (True, False)]

    @cached_property
    def role_bits(self) -> dict[str, int]:
        """A bit for each role, so that a set of roles is a number. Rare ones share the last."""
        roles = dict.fromkeys(map(role_of, self.labels))
        return {role: 1 << min(rank, ROLE_BITS - 1) for rank, role in enumerate(roles)}
