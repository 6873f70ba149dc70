"""Trains the DMRS parser on its oracle's transitions."""

import copy
import os
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import batched

import torch

import exactsmatch
from exactsmatch import InputError

from ..training import Run, progress
from ..treebank import Annotated, hold_out
from .decoding import Model
from .examples import Example, example_of, loss_of
from .graphs import gold_graph
from .inputs import sentence_batch
from .lexicon import Lexicon
from .naming import Roles
from .network import Network, Sizes
from .parser import best_device, parse_all, stored_form
from .vocabulary import WORD_FEATURES, Vocabulary, without_annotation

DEFAULT_EPOCHS = 9
_TOKENS_IN_A_BATCH = 500
_FEWEST_BATCHES = 100  # in an epoch, or a small treebank would get too few steps to learn from
_LEARNING_RATE, _WARM_UP_STEPS, _WEIGHT_DECAY = 2.5e-3, 100, 0.05
_PLAIN_SHARE = 0.2  # of the sentences, seen without tags or tree so that plain text parses too
_WORD_DROPOUT = 0.1
_AVERAGED_STEPS = 500


def train(
    treebank: list[Annotated],
    run: Run,
    *,
    roles: Roles | None = None,
    epochs: int | None = None,
    sizes: Sizes | None = None,
) -> None:
    """Save the checkpoint with the best held-out EDM. `roles` is a SEM-I's, to parse under."""
    to_learn, held_out = hold_out(treebank, run.seed)
    for annotated in held_out:
        gold_graph(annotated)  # so that a fault is found now, and with its line
    vocabulary, lexicon, examples = prepare(to_learn, run)
    torch.manual_seed(run.seed)
    network = Network(vocabulary, sizes or Sizes()).to(best_device())
    fit(
        Model(network, vocabulary, lexicon, roles),
        examples,
        held_out,
        run,
        epochs or DEFAULT_EPOCHS,
    )


def prepare(treebank: list[Annotated], run: Run) -> tuple[Vocabulary, Lexicon, list[Example]]:
    """Learn the tables, follow the oracle through each graph, and report how much it covers."""
    read = run.read_in_time(treebank, lambda annotated: (annotated.sentence, gold_graph(annotated)))
    graphs = [(sentence, graph) for sentence, graph in read if graph.nodes]
    if not any(graph.links for _, graph in graphs):
        raise InputError("the graphs have no links to learn from")
    vocabulary = Vocabulary.learned(graphs)
    examples = [example_of(*pair, vocabulary) for pair in progress(graphs, "Following the oracle")]
    wanted = [len(graph.links) + graph.links_without_spans for _, graph in graphs]
    built = [example.link_count for example in examples]
    whole = sum(one == other for one, other in zip(built, wanted, strict=True))
    run.report(
        f"The oracle builds {sum(built):,} of {sum(wanted):,} links, "
        f"and every link in {whole:,} of {len(read):,} graphs"
    )
    return vocabulary, Lexicon.learned(graphs), examples


@contextmanager
def _deterministic() -> Iterator[None]:
    """Otherwise threads add up gradients in any order, and a seed is not enough."""
    os.environ.setdefault("CUBLAS_WORKSPACE_CONFIG", ":4096:8")  # which CUDA needs for it
    before = torch.are_deterministic_algorithms_enabled()
    torch.use_deterministic_algorithms(True, warn_only=True)
    try:
        yield
    finally:
        torch.use_deterministic_algorithms(before)


@_deterministic()
def fit(
    model: Model, examples: list[Example], held_out: list[Annotated], run: Run, epochs: int
) -> None:
    """Train the model's network, and score a running average of its weights after each epoch.

    The learning rate falls by steps and not by the clock, so that a seed repeats a run. The
    average makes a good checkpoint even where time runs out while the rate is still high.
    """
    network, chance = model.network, random.Random(run.seed)
    # Moving the copy lays out its LSTMs' weights in one block again, as CUDA wants them.
    averaged = model._replace(network=copy.deepcopy(network).to(best_device()))
    optimiser = torch.optim.AdamW(
        network.parameters(), _LEARNING_RATE, (0.9, 0.98), weight_decay=_WEIGHT_DECAY, fused=True
    )
    steps = epochs * len(_batches(examples, chance))
    warm_up = min(_WARM_UP_STEPS, steps / 10)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min(1, (step + 1) / warm_up) * min(1, 2 * (1 - step / steps))
    )
    run.report(f"Training on {len(examples):,} sentences, on {best_device()}")
    for title in run.epochs(epochs):
        for batch in run.steps(_batches(examples, chance), title):
            optimiser.zero_grad()
            torch.autograd.backward(_noisy_loss(model, batch, chance) / _TOKENS_IN_A_BATCH)
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0, foreach=True)
            optimiser.step()
            schedule.step()
            _update_average(averaged.network, network, schedule.last_epoch)
        score = _held_out_edm(averaged, held_out)
        run.keep_if_best(score, f"{title}: held-out EDM", lambda: stored_form(averaged))


def _batches(examples: list[Example], chance: random.Random) -> list[tuple[Example, ...]]:
    """Sentences of one length go together, so that the encoder needs no padding."""
    by_length = defaultdict(list)
    for example in chance.sample(examples, len(examples)):
        by_length[len(example.sentence.tokens)].append(example)
    tokens = sum(len(example.sentence.tokens) for example in examples)
    batch_tokens = min(_TOKENS_IN_A_BATCH, tokens // _FEWEST_BATCHES)
    batches = [
        batch
        for length, alike in by_length.items()
        for batch in batched(alike, max(1, batch_tokens // (length + 1)), strict=False)
    ]
    return chance.sample(batches, len(batches))


def _noisy_loss(model: Model, examples: Sequence[Example], chance: random.Random) -> torch.Tensor:
    """The loss, with some sentences stripped to plain text and some words hidden."""
    sentences = [
        without_annotation(one.sentence) if chance.random() < _PLAIN_SHARE else one.sentence
        for one in examples
    ]
    own_templates = [example.templates for example in examples]
    batch = sentence_batch(sentences, model.vocabulary, best_device(), own_templates)
    is_hidden = torch.rand_like(batch.heads, dtype=torch.float) < _WORD_DROPOUT
    batch.features[..., :WORD_FEATURES].masked_fill_(is_hidden[..., None], 0)
    return loss_of(model.network, batch, examples)


@torch.no_grad()
def _update_average(average: Network, network: Network, step: int) -> None:
    weight = max(1 / _AVERAGED_STEPS, 10 / (step + 9))  # the first steps are soon forgotten
    for mean, latest in zip(average.parameters(), network.parameters(), strict=True):
        mean.lerp_(latest, weight)


def _held_out_edm(model: Model, held_out: list[Annotated]) -> float:
    parsed = list(parse_all(model, [sentence for sentence, _ in held_out]))
    gold = [entry.text for _, entry in held_out]
    result = exactsmatch.score_corpus(
        parsed, gold, metrics=["edm"], properties="no", pair_by="position", jobs=1
    )
    return result.scores["edm"].exact.f1
