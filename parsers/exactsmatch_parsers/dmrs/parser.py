"""The DMRS parser as users call it, and its model as it is stored."""

from collections.abc import Iterator, Sequence
from dataclasses import fields
from itertools import batched

import torch

from ..sentences import Sentence, Token
from ..storage import StoredModel
from .decoding import Model, parse_batch
from .graphs import TokenGraph, simple_dmrs
from .lexicon import Lexicon
from .naming import Roles
from .network import Network, Sizes
from .vocabulary import Vocabulary

KIND = "dmrs"
_SORTED_TOGETHER = 4096  # sentences, whose graphs come out when all of them are parsed
_TOKENS_IN_A_BATCH = 8000
_FINAL_MARKS, _CLOSING_MARKS = tuple(".?!…:;"), "\"'’”)]"


class Parser:
    """A trained model, under a SEM-I's `roles`: by default, those given in training, if any."""

    def __init__(
        self, stored: StoredModel, *, roles: Roles | None = None, under_semi: bool = True
    ) -> None:
        model = _loaded(stored)
        self._model = model._replace(roles=(roles or model.roles) if under_semi else None)

    def parse(self, sentences: Sequence[Sentence]) -> Iterator[str]:
        """Each sentence's graph, as a line of SimpleDMRS."""
        return parse_all(self._model, list(map(with_full_stop, sentences)))


def with_full_stop(sentence: Sentence) -> Sentence:
    """The sentence with a full stop, if it has no mark at its end. It shares the last word's span.

    A treebank has few sentences without one, and the network then often repeats its last nodes.
    """
    tokens, last = sentence.tokens, sentence.tokens[-1]
    if "".join(token.form for token in tokens).rstrip(_CLOSING_MARKS).endswith(_FINAL_MARKS):
        return sentence
    stop = Token(".", last.start, last.end, lemma=last.lemma and ".", tag=last.tag and ".")
    if sentence.has_tree:
        stop = stop._replace(head=[token.head for token in tokens].index(-1), relation="punct")
    return sentence._replace(tokens=[*tokens, stop])


def best_device() -> torch.device:
    """A CUDA GPU if there is one, and else the CPU."""
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def parse_all(model: Model, sentences: Sequence[Sentence]) -> Iterator[str]:
    """Lines of SimpleDMRS in the sentences' order, parsed in batches of similar length."""
    for part in batched(sentences, _SORTED_TOGETHER, strict=False):
        graphs: dict[int, TokenGraph] = {}
        for numbers in _batches([len(sentence.tokens) for sentence in part]):
            parsed = parse_batch(model, [part[number] for number in numbers])
            graphs.update(zip(numbers, parsed, strict=True))
        for number, sentence in enumerate(part):
            yield simple_dmrs(graphs[number], sentence)


def _batches(lengths: list[int]) -> Iterator[list[int]]:
    longest_first = sorted(range(len(lengths)), key=lengths.__getitem__, reverse=True)
    while longest_first:
        count = _TOKENS_IN_A_BATCH // (lengths[longest_first[0]] + 1)
        yield longest_first[:count]
        del longest_first[:count]


def stored_form(model: Model) -> StoredModel:
    """The model as arrays and JSON."""
    description = {
        "sizes": model.network.sizes._asdict(),
        "vocabulary": _tables(model.vocabulary),
        "lexicon": _tables(model.lexicon),
        "roles": {predicate: sorted(roles) for predicate, roles in (model.roles or {}).items()},
    }
    arrays = {name: weights.cpu().numpy() for name, weights in model.network.state_dict().items()}
    return StoredModel(KIND, description, arrays)


def _tables(record: Vocabulary | Lexicon) -> dict[str, object]:
    return {field.name: getattr(record, field.name) for field in fields(record)}


def _loaded(stored: StoredModel) -> Model:
    description = stored.description
    with stored.unpacking(KIND):
        vocabulary = Vocabulary(**description["vocabulary"])
        lexicon = Lexicon(**description["lexicon"])
        network = Network(vocabulary, Sizes(**description["sizes"]))
        weights = {name: torch.from_numpy(array) for name, array in stored.arrays.items()}
        network.load_state_dict(weights)
        roles = {predicate: frozenset(names) for predicate, names in description["roles"].items()}
    return Model(network.to(best_device()), vocabulary, lexicon, roles or None)
