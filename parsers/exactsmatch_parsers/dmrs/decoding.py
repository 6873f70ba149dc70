"""Greedy parsing of many sentences in step."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import numpy.typing as npt
import torch

from ..sentences import Sentence
from .graphs import TokenGraph
from .inputs import StateReader, sentence_batch
from .lexicon import Lexicon
from .naming import Namer, Roles, UnnamedNode
from .network import Encoded, Network, Steps
from .transitions import Finish, Reduce, Shift, State
from .vocabulary import CROSS, FINISH, FIRST_ARC, REDUCE, SHIFT, Vocabulary


class Model(NamedTuple):
    """A network and its tables. With `roles`, it parses under that SEM-I."""

    network: Network
    vocabulary: Vocabulary
    lexicon: Lexicon
    roles: Roles | None


class _Parse:
    """One sentence's graph so far, and what may still be added to it."""

    def __init__(self, sentence: Sentence, model: Model) -> None:
        self.sentence, self.model = sentence, model
        self.state = State()
        self.templates: list[int] = []
        self.reader = StateReader(self.state, self.templates, model.vocabulary)
        self.action = SHIFT  # the latest
        self.top_scores: dict[int, float] = {}
        self.template_scores: list[npt.NDArray[np.float32]] = []

    def allows(self, action: int) -> bool:
        """Whether the action can be taken. Cross-arcs are asked about one by one."""
        state, arcs = self.state, self.model.vocabulary.arcs
        if action == SHIFT:
            return not state.has_finished and state.earliest_first < len(self.sentence.tokens)
        if action == FINISH:
            return state.buffer is not None
        if action == REDUCE:
            return bool(state.stack)
        return action != CROSS and state.allows(arcs[action - FIRST_ARC])

    def graph(self) -> TokenGraph:
        """The finished graph."""
        _, vocabulary, lexicon, roles = self.model
        unnamed = [
            UnnamedNode(self.state.firsts[node], self.state.lasts[node], scores)
            for node, scores in enumerate(self.template_scores)
        ]
        tops = sorted(self.top_scores, key=self.top_scores.__getitem__, reverse=True)
        namer = Namer(vocabulary.templates, lexicon, roles)
        return namer.graph(self.sentence.tokens, unnamed, self.state.links, tops)


@torch.inference_mode()
def parse_batch(model: Model, sentences: Sequence[Sentence]) -> list[TokenGraph]:
    """Parse sentences together. It is quickest if they are of about the same length."""
    network = model.network.eval()
    device = network.top.weight.device
    encoded = network.encode(sentence_batch(sentences, model.vocabulary, device))
    parses = unfinished = [_Parse(sentence, model) for sentence in sentences]
    rows = torch.arange(len(parses), device=device)
    memory = None
    while unfinished:
        states = rows.new_tensor([parse.reader.numbers(parse.action) for parse in unfinished])
        read = network.read_states(encoded, rows, states)
        decoded, memory = network.decoder(read[:, None], memory)
        _advance(unfinished, network, encoded, network.steps(rows, states, read, decoded[:, 0]))
        kept = [number for number, parse in enumerate(unfinished) if not parse.state.is_final]
        if len(kept) < len(unfinished):
            unfinished, rows = [unfinished[number] for number in kept], rows[kept]
            memory = memory[0][:, kept], memory[1][:, kept]
    return [parse.graph() for parse in parses]


def _advance(parses: list[_Parse], network: Network, encoded: Encoded, steps: Steps) -> None:
    """Apply each parse's best transition among those that are allowed."""
    scores = network.action(steps.vectors)
    for parse, ranking in zip(parses, scores.argsort(descending=True).tolist(), strict=True):
        parse.action = next(filter(parse.allows, ranking))
    chosen = steps.rows.new_tensor([parse.action for parse in parses])
    leads = scores[:, CROSS] - scores.gather(1, chosen[:, None])[:, 0]
    if numbers := (leads > 0).nonzero()[:, 0].tolist():
        crossing = [parses[number] for number in numbers]
        _try_cross_arcs(crossing, network, encoded, steps.where(numbers), leads[numbers])
    by_action = defaultdict(list)
    for number, parse in enumerate(parses):
        by_action[parse.action].append(number)
        if parse.action == FINISH:
            parse.state.apply(Finish())
        elif parse.action >= FIRST_ARC:
            parse.state.apply(parse.model.vocabulary.arcs[parse.action - FIRST_ARC])
    for action, complete in (SHIFT, _shift), (REDUCE, _reduce):
        if numbers := by_action[action]:
            complete([parses[number] for number in numbers], network, encoded, steps.where(numbers))


def _shift(parses: list[_Parse], network: Network, encoded: Encoded, steps: Steps) -> None:
    earliest = steps.rows.new_tensor([parse.state.earliest_first + 1 for parse in parses])
    firsts = network.first_scores(encoded, steps, earliest).argmax(1)
    scores = network.template_scores(encoded, steps, firsts)
    scores[:, 0] = -torch.inf  # which stands for no node
    for parse, first, row in zip(parses, firsts.tolist(), scores.cpu().numpy(), strict=True):
        parse.templates.append(int(row.argmax()))
        parse.template_scores.append(row)
        parse.state.apply(Shift(first - 1))


def _reduce(parses: list[_Parse], network: Network, encoded: Encoded, steps: Steps) -> None:
    lasts = network.last_scores(encoded, steps).argmax(1).tolist()
    top_scores = network.top(steps.vectors)[:, 0].tolist()
    for parse, last, top_score in zip(parses, lasts, top_scores, strict=True):
        parse.top_scores[parse.state.stack[-1]] = top_score
        parse.state.apply(Reduce(last - 1))


def _try_cross_arcs(
    parses: list[_Parse], network: Network, encoded: Encoded, steps: Steps, leads: torch.Tensor
) -> None:
    """Add a cross-arc where an allowed one is likelier than the action chosen so far.

    `leads` says by how much all cross-arcs together are likelier, as a logarithm.
    """
    nodes = steps.rows.new_tensor([parse.reader.deeper_nodes() for parse in parses])
    gains = network.cross_scores(encoded, steps, nodes).log_softmax(1) + leads[:, None]
    for parse, gain in zip(parses, gains.cpu().numpy(), strict=True):
        arcs = parse.model.vocabulary.arcs
        for choice in sorted((gain > 0).nonzero()[0], key=gain.item, reverse=True):
            depth, number = divmod(int(choice), len(arcs))
            arc = arcs[number]._replace(depth=depth + 1)
            if parse.state.allows(arc):
                parse.state.apply(arc)
                parse.action = CROSS
                break
