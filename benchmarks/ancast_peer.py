"""AnCast 0.1.1, called in this process through its own interface."""

import re
import tempfile
from pathlib import Path

import ancast

_SENTENCE_START = re.compile(r"^(?=# :: snt)", re.MULTILINE)
_HEADINGS = "# sentence level graph:", "# alignment:", "# document level annotation:"
_FURTHER_RANGES = re.compile(r"^(\S+:\s*-?\d+--?\d+)\s*,.*$")


def cleaned(document: str) -> str:
    """A UMR file without what AnCast crashes on. No graph is changed.

    Each alignment is cut to its first range, and further comments and empty lines are removed.
    """
    sentences = []
    for sentence in _SENTENCE_START.split(document)[1:]:
        first, *rest = map(str.rstrip, sentence.splitlines())
        lines = [first]
        for line in rest:
            if line in _HEADINGS:
                lines += ["", line]
            elif line and not line.startswith("#"):
                lines.append(_FURTHER_RANGES.sub(r"\1", line))
        sentences.append("\n".join(lines))
    return "\n\n\n".join(sentences) + "\n"


def cleaned_copy(path: Path, folder: Path) -> Path:
    """Write the `cleaned` file into a folder. AnCast takes whole documents only as files."""
    copy = Path(tempfile.mkdtemp(dir=folder)) / path.name
    copy.write_text(cleaned(path.read_text(encoding="utf-8")), encoding="utf-8")
    return copy


def with_ancast_on_umr(pred: Path, gold: Path) -> dict[str, float]:
    """AnCast++'s F1s by our metrics' names. Released files need a `cleaned_copy` first."""
    found = ancast.evaluate_doc(str(pred), str(gold))
    return {
        "ancast": found["sent"],
        "ancast-modal": found["modal"],
        "ancast-temporal": found["temporal"],
        "ancast-coref": found["coref"],
        "ancast++": found["comp"],
    }


def with_ancast_on_amr(pred: Path, gold: Path) -> float:
    """AnCast's labelled F1. It reads only the graphs that have a `::snt` line."""
    (f1,) = ancast.evaluate_snt(str(pred), str(gold), data_format="amr")
    return f1
