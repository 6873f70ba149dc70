"""Turns sentences and parser states into the numbers that the network reads.

In these numbers, tokens count from 1. Position 0 stands for a node that is not there.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import numpy.typing as npt
import torch
from torch import Tensor

from ..sentences import Sentence
from .transitions import MAX_DEPTH, State
from .vocabulary import Vocabulary, token_features, word_keys

KINSHIPS = 10
SLOTS = 3  # the buffer, the top of the stack, and the node below it
# A node is described by these four numbers.
TOKEN, TEMPLATE, ROLES_OUT, ROLES_IN = range(4)
NODE_WIDTH = 4
# A state is its slots' nodes, and then these three.
PREVIOUS_ACTION, IS_LINKED, STACK_SIZE = range(SLOTS * NODE_WIDTH, SLOTS * NODE_WIDTH + 3)
_NO_NODE = [0] * NODE_WIDTH


class SentenceBatch(NamedTuple):
    """Sentences of up to T - 1 tokens, as tensors with a row for each of B sentences."""

    lengths: Tensor  # [B], with position 0
    features: Tensor  # [B, T, features of a token]
    seen: Tensor  # [B, T, 2, templates]: whether training had it at this word, or this lemma
    heads: Tensor  # [B, T]
    phrase_ends: Tensor  # [B, T]: the last token below this one in the syntactic tree
    kinship: Tensor  # [B, T, T]: how two tokens are related in that tree


def sentence_batch(
    sentences: Sequence[Sentence],
    vocabulary: Vocabulary,
    device: torch.device,
    own_templates: Sequence[Counter[tuple[int, str]]] | None = None,
) -> SentenceBatch:
    """In training, `own_templates` counts each sentence's gold templates by their first token.

    They don't count as seen, or the network would learn that the right one always is.
    """
    count, width = len(sentences), 1 + max(len(sentence.tokens) for sentence in sentences)
    features = np.zeros((count, width, len(token_features(sentences[0].tokens[0], 0))), np.int64)
    seen = np.zeros((count, width, 2, len(vocabulary.templates)), np.bool_)
    heads, phrase_ends = np.zeros((2, count, width), np.int64)
    kinship = np.zeros((count, width, width), np.uint8)
    for row, sentence in enumerate(sentences):
        own = own_templates[row] if own_templates else {}
        for position, token in enumerate(sentence.tokens):
            names = token_features(token, position)
            features[row, position + 1] = [vocabulary.feature_numbers.get(one, 0) for one in names]
            for kind, key in enumerate(word_keys(token)):
                for template, times in vocabulary.templates_seen.get(key, {}).items():
                    if times > own.get((position, template), 0):
                        seen[row, position + 1, kind, vocabulary.template_numbers[template]] = True
        if sentence.has_tree:
            size = len(sentence.tokens) + 1
            heads[row, 1:size] = [(token.head or 0) + 1 for token in sentence.tokens]
            phrase_ends[row, :size], kinship[row, :size, :size] = _from_tree(heads[row, :size])
    lengths = np.array([len(sentence.tokens) + 1 for sentence in sentences])
    arrays = lengths, features, seen, heads, phrase_ends, kinship
    return SentenceBatch(*(torch.from_numpy(array).to(device) for array in arrays))


def _from_tree(heads: npt.NDArray[np.int64]) -> tuple[npt.NDArray[np.int64], npt.NDArray[np.int64]]:
    positions = np.arange(len(heads))
    is_below = np.eye(len(heads), dtype=np.bool_)  # [a, b]: a is b, or is below it
    ancestors = heads
    while ancestors.any():
        is_below[positions, ancestors] = True
        ancestors = heads[ancestors]
    is_child = heads[:, None] == positions
    is_grandchild = heads[heads, None] == positions
    kinds = [
        positions[:, None] == positions,
        *(is_child, is_child.T, is_grandchild, is_grandchild.T),
        heads[:, None] == heads,
        *(is_below, is_below.T),
    ]
    kinship = np.select(kinds, range(1, len(kinds) + 1), default=KINSHIPS - 1)
    return (is_below * positions[:, None]).max(axis=0), kinship


class StateReader:
    """Describes the states of one parse. `templates` has the template's number for each node."""

    def __init__(self, state: State, templates: list[int], vocabulary: Vocabulary) -> None:
        self._state, self._templates, self._bits = state, templates, vocabulary.role_bits

    def numbers(self, previous_action: int) -> list[int]:
        """The state as it is now."""
        state = self._state
        top = state.stack[-1] if state.stack else None
        below = state.stack[-2] if len(state.stack) > 1 else None
        is_linked = any(top in (source, target) for source, _, target in state.linked_with_buffer)
        nodes = self._node(state.buffer) + self._node(top) + self._node(below)
        return [*nodes, previous_action, is_linked, min(len(state.stack), MAX_DEPTH)]

    def deeper_nodes(self) -> list[list[int]]:
        """The nodes that a cross-arc can reach, from depth 1 down, padded to one length."""
        reachable = self._state.stack[-MAX_DEPTH:-1]
        padding = [_NO_NODE] * (MAX_DEPTH - 1 - len(reachable))
        return [*map(self._node, reversed(reachable)), *padding]

    def _node(self, node: int | None) -> list[int]:
        if node is None:
            return _NO_NODE
        return [
            self._state.firsts[node] + 1,
            self._templates[node],
            sum({self._bits[role] for role in self._state.roles_out[node]}),
            sum({self._bits[role] for role in self._state.roles_in[node]}),
        ]
