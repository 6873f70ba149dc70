"""Gold transitions as numbers, and the network's loss on them."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import numpy.typing as npt
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from ..sentences import Sentence
from .graphs import TokenGraph
from .inputs import NODE_WIDTH, SentenceBatch, StateReader
from .lexicon import template_of
from .network import Network
from .transitions import MAX_DEPTH, Arc, Finish, Reduce, Shift, oracle
from .vocabulary import CROSS, FINISH, FIRST_ARC, REDUCE, SHIFT, Vocabulary


class Example(NamedTuple):
    """A sentence with the S steps of its oracle."""

    sentence: Sentence
    templates: Counter[tuple[int, str]]  # by their first token
    states: npt.NDArray[np.int16]  # [S, numbers of a state]
    # [S, 3]: the action; a token or a cross-arc; a template, or whether the reduced node is the top
    answers: npt.NDArray[np.int16]
    deeper_nodes: npt.NDArray[np.int16]  # [cross-arcs, depths, numbers of a node]

    @property
    def link_count(self) -> int:
        """How many links the oracle adds."""
        return int((self.answers[:, 0] >= CROSS).sum())


def example_of(sentence: Sentence, graph: TokenGraph, vocabulary: Vocabulary) -> Example:
    """Follow the oracle through a graph that has a node."""
    templates = [template_of(node) for node in graph.nodes]
    numbers = [vocabulary.template_numbers[template] for template in templates]
    states, answers, deeper_nodes = [], [], []
    action = SHIFT
    for state, transition in oracle(graph):
        reader = StateReader(state, numbers, vocabulary)
        states.append(reader.numbers(action))
        match transition:
            case Shift(first):
                answer = SHIFT, first + 1, numbers[len(state.firsts)]
            case Finish():
                answer = FINISH, 0, 0
            case Reduce(last):
                answer = REDUCE, last + 1, state.stack[-1] == graph.top
            case Arc(depth=0):
                answer = FIRST_ARC + vocabulary.arcs.index(transition), 0, 0
            case Arc(depth):
                arc = vocabulary.arcs.index(transition._replace(depth=0))
                answer = CROSS, (depth - 1) * len(vocabulary.arcs) + arc, 0
                deeper_nodes.append(reader.deeper_nodes())
        answers.append(answer)
        action = answer[0]
    return Example(
        sentence=sentence,
        templates=Counter(zip((node.first for node in graph.nodes), templates, strict=True)),
        states=np.array(states, np.int16),
        answers=np.array(answers, np.int16),
        deeper_nodes=np.array(deeper_nodes, np.int16).reshape(-1, MAX_DEPTH - 1, NODE_WIDTH),
    )


def loss_of(network: Network, batch: SentenceBatch, examples: Sequence[Example]) -> Tensor:
    """The negative log-likelihood of all the examples' transitions."""

    def joined(arrays: list[npt.NDArray[np.int16]]) -> Tensor:
        return torch.from_numpy(np.concatenate(arrays)).to(batch.lengths.device, torch.long)

    states = joined([example.states for example in examples])
    actions, choices, details = joined([example.answers for example in examples]).unbind(1)
    counts = states.new_tensor([len(example.states) for example in examples])
    is_step = torch.arange(int(counts.max()), device=states.device) < counts[:, None]
    rows = is_step.nonzero()[:, 0]
    places = is_step.flatten().nonzero()[:, 0]

    encoded = network.encode(batch)
    read = network.read_states(encoded, rows, states)
    padded = read.new_zeros(is_step.numel(), read.shape[1]).index_copy(0, places, read)
    decoded, _ = network.decoder(padded.view(*is_step.shape, -1))
    steps = network.steps(rows, states, read, decoded.flatten(0, 1).index_select(0, places))

    is_shift, is_reduce, is_cross = actions == SHIFT, actions == REDUCE, actions == CROSS
    shifts, reductions, firsts = steps.where(is_shift), steps.where(is_reduce), choices[is_shift]
    deeper_nodes = joined([example.deeper_nodes for example in examples])
    scored = [
        (network.action(steps.vectors), actions),
        (network.first_scores(encoded, shifts, shifts.token(0).clamp(min=1)), firsts),
        (network.template_scores(encoded, shifts, firsts), details[is_shift]),
        (network.last_scores(encoded, reductions), choices[is_reduce]),
        (network.cross_scores(encoded, steps.where(is_cross), deeper_nodes), choices[is_cross]),
    ]
    top_loss = binary_cross_entropy_with_logits(
        network.top(reductions.vectors)[:, 0], details[is_reduce].float(), reduction="sum"
    )
    return sum((cross_entropy(scores, gold, reduction="sum") for scores, gold in scored), top_loss)
