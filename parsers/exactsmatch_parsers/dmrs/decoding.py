"""Greedy parsing of many sentences in step, under a SEM-I if there is one."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import torch

from exactsmatch.frameworks.semi import allowed_roles

from ..sentences import Sentence
from .graphs import MODIFIER, Node, TokenGraph, role_of
from .inputs import StateReader, sentence_batch
from .lexicon import Lexicon
from .network import Encoded, Network, Steps
from .transitions import Arc, Finish, Reduce, Shift, State
from .vocabulary import CROSS, FINISH, FIRST_ARC, REDUCE, SHIFT, Vocabulary

# For each of a grammar's predicates, the roles that it takes.
type Roles = Mapping[str, frozenset[str]]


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
        self._predicates: list[str] = []

    def allows(self, action: int) -> bool:
        """Whether the action can be taken. Cross-arcs are asked about one by one."""
        state, arcs = self.state, self.model.vocabulary.arcs
        if action == SHIFT:
            return not state.has_finished and state.earliest_first < len(self.sentence.tokens)
        if action == FINISH:
            return state.buffer is not None
        if action == REDUCE:
            return bool(state.stack)
        return action != CROSS and self.allows_arc(arcs[action - FIRST_ARC])

    def allows_arc(self, arc: Arc) -> bool:
        """Whether both the transition system and the SEM-I have room for it."""
        if not self.state.allows(arc):
            return False
        role = role_of(arc.label)
        if self.model.roles is None or role == MODIFIER:
            return True
        source = self._predicates[self.state.link_of(arc).source]
        return role in (allowed_roles(self.model.roles, source) or ())

    def shift(self, first: int, ranked_templates: Iterable[int]) -> None:
        """Start a node with the best template that gives a possible predicate."""
        _, vocabulary, lexicon, roles = self.model

        def is_possible(predicate: str) -> bool:
            return roles is None or allowed_roles(roles, predicate) is not None

        tokens = self.sentence.tokens[first:]
        for number in ranked_templates:
            if predicate := lexicon.predicate(vocabulary.templates[number], tokens, is_possible):
                self.templates.append(number)
                self._predicates.append(predicate)
                self.state.apply(Shift(first))
                return
        self.state.apply(Finish())  # the SEM-I has nothing that the model can say here

    def graph(self) -> TokenGraph:
        """The finished graph."""
        nodes = []
        for node, predicate in enumerate(self._predicates):
            first, last = self.state.firsts[node], self.state.lasts[node]
            template = self.model.vocabulary.templates[self.templates[node]]
            constant = self.model.lexicon.constant(template, self.sentence.tokens[first : last + 1])
            nodes.append(Node(predicate, first, last, constant))
        top = max(self.top_scores, key=self.top_scores.__getitem__, default=None)
        return TokenGraph(nodes, self.state.links, top)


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
    rankings = scores.argsort(descending=True).cpu().numpy()
    for parse, first, ranking in zip(parses, firsts.tolist(), rankings, strict=True):
        parse.shift(first - 1, map(int, ranking))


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

    `leads` says by how much all cross-arcs together are likelier, as a logarithm. A parser that
    went by that alone would answer one forbidden arc with many that it never wanted.
    """
    nodes = steps.rows.new_tensor([parse.reader.deeper_nodes() for parse in parses])
    gains = network.cross_scores(encoded, steps, nodes).log_softmax(1) + leads[:, None]
    for parse, gain in zip(parses, gains.cpu().numpy(), strict=True):
        arcs = parse.model.vocabulary.arcs
        for choice in sorted((gain > 0).nonzero()[0], key=gain.item, reverse=True):
            depth, number = divmod(int(choice), len(arcs))
            arc = arcs[number]._replace(depth=depth + 1)
            if parse.allows_arc(arc):
                parse.state.apply(arc)
                parse.action = CROSS
                break
