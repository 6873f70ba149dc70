"""The encoder-decoder of Buys and Blunsom (2017), with hard attention and stack features.

Shapes: B sentences of T positions, S steps taken from any of them, and vectors of width D.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from . import inputs
from .inputs import NODE_WIDTH, SLOTS, TEMPLATE, TOKEN, SentenceBatch
from .transitions import MAX_DEPTH
from .vocabulary import FIRST_ARC, ROLE_BITS, Vocabulary

_FARTHEST = 12  # longer distances between tokens count as this one
_NEAR = 4  # a pointer has a bias of its own for this many tokens from where it may start
_SYNTACTIC_LANDMARKS = 5
_IMPOSSIBLE = -1e9


class Sizes(NamedTuple):
    """The widths of the embeddings, of each direction of the encoder, and of the decoder."""

    embedding: int = 192
    encoder: int = 192
    encoder_layers: int = 2
    decoder: int = 160
    pointer: int = 96
    dropout: float = 0.2


class Encoded(NamedTuple):
    """What the decoder needs of each token."""

    batch: SentenceBatch
    in_slot: Tensor  # [B, T, SLOTS + 2, D]: in each slot, deeper in the stack, and at a new node
    keys: Tensor  # [B, T, 2, pointer]: as the first token of a span, and as the last


class Steps(NamedTuple):
    """States of the parser, and what the decoder made of them."""

    rows: Tensor  # [S]: the sentence of each
    states: Tensor  # [S, numbers of a state]
    vectors: Tensor  # [S, D]

    def where(self, chosen: Tensor | list[int]) -> Steps:
        """Some of the steps."""
        return Steps(self.rows[chosen], self.states[chosen], self.vectors[chosen])

    def token(self, slot: int) -> Tensor:
        """The first token of the node in a slot."""
        return self.states[:, slot * NODE_WIDTH + TOKEN]


class Embeddings(nn.Module):
    """Sums an embedding for each column of its input. `counts` has each column's range."""

    offsets: Tensor

    def __init__(self, counts: list[int], width: int) -> None:
        super().__init__()
        self.table = nn.EmbeddingBag(sum(counts), width, mode="sum")
        nn.init.normal_(self.table.weight, std=0.1)
        self.register_buffer("offsets", torch.tensor([0, *counts[:-1]]).cumsum(0), persistent=False)

    def forward(self, columns: Tensor) -> Tensor:
        summed: Tensor = self.table(columns + self.offsets)
        return summed


class Encoder(nn.Module):
    """A bidirectional LSTM. Above its first layer, a token also sees its syntactic head."""

    def __init__(self, vocabulary: Vocabulary, sizes: Sizes) -> None:
        super().__init__()
        width = 2 * sizes.encoder
        self.features = nn.EmbeddingBag(len(vocabulary.features), sizes.embedding, mode="sum")
        nn.init.normal_(self.features.weight, std=0.1)
        self.seen = nn.Linear(2 * len(vocabulary.templates), sizes.embedding)
        self.input_norm = nn.LayerNorm(sizes.embedding)
        self.layers = nn.ModuleList(
            nn.LSTM(reads, sizes.encoder, batch_first=True, bidirectional=True)
            for reads in [sizes.embedding] + [width] * (sizes.encoder_layers - 1)
        )
        self.from_head = nn.Linear(width, width, bias=False)
        self.norm = nn.LayerNorm(width)
        self.dropout = nn.Dropout(sizes.dropout)

    def forward(self, batch: SentenceBatch) -> Tensor:
        embedded = self.features(batch.features.flatten(0, 1)).unflatten(0, batch.heads.shape)
        embedded = self.input_norm(embedded + self.seen(batch.seen.flatten(2).float()))
        first, *later = self.layers
        states = _run(first, self.dropout(embedded), batch.lengths)
        rows = torch.arange(len(states), device=states.device)[:, None]
        states = states + self.from_head(states[rows, batch.heads]) * (batch.heads > 0)[..., None]
        for layer in later:
            states = states + _run(layer, self.dropout(states), batch.lengths)
        encoded: Tensor = self.dropout(self.norm(states))
        return encoded


def _run(lstm: nn.Module, vectors: Tensor, lengths: Tensor) -> Tensor:
    if (lengths == vectors.shape[1]).all():  # unpacked input takes a faster kernel on a CPU
        states: Tensor = lstm(vectors)[0]
        return states
    packed = pack_padded_sequence(vectors, lengths.cpu(), batch_first=True, enforce_sorted=False)
    return pad_packed_sequence(lstm(packed)[0], batch_first=True)[0]


class Network(nn.Module):
    """Scores each part of a transition: its action, and then its token, template or target."""

    def __init__(self, vocabulary: Vocabulary, sizes: Sizes) -> None:
        super().__init__()
        width, templates, arcs = sizes.decoder, len(vocabulary.templates), len(vocabulary.arcs)
        node = [templates, 2**ROLE_BITS, 2**ROLE_BITS]
        pair = [inputs.KINSHIPS, _FARTHEST + 1]
        self.sizes = sizes
        self.encoder = Encoder(vocabulary, sizes)
        self.to_slots = nn.Linear(2 * sizes.encoder, (SLOTS + 2) * width)
        self.to_keys = nn.Linear(2 * sizes.encoder, 2 * sizes.pointer)
        self.slots = nn.ModuleList(Embeddings(node, width) for _ in range(SLOTS))
        self.context = Embeddings([FIRST_ARC + arcs, 2, MAX_DEPTH + 1, *pair, *pair], width)
        self.state_norm = nn.LayerNorm(width)
        self.decoder = nn.LSTM(width, width, batch_first=True)
        self.output = nn.Sequential(nn.Linear(2 * width, width), nn.GELU())
        self.dropout = nn.Dropout(sizes.dropout / 2)
        self.action = nn.Linear(width, FIRST_ARC + arcs)
        self.top = nn.Linear(width, 1)
        self.first = nn.Linear(width, sizes.pointer + _NEAR)
        self.last = nn.Linear(width, sizes.pointer + _NEAR + _SYNTACTIC_LANDMARKS)
        self.for_template = nn.Linear(width, width)
        self.template = nn.Linear(width, templates + 2)
        self.for_cross = nn.Linear(width, 2 * width)
        self.deeper = Embeddings([*node, MAX_DEPTH, *pair], width)
        self.cross = nn.Linear(width, arcs)

    def encode(self, batch: SentenceBatch) -> Encoded:
        """Read the sentences."""
        states = self.encoder(batch)
        in_slot = self.to_slots(states).unflatten(2, (SLOTS + 2, -1))
        return Encoded(batch, in_slot, self.to_keys(states).unflatten(2, (2, -1)))

    def read_states(self, encoded: Encoded, rows: Tensor, states: Tensor) -> Tensor:
        """The decoder's input [S, D]: the encoder's states at the buffer and atop the stack."""
        nodes = torch.split(states, NODE_WIDTH, dim=1)[:SLOTS]
        buffer, top, below = (
            _at(encoded.in_slot, rows, node[:, TOKEN], slot) + embed(node[:, TEMPLATE:])
            for slot, (node, embed) in enumerate(zip(nodes, self.slots, strict=True))
        )
        pairs = [_pair(encoded, rows, node[:, TOKEN], nodes[0][:, TOKEN]) for node in nodes[1:]]
        context = self.context(torch.cat([states[:, inputs.PREVIOUS_ACTION :], *pairs], dim=1))
        read: Tensor = self.state_norm(buffer + top + buffer * top + below + context)
        return read

    def steps(self, rows: Tensor, states: Tensor, read: Tensor, decoded: Tensor) -> Steps:
        """Join the decoder's input and its output."""
        return Steps(rows, states, self.dropout(self.output(torch.cat([read, decoded], dim=1))))

    def first_scores(self, encoded: Encoded, steps: Steps, earliest: Tensor) -> Tensor:
        """For shifts, each token as the start of the new node: [S, T]."""
        return _point(encoded, steps.rows, 0, self.first(steps.vectors), earliest, [])

    def last_scores(self, encoded: Encoded, steps: Steps) -> Tensor:
        """For reductions, each token as the end of the top node's span: [S, T]."""
        rows, buffer, top = steps.rows, steps.token(0), steps.token(1)
        ends, head = encoded.batch.phrase_ends, encoded.batch.heads[rows, top]
        landmarks = [buffer, (buffer - 1).relu(), *(ends[rows, one] for one in (buffer, top, head))]
        return _point(encoded, rows, 1, self.last(steps.vectors), top, landmarks)

    def template_scores(self, encoded: Encoded, steps: Steps, firsts: Tensor) -> Tensor:
        """For shifts, each template for a node at these tokens: [S, templates]."""
        attended = _at(encoded.in_slot, steps.rows, firsts, SLOTS + 1)
        outputs = self.template(nn.functional.gelu(self.for_template(steps.vectors) + attended))
        trust, scores = outputs[:, :2], outputs[:, 2:]
        total: Tensor = scores + (trust[..., None] * encoded.batch.seen[steps.rows, firsts]).sum(1)
        return total

    def cross_scores(self, encoded: Encoded, steps: Steps, nodes: Tensor) -> Tensor:
        """For cross-arcs, each of the deeper `nodes` with each arc: [S, depths * arcs]."""
        step, depth = nodes[..., TOKEN].nonzero(as_tuple=True)
        rows, node = steps.rows[step], nodes[step, depth]
        pair = _pair(encoded, rows, node[:, TOKEN], steps.token(0)[step])
        target = _at(encoded.in_slot, rows, node[:, TOKEN], SLOTS)
        target = target + self.deeper(torch.cat([node[:, TEMPLATE:], depth[:, None], pair], dim=1))
        added, factor = self.for_cross(steps.vectors).index_select(0, step).chunk(2, dim=1)
        scores: Tensor = target.new_full((*nodes.shape[:2], self.cross.out_features), _IMPOSSIBLE)
        scores[step, depth] = self.cross(nn.functional.gelu(target * (1 + factor) + added))
        return scores.flatten(1)


def _at(vectors: Tensor, rows: Tensor, tokens: Tensor, part: int) -> Tensor:
    """`vectors[rows, tokens, part]`, by a way whose gradient is quicker and always the same."""
    _, positions, parts, _ = vectors.shape
    return vectors.flatten(0, 2).index_select(0, (rows * positions + tokens) * parts + part)


def _pair(encoded: Encoded, rows: Tensor, earlier: Tensor, later: Tensor) -> Tensor:
    """The kinship of two tokens and their distance: [S, 2]."""
    kinship = encoded.batch.kinship[rows, earlier, later].long()
    return torch.stack([kinship, (later - earlier).clamp(0, _FARTHEST)], dim=1)


def _point(
    encoded: Encoded, rows: Tensor, key: int, outputs: Tensor, earliest: Tensor, marks: list[Tensor]
) -> Tensor:
    """Score the tokens from `earliest` on, with a bias for the nearest and for each landmark."""
    keys = encoded.keys[:, :, key].index_select(0, rows)
    query, biases = outputs[:, : keys.shape[2]], outputs[:, keys.shape[2] :]
    positions = torch.arange(keys.shape[1], device=keys.device)
    landmarks = torch.stack([*(earliest + distance for distance in range(_NEAR)), *marks], dim=1)
    scores: Tensor = (keys * query[:, None]).sum(2) / keys.shape[2] ** 0.25
    scores = scores + ((landmarks[..., None] == positions) * biases[..., None]).sum(1)
    is_outside = (positions < earliest[:, None]) | (positions >= encoded.batch.lengths[rows, None])
    return scores.masked_fill(is_outside, _IMPOSSIBLE)
