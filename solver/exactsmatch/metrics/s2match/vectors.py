"""Word vectors, from a GloVe or word2vec text file or from a model on Hugging Face."""

import functools
import hashlib
import mmap
import re
from collections.abc import Hashable
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from ...errors import InputError, blame, quote

Vector = NDArray[np.float64]
MODEL_PREFIX = "hf:"
_WORD = re.compile(rb"^(?:\xef\xbb\xbf)?(\S++).*+", re.MULTILINE)
_SIZES = re.compile(rb"(?:\xef\xbb\xbf)?\d+[ \t]\d+\s*")


class Vectors(Hashable, Protocol):
    """A source of vectors that all have one `size`."""

    name: str  # with a hash of the content, for signatures
    size: int
    cutoff: float  # the cosine that similar words exceed

    def get(self, word: str) -> Vector | None:
        """A word's vector, if there is one."""


class TextFile:
    """Only the words are read at first. A vector is parsed when it is asked for."""

    cutoff = 0.5  # S2match's own, for GloVe

    def __init__(self, path: Path) -> None:
        try:
            with path.open("rb") as file:
                self._content = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        except (OSError, ValueError) as error:
            raise InputError(
                f"cannot read {path.name}: {getattr(error, 'strerror', error)}"
            ) from None
        self._lines: dict[bytes, tuple[int, int]] = {}
        for line in _WORD.finditer(self._content):
            if self._lines or not _SIZES.fullmatch(line[0]):
                self._lines.setdefault(line[1], (line.end(1), line.end()))
        if not self._lines:
            raise InputError("there are no vectors in the file")
        start, stop = next(iter(self._lines.values()))
        self.size = len(self._content[start:stop].split())
        self._parse(start, stop)
        self.name = _named(path.name, hashlib.sha256(self._content).hexdigest())

    def get(self, word: str) -> Vector | None:
        span = self._lines.get(word.encode())
        return None if span is None else self._parse(*span)

    def _parse(self, start: int, stop: int) -> Vector:
        try:
            vector = np.array(list(map(float, self._content[start:stop].split())))
        except ValueError:
            vector = np.array([])
        if len(vector) != self.size or not self.size or not np.isfinite(vector).all():
            cause = "expected UTF-8 text, with a word and equally many numbers on each line"
            raise InputError(f"{cause} of the vectors", line=self._content[:start].count(b"\n") + 1)
        return vector


class Model:
    """A sentence encoder in ONNX form, given one word at a time."""

    cutoff = 0.6  # for all-MiniLM-L6-v2: see docs/analysis.md

    def __init__(self, name: str) -> None:
        try:
            import onnxruntime
            from huggingface_hub import hf_hub_download
            from tokenizers import Tokenizer
        except ImportError:
            raise InputError("a model needs exactsmatch installed with its vectors extra") from None
        try:
            weights, words = (
                Path(name, file) if Path(name).is_dir() else Path(hf_hub_download(name, file))
                for file in ("onnx/model.onnx", "tokenizer.json")
            )
            settings = onnxruntime.SessionOptions()
            settings.intra_op_num_threads = 1  # there is a process for each core already
            self._session = onnxruntime.InferenceSession(weights, settings)
            self._tokenizer = Tokenizer.from_file(str(words)).compile()
        except Exception as error:  # each of the three libraries has errors of its own
            raise InputError(f"cannot load the model {quote(name)}: {error}") from None
        self.name = _named(Path(name).name, hashlib.sha256(weights.read_bytes()).hexdigest())
        self.size = len(self.get("word"))

    def get(self, word: str) -> Vector:
        ids = np.array(
            [self._tokenizer.encode(word[:100].replace("-", " "), padding=None).ids], dtype=np.int64
        )
        known = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        given = {wanted.name: known[wanted.name] for wanted in self._session.get_inputs()}
        return np.asarray(self._session.run(None, given)[0][0].mean(axis=0), dtype=np.float64)


def _named(name: str, digest: str) -> str:
    return re.sub(r"[^\w.-]", "_", name) + "@" + digest[:8]


def load_vectors(source: str) -> Vectors:
    """The vectors in a file, or of `hf:` and a model's name. The last two are kept loaded."""
    path = Path(source)
    return _load(source, path.stat().st_mtime_ns if path.is_file() else 0)


@functools.lru_cache(maxsize=2)
def _load(source: str, _modified: int) -> Vectors:
    with blame("vectors"):
        if source.startswith(MODEL_PREFIX):
            return Model(source.removeprefix(MODEL_PREFIX))
        return TextFile(Path(source))
